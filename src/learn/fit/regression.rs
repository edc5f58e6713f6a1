//! Newton's method for a sum of curves, kept smooth and near to where it started.

use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use crate::model::fitted::{Additive, Fitted, KNOTS, Reading};
use crate::model::{Forecast, Models};

/// The precision of the prior on each knot's change, and on each bend that the change makes.
const STAY: f64 = 1.0;
const SMOOTH: f64 = 25.0;
const STIFFNESS: f64 = 1e6;
const STEPS: usize = 10;
/// A start far from the answer would overshoot.
const LONGEST_STEP: f64 = 1.0;
/// The precision of a player's step about its prediction.
const STEP_PRECISION: f64 = 10.0;
/// The share of a starting model's evidence that still counts: the team has changed since.
const MEMORY: f64 = 0.5;
/// Examples for one task. It is fixed, so that the sums do not depend on the cores.
const CHUNK: usize = 8192;

/// A situation, and what came of it: a number, or a chance from 0 to 1.
pub type Example<'a> = (&'a Reading, f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Plain,
    Logistic,
}

impl Link {
    pub fn predict(self, model: &Additive, reading: &Reading) -> f64 {
        if self == Self::Plain { model.sum(reading) } else { model.chance(reading) }
    }

    /// The squared error, or the log loss.
    pub fn loss(self, predicted: f64, outcome: f64) -> f64 {
        let surprise = |chance: f64| -libm::log(chance.max(1e-4));
        match self {
            Self::Plain => (predicted - outcome) * (predicted - outcome),
            Self::Logistic => {
                outcome * surprise(predicted) + (1.0 - outcome) * surprise(1.0 - predicted)
            }
        }
    }
}

pub struct Regression<'a> {
    link: Link,
    start: &'a Fitted,
    /// As [`Forecast::slopes`].
    slopes: Vec<f64>,
}

/// The slope and the curvature of the log likelihood, or of a part of it.
type Derivatives = (DVector<f64>, DMatrix<f64>);

impl<'a> Regression<'a> {
    pub fn of(forecast: Forecast, start: &'a Models) -> Self {
        let is_step = matches!(forecast, Forecast::StepAlong | Forecast::StepAcross);
        let link = if is_step { Link::Plain } else { Link::Logistic };
        Self { link, start: &start[forecast], slopes: forecast.slopes() }
    }

    pub fn fit(&self, examples: &[Example]) -> Fitted {
        (0..STEPS).fold(self.start.clone(), |fitted, _| self.refine(&fitted.model, examples))
    }

    /// Takes `model` a step toward the best fit.
    pub fn refine(&self, model: &Additive, examples: &[Example]) -> Fitted {
        let remembered = MEMORY * self.start.evidence as f64;
        let trust = remembered / (remembered + examples.len().max(1) as f64);
        let parts = examples.par_chunks(CHUNK).map(|chunk| self.derivatives(model, chunk, trust));
        let (now, prior) = (heights(model), prior(model.curves.len() * KNOTS));
        let pull = &prior * (heights(&self.start.model) - &now);
        let parts = parts.collect::<Vec<_>>().into_iter();
        let sum = parts.fold((pull, prior), |sum, part| (sum.0 + part.0, sum.1 + part.1));
        let step = self.step(&now, &sum);
        let moved = now + &step * (LONGEST_STEP / step.amax()).min(1.0);
        // Four places are finer than any fit, and keep a file short.
        let round = |height: f64| ((height * 1e4).round() / 1e4) as f32;
        let curves = moved.as_slice().as_chunks().0.iter().map(|curve| curve.map(round));
        let evidence = remembered as u64 + examples.len() as u64;
        Fitted { model: Additive { curves: curves.collect() }, evidence }
    }

    /// The samples behind the start are gone, so its own predictions stand in for them, with this
    /// share of the weight.
    fn derivatives(&self, model: &Additive, examples: &[Example], trust: f64) -> Derivatives {
        let size = model.curves.len() * KNOTS;
        let (mut slope, mut curvature) = (DVector::zeros(size), DMatrix::zeros(size, size));
        let mut terms = Vec::new();
        for &(reading, outcome) in examples {
            let target =
                outcome + trust * (self.link.predict(&self.start.model, reading) - outcome);
            let predicted = self.link.predict(model, reading);
            let (error, weight) = match self.link {
                Link::Plain => (STEP_PRECISION * (target - predicted), STEP_PRECISION),
                Link::Logistic => (target - predicted, predicted * (1.0 - predicted)),
            };
            terms.clear();
            for (curve, (knot, share)) in reading.segments().enumerate() {
                let (index, share) = (curve * KNOTS + knot, f64::from(share));
                terms.extend([(index, 1.0 - share), (index + 1, share)]);
            }
            // The lower triangle is all that the factorisation reads.
            for (order, &(column, share)) in terms.iter().enumerate() {
                slope[column] += error * share;
                let cells = &mut curvature.as_mut_slice()[column * size..][..size];
                terms[order..]
                    .iter()
                    .for_each(|&(row, other)| cells[row] += weight * share * other);
            }
        }
        (slope, curvature)
    }

