//! Fitting models and formations to logs, and tuning parameters.

pub mod fit;
pub mod formation;
pub mod improve;
mod roster;
pub mod tune;
mod verdict;

pub use verdict::Verdict;
