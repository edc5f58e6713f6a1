//! One player's estimate of the match, in his team's frame.

use arrayvec::ArrayVec;

use super::{
    Angle, Card, Motion, PlayMode, Polar, Side, Stamina, TEAM_SIZE, Team, Vector, ViewWidth,
};

/// The age of something that has never been seen.
pub const NEVER: u32 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub course: Course,
    pub me: Myself,
    pub ball: Ball,
    /// Only those whose place is known well enough to use, and not himself.
    pub teammates: ArrayVec<Other, TEAM_SIZE>,
    pub opponents: ArrayVec<Other, TEAM_SIZE>,
}

/// How the match stands, from the referee's calls and the touches that he noticed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    pub side: Side,
    pub time: u32,
    pub mode: PlayMode,
    /// Cycles since the mode was called, whether or not the clock ran.
    pub mode_age: u32,
    /// Ours, then theirs.
    pub goals: [u32; 2],
    /// Whose goalie holds the ball.
    pub caught_by: Option<Team>,
    pub last_touch: Option<Team>,
    /// He took the restart, and may not play the ball until someone else has.
    pub barred: bool,
    /// A teammate's pass that was announced and is still under way: the receiver's number.
    pub pass_to: Option<u8>,
    /// The side whose goal the shoot-out uses.
    pub shoot_out_goal: Option<Side>,
    /// Our shoot-out kicks that are over.
    pub penalties_taken: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Myself {
    pub number: u8,
    pub goalie: bool,
    pub player_type: usize,
    pub motion: Motion,
    pub body: Angle,
    /// Degrees from the body.
    pub neck: f64,
    pub view_width: ViewWidth,
    pub focus: Polar,
    /// Cycles since his last sight.
    pub sight_age: u32,
    pub stamina: Stamina,
    pub frozen: bool,
    pub card: Card,
    /// Cycles until he may try another catch.
    pub catch_ban: u32,
    /// Moves made since his catch.
    pub moves_since_catch: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ball {
    pub motion: Motion,
    /// The root mean square distance of its particles from `motion.position`.
    pub spread: f64,
    /// Cycles since he saw it himself.
    pub age: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Other {
    pub number: u8,
    /// Whether the number was read lately, and is more than a guess.
    pub identified: bool,
    pub goalie: bool,
    pub player_type: Option<usize>,
    pub motion: Motion,
    /// The unit vector of his body, if it was seen lately.
    pub heading: Option<Vector>,
    pub spread: f64,
    /// Cycles since the last news of him. A teammate's report is a cycle old.
    pub age: u32,
    /// Seen lying in a tackle.
    pub frozen: bool,
}

impl Course {
    pub fn new(side: Side) -> Self {
        Self {
            side,
            time: 0,
            mode: PlayMode::BeforeKickOff,
            mode_age: 0,
            goals: [0; 2],
            caught_by: None,
            last_touch: None,
            barred: false,
            pass_to: None,
            shoot_out_goal: None,
            penalties_taken: 0,
        }
    }

    pub fn team_of(&self, side: Side) -> Team {
        side.seen_by(self.side)
    }
}

impl World {
    /// Turned half round. In a shoot-out this makes the goal in use the one that the tasks expect.
    pub fn mirror(&mut self) {
        let flip = |motion: &mut Motion| {
            *motion = Motion { position: -motion.position, velocity: -motion.velocity };
        };
        flip(&mut self.me.motion);
        self.me.body += Angle::HALF_TURN;
        flip(&mut self.ball.motion);
        for other in self.teammates.iter_mut().chain(&mut self.opponents) {
            flip(&mut other.motion);
            other.heading = other.heading.map(|heading| -heading);
        }
    }
}
