//! Lanner: a RoboCup 2D soccer team, its simulator, and the planners behind it.
//!
//! # Where to start
//!
//! | To | Start at |
//! |---|---|
//! | Add a task of your own, in a program that has all of Lanner's commands | [`cli::main_with`], [`tasks`] |
//! | Play a match in this process, and step, fork or rearrange it | [`arena::Match`] |
//! | Score a change on many short scenes | [`arena::drill::Drill`] |
//! | Change parameters, models or formations | [`model::Setup`] |
//! | Drive one player from percepts of your own | [`agent::Player`] |
//! | Run your own agents on the simulator, or on a server | [`sim::Simulator`], [`net::client`] |
//! | Read game logs, and analyse them | [`protocol::log`], [`analysis`] |
//! | Fit models, or tune parameters | [`learn`] |
//! | Plan in a problem that is not soccer | [`planning`] |
//! | Track people through detections | [`tracking`] |
//!
//! A match is a value, and its seed fixes all that happens in it:
//!
//! ```
//! use lanner::{arena::Match, model::Setup, sim::draw_rules};
//! use std::sync::Arc;
//!
//! let (setup, seed) = (Arc::new(Setup::default()), 1);
//! let rules = Arc::new(draw_rules(Default::default(), Default::default(), seed));
//! let mut game = Match::new(rules, [setup.clone(), setup], seed);
//! game.warm_up();
//! let mut fork = game.clone();
//! for _ in 0..20 {
//!     game.step();
//!     fork.step();
//! }
//! assert_eq!(game.frame().ball, fork.frame().ball);
//! ```
//!
//! # How the modules fit
//!
//! A player's data goes one way: a datagram becomes a [`game::Percept`], [`belief`] makes a
//! [`game::World`] of it, and [`tasks`] choose a [`game::Command`]. The truth is a [`game::Frame`].
//! Lengths are in metres, angles in degrees, and times in cycles.
//!
//! The modules form layers, which `ARCHITECTURE.md` lists: each imports only from those before it.

pub mod agent;
pub mod analysis;
pub mod arena;
pub mod belief;
pub mod cli;
mod complaint;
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
