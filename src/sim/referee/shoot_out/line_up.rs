//! Where everyone must stand for a penalty.

use crate::game::pitch::{CLEAR_DISTANCE, HALF_LENGTH, PENALTY_AREA_HALF_WIDTH};
use crate::game::{ORIGIN, Penalty, Plane, PlayerId, Side, vector};
use crate::sim::stadium::Stadium;

/// How near to the ball the taker starts, and his goalie to the place where he waits.
const NEARBY: f64 = 2.0;
/// How far inside the limits a waiting or a misplaced goalie may be.
const LEEWAY: f64 = 1.5;
const WAITING_WING: f64 = 25.0;

impl Stadium {
    pub(super) fn goalie(&self, side: Side) -> Option<PlayerId> {
        self.team(side).filter(|&id| self.frame.player(id).goalie).last()
    }

    /// The side that stands wrongly, the taker's first. If `enforced`, and the rules let him, the
    /// referee moves the players instead.
    pub(super) fn line_up(&mut self, stage: Penalty, taker: Side, enforced: bool) -> Option<Side> {
        let takers_ready = self.takers_are_ready(stage, taker);
        let defenders_ready = self.defenders_are_ready(stage, taker.other());
        if !enforced || !self.rules.server.pen_coach_moves_players {
            return (!takers_ready)
                .then_some(taker)
                .or((!defenders_ready).then_some(taker.other()));
        }
        if !takers_ready {
            self.place_takers(stage, taker);
        }
        if !defenders_ready {
            self.place_defenders(stage, taker.other());
        }
        None
    }

    /// The outfield players who are not wholly inside the centre circle.
    fn strays(&self, side: Side) -> impl Iterator<Item = PlayerId> {
        self.team(side).filter(|&id| {
            !self.frame.player(id).goalie
                && self.position(id).norm() > CLEAR_DISTANCE - self.size(id)
        })
    }

    fn takers_are_ready(&self, stage: Penalty, side: Side) -> bool {
        let Some(goalie) = self.goalie(side) else { return false };
        let at_ball = |id| self.position(id).distance(self.ball()) <= NEARBY;
        let has_shot = |id| self.referee.shoot_out.has_shot(id);
        let setting_up = stage == Penalty::Setup;
        let mut strays = self.strays(side);
        let Some(taker) = strays.next() else {
            return !(setting_up && at_ball(goalie) && has_shot(goalie));
        };
        let waiting = vector(HALF_LENGTH, PENALTY_AREA_HALF_WIDTH).add_scalar(-LEEWAY);
        self.position(goalie).abs() >= waiting
            && strays.next().is_none()
            && (!setting_up || (at_ball(taker) && !has_shot(taker)))
    }

    fn defenders_are_ready(&self, stage: Penalty, side: Side) -> bool {
        let Some(goalie) = self.goalie(side) else { return false };
        let (server, place) = (&self.rules.server, self.position(goalie).abs());
        let in_goal = place.x >= HALF_LENGTH - server.pen_max_goalie_dist_x
            && place.y <= server.goal_width / 2.0;
        (in_goal || stage == Penalty::Taken) && self.strays(side).next().is_none()
    }

    /// The outfield player nearest the ball who has not had his turn; last of all, the goalie.
    fn next_taker(&self, side: Side) -> Option<PlayerId> {
        let rank = |id| (self.frame.player(id).goalie, self.position(id).distance(self.ball()));
        self.team(side)
            .filter(|&id| !self.referee.shoot_out.has_shot(id))
            .reduce(|best, id| if rank(id) < rank(best) { id } else { best })
    }

    fn place_takers(&mut self, stage: Penalty, side: Side) {
        let taker = self.referee.shoot_out.last_kicker.or_else(|| self.next_taker(side));
        let behind_goal = -self.referee.shoot_out.goal().sign() * (HALF_LENGTH + NEARBY);
        for id in self.team(side) {
            if Some(id) == taker {
                if stage != Penalty::Taken {
                    self.keep_in_circle(id, self.ball(), NEARBY);
                }
            } else if self.frame.player(id).goalie {
                let wing = if self.position(id).y > 0.0 { WAITING_WING } else { -WAITING_WING };
                self.keep_in_circle(id, vector(behind_goal, wing), NEARBY);
            } else {
                self.keep_in_circle(id, ORIGIN, CLEAR_DISTANCE - self.size(id));
            }
        }
    }

    fn place_defenders(&mut self, stage: Penalty, side: Side) {
        let outward = self.referee.shoot_out.goal().sign();
        let limit = self.rules.server.pen_max_goalie_dist_x - HALF_LENGTH;
        for id in self.team(side) {
            if !self.frame.player(id).goalie {
                self.keep_in_circle(id, ORIGIN, CLEAR_DISTANCE - self.size(id));
            } else if stage != Penalty::Taken && self.position(id).x * outward > limit {
                self.put(id, vector((limit - LEEWAY) * outward, 0.0));
            }
        }
    }
}
