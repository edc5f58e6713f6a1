//! UDP, on one tokio thread.

pub mod client;
pub mod monitor;
mod runtime;
pub mod server;
pub mod trainer;

pub use runtime::{Interrupt, block_on, spawn_keeper};
