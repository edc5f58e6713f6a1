//! Structs whose fields can also be read and set by name, as the wire and the command line do.

use crate::complaint::{nearest, tamed};

/// Why a parameter could not be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParameterError {
    /// The nearest name is sought only if this is shown: a reader of logs passes over thousands.
    #[error("unknown option `{}`; the nearest is `{}`", tamed(name), nearest(name, known.iter().copied()))]
    Unknown { name: String, known: &'static [&'static str] },
    #[error("`{name}` takes {expected}, not `{}`", tamed(text))]
    Malformed { name: &'static str, expected: &'static str, text: String },
}

/// A parameter's value, borrowed from its table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParameterValue<'a> {
    Switch(bool),
    Whole(i64),
    Real(f64),
    Text(&'a str),
}

/// Access by name to one of the server's parameter tables.
pub trait ParameterTable {
    /// Sets a parameter from unquoted text.
    fn set(&mut self, name: &str, text: &str) -> Result<(), ParameterError>;

    /// Every parameter, in the order that the server sends them.
    fn entries(&self) -> Vec<(&'static str, ParameterValue<'_>)>;
}

pub(super) trait Field: Sized {
    const EXPECTED: &'static str;
    fn read(text: &str) -> Option<Self>;
    fn value(&self) -> ParameterValue<'_>;
}

impl Field for bool {
    const EXPECTED: &'static str = "true or false";

    fn read(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "1" | "true" | "on" => Some(true),
            "0" | "false" | "off" => Some(false),
            _ => None,
        }
    }

    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Switch(*self)
    }
}

impl Field for i32 {
    const EXPECTED: &'static str = "a whole number";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Whole(i64::from(*self))
    }
}

impl Field for usize {
    const EXPECTED: &'static str = "a count";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Whole(*self as i64)
    }
}

impl Field for f64 {
    const EXPECTED: &'static str = "a finite number";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Real(*self)
    }
}

impl Field for String {
    const EXPECTED: &'static str = "text";

    fn read(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }

    fn value(&self) -> ParameterValue<'_> {
        ParameterValue::Text(self)
    }
}

pub(super) fn read<F: Field>(name: &'static str, text: &str) -> Result<F, ParameterError> {
    F::read(text).ok_or_else(|| ParameterError::Malformed {
        name,
        expected: F::EXPECTED,
        text: text.to_owned(),
    })
}

pub(super) fn unknown(name: &str, known: &'static [&'static str]) -> ParameterError {
    ParameterError::Unknown { name: name.to_owned(), known }
}

macro_rules! parameter_table {
    ($(#[$doc:meta])* $table:ident { $($name:ident: $kind:ty = $default:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $table {
            $(pub $name: $kind,)*
        }

        impl Default for $table {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl super::ParameterTable for $table {
            fn set(&mut self, name: &str, text: &str) -> Result<(), super::ParameterError> {
                match name {
                    $(stringify!($name) => self.$name = super::table::read(stringify!($name), text)?,)*
                    _ => return Err(super::table::unknown(name, &[$(stringify!($name)),*])),
                }
                Ok(())
            }

            fn entries(&self) -> Vec<(&'static str, super::ParameterValue<'_>)> {
                vec![$((stringify!($name), super::table::Field::value(&self.$name))),*]
            }
        }
    };
}
pub(super) use parameter_table;
