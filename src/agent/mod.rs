//! The player and the coach: values that take a cycle's percept and return commands.
//!
//! They do no I/O and share nothing, so the UDP client and the simulator drive the same agents,
//! and the same seed and percepts give the same commands.

mod coach;
mod gaze;
mod player;
mod radio;
mod reflex;
mod scout;

pub use crate::tasks::{Branch, Candidate, Explanation};
pub use coach::Coach;
pub use player::Player;
