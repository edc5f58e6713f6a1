//! Particle sets and data association, knowing nothing of soccer.

mod assignment;
mod gaussian;
mod particles;

pub use assignment::assign;
pub use gaussian::{Gaussian, Point, Slab};
pub use particles::{Lattice, Noise, Particles};
