//! Planners that know nothing of soccer, and the domains that prove them.

pub mod domains;
pub mod maxq;
mod problem;
mod value_iteration;

pub use problem::{Mdp, Outcome, draw_outcome, run_episode};
pub use value_iteration::value_iteration;
