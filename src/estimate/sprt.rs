//! Wald's sequential probability ratio test, for the mean of whole numbers of unknown variance.

use super::Mean;
use serde::{Deserialize, Serialize};

/// Fewer samples say too little about the variance.
const FEWEST_SAMPLES: usize = 10;
/// One sample's worth of this is added, or a run of equal samples would count as certainty.
const PRIOR_VARIANCE: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    null: f64,
    alternative: f64,
    /// The chance of accepting either hypothesis when the other is true.
    error_rate: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Null,
    Alternative,
    Undecided,
}

impl Sprt {
    pub fn new(null: f64, alternative: f64, error_rate: f64) -> Result<Self, &'static str> {
        if !(null < alternative && (alternative - null).is_finite()) {
            return Err("the hypotheses must be two finite numbers, the lower first");
        }
        if !(error_rate > 0.0 && error_rate < 0.5) {
            return Err("the error rate must be above 0 and below 0.5");
        }
        Ok(Self { null, alternative, error_rate })
    }

    pub fn hypotheses(&self) -> [f64; 2] {
        [self.null, self.alternative]
    }

    /// The test stops when the log-likelihood ratio is this far from zero.
    pub fn bound(&self) -> f64 {
        libm::log((1.0 - self.error_rate) / self.error_rate)
    }

    /// For normal samples, with each hypothesis given the variance that suits it best.
    pub fn log_likelihood_ratio(&self, samples: &Mean) -> f64 {
        let (Some(mean), Some(variance)) = (samples.mean(), samples.variance()) else {
            return 0.0;
        };
        let count = samples.count() as f64;
        let variance = variance + PRIOR_VARIANCE / count;
        let [null, alternative] = self.hypotheses().map(|at| variance + (mean - at) * (mean - at));
        count / 2.0 * libm::log(null / alternative)
    }

    pub fn verdict(&self, samples: &Mean) -> Verdict {
        match self.log_likelihood_ratio(samples) {
            _ if samples.count() < FEWEST_SAMPLES => Verdict::Undecided,
            ratio if ratio >= self.bound() => Verdict::Alternative,
            ratio if ratio <= -self.bound() => Verdict::Null,
            _ => Verdict::Undecided,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::goal_difference, *};
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    const TRIALS: usize = 4000;

    /// The share of tests that end in `wrong`, looking after each pair of samples as a series does.
    fn error_rate(test: Sprt, wrong: Verdict, mut draw: impl FnMut() -> f64) -> f64 {
        let (mut errors, mut length) = (0, 0);
        for _ in 0..TRIALS {
            let mut samples = Mean::default();
            while test.verdict(&samples) == Verdict::Undecided {
                samples.add(draw());
                samples.add(draw());
            }
            errors += usize::from(test.verdict(&samples) == wrong);
            length += samples.count();
        }
        println!("{test:?}: {errors} of {TRIALS} wrongly {wrong:?}, {} samples", length / TRIALS);
        errors as f64 / TRIALS as f64
    }

    #[test]
    fn both_error_rates_hold_and_are_not_wasted() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for (gain, promised) in [(0.5, 0.05), (1.0, 0.05), (0.5, 0.2)] {
            let test = Sprt::new(0.0, gain, promised).unwrap();
            for (truth, wrong) in [(0.0, Verdict::Alternative), (gain, Verdict::Null)] {
                let rate = error_rate(test, wrong, || goal_difference(truth, random));
                assert!((promised / 2.0..=promised).contains(&rate), "{rate} for {test:?}");
            }
        }
    }

    #[test]
    fn rare_goals_do_not_fool_it() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let test = Sprt::new(0.0, 0.1, 0.05).unwrap();
        assert!(error_rate(test, Verdict::Null, || f64::from(random.random_bool(0.1))) <= 0.05);
    }

    #[test]
    fn equal_candidates_end_the_test() {
        let test = Sprt::new(0.0, 0.5, 0.05).unwrap();
        assert_eq!(test.verdict(&Mean::from_iter([0.0; 8])), Verdict::Undecided);
        assert_eq!(test.verdict(&Mean::from_iter([0.0; 12])), Verdict::Null);
    }

    #[test]
    fn a_test_that_cannot_end_is_refused() {
        for (null, alternative, rate) in [(0.0, 0.0, 0.05), (0.0, f64::NAN, 0.05), (0.0, 1.0, 0.0)]
        {
            assert!(Sprt::new(null, alternative, rate).is_err());
        }
    }
}
