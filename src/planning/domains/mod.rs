//! Benchmark problems from the planning literature.

pub mod taxi;