    /// Newton's step, with a stiff spring on each piece of a curve that would slope the wrong way.
    fn step(&self, now: &DVector<f64>, derivatives: &Derivatives) -> DVector<f64> {
        let mut step = DVector::zeros(now.len());
        for _ in 0..STEPS {
            let (moved, (mut slope, mut curvature)) = (now + &step, derivatives.clone());
            for end in (0..now.len()).filter(|knot| knot % KNOTS > 0) {
                if self.slopes[end / KNOTS] * (moved[end] - moved[end - 1]) < 0.0 {
                    let force = STIFFNESS * (now[end] - now[end - 1]);
                    slope[end] -= force;
                    slope[end - 1] += force;
                    curvature[(end, end)] += STIFFNESS;
                    curvature[(end - 1, end - 1)] += STIFFNESS;
                    curvature[(end, end - 1)] -= STIFFNESS;
                }
            }
            step = curvature.cholesky().expect("the prior makes it definite").solve(&slope);
        }
        step
    }
}

fn heights(model: &Additive) -> DVector<f64> {
    DVector::from_vec(model.curves.iter().flatten().map(|&height| f64::from(height)).collect())
}

fn prior(size: usize) -> DMatrix<f64> {
    const BEND: [f64; 3] = [1.0, -2.0, 1.0];
    let mut prior = DMatrix::identity(size, size) * STAY;
    for first in (0..size).filter(|first| first % KNOTS + BEND.len() <= KNOTS) {
        for (row, column) in (0..9).map(|cell| (cell / 3, cell % 3)) {
            prior[(first + row, first + column)] += SMOOTH * BEND[row] * BEND[column];
        }
    }
    prior
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::game::Random;
    use crate::model::fitted::{Feature, Trend};

    const FEATURES: [Feature; 2] =
        [Feature { name: "", help: "", range: [-2.0, 2.0], trend: Trend::Either }; 2];

    fn truth([a, b]: [f64; 2]) -> f64 {
        1.0 / (1.0 + libm::exp(a.abs() - b))
    }

    fn fitted(count: usize, evidence: u64, slopes: [f64; 2]) -> Fitted {
        let mut random = Random::seed_from_u64(1);
        let mut draw = |_| {
            let point = [(); 2].map(|()| random.random_range(-2.0..2.0));
            (Reading::new(&FEATURES, point), f64::from(random.random_bool(truth(point))))
        };
        let drawn: Vec<_> = (0..count).map(&mut draw).collect();
        let examples: Vec<_> = drawn.iter().map(|(reading, outcome)| (reading, *outcome)).collect();
        let start = &Fitted { model: Additive { curves: vec![[0.0; KNOTS]; 2] }, evidence };
        Regression { link: Link::Logistic, start, slopes: slopes.into() }.fit(&examples)
    }

    #[test]
    fn a_known_law_is_recovered() {
        let model = fitted(40_000, 0, [0.0, 1.0]).model;
        for point in [[0.0, 0.0], [-1.5, 1.0], [1.0, -1.0], [2.0, 2.0]] {
            let chance = model.chance(&Reading::new(&FEATURES, point));
            assert!((chance - truth(point)).abs() < 0.04, "{point:?}: {chance}");
        }
    }

    #[test]
    fn a_curve_that_may_only_rise_levels_off_where_the_law_falls() {
        let curve = fitted(5000, 0, [1.0, 0.0]).model.curves[0];
        assert!(curve.windows(2).all(|pair| pair[1] > pair[0] - 1e-3), "{curve:?}");
        assert!(curve[KNOTS - 1] > curve[0] + 0.5, "{curve:?}");
    }

    #[test]
    fn a_few_samples_hardly_move_a_model_that_stands_for_many() {
        let Fitted { model, evidence } = fitted(500, 100_000, [0.0; 2]);
        assert!((model.chance(&Reading::new(&FEATURES, [2.0, -2.0])) - 0.5).abs() < 0.01);
        assert_eq!(evidence, 50_500);
    }
}
