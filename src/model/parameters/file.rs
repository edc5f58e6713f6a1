//! Parameter files: TOML that names only what differs from the defaults.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::Parameters;
use crate::{complaint, store};

const VERSION: i64 = 1;
const SIZE_LIMIT: u64 = 1 << 20;

/// One parameter, for tools that treat them all alike.
#[derive(Debug)]
pub struct Entry<'a> {
    /// Its section and its key, as in `pass.top_speed`.
    pub name: &'static str,
    pub help: &'static str,
    pub range: RangeInclusive<f64>,
    pub value: &'a mut f64,
}

/// Why a parameter file is refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Unreadable(#[from] store::Error),
    #[error("{}: {}", path.display(), complaint::tamed(cause))]
    Malformed { path: PathBuf, cause: String },
}

impl Parameters {
    /// The defaults, with the file's values over them.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::default().amended(path)
    }

    /// These, with the file's values over them.
    pub fn amended(self, path: &Path) -> Result<Self, Error> {
        let text = store::read_text(path, SIZE_LIMIT)?;
        self.read(&text).map_err(|cause| Error::Malformed { path: path.to_owned(), cause })
    }

    fn read(self, text: &str) -> Result<Self, String> {
        let table: toml::Table = text.parse().map_err(|error| complaint::of_toml(text, &error))?;
        let mut parameters = self;
        for (section, content) in &table {
            let is_version = section.eq_ignore_ascii_case("version");
            match content {
                toml::Value::Table(keys) => {
                    for (key, value) in keys {
                        parameters.assign(&format!("{section}.{key}"), value)?;
                    }
                }
                version if is_version && version.as_integer() != Some(VERSION) => {
                    return Err(format!(
                        "version {version} is not known; this Lanner reads {VERSION}"
                    ));
                }
                _ if is_version => {}
                value => parameters.assign(section, value)?,
            }
        }
        Ok(parameters)
    }

    fn assign(&mut self, name: &str, value: &toml::Value) -> Result<(), String> {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        self.set(name, number.ok_or_else(|| format!("`{name}` takes a number, not {value}"))?)
    }

    /// Sets one parameter by its [`Entry::name`], in any case.
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), String> {
        let wanted = name.to_lowercase();
        let mut entries = self.entries();
        let Some(entry) = entries.iter_mut().find(|entry| entry.name == wanted) else {
            let nearest = complaint::nearest(&wanted, entries.iter().map(|entry| entry.name));
            return Err(format!("unknown parameter `{name}`; the nearest is `{nearest}`"));
        };
        if !entry.range.contains(&value) {
            return Err(format!(
                "`{name}` goes from {} to {}, not {value}",
                entry.range.start(),
                entry.range.end()
            ));
        }
        *entry.value = value;
        Ok(())
    }

    /// A file that names every parameter, each with its meaning and range.
    pub fn to_toml(&self) -> String {
        self.write(true)
    }

    /// The same, for only those that differ from the defaults.
    pub fn changes_to_toml(&self) -> String {
        self.write(false)
    }

    fn write(&self, with_defaults: bool) -> String {
        let (mut own, mut defaults) = (self.clone(), Self::default());
        let pairs = own.entries().into_iter().zip(defaults.entries());
        let wanted = pairs.filter(|(entry, default)| with_defaults || entry.value != default.value);
        let (mut text, mut open) = (format!("version = {VERSION}\n"), "");
        for (Entry { name, help, range, value }, _) in wanted {
            let (section, key) = name.split_once('.').unwrap_or_default();
            if std::mem::replace(&mut open, section) != section {
                text += &format!("\n[{section}]\n");
            }
            text +=
                &format!("#{help} From {} to {}.\n{key} = {value}\n", range.start(), range.end());
        }
        text
    }
}

macro_rules! parameters {
    ($($section:ident: $kind:ident {
        $(#[doc = $help:literal] $key:ident = $default:literal, $range:expr;)*
    })*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Parameters {
            $(pub $section: $kind,)*
        }

        $(
            #[derive(Clone, Debug, PartialEq)]
            pub struct $kind {
                $(#[doc = $help] pub $key: f64,)*
            }
        )*

        impl Default for Parameters {
            fn default() -> Self {
                Self { $($section: $kind { $($key: $default,)* },)* }
            }
        }

        impl Parameters {
            pub fn entries(&mut self) -> Vec<Entry<'_>> {
                vec![$($(Entry {
                    name: concat!(stringify!($section), ".", stringify!($key)),
                    help: $help,
                    range: $range,
                    value: &mut self.$section.$key,
                },)*)*]
            }
        }
    };
}
pub(super) use parameters;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_defaults_are_in_range_and_survive_a_file() {
        assert_eq!(
            Parameters::default().read(&Parameters::default().to_toml()),
            Ok(Parameters::default())
        );
    }

    #[test]
    fn a_file_changes_only_what_it_names_however_it_is_saved() {
        let mut expected = Parameters::default();
        expected.shoot.range = 20.0;
        for text in [
            "[shoot]\nrange = 20",
            "\u{feff}Version=1\r\n[Shoot]\r\n\r\n  Range=20.0\r\n",
            "shoot.range = 2e1",
        ] {
            assert_eq!(Parameters::default().read(text).as_ref(), Ok(&expected), "{text}");
        }
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("[shoot]\nrnage = 20", "the nearest is `shoot.range`"),
            ("[shoot]\nrange = 200", "goes from 10 to 45"),
            ("[shoot]\nrange = nan", "goes from 10 to 45"),
            ("[shoot]\nrange = \"far\"", "takes a number"),
            ("[shoot]\nrange = 2,5", "line 2"),
            ("version = 2", "version 2 is not known"),
        ] {
            let error = Parameters::default().read(text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
