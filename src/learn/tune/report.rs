//! What a tuning run found, and what the check on fresh seeds says of it.

use super::Effect;
use super::batch::Scores;
use super::trial::Trial;
use crate::estimate::{Estimate, Mean};
use crate::learn::Verdict;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub tasks: Vec<String>,
    /// The parameter file that was written.
    pub file: PathBuf,
    pub folder: PathBuf,
    pub seed: u64,
    pub generations: usize,
    /// Or matches, in the search and the check.
    pub episodes: usize,
    /// Cut from logs.
    pub moments: usize,
    /// The candidates' mean score in each generation.
    pub history: Vec<f64>,
    pub parameters: Vec<Change>,
    #[serde(flatten)]
    pub check: Check,
}

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub name: &'static str,
    pub start: f64,
    /// Where the search ended.
    pub found: f64,
    /// In the file: what was found if its effect stands out from the noise, or else the start.
    pub tuned: f64,
    pub effect: Option<Effect>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub verdict: Verdict,
    /// Over all trials, weighed as in the search. Positive is better.
    pub gain: Estimate,
    pub trials: Vec<Row>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub name: String,
    pub opponent: String,
    pub measure: String,
    pub start: Estimate,
    pub tuned: Estimate,
    /// In the trial's own measure. Positive is better.
    pub gain: Estimate,
}

impl Check {
    /// When no parameter has changed, and so nothing is played.
    pub(super) fn unneeded() -> Self {
        Self { verdict: Verdict::Unchanged, gain: Mean::default().estimate(), trials: Vec::new() }
    }

    /// `scores` are the start's, then the tuned team's.
    pub(super) fn new(trials: &[Trial], scores: &Scores) -> Self {
        let (mut rows, mut overall) = (Vec::new(), Vec::new());
        for ((trial, start), tuned) in trials.iter().zip(&scores[0]).zip(&scores[1]) {
            let [start, tuned] = [start, tuned].map(|scores| by_start(trial, scores));
            let changes = || start.iter().zip(&tuned).map(|(start, tuned)| tuned - start);
            overall.resize(start.len(), 0.0);
            for (sum, change) in overall.iter_mut().zip(changes()) {
                *sum += change * trial.weight / trials.len() as f64;
            }
            rows.push(Row {
                name: trial.name().to_owned(),
                opponent: trial.opponent.label.clone(),
                measure: trial.measure().to_owned(),
                start: Mean::from_iter(start.iter().copied()).estimate(),
                tuned: Mean::from_iter(tuned.iter().copied()).estimate(),
                gain: changes().map(|by| by * trial.weight.signum()).collect::<Mean>().estimate(),
            });
        }
        let gain = Mean::from_iter(overall).estimate();
        Self { verdict: Verdict::of(&gain), gain, trials: rows }
    }
}

/// Episodes from one moment of a log are not independent, so they count as one.
fn by_start(trial: &Trial, scores: &[f64]) -> Vec<f64> {
    let period = trial.period().unwrap_or(usize::MAX).min(scores.len());
    let mean = |first| Mean::from_iter(scores.iter().copied().skip(first).step_by(period)).mean();
    (0..period).filter_map(mean).collect()
}
