//! Fouls and cards.

use super::area::{out_of_goal_area, out_of_penalty_area};
use crate::game::{Call, Card, Offence, Plane, PlayMode, PlayerId, Restart, Side};
use crate::sim::stadium::Stadium;

impl Stadium {
    /// Freezes the victims of a tackle that won the ball. If the referee saw a foul, returns the
    /// card that it earns, which may be none.
    pub(super) fn spot_foul(&mut self, tackler: PlayerId, intended: bool) -> Option<Card> {
        let detection = self.kind(tackler).foul_detect_probability;
        let mut verdict = None;
        for victim in self.team(tackler.side.other()) {
            if !self.can_kick(victim) {
                continue;
            }
            if intended {
                let body = &mut self.bodies[victim.index()];
                (body.busy, body.fouled) = (true, true);
                body.foul_freeze = self.rules.server.foul_cycles as u32;
            }
            let dangerous = self.is_from_behind(tackler, victim);
            if (intended || dangerous) && self.happens(detection) {
                let grave = dangerous && self.happens(self.rules.server.red_card_probability);
                let marks = usize::from(dangerous && intended) + usize::from(grave);
                verdict = verdict.max(Some(marks));
            }
        }
        verdict.map(|marks| [Card::None, Card::Yellow, Card::Red][marks])
    }

    /// Whether the tackle goes through a player who is running with the ball.
    fn is_from_behind(&self, tackler: PlayerId, victim: PlayerId) -> bool {
        let from = self.position(tackler);
        let (along, offset) = (from.toward(self.ball()), self.position(victim) - from);
        let place = offset.unrotated(along);
        self.bodies[victim.index()].recent_dash > 0
            && offset.norm() <= from.distance(self.ball())
            && place.x >= 0.0
            && place.y.abs() <= self.size(tackler) + self.size(victim)
            && self.frame.player(victim).body.unit().dot(&along) >= 0.0
    }

    pub(super) fn judge_tackle(&mut self, tackler: PlayerId, intended: bool) {
        if !self.in_shoot_out()
            && let Some(card) = self.spot_foul(tackler, intended)
        {
            let spot = out_of_goal_area(Side::Left, self.position(tackler));
            let spot =
                out_of_penalty_area(tackler.side.other(), out_of_goal_area(Side::Right, spot));
            self.penalise(Offence::FoulCharge, tackler.side, spot);
            self.show_card(tackler, card);
        }
    }

    pub fn show_card(&mut self, id: PlayerId, card: Card) {
        if card == Card::None || !self.is_on_pitch(id) {
            return;
        }
        if card == Card::Yellow {
            self.call(Call::YellowCard(id));
        }
        let earlier = std::mem::replace(&mut self.frame.players[id.index()].card, card);
        if card == Card::Red || earlier == Card::Yellow {
            self.call(Call::RedCard(id));
            self.frame.players[id.index()].card = Card::Red;
            self.remove(id);
        }
    }

    pub(super) fn judge_foul_wait(&mut self) {
        use Offence::{FoulBallOut, FoulCharge, FoulMultipleAttack, FoulPush};
        if let PlayMode::Offence(
            FoulCharge | FoulPush | FoulMultipleAttack | FoulBallOut,
            offender,
        ) = self.frame.mode
        {
            // There are no penalty kicks in play.
            let in_box = self.ball_in_box(offender);
            let restart = if in_box { Restart::IndirectFreeKick } else { Restart::FreeKick };
            self.wait_out_offence(offender, restart);
        }
    }
}
