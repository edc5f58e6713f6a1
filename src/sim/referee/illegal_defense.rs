//! The optional law against packing the penalty area.

use crate::game::pitch::HALF_LENGTH;
use crate::game::{Offence, PlayMode, PlayerId, Restart, Side, vector};
use crate::sim::stadium::Stadium;

/// How far from the centre the free kick is taken.
const SPOT_DISTANCE: f64 = 41.5;

#[derive(Clone, Debug, Default)]
pub struct Crowding {
    /// The last side to kick, unless both did at once, and when.
    possession: Option<Side>,
    kicked_at: Option<u32>,
    /// For how many cycles each side has had too many back.
    cycles: [i32; 2],
}

impl Stadium {
    pub(super) fn note_possession(&mut self, side: Side) {
        let (crowding, now) = (&mut self.referee.crowding, Some(self.frame.time));
        let contested = crowding.kicked_at == now && crowding.possession != Some(side);
        (crowding.possession, crowding.kicked_at) = ((!contested).then_some(side), now);
    }

    pub(super) fn judge_illegal_defense(&mut self) {
        match self.frame.mode {
            _ if self.rules.server.illegal_defense_number == 0 => {}
            PlayMode::Offence(Offence::IllegalDefense, offender) => {
                self.wait_out_offence(offender, Restart::FreeKick);
            }
            PlayMode::PlayOn => Side::BOTH.into_iter().for_each(|side| self.judge_crowding(side)),
            _ => {}
        }
    }

    fn judge_crowding(&mut self, side: Side) {
        let server = &self.rules.server;
        let attacked = self.referee.crowding.possession == Some(side.other())
            && self.ball().x * side.sign() < 0.0;
        let is_back = |id: &PlayerId| {
            let position = self.frame.player(*id).motion.position * side.sign();
            attacked
                && position.x < server.illegal_defense_dist_x - HALF_LENGTH
                && position.y.abs() < server.illegal_defense_width / 2.0
        };
        let crowded =
            self.team(side).filter(is_back).count() as i32 >= server.illegal_defense_number;
        for id in self.team(side).filter(|id| crowded && is_back(id)) {
            self.bodies[id.index()].blame = Some(Offence::IllegalDefense);
        }
        let cycles = &mut self.referee.crowding.cycles[side.index()];
        *cycles = if crowded { *cycles + 1 } else { 0 };
        if *cycles >= server.illegal_defense_duration {
            *cycles = 0;
            self.penalise(Offence::IllegalDefense, side, vector(-SPOT_DISTANCE * side.sign(), 0.0));
        }
    }
}
