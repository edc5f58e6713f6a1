//! What having the ball is worth, in expected goals.

use super::Runner;
use super::parameters::ValueParameters;
use super::race::logistic;
use crate::game::pitch::{HALF_LENGTH, PENALTY_AREA_LENGTH};
use crate::game::{Plane, Vector, vector};

pub const THEIR_GOAL: Vector = vector(HALF_LENGTH, 0.0);
pub const OUR_GOAL: Vector = vector(-HALF_LENGTH, 0.0);

/// The most free space that counts, and the distance from goal at which space ends.
const SPACE_LIMIT: f64 = 14.0;
const SHOOTING_DISTANCE: f64 = 8.0;
const OPENING_RANGE: f64 = 19.0;

/// Close to e to the minus `x`, at a tenth of the cost.
fn fading(x: f64) -> f64 {
    (0..6).fold(1.0 / (1.0 + x / 64.0), |power, _| power * power)
}

/// Roughly the chance of a shot from here, once the opponents have had `closed` metres to run.
fn opening(place: Vector, closed: f64, opponents: &[Runner]) -> f64 {
    let distance = place.distance(THEIR_GOAL);
    if distance > OPENING_RANGE {
        return 0.0;
    }
    let [top, bottom] = [-1.0, 1.0].map(|side| {
        let aim = vector(HALF_LENGTH, side * (6.3 - 0.05 * distance));
        let (way, length) = (place.toward(aim), place.distance(aim));
        let margins = opponents.iter().map(|opponent| {
            let offset = (opponent.origin() - place).unrotated(way);
            let along = offset.x.clamp(0.0, length);
            let flight = along / 2.4 * (1.0 + along / 50.0);
            let covered = f64::from(opponent.reach) + 0.65 * (flight - 1.0).max(0.0) + 0.2 * closed;
            offset.distance(vector(along, 0.0)) - covered
        });
        // From a narrow angle the goal is a small target.
        let on_target = (1.0 - length / 70.0) * (0.3 + 1.2 * way.x).min(1.0);
        logistic(2.5 * margins.fold(f64::INFINITY, f64::min)) * on_target
    });
    top.max(bottom)
}

impl ValueParameters {
    /// The chance that a team with the ball here goes on to score at +x.
    fn threat(&self, place: Vector) -> f64 {
        let from_goal = vector(place.x, place.y * self.width).distance(THEIR_GOAL);
        self.length * (0.5 + 0.5 * place.x / HALF_LENGTH)
            + self.peak * fading(from_goal / self.falloff)
    }

    /// Our ball, with nothing known of the players.
    pub fn ours(&self, place: Vector) -> f64 {
        // Deep in his own box a holder has a goalie's hands to help him, so the risk stops growing.
        let mirrored = vector((-place.x).min(HALF_LENGTH - PENALTY_AREA_LENGTH), -place.y);
        self.threat(place) - self.exposure * self.threat(mirrored)
    }

    /// Their ball: the same function, seen from their side.
    pub fn theirs(&self, place: Vector) -> f64 {
        -self.ours(-place)
    }

    /// What hangs on who has the ball here.
    pub fn stake(&self, place: Vector) -> f64 {
        self.ours(place) - self.theirs(place)
    }

    /// Our ball after `cycles` in which the opponents close in: better for the ground that the
    /// holder is free to gain or a sight of goal, and worse for the pressure on him.
    pub fn held(&self, place: Vector, cycles: f64, opponents: &[Runner]) -> f64 {
        let forward = place.toward(THEIR_GOAL);
        let closed = self.closing * (cycles - 1.0).max(0.0);
        let mut room = self.room;
        let mut space = (place.distance(THEIR_GOAL) - SHOOTING_DISTANCE).clamp(0.0, SPACE_LIMIT);
        for opponent in opponents {
            let offset = opponent.origin() - place;
            if offset.dot(&forward) < -(self.room + closed) {
                continue;
            }
            let distance = offset.norm_squared().sqrt().max(0.01);
            let gap = (distance - closed).max(distance.min(1.0));
            room = room.min(gap - 1.0);
            // Where he would cut off a run at goal, being a little faster than a dribbler.
            let convergence = 2.0 * offset.dot(&forward) / distance + 0.6;
            if gap < space * convergence {
                space = gap / convergence;
            }
        }
        let loss = self.pressure * (1.0 - room.max(0.0) / self.room);
        let reached = place + forward * (self.space * space);
        let kept = self.ours(reached).max(self.opening * opening(reached, closed, opponents));
        if loss > 0.0 { (1.0 - loss) * kept + loss * self.theirs(place) } else { kept }
    }
}
