//! The rules of the game as pure functions, and the values that every other layer shares.
//!
//! There are three frames. The server's has the left goal at -x. A team's is the same for the left
//! side and turned half round for the right, so that a team always attacks +x. A body's has the
//! player at its origin, facing +x.

mod command;
pub mod contact;
mod frame;
mod geometry;
mod mode;
mod motion;
mod percept;
pub mod pitch;
mod rules;
mod side;
mod stamina;
pub mod stride;
pub mod touch;
pub mod vision;
mod world;

pub use command::*;
pub use frame::*;
pub use geometry::*;
pub use mode::*;
pub use motion::*;
pub use percept::*;
pub use rules::*;
pub use side::*;
pub use stamina::*;
pub use vision::ViewWidth;
pub use world::*;

/// The generator behind every draw: fast, and the same on every machine.
pub type Random = rand::rngs::Xoshiro256PlusPlus;
