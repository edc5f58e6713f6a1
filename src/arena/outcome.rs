//! How a match ended.

use super::Signature;
use crate::game::{Call, Offence, Penalty, PlayMode, Restart};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A match that both teams played to the end. Pairs are left, then right.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub teams: [String; 2],
    pub goals: [u32; 2],
    pub cycles: u32,
    pub signature: Signature,
    #[serde(flatten)]
    pub tally: Tally,
    pub usage: [Usage; 2],
    pub server_usage: Usage,
    /// The game log, if one was kept.
    pub log: Option<PathBuf>,
}

impl Played {
    /// `Greater` if the left team won, in play or in the shoot-out.
    pub fn result(&self) -> Ordering {
        let [left, right] = [0, 1].map(|side| (self.goals[side], self.tally.penalties[side]));
        left.cmp(&right)
    }
}

/// A match that has no score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{culprit} {cause}{}", evidence.as_ref().map(|file| format!("; see {}", file.display())).unwrap_or_default())]
pub struct Failure {
    /// The team as the user named it, or the server.
    pub culprit: String,
    pub cause: String,
    /// What the culprit printed, if it was a process of its own.
    pub evidence: Option<PathBuf>,
}

/// What a team or a server took of the machine in one match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// User and system time.
    pub cpu_seconds: f64,
    /// The peak of the sum of resident sets. Unknown for those who share a process.
    pub memory_mb: Option<f64>,
}

/// What happened in a match, besides its score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Over both teams.
    pub counts: BTreeMap<Count, u32>,
    /// Scored in the shoot-out.
    pub penalties: [u32; 2],
}

/// Kicks and tackles count commands sent; the rest count the referee's calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Count {
    Goals,
    Kicks,
    Tackles,
    Catches,
    /// Every set play, kick-offs included, and drop balls.
    Restarts,
    KickIns,
    Corners,
    GoalKicks,
    FreeKicks,
    DropBalls,
    Fouls,
    Offsides,
    Cards,
}

impl Count {
    pub const ALL: [Self; 13] = {
        use Count::*;
        [
            Goals, Kicks, Tackles, Catches, Restarts, KickIns, Corners, GoalKicks, FreeKicks,
            DropBalls, Fouls, Offsides, Cards,
        ]
    };
}

impl Default for Tally {
    fn default() -> Self {
        Self { counts: Count::ALL.map(|count| (count, 0)).into(), penalties: [0; 2] }
    }
}

impl Tally {
    pub fn add(&mut self, count: Count) {
        *self.counts.entry(count).or_default() += 1;
    }

    pub fn hear(&mut self, call: Call) {
        let counts: &[Count] = match call {
            Call::Goal(..) => &[Count::Goals],
            Call::Catch(_) => &[Count::Catches],
            Call::YellowCard(_) | Call::RedCard(_) => &[Count::Cards],
            Call::Mode(PlayMode::DropBall) => &[Count::Restarts, Count::DropBalls],
            Call::Mode(PlayMode::Restart(restart, _)) => match restart {
                Restart::KickIn => &[Count::Restarts, Count::KickIns],
                Restart::CornerKick => &[Count::Restarts, Count::Corners],
                Restart::GoalKick => &[Count::Restarts, Count::GoalKicks],
                Restart::FreeKick | Restart::IndirectFreeKick => {
                    &[Count::Restarts, Count::FreeKicks]
                }
                Restart::KickOff | Restart::PenaltyKick => &[Count::Restarts],
            },
            Call::Mode(PlayMode::Offence(Offence::FoulCharge, _)) => &[Count::Fouls],
            Call::Mode(PlayMode::Offence(Offence::Offside, _)) => &[Count::Offsides],
            Call::Mode(PlayMode::ShootOut(Penalty::Score, side)) => {
                self.penalties[side.index()] += 1;
                &[]
            }
            _ => &[],
        };
        counts.iter().for_each(|&count| self.add(count));
    }
}
