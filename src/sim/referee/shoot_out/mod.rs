//! The shoot-out: its stages, its fouls and its score.

mod line_up;

use crate::game::pitch::HALF_LENGTH;
use crate::game::{Call, Penalty, PlayMode, PlayerId, ServerParameters, Side, TEAM_SIZE, vector};
use crate::sim::stadium::Stadium;

#[derive(Clone, Debug, Default)]
pub struct ShootOut {
    /// Whose goal is used, once it has begun.
    goal: Option<Side>,
    /// Cycles left of this stage.
    timer: i32,
    /// Who has had his turn in this round of the team.
    has_shot: [[bool; TEAM_SIZE]; 2],
    last_kicker: Option<PlayerId>,
    decided: bool,
}

impl ShootOut {
    pub fn begin(&mut self, mode: PlayMode, server: &ServerParameters) {
        let PlayMode::ShootOut(stage, _) = mode else { return };
        self.last_kicker.take_if(|_| stage != Penalty::Taken);
        self.timer = match stage {
            Penalty::Setup => server.pen_setup_wait,
            Penalty::Ready => server.pen_ready_wait,
            Penalty::Taken => server.pen_taken_wait,
            Penalty::Miss | Penalty::Score => server.pen_before_setup_wait,
        };
    }

    fn goal(&self) -> Side {
        self.goal.unwrap_or(Side::Left)
    }

    fn has_shot(&self, id: PlayerId) -> bool {
        self.has_shot.as_flattened()[id.index()]
    }
}

impl Stadium {
    pub(super) fn judge_shoot_out(&mut self) {
        if self.shoot_out_is_due() {
            self.open_shoot_out();
        }
        let PlayMode::ShootOut(stage, taker) = self.frame.mode else { return };
        if self.referee.shoot_out.decided {
            return self.change_mode(PlayMode::TimeOver);
        }
        let expired = self.referee.shoot_out.timer <= 0;
        self.referee.shoot_out.timer -= 1;
        if matches!(stage, Penalty::Miss | Penalty::Score) {
            return if expired { self.set_up_penalty(taker.other()) } else { self.stop_ball() };
        }
        let enforced = expired || stage != Penalty::Setup;
        match self.line_up(stage, taker, enforced) {
            Some(offender) if enforced => self.call_penalty_foul(offender, taker),
            Some(_) => {}
            None if expired && stage == Penalty::Setup => {
                self.change_mode(PlayMode::ShootOut(Penalty::Ready, taker));
            }
            None if expired => self.settle_penalty(taker, false),
            None if self.ball_over_goal_line() || self.ball_over_touch_line() => {
                let scored = self.ball_entered_goal(self.referee.shoot_out.goal());
                self.stop_ball();
                if stage == Penalty::Taken {
                    self.settle_penalty(taker, scored);
                }
            }
            None => {}
        }
    }

    fn shoot_out_is_due(&self) -> bool {
        let server = &self.rules.server;
        let played_out = if server.half_time < 0 {
            server.nr_normal_halfs + server.nr_extra_halfs == 0
        } else {
            self.frame.time as i32 >= server.full_cycles()
        };
        played_out
            && server.penalty_shoot_outs
            && self.referee.shoot_out.goal.is_none()
            && self.frame.mode != PlayMode::BeforeKickOff
            && self.scores_level()
    }

    fn toss(&mut self) -> Side {
        if self.happens(0.5) { Side::Left } else { Side::Right }
    }

    fn open_shoot_out(&mut self) {
        let (goal, first) = (self.toss(), self.toss());
        self.referee.shoot_out.goal = Some(goal);
        self.holder = None;
        self.call(Call::PenaltyOnField(goal));
        if let Some(goalie) = self.goalie(goal.other()) {
            self.put(goalie, vector(goal.sign() * (10.0 - HALF_LENGTH), 10.0));
        }
        self.set_up_penalty(first);
    }

    fn set_up_penalty(&mut self, taker: Side) {
        let x = self.referee.shoot_out.goal().sign() * (self.rules.server.pen_dist_x - HALF_LENGTH);
        self.spot_ball(vector(x, 0.0), None);
        self.change_mode(PlayMode::ShootOut(Penalty::Setup, taker));
    }

    fn stop_ball(&mut self) {
        self.spot_ball(self.ball(), None);
    }

