//! UDP, on one tokio thread.

pub mod client;
mod runtime;
pub mod server;
pub mod trainer;

pub use runtime::{Interrupt, block_on, spawn_keeper};
