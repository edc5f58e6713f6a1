//! The referee's geometry: where he spots the ball, and how he moves people out of places.

use crate::game::pitch::{
    self, GOAL_AREA_HALF_WIDTH, GOAL_AREA_LENGTH, HALF_LENGTH, PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_LENGTH,
};
use crate::game::{ORIGIN, Plane, Side, Vector, vector};

/// A rectangle with its sides along the pitch's.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    low: Vector,
    high: Vector,
}

impl Area {
    /// From one x to another, and `half_width` to either side of the pitch's long axis.
    pub fn band(from: f64, to: f64, half_width: f64) -> Self {
        Self { low: vector(from.min(to), -half_width), high: vector(from.max(to), half_width) }
    }

    /// The pitch, grown by `margin`.
    pub fn pitch(margin: f64) -> Self {
        Self::band(-HALF_LENGTH - margin, HALF_LENGTH + margin, pitch::HALF_WIDTH + margin)
    }

    pub fn contains(self, point: Vector) -> bool {
        self.low <= point && point <= self.high
    }

    /// The nearest point on the two edges that cross `axis`.
    pub fn onto_edge_across(self, axis: usize, point: Vector) -> Vector {
        let mut moved = point.sup(&self.low).inf(&self.high);
        moved[axis] = self.nearer_edge(axis, point);
        moved
    }

    /// A point on the edge whose line, however far it is drawn, passes nearest.
    pub fn onto_edge(self, point: Vector) -> Vector {
        let gap = |axis| (point[axis] - self.nearer_edge(axis, point)).abs();
        self.onto_edge_across(if gap(0) < gap(1) { 0 } else { 1 }, point)
    }

    /// The point itself if it is inside, else one on the edge.
    pub fn admit(self, point: Vector) -> Vector {
        if self.contains(point) { point } else { self.onto_edge(point) }
    }

    fn nearer_edge(self, axis: usize, point: Vector) -> f64 {
        let (low, high) = (self.low[axis], self.high[axis]);
        if (point[axis] - low).abs() < (point[axis] - high).abs() { low } else { high }
    }
}

/// The nearest point on a circle.
pub fn onto_circle(point: Vector, centre: Vector, radius: f64) -> Vector {
    let along =
        if point == centre { ORIGIN.toward(vector(1.0, 1.0)) } else { centre.toward(point) };
    centre + along * radius
}

/// The corner, on `spot`'s wing, of a box at the goal that `side` defends.
pub fn box_corner(side: Side, length: f64, half_width: f64, spot: Vector) -> Vector {
    vector(
        side.sign() * (length - HALF_LENGTH),
        if spot.y > 0.0 { half_width } else { -half_width },
    )
}

pub fn goal_kick_spot(side: Side, spot: Vector) -> Vector {
    box_corner(side, GOAL_AREA_LENGTH, GOAL_AREA_HALF_WIDTH, spot)
}

/// The spot on the pitch; at the corner of `side`'s penalty area if it lies in that.
pub fn out_of_penalty_area(side: Side, spot: Vector) -> Vector {
    let spot = pitch::clamp_inside(spot, 0.0);
    if pitch::in_near_penalty_area(spot * side.sign(), 0.0) {
        box_corner(side, PENALTY_AREA_LENGTH + 1e-10, PENALTY_AREA_HALF_WIDTH + 1e-10, spot)
    } else {
        spot
    }
}

pub fn in_goal_area(side: Side, spot: Vector) -> bool {
    spot.x * side.sign() <= GOAL_AREA_LENGTH - HALF_LENGTH && spot.y.abs() <= GOAL_AREA_HALF_WIDTH
}

/// The spot on the pitch; on the front of `side`'s goal area if it lies in that.
pub fn out_of_goal_area(side: Side, spot: Vector) -> Vector {
    let spot = pitch::clamp_inside(spot, 0.0);
    if in_goal_area(side, spot) { vector(goal_kick_spot(side, spot).x, spot.y) } else { spot }
}
