//! Particle sets, data association and multi-object tracking, knowing nothing of soccer.

mod assignment;
pub mod clear;
mod gaussian;
pub mod live;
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
