//! The numbers in a scene file.

use crate::game::Random;
use rand::RngExt;
use serde::Deserialize;

const NUMBER_LIMIT: f64 = 1000.0;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Number(pub f64);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let number = (value.abs() <= NUMBER_LIMIT).then_some(Self(value));
        number.ok_or_else(|| format!("{value} is not within ±{NUMBER_LIMIT}"))
    }
}

/// One value, or two between which it is drawn evenly.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a number within ±1000, or two such as [-5, 5]")]
pub(super) enum Span {
    One(Number),
    Two(Number, Number),
}

impl Default for Span {
    fn default() -> Self {
        Self::One(Number(0.0))
    }
}

impl Span {
    fn ends(self) -> [f64; 2] {
        match self {
            Self::One(only) => [only.0; 2],
            Self::Two(first, second) => [first.0, second.0],
        }
    }

    pub fn draw(self, random: &mut Random) -> f64 {
        let [first, second] = self.ends();
        first + (second - first) * random.random::<f64>()
    }

    pub fn check(self, name: &str, least: f64, most: f64) -> Result<(), String> {
        self.ends().into_iter().try_for_each(|end| within(name, end, least, most))
    }
}

pub(super) fn within(
    name: &str,
    value: impl Into<f64>,
    least: f64,
    most: f64,
) -> Result<(), String> {
    let value = value.into();
    let fits = (least..=most).contains(&value).then_some(());
    fits.ok_or_else(|| format!("`{name}` goes from {least} to {most}, not {value}"))
}
