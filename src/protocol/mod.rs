//! rcssserver's text, to and from the `game` types.

pub mod names;
pub mod options;
