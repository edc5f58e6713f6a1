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
