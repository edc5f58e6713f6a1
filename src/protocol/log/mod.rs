//! Game logs (`.rcg`) and text logs (`.rcl`). A monitor is sent the same records as a game log.

mod json;
mod read;
mod text;
mod writer;

use std::fmt;

pub use read::*;
pub use writer::{GameLogWriter, TextLogWriter, discard_if_useless};

use super::command::TeamName;
use super::message::parameters::{self, EVERY_PARAMETER};
use crate::game::vision::quantize;
use crate::game::{Attempt, Card, Counts, Frame, Offence, PlayerState, Rules, ServerParameters};

/// Left, then right; `None` until a team has joined.
pub type Teams<'a> = [Option<&'a TeamName>; 2];

/// A layout that is written. [`Version`] lists those that are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    Version4,
    /// Adds stamina capacity.
    Version5,
    /// Adds the focus point.
    #[default]
    Version6,
    Json,
}

/// Whom a show is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Log,
    /// Gets the play mode and the score in every show.
    Monitor,
}

/// Where a monitor displays a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    Message = 1,
    Log = 2,
}

impl Format {
    /// The format that `server::game_log_version` names. Versions 1 to 3 are binary, and not written.
    pub fn of_log(version: i32) -> Option<Self> {
        match version {
            4 => Some(Self::Version4),
            5 => Some(Self::Version5),
            6 => Some(Self::Version6),
            -1 => Some(Self::Json),
            _ => None,
        }
    }

    /// The format for `(dispinit version N)`, which is numbered one behind the logs.
    pub fn of_monitor(version: i32) -> Option<Self> {
        match version {
            3..=5 => Self::of_log(version + 1),
            -1 => Some(Self::Json),
            _ => None,
        }
    }

    /// The records that open a log or a monitor's session.
    pub fn parameters(self, rules: &Rules) -> Vec<String> {
        match self {
            Self::Json => json::parameters(rules),
            _ => parameters::texts(rules, EVERY_PARAMETER),
        }
    }

    pub fn show(
        self,
        frame: &Frame,
        teams: Teams,
        server: &ServerParameters,
        audience: Audience,
    ) -> impl fmt::Display {
        fmt::from_fn(move |out| match self {
            Self::Json => json::show(frame, teams, server, audience, out),
            _ => text::show(self, frame, teams, server, audience, out),
        })
    }

    pub fn play_mode(self, frame: &Frame) -> impl fmt::Display {
        fmt::from_fn(move |out| match self {
            Self::Json => json::play_mode(frame, out),
            _ => text::play_mode(frame, out),
        })
    }

    /// The teams' names and scores.
    pub fn teams(self, frame: &Frame, teams: Teams) -> impl fmt::Display {
        fmt::from_fn(move |out| match self {
            Self::Json => json::teams(frame, teams, out),
            _ => text::teams(frame, teams, out),
        })
    }

    pub fn message(self, frame: &Frame, board: Board, words: &str) -> impl fmt::Display {
        fmt::from_fn(move |out| match self {
            Self::Json => json::message(frame, board, words, out),
            _ => write!(out, "(msg {} {} \"{}\")", frame.time, board as u8, one_line(words)),
        })
    }
}

/// The part of a log's file name that gives the result, such as `Alpha_1-vs-Beta_0`.
pub fn result_name(frame: &Frame, teams: Teams) -> String {
    let shoot_out = frame.scores.iter().all(|score| score.penalties_taken() > 0);
    let [left, right] = [0, 1].map(|side| match (teams[side], frame.scores[side]) {
        (None, _) => "null".to_owned(),
        (Some(name), score) if shoot_out => {
            format!("{}_{}_{}", name.as_str(), score.goals, score.penalties_scored)
        }
        (Some(name), score) => format!("{}_{}", name.as_str(), score.goals),
    });
    format!("{left}-vs-{right}")
}

/// Keeps a client's text from starting a record of its own.
fn one_line(text: &str) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        let mut pieces = text.split(['\n', '\r', '\0']);
        out.write_str(pieces.next().unwrap_or_default())?;
        pieces.try_for_each(|piece| write!(out, " {piece}"))
    })
}

fn length(metres: f64) -> super::Real<f64> {
    super::Real(quantize(metres, 1e-4))
}

fn angle(degrees: f64) -> super::Real<f64> {
    super::Real(quantize(degrees, 1e-3))
}

/// The counts in the order of a show, under their names in JSON.
fn counts(counts: &Counts) -> [(&'static str, u32); 12] {
    [
        ("kick", counts.kick),
        ("dash", counts.dash),
        ("turn", counts.turn),
        ("catch", counts.catch),
        ("move", counts.moves),
        ("turn_neck", counts.turn_neck),
        ("change_view", counts.change_view),
        ("say", counts.say),
        ("tackle", counts.tackle),
        ("pointto", counts.point_to),
        ("attentionto", counts.attention_to),
        ("change_focus", counts.change_focus),
    ]
}

/// The flags by which a monitor draws a player.
fn state_flags(state: &PlayerState) -> u32 {
    let card = match state.card {
        Card::None => 0,
        Card::Yellow => 0x4_0000,
        Card::Red => 0x8_0000,
    };
    let attempt = match state.attempt {
        None => 0,
        Some(Attempt::Kick { succeeded: true }) => 0x2,
        Some(Attempt::Kick { succeeded: false }) => 0x6,
        Some(Attempt::Catch { succeeded: true }) => 0x10,
        Some(Attempt::Catch { succeeded: false }) => 0x30,
        Some(Attempt::Tackle { succeeded: true }) => 0x1000,
        Some(Attempt::Tackle { succeeded: false }) => 0x3000,
        Some(Attempt::TackleOutOfReach) => 0x2000,
    };
    let switches = [
        (state.on_pitch, 0x1),
        (state.goalie, 0x8),
        (state.collision.ball, 0x440),
        (state.collision.player, 0x800),
        (state.blame == Some(Offence::BackPass), 0x4000),
        (state.blame == Some(Offence::FreeKickFault), 0x8000),
        (state.collision.post, 0x1_0000),
        (state.fouled, 0x2_0000),
        (state.blame == Some(Offence::IllegalDefense), 0x10_0000),
    ];
    let rest: u32 = switches.iter().map(|&(on, flag)| u32::from(on) * flag).sum();
    if state.on_pitch { card | attempt | rest } else { card }
}
