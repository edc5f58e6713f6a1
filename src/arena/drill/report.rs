//! What a drill's episodes add up to.

use super::{Better, Drill, Ending, Episode};
use crate::estimate::{Estimate, Mean};
use serde::Serialize;
use std::collections::BTreeMap;

/// The result of a drill, as `lanner drill --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub drill: String,
    pub measure: String,
    pub better: Better,
    pub seed: u64,
    pub opponent: String,
    /// These three are the first candidate's.
    pub episodes: usize,
    pub mean: Option<f64>,
    pub stderr: Option<f64>,
    pub rows: Vec<Row>,
    /// The first candidate's score less the second's, start by start.
    pub difference: Option<Estimate>,
}

/// One candidate's episodes.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub team: String,
    pub score: Estimate,
    pub cycles: Estimate,
    pub endings: BTreeMap<Ending, usize>,
    pub results: Vec<Episode>,
}

impl Row {
    pub fn new(team: String, results: Vec<Episode>) -> Self {
        let estimate =
            |of: fn(&Episode) -> f64| results.iter().map(of).collect::<Mean>().estimate();
        let (score, cycles) = (estimate(|one| one.score), estimate(|one| one.cycles.into()));
        let mut endings = BTreeMap::new();
        results.iter().for_each(|episode| *endings.entry(episode.ending).or_default() += 1);
        Self { team, score, cycles, endings, results }
    }
}

impl Report {
    /// Takes one row, or two of the same episodes.
    pub fn new(drill: &Drill, opponent: String, rows: Vec<Row>) -> Self {
        let difference = rows.get(1).map(|second| {
            let pairs = rows[0].results.iter().zip(&second.results);
            pairs.map(|(first, second)| first.score - second.score).collect::<Mean>().estimate()
        });
        let Estimate { count, mean, stderr, .. } = rows[0].score;
        let score = &drill.scene.score;
        Self {
            drill: drill.scene.name.clone(),
            measure: score.measure.clone().unwrap_or_else(|| "score".into()),
            better: score.better,
            seed: drill.seed,
            opponent,
            episodes: count,
            mean,
            stderr,
            rows,
            difference,
        }
    }
}
