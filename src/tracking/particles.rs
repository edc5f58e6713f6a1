//! A belief as a set of equally likely states.

use std::sync::Arc;

use nalgebra::SMatrix;
use rand::{Rng, RngExt};

use super::{Gaussian, Point};

/// Points with exactly zero mean and unit covariance. A set drawn through them has exactly the
/// moments asked for, so a few dozen particles add no sampling noise of their own.
#[derive(Clone, Debug)]
pub struct Lattice<const D: usize>(Arc<[Point<D>]>);

impl<const D: usize> Lattice<D> {
    /// `count` is rounded up to an even number, and to at least four for each dimension.
    pub fn new(count: usize, random: &mut impl Rng) -> Self {
        let mut bell = || (0..4).map(|_| random.random_range(-1.0..1.0)).sum::<f64>();
        let pairs = (0..count.max(4 * D).div_ceil(2)).map(|_| Point::<D>::from_fn(|_, _| bell()));
        let points: Vec<Point<D>> = pairs.flat_map(|point| [point, -point]).collect();
        let root = moments(&points).root();
        let whiten = |point| root.solve_lower_triangular(point).unwrap_or(*point);
        Self(points.iter().map(whiten).collect())
    }
}

#[derive(Clone, Debug)]
pub struct Particles<const D: usize> {
    states: Vec<Point<D>>,
    lattice: Lattice<D>,
}

impl<const D: usize> Particles<D> {
    pub fn new(lattice: Lattice<D>, belief: &Gaussian<D>) -> Self {
        let mut particles = Self { states: lattice.0.to_vec(), lattice };
        particles.redraw(belief);
        particles
    }

    pub fn states(&self) -> &[Point<D>] {
        &self.states
    }

    /// Prediction: passes every particle through a motion model.
    pub fn advance(&mut self, mut step: impl FnMut(&Point<D>) -> Point<D>) {
        for state in &mut self.states {
            *state = step(state);
        }
    }

    /// Replaces the set by one with these moments. With [`Gaussian::confined`] this is the
    /// correction for a reading so sharp that no particle would survive being weighed by it.
    pub fn redraw(&mut self, belief: &Gaussian<D>) {
        let root = belief.root();
        for (state, point) in self.states.iter_mut().zip(self.lattice.0.iter()) {
            *state = belief.mean;
            for column in 0..D {
                for row in column..D {
                    state[row] += root[(row, column)] * point[column];
                }
            }
        }
    }

    /// Correction by rejection: copies of the possible particles replace the others. Returns the
    /// share that was possible; if none was, the set is left as it is for the caller to mend.
    pub fn retain(&mut self, possible: impl Fn(&Point<D>) -> bool) -> f64 {
        let mut kept = 0;
        for index in 0..self.states.len() {
            if possible(&self.states[index]) {
                self.states.swap(kept, index);
                kept += 1;
            }
        }
        if kept > 0 {
            for index in kept..self.states.len() {
                self.states[index] = self.states[index - kept];
            }
        }
        kept as f64 / self.states.len() as f64
    }

    pub fn moments(&self) -> Gaussian<D> {
        moments(&self.states)
    }
}

fn moments<const D: usize>(states: &[Point<D>]) -> Gaussian<D> {
    let share = 1.0 / states.len() as f64;
    let mean = states.iter().sum::<Point<D>>() * share;
    let mut covariance = SMatrix::<f64, D, D>::zeros();
    for state in states {
        let offset = state - mean;
        for column in 0..D {
            for row in 0..D {
                covariance[(row, column)] += offset[row] * offset[column];
            }
        }
    }
    Gaussian { mean, covariance: covariance * share }
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_abs_diff_eq;
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    fn cloud() -> (Gaussian<2>, Particles<2>) {
        let covariance = SMatrix::<f64, 2, 2>::new(2.0, 0.7, 0.7, 1.0);
        let belief = Gaussian { mean: Point::<2>::new(0.0, -3.0), covariance };
        let lattice = Lattice::new(16, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        (belief, Particles::new(lattice, &belief))
    }

    #[test]
    fn a_drawn_set_has_the_moments_asked_for() {
        let (belief, particles) = cloud();
        assert_abs_diff_eq!(particles.moments().mean, belief.mean, epsilon = 1e-12);
        assert_abs_diff_eq!(particles.moments().covariance, belief.covariance, epsilon = 1e-12);
    }

    #[test]
    fn rejection_keeps_the_size_and_only_possible_states() {
        let (_, mut particles) = cloud();
        assert_eq!(particles.retain(|state| state.x > 0.0), 0.5);
        assert_eq!(particles.retain(|state| state.x < 0.0), 0.0);
        assert_eq!(particles.states().iter().filter(|state| state.x > 0.0).count(), 16);
    }
}
