//! The referee: one file for each law, as methods of the stadium that it rules.
//!
//! The laws are applied in the server's order, and each sees what those before it have called.

mod area;
mod catch;
mod clock;
mod foul;
mod illegal_defense;
mod lines;
mod offside;
mod placement;
mod restart;
mod shoot_out;

use super::stadium::Stadium;
use crate::game::{Call, Offence, PlayMode, PlayerId, Restart, Side, Vector, pitch};

/// Cycles from an offence to its restart, and from when the offenders are moved away.
const OFFENCE_WAIT: u32 = 30;
const CLEARING_FROM: u32 = 25;

/// What the referee remembers.
#[derive(Clone, Debug, Default)]
pub struct Referee {
    /// Cycles waited since the offence or the goal.
    waited: u32,
    /// Where the ball was when he last looked.
    last_ball: Vector,
    halves_played: i32,
    /// Where the ball has lingered, and for how long.
    stuck: (Vector, i32),
    offside: offside::Marks,
    restart: restart::SetPlay,
    touches: lines::Touches,
    passes: catch::Passes,
    crowding: illegal_defense::Crowding,
    shoot_out: shoot_out::ShootOut,
}

impl Stadium {
    /// `server::coach` leaves the match to the trainer.
    fn refereed(&self) -> bool {
        !self.rules.server.coach || self.rules.server.coach_w_referee
    }

    pub fn in_shoot_out(&self) -> bool {
        matches!(self.frame.mode, PlayMode::ShootOut(..))
    }

    /// Looks at the pitch after everything has moved.
    pub fn judge(&mut self) {
        if !self.refereed() {
            return;
        }
        self.judge_time();
        self.judge_stuck_ball();
        self.judge_offside();
        self.judge_restart();
        self.judge_lines();
        self.judge_held_ball();
        self.judge_foul_wait();
        self.judge_illegal_defense();
        self.judge_shoot_out();
        self.referee.last_ball = self.ball();
    }

    /// A kick, or a tackle that was or was not meant as a foul, has pushed the ball this hard.
    pub fn judge_strike(&mut self, id: PlayerId, strength: f64, tackle: Option<bool>) {
        if !self.refereed() {
            return;
        }
        self.mark_offside(id, strength);
        self.note_restart_strike(id);
        self.note_touch(id, strength);
        self.note_pass(id);
        if let Some(intended) = tackle {
            self.judge_tackle(id, intended);
        }
        self.note_possession(id.side);
        self.judge_penalty_strike(id, tackle);
    }

    /// The ball has met a player's body or hands.
    pub fn judge_bump(&mut self, id: PlayerId) {
        if self.refereed() {
            self.mark_offside(id, 0.0);
            self.note_restart_bump(id);
            self.note_touch(id, 0.0);
            self.note_contest(id.side);
        }
    }

    /// A goalie has caught the ball, or has only parried it.
    pub fn judge_hands(&mut self, id: PlayerId, held: bool) {
        self.judge_bump(id);
        match self.frame.mode {
            _ if !self.refereed() => {}
            PlayMode::ShootOut(stage, taker) => self.judge_penalty_catch(id, stage, taker),
            _ => self.judge_catch(id, held),
        }
    }

    pub fn change_mode(&mut self, mode: PlayMode) {
        self.frame.mode = mode;
        self.referee.waited = 0;
        if self.refereed() {
            if mode != PlayMode::PlayOn {
                self.referee.offside.clear();
            }
            self.begin_set_play(mode);
            self.referee.touches.begin(mode);
            self.referee.passes.begin(mode);
            self.referee.shoot_out.begin(mode, &self.rules.server);
        }
        match mode {
            PlayMode::Restart(Restart::PenaltyKick, _) => {}
            PlayMode::Restart(_, side) => self.restarting = Some(side),
            PlayMode::DropBall => self.restarting = None,
            PlayMode::PlayOn => self.play_on_since = self.frame.time,
            // The goal itself has been called.
            PlayMode::AfterGoal(_) => return,
            _ => {}
        }
        self.call(Call::Mode(mode));
    }

    pub fn award(&mut self, restart: Restart, side: Side, spot: Vector) {
        self.holder = None;
        self.spot_ball(spot, Some(side));
        self.change_mode(PlayMode::Restart(restart, side));
    }

    fn penalise(&mut self, offence: Offence, offender: Side, spot: Vector) {
        self.holder = None;
        self.spot_ball(spot, Some(offender.other()));
        self.change_mode(PlayMode::Offence(offence, offender));
    }

    /// Counts a cycle of the stop after an offence, and at its end gives the other side the ball.
    fn wait_out_offence(&mut self, offender: Side, restart: Restart) {
        self.count_offence_cycle(offender);
        self.end_offence_if_due(offender, restart);
    }

    fn count_offence_cycle(&mut self, offender: Side) {
        self.referee.waited += 1;
        if self.referee.waited > CLEARING_FROM {
            self.clear_from_ball(Some(offender));
        }
    }

    fn end_offence_if_due(&mut self, offender: Side, restart: Restart) {
        if self.referee.waited > OFFENCE_WAIT {
            self.change_mode(PlayMode::Restart(restart, offender.other()));
        }
    }

    /// Whether any of the ball is in the penalty area that `side` defends.
    fn ball_in_box(&self, side: Side) -> bool {
        pitch::in_near_penalty_area(self.ball() * side.sign(), self.rules.server.ball_size)
    }
}
