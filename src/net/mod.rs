//! UDP, on one tokio thread, and the processes of a team.

pub mod client;
pub mod monitor;
pub mod relay;
mod runtime;
pub mod server;
pub mod team;
pub mod trainer;

pub use runtime::{Interrupt, block_on, spawn_keeper};
