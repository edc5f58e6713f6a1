//! The loop: play, fit, test the new team against the old, and keep it if it is no worse.
//!
//! A run is a folder with one for each round. Matches are series, which resume by themselves, and a
//! round that has its verdict is never played again.

mod round;

pub use round::{Outcome, Round};

use super::fit;
use crate::arena::series::{self, Series, Shard};
use crate::arena::slurm::Cluster;
use crate::arena::{self, Charter, Conditions, Entrant, Lineup, Pulse, Signature};
use crate::store::{self, At, Document};
use round::Attempt;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const PLAN: &str = "improve.json";
const MODELS: &str = "models.json";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Arena(#[from] arena::Error),
    #[error(transparent)]
    Fit(#[from] fit::Error),
    #[error(transparent)]
    File(#[from] store::Error),
    #[error("only this build can be improved, not {0}")]
    NotOurs(String),
    #[error("{} belongs to another run: an option, a side or one of its files differs", .0.display())]
    AnotherRun(PathBuf),
    #[error("no match against {0} was played to the end: {1}")]
    Unplayed(String, String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub start: Entrant,
    /// Met besides ourselves.
    pub others: Vec<Entrant>,
    /// Recorded, against each opponent in a round.
    pub games: usize,
    /// Matches in a round that are forked to try other kicks.
    pub forked: usize,
    /// Of the test: between the new team and the old, and of each against each other team.
    pub test_games: usize,
    pub tour_games: usize,
    pub seed: u64,
    pub conditions: Conditions,
    /// It alone may change when a run is resumed.
    pub rounds: usize,
}

impl Document for Plan {
    const FORMAT: &'static str = "lanner improvement";
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub rounds: Vec<Round>,
    /// How many of them were kept.
    pub kept: usize,
    /// A copy of the last models that were kept, or else of the start's.
    pub file: PathBuf,
}

/// Who plays the matches. Fits take rayon's threads.
#[derive(Clone, Copy)]
pub struct Crew<'a> {
    /// This build of `lanner`.
    pub program: &'a Path,
    pub jobs: usize,
    pub cluster: Option<Cluster<'a>>,
    pub pulse: Pulse<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

pub enum Progress<'a> {
    /// A step of a round begins, with so many matches to play or read.
    Step {
        round: usize,
        name: &'static str,
        matches: usize,
    },
    MatchEnded,
    Verdict(&'a Round),
}

impl Plan {
    pub fn stored(folder: &Path) -> Result<Self, Error> {
        Ok(store::load::<Charter<Self>>(&folder.join(PLAN))?.plan)
    }

    /// Begins in a new or empty folder, or goes on with the same run there.
    pub fn run(&self, folder: &Path, crew: Crew) -> Result<Report, Error> {
        let mut team = self.lineup()?.clone();
        self.claim(folder)?;
        let home = folder.canonicalize().at(folder)?;
        let (mut rounds, mut since) = (Vec::new(), 1);
        for number in 1..=self.rounds {
            let attempt = Attempt { plan: self, home: &home, number, since, team: &team, crew };
            let round = attempt.conclude()?;
            (crew.progress)(Progress::Verdict(&round));
            if round.outcome == Outcome::Kept {
                (team, since) = (attempt.successor(), number + 1);
            }
            rounds.push(round);
        }
        let file = store::save_unused(&folder.join(MODELS), &team.setup()?.models)?;
        let kept = rounds.iter().filter(|round| round.outcome == Outcome::Kept).count();
        Ok(Report { rounds, kept, file })
    }

    pub fn lineup(&self) -> Result<&Lineup, Error> {
        self.start.this_build().ok_or_else(|| Error::NotOurs(self.start.to_string()))
    }

    fn claim(&self, folder: &Path) -> Result<(), Error> {
        let Self { games, forked, test_games, tour_games, seed, .. } = self;
        let mut identity =
            Signature::of(format!("{games} {forked} {test_games} {tour_games} {seed}").as_bytes());
        self.others.iter().chain([&self.start]).try_for_each(|side| side.sign(&mut identity))?;
        self.conditions.sign(&mut identity)?;
        std::fs::create_dir_all(folder).at(folder)?;
        let path = folder.join(PLAN);
        if !path.exists() {
            store::check_empty(folder)?;
        }
        let is_ours = Charter { identity, plan: self.clone() }.claim(&path)?;
        if is_ours { Ok(()) } else { Err(Error::AnotherRun(folder.into())) }
    }
}

impl Crew<'_> {
    /// Plays what is left of a series. A match that fails is left out, unless all of a pairing do.
    fn play(
        &self,
        mut series: Series,
        (round, name): (usize, &'static str),
    ) -> Result<Series, Error> {
        let Self { program, jobs, pulse, progress, .. } = *self;
        let pending = series.pending(Shard::WHOLE).len();
        progress(Progress::Step { round, name, matches: pending });
        if let Some(cluster) = self.cluster {
            let known = std::cell::Cell::new(pending);
            series.run_on_slurm(program, cluster, pulse, |left| {
                (left..known.replace(left)).for_each(|_| progress(Progress::MatchEnded));
            })?;
        } else {
            series.run(program, Shard::WHOLE, jobs, pulse, |record| {
                progress(Progress::MatchEnded);
                if let series::Outcome::Failed(failure) = &record.outcome {
                    tracing::warn!("{failure}");
                }
            })?;
        }
        let report = series.report();
        let Some(row) = report.rows.iter().find(|row| row.games == 0) else { return Ok(series) };
        series.forget_failures(Shard::WHOLE)?;
        let cause = report.results.iter().find_map(|record| match &record.outcome {
            series::Outcome::Failed(failure) => Some(failure.to_string()),
            series::Outcome::Played(_) => None,
        });
        Err(Error::Unplayed(format!("`{}`", row.opponent), cause.unwrap_or_default()))
    }
}
