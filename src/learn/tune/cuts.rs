//! Scenes cut from logs: the moments before a ball was lost or a goal conceded.

use crate::analysis::{Analysis, Cause, Loss, Recordings, analyse_all};
use crate::arena::Error;
use crate::arena::drill::Moments;
use crate::game::Side;
use crate::learn::roster::Roster;
use crate::model::Models;
use crate::store::At;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Logs are read until there are so many moments, which bounds the memory and each task's start.
const ENOUGH: usize = 5000;
const LOGS_AT_ONCE: usize = 32;
/// One moment in so many is kept for the check.
const HELD_OUT: usize = 4;
const LEAST: usize = 2 * HELD_OUT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Moment {
    /// 5 cycles before the touch that lost the ball
    Lost,
    /// 30 cycles before the shot that scored
    Conceded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Half {
    Ours,
    Theirs,
}

/// Which entries of the loss ledger to play again.
pub struct Selection<'a> {
    pub moment: Moment,
    /// Without one, both teams' losses.
    pub team: Option<&'a str>,
    pub half: Option<Half>,
    /// Empty for any.
    pub causes: &'a [Cause],
}

/// One team's moments in one log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    log: PathBuf,
    on_left: bool,
    cycles: Vec<u32>,
}

impl Moment {
    pub(super) fn scene(self) -> &'static str {
        if self == Self::Lost { "possession" } else { "recovery" }
    }

    fn lead(self) -> u32 {
        if self == Self::Lost { 5 } else { 30 }
    }
}

impl Selection<'_> {
    /// A log that cannot be read is passed over with a warning.
    pub fn cut(&self, logs: &[PathBuf]) -> Result<Vec<Cut>, Error> {
        let (mut cuts, mut roster) = (Vec::new(), Roster::new(self.team));
        let (models, recordings) = (Models::default(), Recordings::default());
        for some in logs.chunks(LOGS_AT_ONCE) {
            if count(&cuts) >= ENOUGH {
                tracing::warn!("enough moments; {} and later logs are left out", some[0].display());
                break;
            }
            let mut paths = some.iter();
            analyse_all(some, &models, &recordings, |result| match (paths.next(), result) {
                (Some(log), Ok(analysis)) => {
                    let sides = roster.sides(&analysis.teams);
                    cuts.extend(sides.into_iter().filter_map(|side| self.of(log, &analysis, side)));
                }
                (_, result) => result.err().iter().for_each(|error| tracing::warn!("{error}")),
            });
        }
        roster.check().map_err(Error::Setup)?;
        if count(&cuts) < LEAST {
            return Err(too_few(&cuts));
        }
        for Cut { log, .. } in &mut cuts {
            *log = log.canonicalize().at(&log)?;
        }
        Ok(cuts)
    }

    fn of(&self, log: &std::path::Path, analysis: &Analysis, side: Side) -> Option<Cut> {
        let is_wanted = |loss: &&Loss| {
            let half = if loss.place.x * side.sign() < 0.0 { Half::Ours } else { Half::Theirs };
            loss.side == side
                && loss.cause.is_goal() == (self.moment == Moment::Conceded)
                && self.half.is_none_or(|wanted| wanted == half)
                && (self.causes.is_empty() || self.causes.contains(&loss.cause))
        };
        let losses = analysis.losses.iter().filter(is_wanted);
        let cycles: Vec<_> =
            losses.map(|loss| loss.cycle.saturating_sub(self.moment.lead())).collect();
        (!cycles.is_empty()).then(|| Cut { log: log.into(), on_left: side == Side::Left, cycles })
    }
}

/// Those for the search, and those for the check.
pub(super) fn read(cuts: &[Cut], seed: u64) -> Result<[Moments; 2], Error> {
    let read = |cut: &Cut| {
        Moments::read(&cut.log, &cut.cycles, if cut.on_left { Side::Left } else { Side::Right })
    };
    let all = cuts.par_iter().map(read).collect::<Result<Vec<_>, _>>()?;
    Moments::deal(&all, HELD_OUT, seed).ok_or_else(|| too_few(cuts))
}

pub(super) fn count(cuts: &[Cut]) -> usize {
    cuts.iter().map(|cut| cut.cycles.len()).sum()
}

fn too_few(cuts: &[Cut]) -> Error {
    let found = count(cuts);
    Error::Setup(format!("the logs have {found} such moments, and tuning needs at least {LEAST}"))
}
