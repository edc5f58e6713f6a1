//! Fitting models and formations to logs, and tuning parameters.

pub mod fit;
mod roster;
pub mod tune;
mod verdict;

pub use verdict::Verdict;