    pub(super) fn judge_penalty_strike(&mut self, id: PlayerId, tackle: Option<bool>) {
        let PlayMode::ShootOut(stage, taker) = self.frame.mode else { return };
        let over = matches!(stage, Penalty::Miss | Penalty::Score);
        match tackle {
            Some(_) if over => return,
            Some(intended) if self.spot_foul(id, intended).is_some() => {
                return self.call_penalty_foul(id.side, taker);
            }
            _ if over => return self.stop_ball(),
            _ => {}
        }
        if let Some(offender) = self.kick_offender(id, stage, taker) {
            self.call_penalty_foul(offender, taker);
            return self.stop_ball();
        }
        let shoot_out = &mut self.referee.shoot_out;
        shoot_out.last_kicker = Some(id);
        if stage == Penalty::Ready {
            let round = &mut shoot_out.has_shot[taker.index()];
            round[id.index() % TEAM_SIZE] = true;
            if *round == [true; TEAM_SIZE] {
                round.fill(false);
            }
            self.change_mode(PlayMode::ShootOut(Penalty::Taken, taker));
        }
    }

    /// The side at fault, if this player may not kick now.
    fn kick_offender(&self, id: PlayerId, stage: Penalty, taker: Side) -> Option<Side> {
        let shoot_out = &self.referee.shoot_out;
        let barred = match stage {
            Penalty::Ready => shoot_out.has_shot(id),
            _ => !self.rules.server.pen_allow_mult_kicks,
        };
        // The server blames the taker for anyone else's kick after his, the goalie's too.
        let usurped = shoot_out.last_kicker.is_some_and(|last| last.side == taker && last != id);
        if stage == Penalty::Setup {
            Some(id.side)
        } else if usurped || (id.side == taker && barred) {
            Some(taker)
        } else {
            (id.side != taker && !self.frame.player(id).goalie).then_some(id.side)
        }
    }

    pub(super) fn judge_penalty_catch(&mut self, goalie: PlayerId, stage: Penalty, taker: Side) {
        let fair = goalie.side != taker && self.ball_in_box(self.referee.shoot_out.goal());
        match stage {
            Penalty::Taken if fair => self.settle_penalty(taker, false),
            Penalty::Taken | Penalty::Ready => self.call_penalty_foul(goalie.side, taker),
            _ => {}
        }
        self.stop_ball();
    }

    fn call_penalty_foul(&mut self, offender: Side, taker: Side) {
        self.call(Call::PenaltyFoul(offender));
        self.settle_penalty(taker, offender != taker);
    }

    fn settle_penalty(&mut self, taker: Side, scored: bool) {
        self.change_mode(PlayMode::ShootOut(
            if scored { Penalty::Score } else { Penalty::Miss },
            taker,
        ));
        let score = &mut self.frame.scores[taker.index()];
        score.penalties_scored += u32::from(scored);
        score.penalties_missed += u32::from(!scored);
        if let Some(call) = self.shoot_out_result() {
            self.call(call);
            self.referee.shoot_out.decided = true;
            // Only a win for the right side within the first kicks ends the match on the spot.
            let early = self.penalties_taken() <= 2 * self.rules.server.pen_nr_kicks;
            if early && call == Call::PenaltyWinner(Side::Right) {
                self.change_mode(PlayMode::TimeOver);
            }
        }
    }

    fn penalties_taken_by(&self, side: Side) -> i32 {
        self.frame.scores[side.index()].penalties_taken() as i32
    }

    fn penalties_taken(&self) -> i32 {
        self.penalties_taken_by(Side::Left) + self.penalties_taken_by(Side::Right)
    }

    fn shoot_out_result(&mut self) -> Option<Call> {
        let (server, taken) = (&self.rules.server, self.penalties_taken());
        // The server gives up one kick late, and whatever came of that kick.
        if taken > 2 * (server.pen_nr_kicks + server.pen_max_extra_kicks) {
            let by_toss = server.pen_random_winner;
            return Some(if by_toss {
                Call::PenaltyWinner(self.toss())
            } else {
                Call::PenaltyDraw
            });
        }
        let rounds = server.pen_nr_kicks.max((taken + 1) / 2);
        let goals = |side: Side| self.frame.scores[side.index()].penalties_scored as i32;
        let best = |side: Side| goals(side) + rounds - self.penalties_taken_by(side);
        Side::BOTH
            .into_iter()
            .find(|&side| goals(side) > best(side.other()))
            .map(Call::PenaltyWinner)
    }
}
