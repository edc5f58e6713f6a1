//! What agents receive, with the server's rounding and nothing added. Angles are in degrees.

use arrayvec::ArrayVec;

use super::pitch::{LANDMARK_COUNT, Landmark, Line};
use super::{Angle, Call, Motion, PlayerId, Polar, Speech, TEAM_SIZE, Team, ViewWidth};

/// All that reached a player since he last acted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Percept {
    /// The clock, which repeats while it is stopped.
    pub time: u32,
    /// Cycles that passed without a decision since the last percept; normally none.
    pub skipped: u32,
    pub body: BodySense,
    pub sight: Option<Sight>,
    /// In order of arrival.
    pub events: Vec<Event>,
}

/// All that reached an online coach since he last acted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CoachPercept {
    pub time: u32,
    pub view: GlobalView,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Referee(Call),
    /// A player's voice; the number is known for teammates only.
    Heard {
        team: Team,
        number: Option<u8>,
        speech: Speech,
    },
    /// A freeform message from our own coach.
    Advice(String),
    /// The new type is known for teammates only.
    Substitution {
        team: Team,
        number: u8,
        player_type: Option<usize>,
    },
}

/// The `sense_body` message.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BodySense {
    pub view_width: ViewWidth,
    pub stamina: f64,
    pub effort: f64,
    pub capacity: f64,
    /// Speed to 0.01, and its direction from the face, truncated toward zero.
    pub velocity: Polar,
    /// From the body, truncated toward zero.
    pub neck: f64,
    pub counts: Counts,
    /// Cycles until the arm may move again.
    pub arm_movable: u32,
    /// Cycles until the arm drops.
    pub arm_expires: u32,
    pub arm_target: Polar,
    pub attention: Option<PlayerId>,
    /// Cycles left of the freeze after his own tackle.
    pub tackle_freeze: u32,
    pub collision: Collision,
    /// Cycles left of the freeze after being fouled.
    pub foul_freeze: u32,
    pub card: Card,
    pub focus: Polar,
}

impl BodySense {
    /// Whether the server would ignore a body command.
    pub fn frozen(&self) -> bool {
        self.tackle_freeze > 0 || self.foul_freeze > 0
    }
}

/// How many commands of each kind the server has carried out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub kick: u32,
    pub dash: u32,
    pub turn: u32,
    pub catch: u32,
    pub moves: u32,
    pub turn_neck: u32,
    pub change_view: u32,
    pub say: u32,
    pub tackle: u32,
    pub point_to: u32,
    pub attention_to: u32,
    pub change_focus: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Collision {
    pub ball: bool,
    pub player: bool,
    pub post: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Card {
    #[default]
    None,
    Yellow,
    Red,
}

/// The `see` message.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    pub landmarks: ArrayVec<LandmarkSighting, LANDMARK_COUNT>,
    pub lines: ArrayVec<(Line, Polar), 4>,
    pub ball: Option<Sighting>,
    pub players: ArrayVec<PlayerSighting, { 2 * TEAM_SIZE }>,
}

/// Where something appears, and how that is changing if it is near enough to tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sighting {
    pub place: Polar,
    pub change: Option<Polar>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandmarkSighting {
    pub landmark: SeenLandmark,
    pub sighting: Sighting,
}

/// A landmark felt nearby but outside the view cone shows only its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeenLandmark {
    Known(Landmark),
    SomeFlag,
    SomeGoal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerSighting {
    pub team: Option<Team>,
    pub number: Option<u8>,
    pub goalie: bool,
    pub sighting: Sighting,
    /// His body and his face, both from the observer's face.
    pub facing: Option<(f64, f64)>,
    pub pointing: Option<f64>,
    pub tackling: bool,
    pub kicked: bool,
}

/// The `see_global` message, in the server's frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GlobalView {
    pub ball: Motion,
    pub players: ArrayVec<GlobalPlayer, { 2 * TEAM_SIZE }>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GlobalPlayer {
    pub team: Team,
    pub number: u8,
    pub goalie: bool,
    pub motion: Motion,
    pub body: Angle,
    /// From the body.
    pub neck: f64,
    pub pointing: Option<Angle>,
    pub tackling: bool,
    pub kicked: bool,
    pub fouled: bool,
    pub card: Card,
}
