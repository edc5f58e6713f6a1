//! All that makes one Lanner team differ from another.

use serde::{Deserialize, Serialize};

use super::{Formations, Models, Parameters};

/// The default is the team as it is compiled in.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub parameters: Parameters,
    pub formations: Formations,
    pub models: Models,
    pub budget: Budget,
    pub variant: Variant,
    /// The names of tasks that another crate has added, and that this team leaves out.
    pub without: Vec<String>,
}

/// How a holder chooses between passing and dribbling. The last two show what the planner is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Variant {
    /// By their values
    #[default]
    Full,
    /// By the toss of a coin
    Random,
    /// He dribbles unless an opponent is within 3 m
    HandCoded,
}

/// How much a player searches, and how many particles he keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Budget {
    /// For training: a coarser search and fewer particles
    Fast,
    /// For matches
    #[default]
    Full,
}

impl Budget {
    fn pick(self, fast: usize, full: usize) -> usize {
        if self == Self::Fast { fast } else { full }
    }

    /// For each other player. He keeps twice as many for himself and for the ball.
    pub fn particles(self) -> usize {
        self.pick(16, 32)
    }

    pub fn pass_directions(self) -> usize {
        self.pick(48, 120)
    }

    pub fn dribble_directions(self) -> usize {
        self.pick(12, 24)
    }

    /// Cycles from one search for a better place off the ball to the next.
    pub fn positioning_interval(self) -> u32 {
        self.pick(2, 1) as u32
    }

    /// How many of a task's best candidates the planner works out down to a command.
    pub fn breadth(self) -> usize {
        self.pick(2, 4)
    }
}
