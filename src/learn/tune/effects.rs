//! What each parameter did for the score, from all the candidates that were tried.
//!
//! A parameter that the trials hardly use wanders during the search, and could then do harm in a
//! match. A parabola for each parameter, fitted by least squares, tells those changes from gains.

use nalgebra::{DMatrix, DVector};
use serde::Serialize;

/// Keeps the fit defined when a parameter never varied.
const RIDGE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Effect {
    pub gain: f64,
    pub stderr: f64,
}

/// The sums of the normal equations. Each parameter has two terms: its place, and the square.
pub struct Effects {
    products: DMatrix<f64>,
    moments: DVector<f64>,
    squared_scores: f64,
    degrees_of_freedom: usize,
}

impl Effects {
    pub fn new(size: usize) -> Self {
        Self {
            products: DMatrix::identity(2 * size, 2 * size) * RIDGE,
            moments: DVector::zeros(2 * size),
            squared_scores: 0.0,
            degrees_of_freedom: 0,
        }
    }

    /// Only differences within a generation count, as each has its own seeds.
    pub fn add(&mut self, candidates: &[Vec<f64>], scores: &[f64]) {
        let count = scores.len() as f64;
        let rows: Vec<_> = candidates.iter().map(|point| terms(point)).collect();
        let mean_row = rows.iter().sum::<DVector<f64>>() / count;
        let mean_score = scores.iter().sum::<f64>() / count;
        for (row, score) in rows.iter().zip(scores) {
            let (row, score) = (row - &mean_row, score - mean_score);
            self.products.ger(1.0, &row, &row, 1.0);
            self.moments.axpy(score, &row, 1.0);
            self.squared_scores += score * score;
        }
        self.degrees_of_freedom += scores.len() - 1;
    }

    /// Of each parameter's move from one point to another. None with too few candidates to say.
    pub fn of_move(&self, from: &[f64], to: &[f64]) -> Option<Vec<Effect>> {
        let spare = self.degrees_of_freedom.checked_sub(self.moments.len())?;
        let inverse = self.products.clone().cholesky().filter(|_| spare > 0)?.inverse();
        let slopes = &inverse * &self.moments;
        let noise = (self.squared_scores - slopes.dot(&self.moments)).max(0.0) / spare as f64;
        let effect = |index: usize| {
            let mut moved = from.to_vec();
            moved[index] = to[index];
            let change = terms(&moved) - terms(from);
            let variance = noise * change.dot(&(&inverse * &change));
            Effect { gain: slopes.dot(&change), stderr: variance.sqrt() }
        };
        Some((0..from.len()).map(effect).collect())
    }
}

fn terms(point: &[f64]) -> DVector<f64> {
    DVector::from_vec(point.iter().flat_map(|&at| [at, at * at]).collect())
}

#[cfg(test)]
mod tests {
    use super::super::cma::normal;
    use super::*;
    use crate::game::Random;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn a_real_effect_is_told_from_none_whatever_each_generations_luck() {
        let (random, mut effects) = (&mut Random::seed_from_u64(1), Effects::new(2));
        assert_eq!(effects.of_move(&[0.0; 2], &[0.5; 2]), None);
        for luck in 0..20 {
            let points: Vec<_> = (0..16).map(|_| vec![random.random(), random.random()]).collect();
            let score =
                |at: &Vec<f64>| f64::from(luck) + at[0] * (1.0 - at[0]) + 0.1 * normal(random);
            effects.add(&points, &points.iter().map(score).collect::<Vec<_>>());
        }
        let found = effects.of_move(&[0.0; 2], &[0.5; 2]).unwrap();
        for (Effect { gain, stderr }, truth) in found.into_iter().zip([0.25, 0.0]) {
            assert!((gain - truth).abs() < 3.0 * stderr && (0.015..0.03).contains(&stderr));
        }
    }
}
