//! UDP, on one tokio thread.

pub mod client;
mod runtime;

pub use runtime::{Interrupt, block_on};
