//! Particle sets, data association and multi-object tracking, knowing nothing of soccer.
//!
//! [`sets::Tracker`] follows people through detections, [`live::Live`] does so from a moving
//! sensor, [`video`] from a camera's files, and [`clear`] scores the tracks.

mod assignment;
pub mod clear;
mod gaussian;
pub mod live;
mod matching;
mod murty;
mod particles;
pub mod scene;
pub mod sets;
pub mod video;
mod view;

pub use assignment::{Choices, assign};
pub use gaussian::{Gaussian, Point, Slab};
pub use particles::{Lattice, Noise, Particles};
pub use view::{Pose, Rectangle, Sector, Sensor, View};
