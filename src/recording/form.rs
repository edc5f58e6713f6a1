//! The means by which `schema` gives each type a form on disk that is not its form in Rust.

use std::fmt;

use arrayvec::ArrayVec;
use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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

/// A struct as a JSON object. A key that is missing has its default, and one that is not known is
/// skipped, so fields can come and go. A field that is not listed here fails to compile.
macro_rules! object {
    ($type:ident as $form:ident { $($key:literal => $field:ident: $kind:ty,)* }) => {
        #[derive(Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct $form {
            $(#[serde(rename = $key, skip_serializing_if = "is_default")] pub $field: Form<$kind>,)*
        }

        impl Stored for $type {
            type Form = $form;

            fn store(&self) -> $form {
                $form { $($field: self.$field.store(),)* }
            }

            fn restore(form: &$form) -> Self {
                Self { $($field: Stored::restore(&form.$field),)* }
            }
        }
    };
}

/// A struct as a JSON array.
macro_rules! array {
    ($type:ident [$($field:ident: $kind:ty),*]) => {
        impl Stored for $type {
            type Form = ($(Form<$kind>,)*);

            fn store(&self) -> Self::Form {
                ($(self.$field.store(),)*)
            }

            fn restore(($($field,)*): &Self::Form) -> Self {
                Self { $($field: Stored::restore($field),)* }
            }
        }
    };
}

/// An enum without data as one of some words. The first is the default.
macro_rules! words {
    ($type:ident as $form:ident { $first_word:literal => $first:ident, $($word:literal => $variant:ident,)* }) => {
        #[derive(Default, PartialEq, Serialize, Deserialize)]
        pub enum $form {
            #[default]
            #[serde(rename = $first_word)]
            $first,
            $(#[serde(rename = $word)] $variant,)*
        }

        impl Stored for $type {
            type Form = $form;

            fn store(&self) -> $form {
                match self {
                    Self::$first => $form::$first,
                    $(Self::$variant => $form::$variant,)*
                }
            }

            fn restore(form: &$form) -> Self {
                match form {
                    $form::$first => Self::$first,
                    $($form::$variant => Self::$variant,)*
                }
            }
        }
    };
}

/// An enum with data as `{"word": [data]}`. Each variant is given as a pattern that is also an
/// expression.
macro_rules! choice {
    ($type:ident as $form:ident {
        $($word:literal => $name:ident($($field:ident: $kind:ty),*) = [$($variant:tt)*],)*
    }) => {
        #[derive(PartialEq, Serialize, Deserialize)]
        pub enum $form {
            $(#[serde(rename = $word)] $name($(Form<$kind>),*),)*
        }

        impl Stored for $type {
            type Form = $form;

            fn store(&self) -> $form {
                match self {
                    $(Self::$($variant)* => $form::$name($($field.store()),*),)*
                }
            }

            fn restore(form: &$form) -> Self {
                match form {
                    $($form::$name($($field),*) => {
                        $(let $field = <$kind>::restore($field);)*
                        Self::$($variant)*
                    })*
                }
            }
        }
    };
}

pub(super) use {array, choice, object, words};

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

as_they_are!(bool, u8, u32, usize, String);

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
