//! A belief as a set of equally likely states.
//!
//! States lie in blocks of eight, a row for each coordinate, so that the caller's code for one
//! particle compiles to vector instructions. Sums have a fixed order, whatever the vectors' width.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use nalgebra::SMatrix;
use rand::{Rng, RngExt};

use super::{Gaussian, Point};

const LANES: usize = 8;
const NOISE_SETS: usize = 8;

type Block<const D: usize> = [[f64; LANES]; D];

/// Independent draws of zero mean and unit variance, for a motion model to scale.
pub type Noise = Point<4>;

/// Points with exactly zero mean and unit covariance. A set drawn or moved through them has the
/// moments asked for, so a few dozen particles add little sampling noise of their own.
#[derive(Clone, Debug)]
pub struct Lattice<const D: usize> {
    points: Arc<[Block<D>]>,
    /// Several sets, each as long as `points`.
    noise: Arc<[Block<4>]>,
}

impl<const D: usize> Lattice<D> {
    /// `count` is rounded up to a multiple of eight, to sixteen, and to four for each dimension.
    pub fn new(count: usize, random: &mut impl Rng) -> Self {
        let count = count.max(4 * D.max(4)).next_multiple_of(LANES);
        let points = blocks(&whitened(count, random)).into();
        // Opposite states get the same noise, so the two are uncorrelated.
        let noise = (0..NOISE_SETS).flat_map(|_| whitened::<4>(count / 2, random));
        Self { points, noise: blocks(&noise.flat_map(|draw| [draw; 2]).collect::<Vec<_>>()).into() }
    }
}

/// Opposite pairs with unit covariance.
fn whitened<const D: usize>(count: usize, random: &mut impl Rng) -> Vec<Point<D>> {
    let mut bell = || (0..4).map(|_| random.random_range(-1.0..1.0)).sum::<f64>();
    let pairs = (0..count / 2).map(|_| Point::<D>::from_fn(|_, _| bell()));
    let points: Vec<Point<D>> = pairs.flat_map(|point| [point, -point]).collect();
    let squares: SMatrix<f64, D, D> = points.iter().map(|point| point * point.transpose()).sum();
    let root = Gaussian { mean: Point::zeros(), covariance: squares / count as f64 }.root();
    points.iter().map(|point| root.solve_lower_triangular(point).unwrap_or(*point)).collect()
}

fn blocks<const D: usize>(points: &[Point<D>]) -> Vec<Block<D>> {
    let block = |chunk: &[Point<D>]| {
        std::array::from_fn(|row| std::array::from_fn(|lane| chunk[lane][row]))
    };
    points.chunks_exact(LANES).map(block).collect()
}

#[inline(always)]
fn read<const D: usize>(block: &Block<D>, lane: usize) -> Point<D> {
    let mut point = [0.0; D];
    for row in 0..D {
        point[row] = block[row][lane];
    }
    point.into()
}

#[inline(always)]
fn write<const D: usize>(block: &mut Block<D>, lane: usize, point: Point<D>) {
    let point: [f64; D] = point.into();
    for row in 0..D {
        block[row][lane] = point[row];
    }
}

#[derive(Clone, Debug)]
pub struct Particles<const D: usize> {
    blocks: Vec<Block<D>>,
    lattice: Lattice<D>,
    /// Kept up to date with the states.
    moments: Gaussian<D>,
}

impl<const D: usize> Particles<D> {
    pub fn new(lattice: Lattice<D>, belief: &Gaussian<D>) -> Self {
        let mut particles = Self { blocks: lattice.points.to_vec(), lattice, moments: *belief };
        particles.redraw(belief);
        particles
    }

    pub fn states(&self) -> impl Iterator<Item = Point<D>> {
        self.blocks.iter().flat_map(|block| (0..LANES).map(|lane| read(block, lane)))
    }

    pub fn moments(&self) -> &Gaussian<D> {
        &self.moments
    }

    /// Prediction: passes every particle through a motion model. Mark the model
    /// `#[inline(always)]` and `move`, and keep it free of calls, or it will not vectorise.
    pub fn advance(&mut self, random: &mut impl Rng, step: impl Fn(Point<D>, Noise) -> Point<D>) {
        let Self { blocks, lattice, moments } = self;
        let draw = random.next_u32() as usize;
        let noise = &lattice.noise[draw % NOISE_SETS * blocks.len()..];
        let signs: [f64; 4] = std::array::from_fn(|row| [1.0, -1.0][draw >> (8 + row) & 1]);
        dispatch!(Level::new(), _ => {
            for (block, noise) in blocks.iter_mut().zip(noise) {
                // Writing to a copy tells the compiler that the model's own values stay as they are.
                let (mut after, mut noise) = ([[0.0; LANES]; D], *noise);
                for row in 0..4 {
                    noise[row] = noise[row].map(|draw| draw * signs[row]);
                }
                for lane in 0..LANES {
                    write(&mut after, lane, step(read(block, lane), read(&noise, lane)));
                }
                *block = after;
            }
            *moments = measure(blocks);
        });
    }

