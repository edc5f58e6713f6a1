//! The estimates that `lanner fit` learns, and the file that holds them.

mod additive;
mod file;

use std::ops::{Index, IndexMut};
use std::path::Path;

use serde::{Deserialize, Serialize};

pub(super) use additive::features;
pub use additive::{Additive, Feature, KNOTS, Reading, Trend, log_odds};

use super::chance::{Roll, Shot, Tackle};
use super::movement::Stride;
use super::value::{Ground, Held};
use crate::store::{self, Document};

macro_rules! forecasts {
    ($(#[doc = $help:literal] $forecast:ident($situation:ident) = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Forecast {
            $(#[doc = $help] $forecast,)*
        }

        impl Forecast {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$forecast),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub fn help(self) -> &'static str {
                [$($help),*][self as usize].trim()
            }

            pub fn features(self) -> &'static [Feature] {
                match self {
                    $(Self::$forecast => &$situation::FEATURES,)*
                }
            }
        }
    };
}

forecasts! {
    /// The log odds that a teammate plays a pass next.
    Pass(Roll) = "pass",
    /// The log odds that the team has the next touch after one that keeps the ball.
    Dribble(Roll) = "dribble",
    /// The log odds that a shot goes in.
    Shot(Shot) = "shot",
    /// The log odds that a tackle reaches the ball.
    Tackle(Tackle) = "tackle",
    /// The log odds that the team wins a loose ball that he runs for.
    Interception(Roll) = "interception",
    /// The log odds of scoring soon, if a pass or a touch comes off.
    HeldFor(Held) = "held_for",
    /// The log odds of conceding soon, even so.
    HeldAgainst(Held) = "held_against",
    /// The log odds of scoring soon, for a team that has just won the ball.
    WonFor(Ground) = "won_for",
    /// The log odds of its conceding soon.
    WonAgainst(Ground) = "won_against",
    /// An opponent's coming step along the pitch.
    StepAlong(Stride) = "step_along",
    /// His coming step across it.
    StepAcross(Stride) = "step_across",
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fitted {
    pub model: Additive,
    /// How many samples it stands for. A new fit weighs its own against these.
    pub evidence: u64,
}

/// One [`Fitted`] for each [`Forecast`]. The default is the one that is compiled in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "file::Form", into = "file::Form")]
pub struct Models([Fitted; Forecast::ALL.len()]);

impl Forecast {
    pub const CHANCES: [Self; 5] =
        [Self::Pass, Self::Dribble, Self::Shot, Self::Tackle, Self::Interception];

    /// For each feature: 1 if its curve may only rise, -1 if only fall, and else 0.
    pub fn slopes(self) -> Vec<f64> {
        let good = if matches!(self, Self::HeldAgainst | Self::WonAgainst) { -1.0 } else { 1.0 };
        let slope = |feature: &Feature| match feature.trend {
            Trend::Good => good,
            Trend::Bad => -good,
            Trend::Either => 0.0,
        };
        self.features().iter().map(slope).collect()
    }

    /// Before any fit. A chance is the hand-set one that is its first feature.
    fn unfitted(self) -> Fitted {
        let features = self.features();
        let mut curves = vec![[0.0; KNOTS]; features.len()];
        curves[0] = match self {
            Self::StepAlong | Self::StepAcross => [0.0; KNOTS],
            _ if Self::CHANCES.contains(&self) => {
                std::array::from_fn(|knot| features[0].at(knot as f32))
            }
            _ => [log_odds(0.03) as f32; KNOTS],
        };
        Fitted { model: Additive { curves }, evidence: 0 }
    }
}

impl Models {
    /// Where a fit starts from nothing. It knows no place from another, so it cannot play.
    pub fn unfitted() -> Self {
        Self(Forecast::ALL.map(Forecast::unfitted))
    }

    pub fn load(path: &Path) -> Result<Self, store::Error> {
        store::load(path)
    }

    #[inline]
    pub fn chance(&self, forecast: Forecast, reading: &Reading) -> f64 {
        self[forecast].model.chance(reading)
    }
}

impl Default for Models {
    fn default() -> Self {
        serde_json::from_str(include_str!("../../../models/default.json"))
            .expect("the built-in models are tested")
    }
}

impl Document for Models {
    const FORMAT: &'static str = "lanner-models";
    const VERSION: u32 = 1;
    const LIMIT: u64 = 1 << 20;
}

impl Index<Forecast> for Models {
    type Output = Fitted;

    fn index(&self, forecast: Forecast) -> &Fitted {
        &self.0[forecast as usize]
    }
}

impl IndexMut<Forecast> for Models {
    fn index_mut(&mut self, forecast: Forecast) -> &mut Fitted {
        &mut self.0[forecast as usize]
    }
}
