//! The true state of a match at one moment, in the server's frame.

use super::{
    Angle, Card, Collision, Counts, Motion, Offence, PlayMode, PlayerId, Polar, ServerParameters,
    Stamina, TEAM_SIZE, Vector, ViewWidth,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub time: u32,
    /// Cycles for which the clock has stood at `time`.
    pub stopped: u32,
    pub mode: PlayMode,
    /// Left, then right.
    pub scores: [Score; 2],
    pub ball: Motion,
    /// In the order of [`PlayerId::all`].
    pub players: [PlayerState; 2 * TEAM_SIZE],
}

impl Frame {
    pub fn player(&self, id: PlayerId) -> &PlayerState {
        &self.players[id.index()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub goals: u32,
    pub penalties_scored: u32,
    pub penalties_missed: u32,
}

impl Score {
    pub fn penalties_taken(&self) -> u32 {
        self.penalties_scored + self.penalties_missed
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerState {
    /// False before he joins, and after he leaves or is sent off.
    pub on_pitch: bool,
    pub goalie: bool,
    pub player_type: usize,
    pub motion: Motion,
    pub body: Angle,
    /// Degrees from the body.
    pub neck: f64,
    pub view_width: ViewWidth,
    pub focus: Polar,
    pub stamina: Stamina,
    pub pointing_at: Option<Vector>,
    pub attention: Option<PlayerId>,
    pub counts: Counts,
    pub card: Card,
    pub collision: Collision,
    /// What he tried on the ball in the cycle that led here. A tackle shows while he is frozen.
    pub attempt: Option<Attempt>,
    /// Frozen by an opponent's foul.
    pub fouled: bool,
    /// A back pass, free kick fault or illegal defense that the referee lays on him this cycle.
    pub blame: Option<Offence>,
    /// Whether he sees on the timer of protocol 17 and before, not in step with the cycle.
    pub asynchronous_sight: bool,
}

impl PlayerState {
    pub fn face(&self) -> Angle {
        self.body + Angle::new(self.neck)
    }

    /// Whether he is lying in a tackle.
    pub fn is_down(&self) -> bool {
        matches!(self.attempt, Some(Attempt::Tackle { .. } | Attempt::TackleOutOfReach))
    }

    /// Degrees from one edge of his view cone to the other.
    pub fn view_degrees(&self, server: &ServerParameters) -> f64 {
        if self.asynchronous_sight {
            server.visible_angle * f64::from(self.view_width.asynchronous_interval()) / 4.0
        } else {
            self.view_width.degrees(server)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Kick {
        succeeded: bool,
    },
    Tackle {
        succeeded: bool,
    },
    /// A tackle that had no chance.
    TackleOutOfReach,
    Catch {
        succeeded: bool,
    },
}