    /// Replaces the set by one with these moments. With [`Gaussian::confined`] this is the
    /// correction for a reading so sharp that no particle would survive being weighed by it.
    pub fn redraw(&mut self, belief: &Gaussian<D>) {
        let (root, mean): ([[f64; D]; D], [f64; D]) = (belief.root().into(), belief.mean.into());
        dispatch!(Level::new(), _ => {
            for (block, points) in self.blocks.iter_mut().zip(self.lattice.points.iter()) {
                for row in 0..D {
                    let mut values = [mean[row]; LANES];
                    for column in 0..=row {
                        for lane in 0..LANES {
                            values[lane] += root[column][row] * points[column][lane];
                        }
                    }
                    block[row] = values;
                }
            }
        });
        self.moments = *belief;
    }

    /// Correction by rejection: copies of the possible particles replace the others. Returns the
    /// share that was possible; if none was, the set is left as it is for the caller to mend.
    pub fn retain(&mut self, possible: impl Fn(Point<D>) -> bool) -> f64 {
        let (blocks, mut kept) = (&mut self.blocks, 0);
        let count = LANES * blocks.len();
        dispatch!(Level::new(), _ => {
            for block in blocks.iter() {
                let mut marks = [0.0; LANES];
                for (lane, mark) in marks.iter_mut().enumerate() {
                    *mark = if possible(read(block, lane)) { 1.0 } else { 0.0 };
                }
                kept += marks.iter().sum::<f64>() as usize;
            }
        });
        if (1..count).contains(&kept) {
            let at =
                |blocks: &[Block<D>], index: usize| read(&blocks[index / LANES], index % LANES);
            let mut source = 0;
            for index in 0..count {
                while index < kept && !possible(at(blocks, source)) {
                    source += 1;
                }
                let state = at(blocks, if index < kept { source } else { index - kept });
                write(&mut blocks[index / LANES], index % LANES, state);
                source += 1;
            }
            self.moments = dispatch!(Level::new(), _ => measure(blocks));
        }
        kept as f64 / count as f64
    }
}

#[inline(always)]
fn measure<const D: usize>(blocks: &[Block<D>]) -> Gaussian<D> {
    let share = 1.0 / (LANES * blocks.len()) as f64;
    let (mut mean, mut covariance) = ([0.0; D], [[0.0; D]; D]);
    for row in 0..D {
        mean[row] = share * total(blocks, |block, lane| block[row][lane]);
    }
    for row in 0..D {
        for column in 0..=row {
            let product = |block: &Block<D>, lane: usize| {
                (block[row][lane] - mean[row]) * (block[column][lane] - mean[column])
            };
            covariance[row][column] = share * total(blocks, product);
            covariance[column][row] = covariance[row][column];
        }
    }
    Gaussian { mean: mean.into(), covariance: covariance.into() }
}

#[inline(always)]
fn total<const D: usize>(blocks: &[Block<D>], term: impl Fn(&Block<D>, usize) -> f64) -> f64 {
    let mut sums = [0.0; LANES];
    for block in blocks {
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum += term(block, lane);
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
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
        let measured = measure(&particles.blocks);
        assert_abs_diff_eq!(measured.mean, belief.mean, epsilon = 1e-12);
        assert_abs_diff_eq!(measured.covariance, belief.covariance, epsilon = 1e-12);
    }

    #[test]
    fn noise_adds_its_variance_and_leaves_the_mean() {
        let (belief, mut particles) = cloud();
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(2);
        particles.advance(random, |state, noise| state + noise.xy() * 2.0);
        let wider = belief.widened(Point::<2>::repeat(2.0));
        assert_abs_diff_eq!(particles.moments().mean, wider.mean, epsilon = 1e-9);
        assert_abs_diff_eq!(particles.moments().covariance, wider.covariance, epsilon = 1e-9);
    }

    #[test]
    fn rejection_keeps_the_size_and_only_possible_states() {
        let (_, mut particles) = cloud();
        assert_eq!(particles.retain(|state| state.x > 0.0), 0.5);
        assert_eq!(particles.retain(|state| state.x < 0.0), 0.0);
        assert_eq!(particles.states().filter(|state| state.x > 0.0).count(), 16);
        assert!(particles.moments().mean.x > 0.5);
    }
}
