//! The ball over a line: goals, kick-ins, corners and goal kicks.

use super::area::box_corner;
use crate::game::pitch::{self, HALF_LENGTH, HALF_WIDTH, POST_RADIUS};
use crate::game::{Call, ORIGIN, PlayMode, PlayerId, Restart, Side};
use crate::sim::stadium::Stadium;

/// Cycles from a goal to the kick-off.
const GOAL_WAIT: u32 = 50;

#[derive(Clone, Debug, Default)]
pub struct Touches {
    /// The side of the strongest touch in the last cycle that had one.
    last: Option<Side>,
    time: u32,
    strength: f64,
    /// Whether a second player must touch the ball before a goal counts, and who was the first.
    indirect: bool,
    indirect_taker: Option<PlayerId>,
}

impl Touches {
    pub fn begin(&mut self, mode: PlayMode) {
        if mode != PlayMode::PlayOn {
            self.last = None;
        }
        if !matches!(mode, PlayMode::PlayOn | PlayMode::DropBall) {
            self.indirect = matches!(mode, PlayMode::Restart(Restart::IndirectFreeKick, _));
            self.indirect_taker = None;
        }
    }
}

impl Stadium {
    /// How far from the centre the ball is wholly over a goal line.
    fn goal_line(&self) -> f64 {
        HALF_LENGTH + self.rules.server.ball_size
    }

    pub(super) fn ball_over_goal_line(&self) -> bool {
        self.ball().x.abs() > self.goal_line()
    }

    pub(super) fn ball_over_touch_line(&self) -> bool {
        self.ball().y.abs() > HALF_WIDTH + self.rules.server.ball_size
    }

    /// Whether the ball has just gone into the goal that `side` defends.
    pub(super) fn ball_entered_goal(&self, side: Side) -> bool {
        let (from, to) = (self.referee.last_ball * -side.sign(), self.ball() * -side.sign());
        let (line, mouth) = (self.goal_line(), self.rules.server.goal_width / 2.0 + POST_RADIUS);
        let from_outside = from.y.abs() > mouth && from.x.abs() > HALF_LENGTH;
        let crossing = from.y + (to.y - from.y) * (line - from.x) / (to.x - from.x);
        to.x > line && from.x.abs() <= line && !from_outside && crossing.abs() <= mouth
    }

    pub(super) fn note_touch(&mut self, id: PlayerId, strength: f64) {
        if self.ball_over_goal_line() {
            return;
        }
        let (touches, time) = (&mut self.referee.touches, self.frame.time);
        if self.frame.mode == PlayMode::PlayOn
            && touches.indirect_taker.is_some_and(|taker| taker != id)
        {
            touches.indirect = false;
        }
        touches.indirect_taker = touches.indirect.then_some(id);
        if time > touches.time || (time == touches.time && strength >= touches.strength) {
            (touches.last, touches.time, touches.strength) = (Some(id.side), time, strength);
        }
    }

    pub(super) fn judge_lines(&mut self) {
        match self.frame.mode {
            PlayMode::ShootOut(..) | PlayMode::TimeOver => {}
            PlayMode::AfterGoal(scorer) => {
                self.referee.waited += 1;
                if self.referee.waited > GOAL_WAIT {
                    self.award(Restart::KickOff, scorer.other(), ORIGIN);
                    self.send_to_own_halves();
                }
            }
            _ if self.ball_over_goal_line() => {
                self.judge_goal_line(if self.ball().x < 0.0 { Side::Left } else { Side::Right });
            }
            _ if self.ball_over_touch_line() => match self.referee.touches.last {
                Some(side) => {
                    self.award(
                        Restart::KickIn,
                        side.other(),
                        pitch::clamp_inside(self.ball(), 0.0),
                    );
                }
                None => self.drop_ball(),
            },
            _ => {}
        }
    }

    fn judge_goal_line(&mut self, defender: Side) {
        // A goalie who carries the ball over his own line concedes.
        let loose = self.holder.is_none_or(|goalie| goalie.side == defender);
        if loose && !self.referee.touches.indirect && self.ball_entered_goal(defender) {
            self.award_goal(defender.other());
        } else if self.referee.touches.last == Some(defender) {
            let margin = self.rules.server.ckick_margin;
            let corner = box_corner(defender, margin, HALF_WIDTH - margin, self.ball());
            self.award(Restart::CornerKick, defender.other(), corner);
        } else if self.holder.is_none() {
            self.award_goal_kick(defender);
        }
    }

    fn award_goal(&mut self, scorer: Side) {
        self.frame.scores[scorer.index()].goals += u32::from(self.has_team(scorer));
        self.call(Call::Goal(scorer, self.frame.scores[scorer.index()].goals));
        self.spot_ball(self.ball(), Some(scorer.other()));
        let server = &self.rules.server;
        let golden = server.golden_goal
            && server.half_time >= 0
            && self.frame.time as i32 >= server.normal_cycles();
        self.change_mode(if golden { PlayMode::TimeOver } else { PlayMode::AfterGoal(scorer) });
    }
}
