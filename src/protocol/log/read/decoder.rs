//! What the records so far say of a match, in whichever layout they came.

use super::error::Fault;
use crate::game::{
    Attempt, Card, Collision, Frame, Offence, ParameterError, PlayerState, PlayerType, Rules,
    ViewWidth,
};
use crate::protocol::LARGEST;
use crate::protocol::message::parameters::Assignments;

/// The bytes of a team's name that are kept. The server allows 15.
pub(super) const MAX_NAME: usize = 64;

/// Takes the records of a game log, or those that a monitor is sent.
#[derive(Clone, Debug, Default)]
pub struct RecordDecoder {
    pub rules: Rules,
    /// Left, then right; empty until a team has joined.
    pub teams: [String; 2],
    /// The last show, with the latest play mode and score.
    pub frame: Frame,
    /// The first parameter whose value could not be read, and which kept its default.
    pub bad_parameter: Option<ParameterError>,
    pub(super) shows: u64,
}

/// The three kinds of parameter record.
#[derive(Clone, Copy)]
pub(super) enum Table {
    Server,
    Player,
    PlayerType,
}

impl Table {
    pub fn named(name: &[u8]) -> Option<Self> {
        match name {
            b"server_param" => Some(Self::Server),
            b"player_param" => Some(Self::Player),
            b"player_type" => Some(Self::PlayerType),
            _ => None,
        }
    }
}

impl RecordDecoder {
    /// Starts a show. The clock stands still when it repeats the time.
    pub(super) fn tick(&mut self, time: u32) {
        let repeated = self.shows > 0 && time == self.frame.time;
        self.frame.stopped = if repeated { self.frame.stopped.saturating_add(1) } else { 0 };
        self.frame.time = time;
        self.shows += 1;
    }

    /// Refuses a time or a score so large that sums with it would overflow.
    pub(super) fn check_counts(&self) -> Result<(), Fault> {
        let scores = self.frame.scores.iter();
        let mut counts = scores.flat_map(|it| [it.goals, it.penalties_scored, it.penalties_missed]);
        let fits = self.frame.time <= LARGEST && counts.all(|count| count <= LARGEST);
        if fits { Ok(()) } else { Err(Fault::Count) }
    }

    pub(super) fn name_team(&mut self, side: usize, name: &[u8]) {
        let name = &name[..name.len().min(MAX_NAME)];
        if !name.is_empty() && name != self.teams[side].as_bytes() {
            // A control character could steer the terminal that the name is printed on.
            self.teams[side] = String::from_utf8_lossy(name).replace(char::is_control, "\u{fffd}");
        }
    }

    /// Parameters of other servers than ours are passed over.
    pub(super) fn learn(&mut self, table: Table, values: &Assignments) {
        let errors = match table {
            Table::Server => values.apply(&mut self.rules.server),
            Table::Player => values.apply(&mut self.rules.player),
            Table::PlayerType => {
                let mut kind = PlayerType::default();
                let errors = values.apply(&mut kind);
                self.rules.describe_type(kind);
                errors
            }
        };
        let malformed = errors.into_iter().find(|e| matches!(e, ParameterError::Malformed { .. }));
        self.bad_parameter = self.bad_parameter.take().or(malformed);
    }
}

/// The inverse of the writer's `state_flags`.
#[inline]
pub(super) fn set_flags(state: &mut PlayerState, flags: u32) {
    let has = |flag| flags & flag != 0;
    state.on_pitch = has(0x1);
    state.goalie = has(0x8);
    state.fouled = has(0x2_0000);
    state.collision = Collision { ball: has(0x440), player: has(0x800), post: has(0x1_0000) };
    state.card = match flags {
        _ if has(0x8_0000) => Card::Red,
        _ if has(0x4_0000) => Card::Yellow,
        _ => Card::None,
    };
    state.attempt = match flags {
        _ if has(0x6) => Some(Attempt::Kick { succeeded: !has(0x4) }),
        _ if has(0x30) => Some(Attempt::Catch { succeeded: !has(0x20) }),
        _ if has(0x1000) => Some(Attempt::Tackle { succeeded: !has(0x2000) }),
        _ if has(0x2000) => Some(Attempt::TackleOutOfReach),
        _ => None,
    };
    state.blame = match flags {
        _ if has(0x4000) => Some(Offence::BackPass),
        _ if has(0x8000) => Some(Offence::FreeKickFault),
        _ if has(0x10_0000) => Some(Offence::IllegalDefense),
        _ => None,
    };
}

/// The inverse of [`PlayerState::view_degrees`], from the cone's share of `visible_angle`.
#[inline]
pub(super) fn set_view(state: &mut PlayerState, share: f64) {
    use ViewWidth::*;
    // Midway between 1/2, 2/3, 1, 4/3 and 2.
    let rank: usize = [0.58, 0.83, 1.17, 1.67].map(|edge| usize::from(share > edge)).iter().sum();
    (state.view_width, state.asynchronous_sight) =
        [(Narrow, true), (Narrow, false), (Normal, true), (Normal, false), (Wide, false)][rank];
}
