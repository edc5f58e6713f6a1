//! What a series shows. It depends on the results alone, not on where or when they were played.

use super::{Plan, Record};
use crate::arena::{Count, Played, Signature, Usage};
use crate::estimate::{Estimate, Mean, Sprt, Verdict};
use serde::Serialize;
use std::cmp::Ordering;
use std::collections::BTreeMap;

type Records = BTreeMap<usize, Record>;

/// The result of a series, as `lanner match --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// Matches played to the end.
    pub games: usize,
    pub failed: usize,
    /// Not yet played, and still wanted.
    pub missing: usize,
    /// By the candidates, then by the opponents.
    pub goals: [u32; 2],
    pub seed: u64,
    /// Hashes the signatures of the matches.
    pub signature: Signature,
    pub rows: Vec<Row>,
    pub comparison: Option<Comparison>,
    pub sprt: Option<SequentialTest>,
    pub results: Vec<Record>,
}

/// One candidate against one opponent, from the candidate's side.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    pub team: String,
    pub opponent: String,
    pub games: usize,
    pub failed: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub goals: [u32; 2],
    pub goal_difference: Estimate,
    pub team_cost: Cost,
    pub opponent_cost: Cost,
    pub server_cost: Cost,
    /// A match, over both teams.
    pub counts: BTreeMap<Count, Estimate>,
}

/// [`Usage`] over matches.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cost {
    pub cpu_seconds: Estimate,
    pub memory_mb: Estimate,
}

/// Between two candidates who met the same opponents on the same seeds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The first candidate's goal difference less the second's, seed by seed.
    pub advantage: Estimate,
}

/// How the test of `--sprt` stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SequentialTest {
    #[serde(flatten)]
    pub test: Sprt,
    pub samples: usize,
    pub log_likelihood_ratio: f64,
    pub bound: f64,
    pub verdict: Verdict,
    /// The matches that it has looked at.
    pub matches: usize,
}

impl Report {
    pub(super) fn new(plan: &Plan, records: &Records) -> Self {
        let sprt = plan.sprt.map(|test| SequentialTest::new(test, plan, records));
        // Matches past the verdict were played only because cores were free, so they are left out.
        let decided = sprt.as_ref().filter(|test| test.verdict != Verdict::Undecided);
        let wanted = decided.map_or(plan.matches(), |test| test.matches);
        let results: Vec<_> = records.range(..wanted).map(|(_, record)| record.clone()).collect();
        let mut signature = Signature::default();
        for played in results.iter().filter_map(Record::played) {
            signature.add_number(played.signature.value());
        }
        let pairings = 0..plan.candidates.len() * plan.opponents.len();
        let rows: Vec<_> = pairings.map(|index| Row::new(plan, index, &results)).collect();
        let advantage = || samples(plan, records, 0..wanted).collect::<Mean>().estimate();
        Self {
            games: rows.iter().map(|row| row.games).sum(),
            failed: rows.iter().map(|row| row.failed).sum(),
            missing: wanted - results.len(),
            goals: [0, 1].map(|side| rows.iter().map(|row| row.goals[side]).sum()),
            seed: plan.seed,
            signature,
            rows,
            comparison: (plan.candidates.len() == 2).then(|| Comparison { advantage: advantage() }),
            sprt,
            results,
        }
    }
}

impl Row {
    /// For the pairing whose first match has this index.
    fn new(plan: &Plan, index: usize, results: &[Record]) -> Self {
        let first = plan.slot(index);
        let ended = results.iter().filter(|record| {
            (record.slot.candidate, record.slot.opponent) == (first.candidate, first.opponent)
        });
        let played: Vec<_> = ended.clone().filter_map(seen_by_candidate).collect();
        let with_result = |result| played.iter().filter(|game| game.result() == result).count();
        let cost = |usage: fn(&Played) -> Usage| Cost {
            cpu_seconds: estimate(&played, |game| Some(usage(game).cpu_seconds)),
            memory_mb: estimate(&played, |game| usage(game).memory_mb),
        };
        let count =
            |count| estimate(&played, |game| game.tally.counts.get(&count).map(|&n| n.into()));
        Self {
            team: plan.candidates[first.candidate].label.clone(),
            opponent: plan.opponents[first.opponent].label.clone(),
            games: played.len(),
            failed: ended.count() - played.len(),
            wins: with_result(Ordering::Greater),
            draws: with_result(Ordering::Equal),
            losses: with_result(Ordering::Less),
            goals: [0, 1].map(|side| played.iter().map(|game| game.goals[side]).sum()),
            goal_difference: estimate(&played, |game| Some(margin(game.goals))),
            team_cost: cost(|game| game.usage[0]),
            opponent_cost: cost(|game| game.usage[1]),
            server_cost: cost(|game| game.server_usage),
            counts: Count::ALL.map(|kind| (kind, count(kind))).into(),
        }
    }
}

impl SequentialTest {
    /// Takes whole rounds, of one game on each side against every opponent, strictly in order:
    /// taking matches as they end would favour the quick ones.
    fn new(test: Sprt, plan: &Plan, records: &Records) -> Self {
        let round = 2 * plan.candidates.len() * plan.opponents.len();
        let (mut mean, mut matches) = (Mean::default(), 0);
        while test.verdict(&mean) == Verdict::Undecided
            && records.range(matches..matches + round).count() == round
        {
            samples(plan, records, matches..matches + round).for_each(|sample| mean.add(sample));
            matches += round;
        }
        Self {
            test,
            samples: mean.count(),
            log_likelihood_ratio: test.log_likelihood_ratio(&mean),
            bound: test.bound(),
            verdict: test.verdict(&mean),
            matches,
        }
    }
}

pub(super) fn is_decided(plan: &Plan, records: &Records) -> bool {
    plan.sprt
        .is_some_and(|test| SequentialTest::new(test, plan, records).verdict != Verdict::Undecided)
}

/// The candidate's goal differences; with two candidates, the first's less the second's.
pub(super) fn samples(
    plan: &Plan,
    records: &Records,
    indices: std::ops::Range<usize>,
) -> impl Iterator<Item = f64> {
    let margin = |index| {
        let record = records.get(&index)?;
        Some(margin(record.slot.orient(record.played()?.goals)))
    };
    indices.step_by(plan.candidates.len()).filter_map(move |index| {
        let baseline = if plan.candidates.len() == 2 { margin(index + 1)? } else { 0.0 };
        Some(margin(index)? - baseline)
    })
}

/// As if the candidate had played on the left.
fn seen_by_candidate(record: &Record) -> Option<Played> {
    let (slot, mut played) = (record.slot, record.played()?.clone());
    played.goals = slot.orient(played.goals);
    played.tally.penalties = slot.orient(played.tally.penalties);
    played.usage = slot.orient(played.usage);
    Some(played)
}

fn margin([ours, theirs]: [u32; 2]) -> f64 {
    f64::from(ours) - f64::from(theirs)
}

fn estimate(played: &[Played], measure: impl Fn(&Played) -> Option<f64>) -> Estimate {
    played.iter().filter_map(measure).collect::<Mean>().estimate()
}
