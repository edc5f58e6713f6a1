//! What the team believes about soccer, as data: parameters, formations and fitted estimates.

pub mod chance;
pub mod fitted;
pub mod formation;
pub mod movement;
pub mod parameters;
pub mod race;
mod runner;
mod setup;
pub mod value;

pub use fitted::{Forecast, Models};
pub use formation::{Formation, Formations, Role, RoleKind, Situation};
pub use parameters::Parameters;
pub use runner::Runner;
pub use setup::{Budget, Setup, Variant};
