//! What happened in a match and what it cost: events, statistics and the loss ledger.
//!
//! An [`Analyst`] takes frames one at a time, from a log or from a match in progress. Places are in
//! the server's frame, and the cycle of a kick is the one in which the player chose it.

mod analyst;
mod batch;
mod books;
mod cause;
mod event;
mod figures;
mod hindsight;
mod ledger;
pub mod report;
mod strike;
mod summary;
mod text_log;
mod workload;

pub use analyst::Analyst;
pub use batch::{Error, analyse_all, find_logs};
pub use event::*;
pub use figures::{FIGURES, Figure, Figures, Unit};
pub use hindsight::Recordings;
pub use ledger::{Cause, Duel, Loss};
pub use strike::{Contact, contact, in_reach, tackled};
pub use summary::{Account, Entry, MatchSummary, Network, Selection, Summary, TeamSummary};
pub use workload::{HeatMap, Workload};

use crate::game::Score;
use crate::model::Models;
use crate::protocol::log::{GameLogReader, Log, LogError, Version};

/// All that one log says.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    pub log: String,
    /// `None` for a text log.
    pub version: Option<Version>,
    /// Left, then right.
    pub teams: [String; 2],
    pub scores: [Score; 2],
    /// The last cycle's number.
    pub cycles: u32,
    /// Whether the log goes on to the final whistle.
    pub finished: bool,
    /// In order of time.
    pub events: Vec<Event>,
    /// Both teams', in order of time.
    pub losses: Vec<Loss>,
    pub workloads: [Workload; 2],
    /// The cycle and the ball's x, for every tenth cycle of open play.
    pub trail: Vec<(u32, f64)>,
    pub warnings: Vec<String>,
}

impl Analysis {
    /// `models` price the losses.
    pub fn of(log: Log, models: &Models) -> Result<Self, LogError> {
        match log {
            Log::Game(log) => Self::of_game(*log, models),
            Log::Text(log) => text_log::analyse(log),
        }
    }

    pub fn of_game(mut log: GameLogReader, models: &Models) -> Result<Self, LogError> {
        let mut analyst = Analyst::new(log.rules().clone(), models.clone());
        while let Some(frame) = log.next_frame()? {
            analyst.observe(frame);
        }
        Ok(Self {
            log: log.name().to_owned(),
            version: Some(log.version()),
            teams: log.teams().clone(),
            scores: log.scores(),
            finished: log.is_finished(),
            warnings: log.warnings(),
            ..analyst.finish()
        })
    }
}
