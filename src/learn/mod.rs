//! Fitting models and formations to logs, and tuning parameters.
//!
//! [`fit`] learns the chances and values that the team decides by, [`formation`] learns any team's
//! places, [`tune`] searches for parameters, and [`improve`] plays, fits and tests in rounds.

pub mod fit;
pub mod formation;
pub mod improve;
mod roster;
pub mod tune;
mod verdict;

pub use verdict::Verdict;
