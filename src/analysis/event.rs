//! The things that happen in a match.

use crate::game::{Card, Offence, PlayerId, Restart, Side, Vector};

/// Something that one side did, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub cycle: u32,
    /// Who acted, scored, offended or restarts.
    pub side: Side,
    pub kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    Pass(Pass),
    Dribble(Dribble),
    Shot(Shot),
    Tackle {
        number: u8,
        reached_ball: bool,
    },
    /// Nobody is the scorer of an own goal.
    Goal {
        scorer: Option<u8>,
    },
    Offence(Offence),
    Card {
        number: u8,
        card: Card,
    },
    Restart(Restart),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    pub number: u8,
    /// The teammate who got it, or who would have been first to it. Nobody, for a clearance.
    pub receiver: Option<u8>,
    pub kind: PassKind,
    pub from: Vector,
    /// Where the ball was next played or stopped.
    pub to: Vector,
    pub completed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassKind {
    /// To the receiver's feet.
    Direct,
    /// Into space for him.
    Lead,
    /// Into the space behind the defence.
    Through,
    /// From the wing into the middle of the penalty area.
    Cross,
    /// Where no teammate could reach it in time.
    Clearance,
}

/// Touches in a row by which one player carried the ball some way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dribble {
    pub number: u8,
    pub from: Vector,
    pub to: Vector,
    /// Whether his team still had the ball at its end.
    pub kept: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub number: u8,
    pub from: Vector,
    /// Where it would have crossed the goal line.
    pub aim: Vector,
    pub result: ShotResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShotResult {
    Goal,
    Saved,
    /// By a field player.
    Blocked,
    Missed,
}

impl Event {
    pub(super) fn by(player: PlayerId, cycle: u32, kind: EventKind) -> Self {
        Self { cycle, side: player.side, kind }
    }
}
