//! rcssserver's text, to and from the `game` types.

pub mod command;
pub mod datagram;
mod grammar;
pub mod log;
pub mod message;
pub mod names;
pub mod options;
mod real;
pub mod request;

pub use real::Real;

/// The largest time, count or length in a message or a file. Four such counts still fit in a `u32`.
pub(crate) const LARGEST: u32 = 1_000_000_000;
