//! The referee's calls over a bad network. The server makes each only once, and a player who
//! missed `play_on` would stand and wait until the next stoppage.

use crate::game::{
    Angle, Call, Offence, Percept, PlayMode, Restart, ServerParameters, Side, vector,
};

/// A ball that seems faster than this, plus the next for each metre of distance, is truly moving.
const SURELY_MOVING: f64 = 0.25;
const DOUBT_PER_METRE: f64 = 0.015;
/// Cycles allowed for the call that ends a set play which nobody takes.
const DROP_BALL_GRACE: u32 = 10;
/// A stop at the end of a half lets the clock run on by up to this much. It is then set back.
const OVERRUN: u32 = 5;

/// Follows the play mode, to drop calls that come late or twice and to make up for lost ones.
#[derive(Clone, Debug, Default)]
pub struct Calls {
    mode: PlayMode,
    /// When the mode was called. Unknown at first for the one in which he joined.
    since: Option<u32>,
}

impl Calls {
    /// For one who joins in this mode.
    pub fn new(mode: PlayMode) -> Self {
        Self { mode, since: None }
    }

    pub fn mode(&self) -> PlayMode {
        self.mode
    }

    /// Whether a call made at this time is news.
    pub fn admit(&mut self, time: u32, call: Call) -> bool {
        let mode = match call {
            Call::Mode(mode) => mode,
            Call::Goal(side, _) => PlayMode::AfterGoal(side),
            _ => return true,
        };
        let is_old = |since| is_late(time, since, self.mode) || (time, mode) == (since, self.mode);
        if self.since.is_some_and(is_old) && mode != PlayMode::TimeOver {
            return false;
        }
        (self.mode, self.since) = (mode, Some(time));
        true
    }

    /// A call that must have been made, to judge by the clock and the ball.
    pub fn infer(&mut self, percept: &Percept, server: &ServerParameters) -> Option<Call> {
        let age = percept.time.saturating_sub(*self.since.get_or_insert(percept.time));
        let limit = server.drop_ball_limit();
        let mode = match self.mode {
            // A sight may be a cycle older than a call. Without a referee no mode ends by itself.
            _ if age < 2 || server.coach => return None,
            PlayMode::BeforeKickOff => {
                let half = percept.time / server.half_cycles().max(1).unsigned_abs();
                PlayMode::Restart(Restart::KickOff, Side::BOTH[half as usize % 2])
            }
            PlayMode::AfterGoal(side) => PlayMode::Restart(Restart::KickOff, side.other()),
            PlayMode::Offence(Offence::BackPass, side) => {
                PlayMode::Restart(Restart::IndirectFreeKick, side.other())
            }
            PlayMode::Offence(_, side) => PlayMode::Restart(Restart::FreeKick, side.other()),
            PlayMode::Restart(Restart::GoalKick, _) if server.proper_goal_kicks => return None,
            PlayMode::Restart(..) if limit.is_some_and(|limit| age > limit + DROP_BALL_GRACE) => {
                PlayMode::PlayOn
            }
            // A goal kick lasts while the ball rolls in the box.
            PlayMode::Restart(kind, _) if kind != Restart::GoalKick && ball_moves(percept) => {
                PlayMode::PlayOn
            }
            _ => return None,
        };
        (self.mode, self.since) = (mode, Some(percept.time));
        Some(Call::Mode(mode))
    }
}

/// Whether a message stamped `time` was sent before one stamped `latest`.
pub(super) fn is_late(time: u32, latest: u32, mode: PlayMode) -> bool {
    time.saturating_add(if mode == PlayMode::BeforeKickOff { OVERRUN } else { 0 }) < latest
}

fn ball_moves(percept: &Percept) -> bool {
    let Some(ball) = percept.sight.as_ref().and_then(|sight| sight.ball) else { return false };
    let (place, own) = (ball.place, percept.body.velocity);
    ball.change.is_some_and(|change| {
        // Along his line of sight, and across it.
        let relative = vector(change.distance, change.direction.to_radians() * place.distance);
        let own = Angle::new(own.direction - place.direction).unit() * own.distance;
        (relative + own).norm() > SURELY_MOVING + DOUBT_PER_METRE * place.distance
    })
}
