//! The first two moments of a belief, and what a rounded reading does to them.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use nalgebra::{SMatrix, SVector};

pub type Point<const D: usize> = SVector<f64, D>;

/// What a rounded reading says: that `normal · state` lies between two bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slab<const D: usize> {
    pub normal: Point<D>,
    pub low: f64,
    pub high: f64,
}

impl<const D: usize> Slab<D> {
    pub fn around(normal: Point<D>, centre: f64, half_width: f64) -> Self {
        Self { normal, low: centre - half_width, high: centre + half_width }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaussian<const D: usize> {
    pub mean: Point<D>,
    pub covariance: SMatrix<f64, D, D>,
}

/// A slab further than this many deviations from the mean rules the belief out.
const RULED_OUT: f64 = 3.5;
/// A slab that reaches this far to both sides teaches too little to be worth working out.
const UNTOUCHED: f64 = 2.8;

impl<const D: usize> Gaussian<D> {
    pub fn independent(mean: Point<D>, deviations: Point<D>) -> Self {
        Self { mean, covariance: SMatrix::from_diagonal(&deviations.component_mul(&deviations)) }
    }

    /// With this much more independent doubt.
    pub fn widened(self, deviations: Point<D>) -> Self {
        let extra = Self::independent(self.mean, deviations);
        Self { mean: self.mean, covariance: self.covariance + extra.covariance }
    }

    /// The moments of the part that lies in every slab, or `None` if a slab rules it out.
    pub fn confined(mut self, slabs: &[Slab<D>]) -> Option<Self> {
        for slab in slabs {
            self.cut(&slab.normal, &[(slab.low, slab.high)])?;
        }
        Some(self)
    }

    /// The moments of the part where `normal · state` lies in one of these disjoint intervals.
    pub fn confined_to_any(mut self, normal: &Point<D>, intervals: &[(f64, f64)]) -> Option<Self> {
        self.cut(normal, intervals).map(|()| self)
    }

    /// The variance of `normal · state`.
    pub fn variance_along(&self, normal: &Point<D>) -> f64 {
        normal.dot(&self.lever(normal))
    }

    /// After a reading of `normal · state` with Gaussian noise of this deviation.
    pub fn observed(mut self, normal: &Point<D>, reading: f64, deviation: f64) -> Self {
        let lever = self.lever(normal);
        let variance = normal.dot(&lever) + deviation * deviation;
        self.pull(lever, (reading - normal.dot(&self.mean)) / variance, 1.0 / variance);
        self
    }

    /// Written out, since nalgebra's general product is slow at this size.
    #[inline(always)]
    fn lever(&self, normal: &Point<D>) -> Point<D> {
        let mut lever = [0.0; D];
        for (column, weight) in self.covariance.data.0.iter().zip(&normal.data.0[0]) {
            lever.iter_mut().zip(column).for_each(|(sum, entry)| *sum += entry * weight);
        }
        lever.into()
    }

    /// Moves the mean along the lever, and takes a share of its square off the covariance.
    #[inline(always)]
    fn pull(&mut self, lever: Point<D>, shift: f64, shrinkage: f64) {
        self.mean += lever * shift;
        let lever: [f64; D] = lever.into();
        for (column, weight) in self.covariance.data.0.iter_mut().zip(lever) {
            column
                .iter_mut()
                .zip(lever)
                .for_each(|(entry, part)| *entry -= part * weight * shrinkage);
        }
    }

    #[inline(always)]
    fn cut(&mut self, normal: &Point<D>, intervals: &[(f64, f64)]) -> Option<()> {
        let lever = self.lever(normal);
        let scale = 1.0 / normal.dot(&lever).max(1e-18).sqrt();
        let centre = normal.dot(&self.mean);
        let mut sums = [0.0; 3];
        for &(low, high) in intervals {
            let (low, high) = ((low - centre) * scale, (high - centre) * scale);
            if low <= -UNTOUCHED && high >= UNTOUCHED {
                return Some(());
            }
            if low <= RULED_OUT && high >= -RULED_OUT {
                let part = standard_moments(low, high);
                sums = std::array::from_fn(|order| sums[order] + part[order]);
            }
        }
        (sums[0] > 0.0).then(|| {
            let shift = sums[1] / sums[0];
            let kept = (sums[2] / sums[0] - shift * shift).max(0.0);
            self.pull(lever, shift * scale, (1.0 - kept) * scale * scale);
        })
    }

    /// The lower triangle whose product with its transpose is the covariance. Unlike a strict
    /// Cholesky factor it exists for a flat belief too, as when every particle is at rest.
    pub(super) fn root(&self) -> SMatrix<f64, D, D> {
        let mut root = SMatrix::<f64, D, D>::zeros();
        for column in 0..D {
            for row in column..D {
                let known: f64 = (0..column).map(|k| root[(row, k)] * root[(column, k)]).sum();
                let rest = self.covariance[(row, column)] - known;
                root[(row, column)] = if row == column {
                    rest.max(1e-12).sqrt()
                } else {
                    rest / root[(column, column)]
                };
            }
        }
        root
    }
}

/// The integrals of 1, x and x² under a standard normal, over an interval.
fn standard_moments(low: f64, high: f64) -> [f64; 3] {
    let density = |x: f64| libm::exp(-x * x / 2.0) / TAU.sqrt();
    let (width, middle) = (high - low, (low + high) / 2.0);
    if width < 0.5 {
        // Nearly uniform, with a tilt; the exact form would lose its digits here.
        let variance = width * width / 12.0;
        let (mass, mean) = (density(middle) * width, middle * (1.0 - variance));
        return [mass, mass * mean, mass * (variance + mean * mean)];
    }
    // The area from zero, and the density. Most cells cut on one side only.
    let edge = |x: f64| match x.abs() > 5.0 {
        true => (0.5_f64.copysign(x), 0.0),
        false => (libm::erf(x * FRAC_1_SQRT_2) / 2.0, density(x)),
    };
    let ((to_low, at_low), (to_high, at_high)) = (edge(low), edge(high));
    let mass = to_high - to_low;
    [mass, at_low - at_high, mass + low * at_low - high * at_high]
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_abs_diff_eq;

    #[test]
    fn cutting_at_the_mean_gives_the_half_normal() {
        let standard = Gaussian::independent(Point::<1>::new(0.0), Point::<1>::new(1.0));
        let slab = |low| [Slab { normal: Point::<1>::new(1.0), low, high: 50.0 }];
        let half = standard.confined(&slab(0.0)).unwrap();
        assert_abs_diff_eq!(half.mean.x, 0.797_885, epsilon = 1e-6);
        assert_abs_diff_eq!(half.covariance.x, 0.363_380, epsilon = 1e-6);
        assert_eq!(standard.confined(&slab(4.0)), None);
    }

    #[test]
    fn the_narrow_form_joins_the_exact_one() {
        let standard = Gaussian::independent(Point::<1>::new(0.0), Point::<1>::new(1.0));
        let cut = |high| standard.confined_to_any(&Point::<1>::new(1.0), &[(1.0, high)]).unwrap();
        assert_abs_diff_eq!(cut(1.4999).mean, cut(1.5).mean, epsilon = 1e-3);
        assert_abs_diff_eq!(cut(1.4999).covariance, cut(1.5).covariance, epsilon = 1e-3);
    }

    #[test]
    fn two_intervals_weigh_as_their_masses() {
        let standard = Gaussian::independent(Point::<1>::new(0.0), Point::<1>::new(1.0));
        let cut = |intervals| standard.confined_to_any(&Point::<1>::new(1.0), intervals).unwrap();
        let halves = cut(&[(0.0, 0.7), (0.7, 50.0)]);
        assert_abs_diff_eq!(halves.mean.x, 0.797_885, epsilon = 1e-6);
        assert_abs_diff_eq!(cut(&[(-1.01, -0.99), (0.99, 1.01)]).covariance.x, 1.0, epsilon = 1e-3);
    }
}
