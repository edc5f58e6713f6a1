//! Matches, series and drills, against ourselves or other teams.

mod build;
mod charter;
mod conditions;
pub mod drill;
mod entrant;
mod fixture;
mod game;
pub mod launch;
mod local;
mod log;
mod outcome;
pub mod package;
pub mod series;
mod signature;
pub mod slurm;

pub use build::{fingerprint, pin};
pub use charter::Charter;
pub use conditions::{Conditions, ServerKind};
pub use entrant::{Entrant, Lineup, Team};
pub use fixture::Fixture;
pub use game::Match;
pub use outcome::{Count, Failure, Played, Tally, Usage};
pub use signature::Signature;

use crate::game::Random;
use crate::model::{formation, parameters};
use crate::protocol::log::LogError;
use crate::protocol::options::OptionError;
use crate::{sim, store};
use rand::{RngExt, SeedableRng};

/// Why a match, a series or a drill has no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A team or the server broke down. A series records this and goes on.
    #[error(transparent)]
    Failed(#[from] Failure),
    #[error("interrupted")]
    Interrupted,
    /// The request cannot be met as it stands.
    #[error("{0}")]
    Setup(String),
    #[error(transparent)]
    File(#[from] store::Error),
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Rule(#[from] OptionError),
    #[error(transparent)]
    Unplayable(#[from] sim::OptionError),
    #[error(transparent)]
    Formation(#[from] formation::Error),
    #[error(transparent)]
    Parameters(#[from] parameters::Error),
}

/// Called often during a match, with its clock. An error, such as `Interrupted`, ends the match.
pub type Pulse<'a> = &'a (dyn Fn(u32) -> Result<(), Error> + Sync);

/// The seed of a run's match or episode. Scrambled, or runs with seeds 1 and 2 would share nearly all.
pub fn nth_seed(seed: u64, index: usize) -> u64 {
    let base: u64 = Random::seed_from_u64(seed).random();
    Random::seed_from_u64(base.wrapping_add(index as u64)).random::<u32>().into()
}
