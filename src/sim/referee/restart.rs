//! Set plays: who may kick, when the ball is in play, and the drop ball when nobody plays it.

use super::area::{goal_kick_spot, out_of_penalty_area};
use crate::game::{ORIGIN, Offence, Plane, PlayMode, PlayerId, Restart, Side, Vector};
use crate::sim::stadium::Stadium;

#[derive(Clone, Debug, Default)]
pub struct SetPlay {
    /// Who took it and his count of dashes then, until someone else touches the ball.
    taker: Option<(PlayerId, u32)>,
    /// Cycles left to take it; negative for no limit.
    patience: i32,
    /// Goal kicks given in a row, for `proper_goal_kicks`.
    goal_kicks: i32,
}

impl Stadium {
    pub(super) fn begin_set_play(&mut self, mode: PlayMode) {
        if mode != PlayMode::PlayOn {
            self.referee.restart.taker = None;
        }
        self.referee.restart.patience = -1;
        match mode {
            PlayMode::Restart(restart, side) if restart != Restart::PenaltyKick => {
                self.clear_from_ball(Some(side.other()));
                self.referee.restart.patience = self.rules.server.drop_ball_time;
            }
            PlayMode::DropBall => self.clear_from_ball(None),
            _ => {}
        }
        let count = &mut self.referee.restart.goal_kicks;
        *count = if let PlayMode::Restart(Restart::GoalKick, _) = mode { *count + 1 } else { 0 };
    }

    pub(super) fn note_restart_strike(&mut self, id: PlayerId) {
        let taken = Some((id, self.frame.player(id).counts.dash));
        match self.frame.mode {
            PlayMode::ShootOut(..) | PlayMode::Offence(Offence::Offside, _) => {}
            PlayMode::PlayOn => self.check_second_touch(id),
            PlayMode::Restart(Restart::GoalKick, side) if side != id.side => {
                self.defend_goal_kick(side)
            }
            PlayMode::Restart(Restart::GoalKick, side) => {
                if let Some(taker) =
                    self.referee.restart.taker.filter(|&taker| Some(taker) != taken)
                {
                    if taker.0 == id && self.rules.server.free_kick_faults {
                        self.call_free_kick_fault(id);
                    } else if self.rules.server.proper_goal_kicks {
                        self.award_goal_kick(side);
                    }
                }
                self.referee.restart.taker = taken;
            }
            _ => {
                self.referee.restart.taker = taken;
                self.change_mode(PlayMode::PlayOn);
            }
        }
    }

    pub(super) fn note_restart_bump(&mut self, id: PlayerId) {
        match self.frame.mode {
            PlayMode::Restart(Restart::GoalKick, side) if side != id.side => {
                self.defend_goal_kick(side)
            }
            _ => self.check_second_touch(id),
        }
    }

    /// An opponent has touched a goal kick inside the box: it is taken again, and not counted.
    fn defend_goal_kick(&mut self, side: Side) {
        self.award_goal_kick(side);
        self.referee.restart.goal_kicks = -1;
    }

    /// The taker may touch the ball again only if he has not dashed.
    fn check_second_touch(&mut self, id: PlayerId) {
        match self.referee.restart.taker {
            Some((taker, dashes)) if taker == id && self.rules.server.free_kick_faults => {
                if self.frame.player(id).counts.dash > dashes {
                    self.call_free_kick_fault(id);
                }
            }
            _ => self.referee.restart.taker = None,
        }
    }

    fn call_free_kick_fault(&mut self, id: PlayerId) {
        self.bodies[id.index()].blame = Some(Offence::FreeKickFault);
        self.penalise(Offence::FreeKickFault, id.side, out_of_penalty_area(id.side, self.ball()));
    }

    pub(super) fn award_goal_kick(&mut self, side: Side) {
        self.award(Restart::GoalKick, side, goal_kick_spot(side, self.ball()));
    }

    pub(super) fn award_free_kick(&mut self, side: Side) {
        self.award(Restart::FreeKick, side, out_of_penalty_area(side.other(), self.ball()));
    }

    pub(super) fn judge_restart(&mut self) {
        match self.frame.mode {
            PlayMode::ShootOut(..)
            | PlayMode::Offence(Offence::BackPass | Offence::CatchFault, _) => {}
            PlayMode::Offence(Offence::FreeKickFault, offender) => {
                self.wait_out_offence(offender, Restart::FreeKick);
            }
            PlayMode::PlayOn | PlayMode::TimeOver | PlayMode::Offence(..) => {
                self.keep_players_in_bounds();
            }
            PlayMode::Restart(Restart::GoalKick, side) => self.judge_goal_kick(side),
            mode => {
                if !mode.stops_clock() && self.frame.ball.velocity != ORIGIN {
                    self.change_mode(PlayMode::PlayOn);
                }
                self.keep_players_in_bounds();
                self.clear_from_ball(self.restarting.map(Side::other));
                self.lose_patience();
            }
        }
    }

    /// A goal kick lasts until the ball leaves the penalty area.
    fn judge_goal_kick(&mut self, side: Side) {
        self.clear_box(side);
        self.keep_players_in_bounds();
        let (server, set_play) = (&self.rules.server, &self.referee.restart);
        if !Side::BOTH.iter().any(|&end| self.ball_in_box(end)) {
            self.change_mode(PlayMode::PlayOn);
        } else if set_play.taker.is_none() || !server.proper_goal_kicks {
            self.lose_patience();
        } else if self.frame.ball.velocity.norm() < server.stopped_ball_vel {
            if set_play.goal_kicks >= server.max_goal_kicks {
                self.award_free_kick(side.other());
            } else {
                self.award_goal_kick(side);
            }
        }
    }

    fn lose_patience(&mut self) {
        let patience = &mut self.referee.restart.patience;
        *patience = (*patience - 1).max(-1);
        if *patience == 0 {
            self.drop_ball();
        }
    }

    pub(super) fn judge_stuck_ball(&mut self) {
        let (server, ball) = (&self.rules.server, self.ball());
        let (anchor, cycles) = self.referee.stuck;
        let lingering = server.ball_stuck_area > 0.0
            && server.drop_ball_time > 0
            && self.frame.mode == PlayMode::PlayOn
            && ball.distance(anchor) <= server.ball_stuck_area;
        let stuck = lingering && cycles + 1 >= server.drop_ball_time;
        self.referee.stuck = if lingering && !stuck { (anchor, cycles + 1) } else { (ball, 0) };
        if stuck {
            self.drop_ball();
        }
    }

    pub(super) fn drop_ball(&mut self) {
        let spot = out_of_penalty_area(Side::Left, self.ball());
        self.drop_ball_at(out_of_penalty_area(Side::Right, spot));
    }

    pub fn drop_ball_at(&mut self, spot: Vector) {
        self.holder = None;
        self.spot_ball(spot, None);
        if !self.in_shoot_out() {
            self.change_mode(PlayMode::DropBall);
            self.keep_players_in_bounds();
            self.change_mode(PlayMode::PlayOn);
        }
    }
}
