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
            let lever = self.covariance * slab.normal;
            let variance = slab.normal.dot(&lever).max(1e-18);
            let (centre, deviation) = (slab.normal.dot(&self.mean), variance.sqrt());
            let (low, high) = ((slab.low - centre) / deviation, (slab.high - centre) / deviation);
            if low > RULED_OUT || high < -RULED_OUT {
                return None;
            }
            if low > -RULED_OUT || high < RULED_OUT {
                let (shift, kept) = truncated_standard_normal(low, high);
                self.mean += lever * (shift / deviation);
                self.covariance -= lever * lever.transpose() * ((1.0 - kept) / variance);
            }
        }
        Some(self)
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

/// The mean and variance of a standard normal cut to an interval.
fn truncated_standard_normal(low: f64, high: f64) -> (f64, f64) {
    let width = high - low;
    if width < 0.5 {
        // Nearly uniform, with a tilt; the exact form would lose its digits here.
        let variance = width * width / 12.0;
        return ((low + high) / 2.0 * (1.0 - variance), variance);
    }
    let density = |x: f64| libm::exp(-x * x / 2.0) / TAU.sqrt();
    let mass = (libm::erf(high * FRAC_1_SQRT_2) - libm::erf(low * FRAC_1_SQRT_2)) / 2.0;
    let (at_low, at_high) = (density(low), density(high));
    let mean = (at_low - at_high) / mass;
    (mean, 1.0 + (low * at_low - high * at_high) / mass - mean * mean)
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
        let (narrow, exact) =
            (truncated_standard_normal(1.0, 1.4999), truncated_standard_normal(1.0, 1.5));
        assert_abs_diff_eq!(narrow.0, exact.0, epsilon = 1e-3);
        assert_abs_diff_eq!(narrow.1, exact.1, epsilon = 1e-3);
    }
}
