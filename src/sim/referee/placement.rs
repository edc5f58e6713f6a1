//! Moving players to where the laws allow them.

use rand::RngExt;

use super::area::{Area, onto_circle};
use crate::game::pitch::{
    CLEAR_DISTANCE, GOAL_AREA_LENGTH, HALF_LENGTH, HALF_WIDTH, MARGIN, PENALTY_AREA_HALF_WIDTH,
    PENALTY_AREA_LENGTH,
};
use crate::game::{ORIGIN, Offence, Plane, PlayMode, PlayerId, Restart, Side, Vector, vector};
use crate::sim::stadium::Stadium;

const CLEARING_ROUNDS: usize = 10;

/// Enough to put a cleared player beyond doubt.
const SLACK: f64 = 1e-5;

impl Stadium {
    pub fn keep_players_in_bounds(&mut self) {
        let bounds = Area::pitch(MARGIN);
        for state in self.frame.players.iter_mut().filter(|state| state.on_pitch) {
            state.motion.position = bounds.admit(state.motion.position);
        }
    }

    pub(super) fn keep_out_of_circle(&mut self, id: PlayerId, centre: Vector, radius: f64) {
        if self.position(id).distance(centre) <= radius {
            self.put(id, onto_circle(self.position(id), centre, radius));
        }
    }

    pub(super) fn keep_in_circle(&mut self, id: PlayerId, centre: Vector, radius: f64) {
        if self.position(id).distance(centre) > radius {
            self.put(id, onto_circle(self.position(id), centre, radius));
        }
    }

    pub(super) fn send_to_own_halves(&mut self) {
        let kicking_off = self.rules.server.forbid_kick_off_offside
            && matches!(self.frame.mode, PlayMode::Restart(Restart::KickOff, _));
        for id in self.players() {
            let (position, sign) = (self.position(id), id.side.sign());
            if position.x * sign > 0.0 && kicking_off {
                self.put(id, vector(-self.size(id) * sign, position.y));
            } else if position.x * sign > 0.0 {
                let x = self.random.random_range(-HALF_LENGTH..0.0);
                let y = self.random.random_range(-HALF_WIDTH..HALF_WIDTH);
                self.put(id, vector(x * sign, y));
            }
            if self.restarting != Some(id.side) {
                self.keep_out_of_circle(id, ORIGIN, CLEAR_DISTANCE + self.size(id));
            }
        }
    }

    /// Keeps the opponents of `side` out of its penalty area, and from behind it.
    pub(super) fn clear_box(&mut self, side: Side) {
        for id in self.team(side.other()) {
            let (size, sign) = (self.size(id), side.sign());
            let front = (PENALTY_AREA_LENGTH + size - HALF_LENGTH) * sign;
            let area =
                Area::band((-HALF_LENGTH - size) * sign, front, PENALTY_AREA_HALF_WIDTH + size);
            if area.contains(self.position(id)) {
                let edge = area.onto_edge(self.position(id));
                let behind = edge.x * sign <= -HALF_LENGTH;
                self.put(id, if behind { vector(front, edge.y) } else { edge });
            }
        }
    }

    /// Moves one side, or everyone, away from the ball.
    pub(super) fn clear_from_ball(&mut self, side: Option<Side>) {
        use Offence::{BackPass, FoulCharge, FoulPush, IllegalDefense};
        // Against a kick that may be indirect, defenders may stand on their goal line.
        let (short, goal_line) = match self.frame.mode {
            PlayMode::Offence(IllegalDefense, _) => (true, false),
            PlayMode::Offence(BackPass, _) => (true, true),
            PlayMode::Offence(FoulCharge | FoulPush, side) => (self.ball_in_box(side), true),
            PlayMode::Restart(Restart::IndirectFreeKick, _) => (false, true),
            _ => (false, false),
        };
        let distance = if short { GOAL_AREA_LENGTH } else { CLEAR_DISTANCE };
        for _ in 0..CLEARING_ROUNDS {
            let mut moved = false;
            for id in self.players().filter(|id| side.is_none_or(|side| side == id.side)) {
                let (position, ball, size) = (self.position(id), self.ball(), self.size(id));
                let excused = goal_line && position.x.abs() >= HALF_LENGTH;
                if !excused && position.distance(ball) <= distance + size {
                    self.stand(id, cleared(position, ball, distance, size, goal_line));
                    moved = true;
                }
            }
            if !moved {
                break;
            }
            self.collide();
        }
    }
}

/// A place `distance` from the ball for a player of this size, as near his own as bounds allow.
fn cleared(position: Vector, ball: Vector, distance: f64, size: f64, goal_line: bool) -> Vector {
    let bounds = vector(HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN);
    let radius = distance + size;
    let across = |place: Vector| 2.0 * ball - place;
    let mut place = onto_circle(position, ball, radius + SLACK);
    let cornered = ball.abs().add_scalar(distance) > bounds;
    if cornered && place.abs() > vector(HALF_LENGTH, HALF_WIDTH) {
        place = across(place);
    }
    if goal_line && place.x.abs() > HALF_LENGTH && place.x != ball.x {
        let line = HALF_LENGTH.copysign(place.x);
        place = vector(line, ball.y + (place.y - ball.y) * (line - ball.x) / (place.x - ball.x));
    }
    // Slide round the circle to where it meets the bounds.
    for (out, along) in [(0, 1), (1, 0)] {
        if place[out].abs() > bounds[out] {
            let room = bounds[out] - ball[out].abs();
            let chord = (radius * radius - room * room).max(0.0).sqrt() + SLACK;
            place[out] = bounds[out].copysign(place[out]);
            place[along] = ball[along] + chord.copysign(place[along] - ball[along]);
        }
    }
    if place.abs() <= bounds { place } else { across(place) }
}
