//! A running mean and variance.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// Welford's accumulator. Collect one from an iterator of samples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    count: usize,
    mean: f64,
    squared_deviations: f64,
}

/// What samples say about their mean. A mean takes one sample, and its spread two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub count: usize,
    pub mean: Option<f64>,
    pub stderr: Option<f64>,
    /// Student's 95% interval.
    pub interval: Option<[f64; 2]>,
}

impl Mean {
    pub fn add(&mut self, sample: f64) {
        self.count += 1;
        let deviation = sample - self.mean;
        self.mean += deviation / self.count as f64;
        self.squared_deviations += deviation * (sample - self.mean);
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The unbiased variance of one sample.
    pub fn variance(&self) -> Option<f64> {
        (self.count > 1).then(|| self.squared_deviations / (self.count - 1) as f64)
    }

    pub fn estimate(&self) -> Estimate {
        let stderr = self.variance().map(|variance| (variance / self.count as f64).sqrt());
        let interval = stderr.map(|stderr| {
            let student = StudentsT::new(0.0, 1.0, (self.count - 1) as f64).expect("two samples");
            let margin = student.inverse_cdf(0.975) * stderr;
            [self.mean - margin, self.mean + margin]
        });
        Estimate { count: self.count, mean: self.mean(), stderr, interval }
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Self {
        let mut mean = Self::default();
        samples.into_iter().for_each(|sample| mean.add(sample));
        mean
    }
}

#[cfg(test)]
mod tests {
    use super::{super::goal_difference, *};
    use approx::assert_abs_diff_eq;
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    #[test]
    fn the_interval_follows_the_t_table() {
        for (count, quantile) in [(2, 12.706), (5, 2.776), (31, 2.042), (100_000, 1.960)] {
            let estimate = (0..count).map(f64::from).collect::<Mean>().estimate();
            let (mean, stderr) = (f64::from(count - 1) / 2.0, (f64::from(count + 1) / 12.0).sqrt());
            assert_abs_diff_eq!(estimate.stderr.unwrap(), stderr, epsilon = 1e-9);
            let [low, high] = estimate.interval.unwrap().map(|end| (end - mean) / stderr);
            assert_abs_diff_eq!(high, quantile, epsilon = 1e-3);
            assert_abs_diff_eq!(low, -quantile, epsilon = 1e-3);
        }
    }

    #[test]
    fn too_few_samples_claim_nothing() {
        assert_eq!(Mean::default().estimate().mean, None);
        let one = Mean::from_iter([3.0]).estimate();
        assert_eq!((one.mean, one.interval), (Some(3.0), None));
    }

    #[test]
    fn the_interval_covers_the_truth_95_times_in_100() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let covered = (0..4000).filter(|_| {
            let mean: Mean = (0..10).map(|_| goal_difference(0.5, random)).collect();
            mean.estimate().interval.is_some_and(|[low, high]| (low..=high).contains(&0.5))
        });
        assert_abs_diff_eq!(covered.count() as f64 / 4000.0, 0.95, epsilon = 0.01);
    }
}
