//! Lanner: a RoboCup 2D soccer team, its simulator, and the planners behind it.
//!
//! The modules form layers, which `ARCHITECTURE.md` lists: each imports only from those before it.

pub mod agent;
pub mod analysis;
pub mod arena;
pub mod belief;
pub mod cli;
pub mod draw;
pub mod estimate;
pub mod game;
pub mod learn;
pub mod model;
pub mod net;
pub mod planning;
pub mod protocol;
pub mod recording;
pub mod sim;
pub mod store;
pub mod tasks;
pub mod tracking;
pub mod viewer;
