//! The figures of `lanner track`, as means over its seeds.

use serde_json::{Map, Value, json};

use crate::estimate::{Estimate, Mean};
use crate::tracking::clear::Score;
use crate::tracking::video::Run;

/// One seed's figures, each with its key and its meaning.
pub struct Outcome {
    figures: Vec<(&'static str, &'static str, Option<f64>)>,
    pub is_empty: bool,
}

impl Outcome {
    /// `seconds` is the CPU time of the tracking.
    pub fn new(run: &Run, seconds: f64, score: Option<Score>) -> Self {
        let ids: std::collections::BTreeSet<_> = run.tracks.entries().map(|one| one.id).collect();
        let count = |part: fn(Score) -> usize| score.map(|score| part(score) as f64);
        let figures = vec![
            ("mota", "MOTA, %", score.and_then(|score| score.mota)),
            ("motp", "MOTP, %", score.and_then(|score| score.motp)),
            ("idf1", "IDF1, %", score.and_then(|score| score.idf1)),
            ("switches", "Identity switches", count(|score| score.switches)),
            ("mostly_tracked", "Mostly tracked", count(|score| score.mostly_tracked)),
            ("fragments", "Fragmentations", count(|score| score.fragments)),
            ("misses", "Misses", count(|score| score.misses)),
            ("false_positives", "False positives", count(|score| score.false_positives)),
            ("truth_boxes", "True boxes", count(|score| score.boxes)),
            ("people", "True people", count(|score| score.people)),
            ("tracks", "Tracks", Some(ids.len() as f64)),
            ("frames", "Frames", Some(run.frames as f64)),
            ("frames_per_second", "Frames a second of CPU", Some(run.frames as f64 / seconds)),
            ("terms", "Terms summed", run.audit.terms.mean()),
            ("exact_terms", "Terms of the exact sum", run.audit.exact_terms.mean()),
            ("pruning_error", "Sum left out, %", run.audit.error.mean().map(|share| 100.0 * share)),
        ];
        Self { figures, is_empty: ids.is_empty() }
    }
}

fn estimates(outcomes: &[Outcome]) -> impl Iterator<Item = (&str, &str, Estimate)> {
    outcomes[0].figures.iter().enumerate().map(|(index, &(key, meaning, _))| {
        let mean: Mean = outcomes.iter().filter_map(|outcome| outcome.figures[index].2).collect();
        (key, meaning, mean.estimate())
    })
}

/// A figure that was not measured is null.
pub fn json(outcomes: &[Outcome]) -> Value {
    let column = |part: fn(Estimate) -> Value| -> Map<_, _> {
        estimates(outcomes).map(|(key, _, estimate)| (key.to_owned(), part(estimate))).collect()
    };
    let mut object = column(|estimate| json!(estimate.mean));
    object.insert("seeds".into(), outcomes.len().into());
    if outcomes.len() > 1 {
        object.insert("stderr".into(), column(|estimate| json!(estimate.stderr)).into());
        object.insert("interval".into(), column(|estimate| json!(estimate.interval)).into());
    }
    object.into()
}

pub fn text(outcomes: &[Outcome]) -> String {
    let lines = estimates(outcomes).filter_map(|(_, meaning, estimate)| {
        let mean = estimate.mean?;
        let digits = if mean.fract() == 0.0 || mean >= 1000.0 { 0 } else { 2 };
        let interval = estimate.interval.filter(|[low, high]| low < high);
        let interval = interval.map(|[low, high]| format!("  ({low:.digits$} to {high:.digits$})"));
        Some(format!("{meaning:<24}{mean:>12.digits$}{}", interval.unwrap_or_default()))
    });
    let count = outcomes.len();
    let heading = (count > 1).then(|| format!("Means of {count} seeds, with 95% intervals"));
    heading.into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}
