//! The pitch, whose sizes the server fixes and never announces.
//!
//! The origin is the centre spot; +x points to the right goal and +y to the bottom flags.

use super::{ServerParameters, Vector, vector};

pub const HALF_LENGTH: f64 = 52.5;
pub const HALF_WIDTH: f64 = 34.0;
/// How far outside the lines a player may go.
pub const MARGIN: f64 = 5.0;
pub const PENALTY_AREA_LENGTH: f64 = 16.5;
pub const PENALTY_AREA_HALF_WIDTH: f64 = 20.16;
pub const GOAL_AREA_LENGTH: f64 = 5.5;
pub const GOAL_AREA_HALF_WIDTH: f64 = 9.16;
pub const POST_RADIUS: f64 = 0.06;
/// The centre circle's radius, and how far opponents stand from a restart.
pub const CLEAR_DISTANCE: f64 = 9.15;

/// How far inside the nearest line a point is; negative outside.
pub fn depth_inside(point: Vector) -> f64 {
    (HALF_LENGTH - point.x.abs()).min(HALF_WIDTH - point.y.abs())
}

/// The nearest point that is at least `margin` inside the lines.
pub fn clamp_inside(point: Vector, margin: f64) -> Vector {
    let (x, y) = (HALF_LENGTH - margin, HALF_WIDTH - margin);
    vector(point.x.clamp(-x, x), point.y.clamp(-y, y))
}

/// Whether a point is in the penalty area at -x, grown by `margin`. Negate it for the other one.
pub fn in_near_penalty_area(point: Vector, margin: f64) -> bool {
    (-HALF_LENGTH - margin.abs()..=-HALF_LENGTH + PENALTY_AREA_LENGTH + margin).contains(&point.x)
        && point.y.abs() <= PENALTY_AREA_HALF_WIDTH + margin
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Left,
    Right,
    Top,
    Bottom,
}

pub const LANDMARK_COUNT: usize = 55;

/// A flag or the centre of a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landmark(u8);

impl Landmark {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANDMARK_COUNT as u8).map(Self)
    }

    /// The name without its parentheses, such as `f p l t`.
    pub fn name(self) -> &'static str {
        LANDMARKS[usize::from(self.0)].0
    }

    pub fn position(self, server: &ServerParameters) -> Vector {
        let (name, x, y) = LANDMARKS[usize::from(self.0)];
        // The flags on the posts move with the goal's width.
        vector(x, if name.starts_with("f g") { (server.goal_width / 2.0).copysign(y) } else { y })
    }
}

const LANDMARKS: [(&str, f64, f64); LANDMARK_COUNT] = [
    ("f c", 0.0, 0.0),
    ("f c t", 0.0, -34.0),
    ("f c b", 0.0, 34.0),
    ("f l t", -52.5, -34.0),
    ("f l b", -52.5, 34.0),
    ("g l", -52.5, 0.0),
    ("f g l t", -52.5, -7.01),
    ("f g l b", -52.5, 7.01),
    ("f p l t", -36.0, -20.16),
    ("f p l c", -36.0, 0.0),
    ("f p l b", -36.0, 20.16),
    ("f l 0", -57.5, 0.0),
    ("f l t 10", -57.5, -10.0),
    ("f l t 20", -57.5, -20.0),
    ("f l t 30", -57.5, -30.0),
    ("f l b 10", -57.5, 10.0),
    ("f l b 20", -57.5, 20.0),
    ("f l b 30", -57.5, 30.0),
    ("f r t", 52.5, -34.0),
    ("f r b", 52.5, 34.0),
    ("g r", 52.5, 0.0),
    ("f g r t", 52.5, -7.01),
    ("f g r b", 52.5, 7.01),
    ("f p r t", 36.0, -20.16),
    ("f p r c", 36.0, 0.0),
    ("f p r b", 36.0, 20.16),
    ("f r 0", 57.5, 0.0),
    ("f r t 10", 57.5, -10.0),
    ("f r t 20", 57.5, -20.0),
    ("f r t 30", 57.5, -30.0),
    ("f r b 10", 57.5, 10.0),
    ("f r b 20", 57.5, 20.0),
    ("f r b 30", 57.5, 30.0),
    ("f t 0", 0.0, -39.0),
    ("f t l 10", -10.0, -39.0),
    ("f t l 20", -20.0, -39.0),
    ("f t l 30", -30.0, -39.0),
    ("f t l 40", -40.0, -39.0),
    ("f t l 50", -50.0, -39.0),
    ("f t r 10", 10.0, -39.0),
    ("f t r 20", 20.0, -39.0),
    ("f t r 30", 30.0, -39.0),
    ("f t r 40", 40.0, -39.0),
    ("f t r 50", 50.0, -39.0),
    ("f b 0", 0.0, 39.0),
    ("f b l 10", -10.0, 39.0),
    ("f b l 20", -20.0, 39.0),
    ("f b l 30", -30.0, 39.0),
    ("f b l 40", -40.0, 39.0),
    ("f b l 50", -50.0, 39.0),
    ("f b r 10", 10.0, 39.0),
    ("f b r 20", 20.0, 39.0),
    ("f b r 30", 30.0, 39.0),
    ("f b r 40", 40.0, 39.0),
    ("f b r 50", 50.0, 39.0),
];
