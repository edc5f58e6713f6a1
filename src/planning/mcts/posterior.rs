//! Posteriors over a mean return, and draws from them.

use rand::RngExt;
use rand_distr::{Gamma, StandardNormal};

use crate::planning::Random;

/// Past this shape a draw of the mean, which follows Student's t, is taken to be normal.
const NORMAL_SHAPE: f64 = 30.0;

/// A belief about returns of unknown mean and precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NormalGamma {
    /// μ.
    pub mean: f64,
    /// λ: how many returns the mean rests on.
    pub weight: f64,
    /// α and β, of the precision's gamma distribution. Both are positive.
    pub shape: f64,
    pub rate: f64,
}

impl NormalGamma {
    /// Knows next to nothing of the mean, and expects returns to stray from it by about `spread`.
    /// More spread explores more. The paper's prior has a spread of 10.
    pub fn prior(spread: f64) -> Self {
        Self { mean: 0.0, weight: 0.01, shape: 1.0, rate: spread * spread }
    }

    pub(super) fn add(&mut self, value: f64) {
        let (error, share) = (value - self.mean, 1.0 / (self.weight + 1.0));
        self.rate += 0.5 * self.weight * share * error * error;
        self.mean += share * error;
        self.weight += 1.0;
        self.shape += 0.5;
    }

    /// After this many returns of zero, as at the end of an episode.
    pub(super) fn after_zeros(self, count: f64) -> Self {
        Self { mean: 0.0, weight: self.weight + count, shape: self.shape + 0.5 * count, ..self }
    }

    /// Of the mean. A shape too small for that is taken as the least that the paper's prior gives.
    pub(super) fn variance(&self) -> f64 {
        self.rate / (self.weight * (self.shape - 1.0).max(0.5))
    }

    pub(super) fn draw(&self, random: &mut Random) -> f64 {
        let precision =
            if self.shape < NORMAL_SHAPE { gamma(self.shape, random) } else { self.shape - 1.0 };
        normal(self.mean, (self.rate / (self.weight * precision)).sqrt(), random)
    }
}

pub(super) fn normal(mean: f64, deviation: f64, random: &mut Random) -> f64 {
    mean + deviation * random.sample::<f64, _>(StandardNormal)
}

/// Of rate one, and never zero.
pub(super) fn gamma(shape: f64, random: &mut Random) -> f64 {
    Gamma::new(shape, 1.0).map_or(0.0, |gamma| random.sample(gamma)).max(1e-12)
}

/// The posteriors of all the states that have reached a node, each weighted by its visits. Drawing
/// from each would cost more than all the rest of a search, so only the sum's moments are kept.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mixture {
    weight: f64,
    weighted_means: f64,
    weighted_variances: f64,
}

impl Mixture {
    /// Puts a posterior in, with a `sign` of 1, or takes it out, with -1.
    pub fn count(&mut self, part: &NormalGamma, sign: f64) {
        self.weight += sign * part.weight;
        self.weighted_means += sign * part.weight * part.mean;
        self.weighted_variances += sign * part.weight * part.weight * part.variance();
    }

    /// The mean and the variance.
    pub fn moments(&self) -> (f64, f64) {
        let share = 1.0 / self.weight;
        (self.weighted_means * share, (self.weighted_variances * share * share).max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use rand::SeedableRng;

    use super::*;
    use crate::estimate::Mean;

    fn after(values: &[f64]) -> NormalGamma {
        let mut posterior = NormalGamma { mean: 0.0, weight: 1.0, shape: 3.0, rate: 2.0 };
        values.iter().for_each(|&value| posterior.add(value));
        posterior
    }

    #[test]
    fn updates_agree_with_the_closed_form() {
        // Three values of mean 4 and squared deviations 8: β = 2 + 8/2 + (1 × 3 / 4) × 4² / 2.
        let NormalGamma { mean, weight, shape, rate } = after(&[2.0, 4.0, 6.0]);
        assert_relative_eq!(
            [mean, weight, shape, rate][..],
            [3.0, 4.0, 4.5, 12.0][..],
            epsilon = 1e-12
        );
        assert_eq!(after(&[]).after_zeros(2.0), after(&[0.0, 0.0]));
    }

    #[test]
    fn a_mixture_has_the_moments_of_drawing_from_each_part() {
        let parts = [after(&[2.0, 4.0, 6.0]), after(&[-9.0]), after(&[1.0; 80])];
        let mut mixture = Mixture::default();
        parts.iter().for_each(|part| mixture.count(part, 1.0));
        let random = &mut Random::seed_from_u64(1);
        let mut draw =
            || parts.iter().map(|part| part.weight * part.draw(random)).sum::<f64>() / 87.0;
        let draws: Mean = (0..50_000).map(|_| draw()).collect();
        assert_relative_eq!(draws.mean().unwrap(), mixture.moments().0, max_relative = 0.01);
        assert_relative_eq!(draws.variance().unwrap(), mixture.moments().1, max_relative = 0.04);
    }
}
