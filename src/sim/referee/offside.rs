//! Offside: each touch marks the teammates beyond the line, and a marked player may not play.

use super::area::{Area, goal_kick_spot, in_goal_area};
use crate::game::pitch::{HALF_LENGTH, HALF_WIDTH};
use crate::game::{Offence, Plane, PlayMode, PlayerId, Restart, Side, TEAM_SIZE, Vector, vector};
use crate::sim::stadium::Stadium;

/// How far the offenders are kept from the place of the offence.
const EXCLUSION_RADIUS: f64 = 2.5;

#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// For each marked player, the point of the offside line level with him.
    spots: [Option<Vector>; 2 * TEAM_SIZE],
    /// The time and the stopped cycles of the last touch.
    touched_at: Option<(u32, u32)>,
    /// The side that would be penalised: the last to kick, unless two touches met in a cycle.
    kicker: Option<Side>,
    called_at: Vector,
}

impl Marks {
    pub fn clear(&mut self) {
        self.spots.fill(None);
    }
}

impl Stadium {
    pub(super) fn mark_offside(&mut self, id: PlayerId, strength: f64) {
        if !self.rules.server.use_offside {
            return;
        }
        let (marks, now) = (&mut self.referee.offside, (self.frame.time, self.frame.stopped));
        if marks.touched_at.replace(now) == Some(now) {
            marks.kicker = None;
            return marks.clear();
        }
        if strength > 0.0 {
            marks.kicker = Some(id.side);
        }
        if let Some(spot) = marks.spots[id.index()] {
            return self.call_offside(spot);
        }
        marks.clear();
        use Restart::{CornerKick, GoalKick, KickIn};
        if matches!(self.frame.mode, PlayMode::Restart(GoalKick | KickIn | CornerKick, _)) {
            return;
        }
        let (line, sign) = (self.offside_line(id.side), id.side.sign());
        for mate in self.team(id.side).filter(|&mate| mate != id) {
            let position = self.position(mate);
            self.referee.offside.spots[mate.index()] =
                (position.x * sign > line).then_some(vector(line * sign, position.y));
        }
    }

    /// How far `side`'s players may be ahead, in their own frame.
    fn offside_line(&self, side: Side) -> f64 {
        let depths = self.team(side.other()).map(|id| self.position(id).x * side.sign());
        let (_, second) = depths.fold((0.0, 0.0), |(last, second), depth| {
            (depth.max(last), depth.min(last).max(second))
        });
        second.max(self.ball().x * side.sign())
    }

    /// A kick or a tackle has missed the ball. Near enough, that too is playing it.
    pub fn judge_miss(&mut self, id: PlayerId) {
        if let Some(spot) = self.referee.offside.spots[id.index()]
            && self.position(id).distance(self.ball()) < self.rules.server.offside_active_area_size
        {
            self.call_offside(spot);
        }
    }

    fn call_offside(&mut self, at: Vector) {
        let Some(offender) = self.referee.offside.kicker.filter(|_| !self.in_shoot_out()) else {
            return;
        };
        self.referee.offside.called_at = at;
        let end = if at.x < 0.0 { Side::Left } else { Side::Right };
        let spot = if at.x.abs() > HALF_LENGTH || in_goal_area(end, at) {
            goal_kick_spot(end, at)
        } else {
            Area::pitch(-self.rules.server.ckick_margin).admit(at)
        };
        self.penalise(Offence::Offside, offender, spot);
        self.keep_players_in_bounds();
    }

    pub(super) fn judge_offside(&mut self) {
        match self.frame.mode {
            _ if !self.rules.server.use_offside => {}
            PlayMode::BeforeKickOff | PlayMode::Restart(Restart::KickOff, _) => {
                if self.rules.server.forbid_kick_off_offside {
                    self.send_to_own_halves();
                }
            }
            PlayMode::Offence(Offence::Offside, offender) => {
                self.count_offence_cycle(offender);
                self.send_back_onside(offender);
                self.end_offence_if_due(offender, Restart::FreeKick);
            }
            PlayMode::PlayOn | PlayMode::ShootOut(..) => {}
            _ => self.referee.offside.clear(),
        }
    }

    fn send_back_onside(&mut self, offender: Side) {
        let (at, sign) = (self.referee.offside.called_at, offender.sign());
        let onside = Area::band(-HALF_LENGTH * sign, at.x, HALF_WIDTH);
        let back = vector(-self.rules.server.offside_kick_margin * sign, 0.0);
        for id in self.team(offender) {
            self.keep_out_of_circle(id, at, EXCLUSION_RADIUS);
            if !onside.contains(self.position(id)) {
                self.put(id, onside.onto_edge_across(0, self.position(id)) + back);
            }
        }
    }
}
