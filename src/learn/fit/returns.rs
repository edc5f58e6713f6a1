//! The value of the ball, by temporal differences: a match has few goals but a thousand kicks, and
//! each kick is worth what the next one is.

use super::regression::{Example, Regression};
use super::samples::{Passage, Trial};
use crate::model::{Forecast, Models};
use crate::tasks::Endings;

/// What a goal loses in worth for each cycle of open play before it.
const DISCOUNT: f64 = 0.993;
/// For each cycle, the weight left to what really happened, against the models' own opinion.
const TRACE: f64 = 0.96;
const SWEEPS: usize = 14;

pub const FORECASTS: [Forecast; 4] =
    [Forecast::HeldFor, Forecast::HeldAgainst, Forecast::WonFor, Forecast::WonAgainst];

/// The chances of scoring soon and of conceding soon.
type Worth = [f64; 2];

/// Gives a trial's chance of success.
pub type Judge<'a> = &'a (dyn Fn(&Trial) -> f64 + Sync);

/// Fits the four models of value in `models`, from where they stand.
pub fn fit(models: &mut Models, passages: &[&Passage], judge: Judge) {
    let start = models.clone();
    for _ in 0..SWEEPS {
        let mut examples: [Vec<Example>; 4] = Default::default();
        for passage in passages {
            for (trial, endings, [scoring, conceding]) in returns(passage, models, judge, TRACE) {
                let mut add = |first: usize, reading, targets: Worth| {
                    (0..2).for_each(|end| examples[first + end].push((reading, targets[end])));
                };
                match (trial.succeeded, &endings.held) {
                    // Few balls are lost near a goal, so those that are kept there show its worth.
                    (Some(true), Some([held, ground])) => {
                        add(0, held, [scoring, conceding]);
                        add(2, ground, [scoring, conceding]);
                    }
                    (Some(false), _) => add(2, &endings.lost, [conceding, scoring]),
                    _ => {}
                }
            }
        }
        for (forecast, examples) in FORECASTS.into_iter().zip(&examples) {
            models[forecast] =
                Regression::of(forecast, &start).refine(&models[forecast].model, examples);
        }
    }
}

/// For each kick, what the models say that it is worth in goals, and the discounted next goal.
pub fn predictions(passages: &[&Passage], models: &Models, judge: Judge) -> Vec<(f64, f64)> {
    let net = |[scoring, conceding]: Worth| scoring - conceding;
    // Only a passage that was played out tells what really happened.
    let whole = passages.iter().filter(|passage| !passage.forked);
    let kicks = whole.flat_map(|passage| returns(passage, models, judge, 1.0));
    kicks
        .map(|(trial, endings, real)| (net(worth(endings, judge(trial), models)), net(real)))
        .collect()
}

fn worth(endings: &Endings, chance: f64, models: &Models) -> Worth {
    let won = endings.held.as_ref().map_or([1.0, 0.0], |[held, _]| models.held(held));
    let lost = models.won(&endings.lost);
    [0, 1].map(|end| chance * won[end] + (1.0 - chance) * lost[1 - end])
}

/// Each kick from the last to the first, with the worth of what followed it for its side.
fn returns<'a>(
    passage: &'a Passage,
    models: &Models,
    judge: Judge,
    trace: f64,
) -> Vec<(&'a Trial, &'a Endings, Worth)> {
    // What comes next: whose it is, its clock, the models' opinion of it, and its own return.
    let mut next = passage.goal.map(|(side, clock)| (side, clock, [1.0, 0.0], [1.0, 0.0]));
    let mut kicks = Vec::new();
    for trial in passage.trials.iter().rev() {
        let Some(endings) = &trial.appraisal.endings else { continue };
        let opinion = worth(endings, judge(trial), models);
        let followed = next.map(|(side, clock, opinion, real): (_, u32, Worth, Worth)| {
            let cycles = f64::from(clock - trial.clock);
            let (discount, trace) = (libm::pow(DISCOUNT, cycles), libm::pow(trace, cycles));
            let ends = if side == trial.by.side { [0, 1] } else { [1, 0] };
            ends.map(|end| discount * (opinion[end] + trace * (real[end] - opinion[end])))
        });
        kicks.extend(followed.map(|followed| (trial, endings, followed)));
        // Whether a shot goes in is mostly luck, which its chance averages out.
        let is_luck = endings.held.is_none() && trace < 1.0;
        next = Some((
            trial.by.side,
            trial.clock,
            opinion,
            followed.filter(|_| !is_luck).unwrap_or(opinion),
        ));
    }
    kicks
}
