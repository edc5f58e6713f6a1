//! The simulator through its public interface.

mod referee;
mod scene;
mod seats;
mod whole_match;
