//! CMA-ES in the unit cube, for scores that are mostly noise.
//!
//! The updates are the standard ones. For noise, the mean and the covariance learn more slowly,
//! and no direction may shrink until candidates can no longer be told apart along it.

use crate::game::Random;
use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};

const MEAN_RATE: f64 = 0.7;
/// The step's bounds, as multiples of the first.
const STEP_RANGE: [f64; 2] = [1.0, 1.5];
/// The share of the usual rates at which the covariance learns.
const SHAPE_RATE: f64 = 0.3;
/// The least variance in any direction, as a share of the mean.
const LEAST_VARIANCE: f64 = 0.3;

pub struct Search {
    mean: DVector<f64>,
    step: f64,
    first_step: f64,
    covariance: DMatrix<f64>,
    step_path: DVector<f64>,
    shape_path: DVector<f64>,
    /// Of the better half, best first.
    weights: Vec<f64>,
    population: usize,
    drawn: Vec<Draw>,
    random: Random,
}

/// A candidate of the last generation.
struct Draw {
    /// Its offset in steps, before the covariance shapes it and after.
    round: DVector<f64>,
    shaped: DVector<f64>,
    place: DVector<f64>,
}

impl Search {
    pub fn new(start: &[f64], step: f64, population: usize, seed: u64) -> Self {
        let size = start.len();
        let middle = (population as f64 + 1.0) / 2.0;
        let weights = (1..=population / 2).map(|rank| libm::log(middle / rank as f64));
        let total: f64 = weights.clone().sum();
        Self {
            mean: DVector::from_column_slice(start),
            step,
            first_step: step,
            covariance: DMatrix::identity(size, size),
            step_path: DVector::zeros(size),
            shape_path: DVector::zeros(size),
            weights: weights.map(|weight| weight / total).collect(),
            population,
            drawn: Vec::new(),
            random: Random::seed_from_u64(seed),
        }
    }

    pub fn mean(&self) -> &[f64] {
        self.mean.as_slice()
    }

    /// A generation of candidates. One that falls outside the cube is reflected into it, so
    /// that a start on a face wastes none.
    pub fn ask(&mut self) -> Vec<Vec<f64>> {
        let mut root = self.covariance.clone().symmetric_eigen();
        root.eigenvalues.apply(|variance| *variance = variance.max(LEAST_VARIANCE).sqrt());
        let root = root.recompose();
        self.drawn.clear();
        for _ in 0..self.population {
            let round = DVector::from_fn(self.mean.len(), |_, _| normal(&mut self.random));
            let shaped = &root * &round;
            let reflect = |at: f64| 1.0 - (1.0 - at.rem_euclid(2.0)).abs();
            let place = (&self.mean + &shaped * self.step).map(reflect);
            self.drawn.push(Draw { round, shaped, place });
        }
        self.drawn.iter().map(|draw| draw.place.as_slice().to_vec()).collect()
    }

    /// Takes the scores of the last candidates. Higher is better.
    pub fn tell(&mut self, scores: &[f64]) {
        let [least, most] = STEP_RANGE.map(|share| share * self.first_step);
        // On a plateau any move would be drift, so it only looks further.
        if scores.iter().all(|&score| score == scores[0]) {
            self.step = most;
            return;
        }
        let size = self.mean.len() as f64;
        let parents = 1.0 / self.weights.iter().map(|weight| weight * weight).sum::<f64>();
        let step_rate = (parents + 2.0) / (size + parents + 5.0);
        let damping =
            1.0 + step_rate + 2.0 * (((parents - 1.0) / (size + 1.0)).sqrt() - 1.0).max(0.0);
        let path_rate = (4.0 + parents / size) / (size + 4.0 + 2.0 * parents / size);
        let rank_one = 2.0 / ((size + 1.3) * (size + 1.3) + parents);
        let rank_many =
            2.0 * (parents - 2.0 + 1.0 / parents) / ((size + 2.0) * (size + 2.0) + parents);
        let [rank_one, rank_many] =
            [rank_one, rank_many.min(1.0 - rank_one)].map(|r| r * SHAPE_RATE);

        let [mut round_move, mut shaped_move] = [0; 2].map(|_| DVector::zeros(self.mean.len()));
        self.covariance *= 1.0 - rank_one - rank_many;
        self.mean *= 1.0 - MEAN_RATE;
        for (Draw { round, shaped, place }, &score) in self.drawn.iter().zip(scores) {
            // Those that tie share the weights of their ranks.
            let ahead = scores.iter().filter(|&&other| other > score).count();
            let level = scores.iter().filter(|&&other| other == score).count();
            let weight = self.weights.iter().skip(ahead).take(level).sum::<f64>() / level as f64;
            self.mean.axpy(MEAN_RATE * weight, place, 1.0);
            round_move.axpy(weight, round, 1.0);
            shaped_move.axpy(weight, shaped, 1.0);
            self.covariance.ger(rank_many * weight, shaped, shaped, 1.0);
        }

        let gain = |rate: f64| (rate * (2.0 - rate) * parents).sqrt();
        self.step_path.axpy(gain(step_rate), &round_move, 1.0 - step_rate);
        self.shape_path.axpy(gain(path_rate), &shaped_move, 1.0 - path_rate);
        self.covariance.ger(rank_one, &self.shape_path, &self.shape_path, 1.0);

        let by_chance = size.sqrt() * (1.0 - 1.0 / (4.0 * size) + 1.0 / (21.0 * size * size));
        self.step *= libm::exp(step_rate / damping * (self.step_path.norm() / by_chance - 1.0));
        // The covariance keeps only the shape, so that the bounds hold for the whole spread.
        let spread = (self.covariance.trace() / size).sqrt();
        self.covariance /= spread * spread;
        self.shape_path /= spread;
        self.step = (self.step * spread).clamp(least, most);
    }
}

pub(super) fn normal(random: &mut Random) -> f64 {
    random.sample(rand_distr::StandardNormal)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn climb(start: &[f64], generations: usize, mut score: impl FnMut(&[f64]) -> f64) -> Search {
        let mut search = Search::new(start, 0.15, 16, 1);
        for _ in 0..generations {
            let scores: Vec<_> = search.ask().iter().map(|point| score(point)).collect();
            search.tell(&scores);
        }
        search
    }

    #[test]
    fn it_learns_a_slanting_ridge_and_follows_it_to_the_top() {
        let search = climb(&[0.1, 0.1], 60, |at| {
            let (along, across) = (at[0] + at[1] - 1.4, at[0] - at[1]);
            -along * along - 100.0 * across * across
        });
        assert!(search.mean().iter().all(|at| (at - 0.7).abs() < 0.05), "{}", search.mean);
        assert!(search.covariance[(0, 1)] > 0.8, "{}", search.covariance);
    }

    #[test]
    fn it_leaves_one_face_for_the_other_through_noise() {
        let random = &mut Random::seed_from_u64(2);
        let search = climb(&[0.0; 4], 30, |at| at[0] + 0.1 * normal(random));
        assert!((0.85..=1.0).contains(&search.mean()[0]), "{}", search.mean);
    }

    #[test]
    fn equal_scores_move_nothing() {
        assert_eq!(climb(&[0.2, 0.6], 5, |_| 1.0).mean(), [0.2, 0.6]);
    }
}
