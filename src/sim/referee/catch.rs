//! The goalie's hands: fair catches, back passes, and handling outside the box.

use super::area::{out_of_goal_area, out_of_penalty_area};
use crate::game::{Offence, PlayMode, PlayerId, Restart, Side};
use crate::sim::stadium::Stadium;

#[derive(Clone, Debug, Default)]
pub struct Passes {
    /// The last two players to kick or tackle, unless both sides have since met the ball at once.
    last: Option<PlayerId>,
    before_last: Option<PlayerId>,
    last_time: u32,
    /// Which sides have touched the ball in this cycle.
    touched: [bool; 2],
}

impl Passes {
    pub fn begin(&mut self, mode: PlayMode) {
        if mode != PlayMode::PlayOn {
            self.forget();
        }
    }

    fn forget(&mut self) {
        (self.last, self.before_last) = (None, None);
    }
}

impl Stadium {
    pub(super) fn note_pass(&mut self, id: PlayerId) {
        let passes = &mut self.referee.passes;
        if passes.last != Some(id) {
            passes.before_last = passes.last.replace(id);
        }
        passes.last_time = self.frame.time;
        self.note_contest(id.side);
    }

    pub(super) fn note_contest(&mut self, side: Side) {
        let passes = &mut self.referee.passes;
        passes.touched[side.index()] = true;
        if passes.touched == [true; 2] {
            passes.forget();
        }
    }

    pub(super) fn judge_catch(&mut self, goalie: PlayerId, held: bool) {
        let side = goalie.side;
        if !self.ball_in_box(side) {
            return self.call_catch_fault(side);
        }
        let passes = &self.referee.passes;
        let before = passes.before_last.map(|id| id.side);
        // A teammate's kick in the very cycle of the catch is no pass, unless it follows one.
        let simultaneous = passes.last_time == self.frame.time && !(held && before == Some(side));
        let passer = passes
            .last
            .filter(|id| id.side == side && self.rules.server.back_passes && !simultaneous);
        let own_save = passer == Some(goalie) && before == Some(side.other());
        match passer {
            Some(passer) if !own_save => {
                self.bodies[passer.index()].blame = Some(Offence::BackPass);
                self.penalise(Offence::BackPass, side, out_of_goal_area(side, self.ball()));
            }
            _ if held => self.award_free_kick(side),
            Some(_) => {}
            None => self.referee.passes.forget(),
        }
    }

    fn call_catch_fault(&mut self, side: Side) {
        self.penalise(Offence::CatchFault, side, out_of_penalty_area(side, self.ball()));
    }

    pub(super) fn judge_held_ball(&mut self) {
        self.referee.passes.touched = [false; 2];
        match (self.frame.mode, self.holder) {
            (PlayMode::Offence(Offence::BackPass, offender), _) => {
                self.wait_out_offence(offender, Restart::IndirectFreeKick);
            }
            (PlayMode::Offence(Offence::CatchFault, offender), _) => {
                self.wait_out_offence(offender, Restart::FreeKick);
            }
            (PlayMode::ShootOut(..) | PlayMode::AfterGoal(_) | PlayMode::TimeOver, _) => {}
            (_, Some(goalie)) if !self.ball_in_box(goalie.side) => {
                self.call_catch_fault(goalie.side)
            }
            _ => {}
        }
    }
}
