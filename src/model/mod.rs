//! What the team believes about soccer, as data: parameters, formations and fitted estimates.

pub mod formation;

pub use formation::{Formation, Formations, Role, RoleKind, Situation};
