//! What agents send. Directions are in degrees from the body unless said otherwise.

use super::{Team, Vector, ViewWidth};

/// One leg's part of a dash.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leg {
    pub power: f64,
    pub direction: f64,
}

/// The commands of which a player has one a cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BodyCommand {
    Dash {
        left: Leg,
        right: Leg,
    },
    Turn {
        moment: f64,
    },
    Kick {
        power: f64,
        direction: f64,
    },
    Tackle {
        direction: f64,
        foul: bool,
    },
    Catch {
        direction: f64,
    },
    /// To a point in the team's frame.
    Move(Vector),
}

impl BodyCommand {
    /// A turn by nothing: the way to say "stay as you are".
    pub const REST: Self = Self::Turn { moment: 0.0 };

    /// A plain dash, which is two equal legs.
    pub fn dash(power: f64, direction: f64) -> Self {
        let leg = Leg { power, direction };
        Self::Dash { left: leg, right: leg }
    }
}

/// A distance, and a direction in degrees from the face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Polar {
    pub distance: f64,
    pub direction: f64,
}

/// Whom to listen to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    Off,
    To(Team, u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arm {
    Down,
    Point(Polar),
}

/// What a player says. Ten characters fit under default rules.
pub type Speech = arrayvec::ArrayString<32>;

/// All that a player sends in one cycle. `None` sends nothing of that kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    pub body: Option<BodyCommand>,
    pub turn_neck: Option<f64>,
    pub change_view: Option<ViewWidth>,
    /// Added to the present focus point.
    pub change_focus: Option<Polar>,
    pub say: Option<Speech>,
    pub attention: Option<Attention>,
    pub arm: Option<Arm>,
}

/// What an online coach sends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachCommand {
    ChangePlayerType { number: u8, player_type: usize },
    SayFreeform(String),
}
