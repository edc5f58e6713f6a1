//! The means by which `schema` gives each type a form on disk that is not its form in Rust.

use std::fmt;

use arrayvec::ArrayVec;
use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::game::TEAM_SIZE;
use crate::protocol::LARGEST;

/// Restoring what was stored gives the same value, to the bit.
pub trait Stored {
    type Form: Serialize + DeserializeOwned + PartialEq;

    fn store(&self) -> Self::Form;
    fn restore(form: &Self::Form) -> Self;
}

pub type Form<T> = <T as Stored>::Form;

pub fn is_default<F: Default + PartialEq>(form: &F) -> bool {
    *form == F::default()
}

macro_rules! as_they_are {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            type Form = Self;

            fn store(&self) -> Self {
                self.to_owned()
            }

            fn restore(form: &Self) -> Self {
                form.to_owned()
            }
        }
    )*};
}

as_they_are!(bool, usize, String);

/// A whole number that is refused outside these bounds.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Within<const LEAST: u32, const MOST: u32>(pub u32);

impl<const LEAST: u32, const MOST: u32> TryFrom<u32> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let fitting = (LEAST..=MOST).contains(&number).then_some(Self(number));
        fitting.ok_or_else(|| format!("{number} is not from {LEAST} to {MOST}"))
    }
}

macro_rules! within {
    ($type:ty, $least:expr, $most:expr) => {
        impl Stored for $type {
            type Form = Within<{ $least }, { $most }>;

            fn store(&self) -> Self::Form {
                Within(u32::from(*self))
            }

            fn restore(form: &Self::Form) -> Self {
                form.0 as Self
            }
        }
    };
}

// Every byte is a shirt number.
within!(u8, 1, TEAM_SIZE as u32);
within!(u32, 0, LARGEST);

/// Without a fraction if it has none, and `null` if it is not finite.
#[derive(Default, Deserialize)]
#[serde(from = "Option<f64>")]
pub struct Number(f64);

impl From<Option<f64>> for Number {
    fn from(number: Option<f64>) -> Self {
        Self(number.unwrap_or(f64::NAN))
    }
}

/// Tells 0 from -0, as `atan2` does.
impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i32;
        if Self(whole.into()) == *self { to.serialize_i32(whole) } else { to.serialize_f64(self.0) }
    }
}

impl Stored for f64 {
    type Form = Number;

    fn store(&self) -> Number {
        Number(*self)
    }

    fn restore(form: &Number) -> Self {
        form.0
    }
}

impl<T: Stored> Stored for Option<T> {
    type Form = Option<T::Form>;

    fn store(&self) -> Self::Form {
        self.as_ref().map(T::store)
    }

    fn restore(form: &Self::Form) -> Self {
        form.as_ref().map(T::restore)
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Form = (A::Form, B::Form);

    fn store(&self) -> Self::Form {
        (self.0.store(), self.1.store())
    }

    fn restore((first, second): &Self::Form) -> Self {
        (A::restore(first), B::restore(second))
    }
}

impl<T: Stored> Stored for Vec<T> {
    type Form = Vec<T::Form>;

    fn store(&self) -> Self::Form {
        self.iter().map(T::store).collect()
    }

    fn restore(form: &Self::Form) -> Self {
        form.iter().map(T::restore).collect()
    }
}

/// A list of at most `N`, which takes only the room that it needs.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<F>")]
pub struct Bounded<F, const N: usize>(Box<[F]>);

impl<F, const N: usize> Default for Bounded<F, N> {
    fn default() -> Self {
        Self(Box::default())
    }
}

impl<F, const N: usize> TryFrom<Vec<F>> for Bounded<F, N> {
    type Error = String;

    fn try_from(list: Vec<F>) -> Result<Self, String> {
        if list.len() <= N { Ok(Self(list.into())) } else { Err(format!("a list of over {N}")) }
    }
}

impl<T: Stored, const N: usize> Stored for ArrayVec<T, N> {
    type Form = Bounded<T::Form, N>;

    fn store(&self) -> Self::Form {
        Bounded(self.iter().map(T::store).collect())
    }

    fn restore(form: &Self::Form) -> Self {
        form.0.iter().map(T::restore).collect()
    }
}

/// A value that is stored as a string.
pub trait Spelled: Copy + PartialEq {
    const EXPECTED: &str;

    fn spell(&self) -> impl fmt::Display;
    fn read(text: &str) -> Option<Self>;
}

#[derive(PartialEq)]
pub struct Spelling<T>(T);

impl<T: Spelled> Stored for T {
    type Form = Spelling<T>;

    fn store(&self) -> Spelling<T> {
        Spelling(*self)
    }

    fn restore(form: &Spelling<T>) -> T {
        form.0
    }
}

impl<T: Spelled> Serialize for Spelling<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0.spell())
    }
}

impl<'de, T: Spelled> Deserialize<'de> for Spelling<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_str(Speller(std::marker::PhantomData))
    }
}

struct Speller<T>(std::marker::PhantomData<T>);

impl<T: Spelled> Visitor<'_> for Speller<T> {
    type Value = Spelling<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(T::EXPECTED)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        T::read(text)
            .map(Spelling)
            .ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
