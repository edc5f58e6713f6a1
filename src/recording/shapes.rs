//! Macros that give a struct or an enum its [`Stored`](super::form::Stored) form.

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
