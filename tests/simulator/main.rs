//! The simulator through its public interface.

mod conformance;
mod referee;
mod scene;
mod seats;
mod whole_match;
