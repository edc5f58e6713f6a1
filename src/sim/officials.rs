//! The powers of a trainer, and of the person at a monitor.

use super::{Refusal, Simulator};
use crate::game::{
    Angle, Call, Card, Motion, ORIGIN, Penalty, PlayMode, PlayerId, Restart, Side, Stamina, Vector,
    pitch,
};

impl Simulator {
    /// Starts a half. It does nothing unless the clock stands at the start of one.
    pub fn kick_off(&mut self) {
        let Some(side) = self.stadium.side_to_kick_off() else { return };
        let time = self.frame().time;
        if (time as i32) < self.rules().server.normal_cycles() {
            self.recover();
        }
        self.stadium.spot_ball(ORIGIN, Some(side));
        if time == 0 {
            for squad in &mut self.squads {
                squad.deal_remaining_types(&mut self.stadium);
            }
        }
        self.set_mode(PlayMode::Restart(Restart::KickOff, side));
    }

    pub fn set_mode(&mut self, mode: PlayMode) {
        self.stadium.change_mode(mode);
    }

    /// Puts the ball anywhere, out of a goalie's hands too.
    pub fn place_ball(&mut self, motion: Motion) {
        self.stadium.holder = None;
        self.stadium.frame.ball = motion;
        self.stadium.ball_push = ORIGIN;
    }

    /// Puts a player anywhere. Whatever he lands on is pushed aside at once.
    pub fn place_player(&mut self, id: PlayerId, motion: Motion, body: Angle) {
        let state = &mut self.stadium.frame.players[id.index()];
        (state.motion, state.body) = (motion, body);
        self.stadium.bodies[id.index()].next_body = body;
        self.stadium.collide();
    }

    /// Gives everyone on the pitch fresh stamina.
    pub fn recover(&mut self) {
        for id in self.stadium.players() {
            self.stadium.refresh(id);
        }
    }

    /// Beyond the powers of rcssserver's trainer.
    pub fn set_stamina(&mut self, id: PlayerId, stamina: Stamina) {
        self.stadium.frame.players[id.index()].stamina = stamina;
    }

    /// Changes a player's type, free of the limits on a coach.
    pub fn substitute(&mut self, id: PlayerId, player_type: usize) -> Result<(), Refusal> {
        self.squads[id.side.index()].substitute(id, player_type, &mut self.stadium)
    }

    /// Makes a player the goalie of a team that has none on the pitch.
    pub fn appoint_goalie(&mut self, id: PlayerId) -> Result<(), Refusal> {
        self.stadium.appoint_goalie(id)
    }

    /// [`Simulator::appoint_goalie`] for an online coach, who must wait for a break.
    pub fn request_goalie(&mut self, id: PlayerId) -> Result<(), Refusal> {
        match self.frame().mode {
            PlayMode::PlayOn => Err(Refusal::GoalieChangeInPlay),
            PlayMode::ShootOut(Penalty::Ready | Penalty::Taken, _) => {
                Err(Refusal::GoalieChangeInPenalty)
            }
            _ => self.appoint_goalie(id),
        }
    }

    /// A monitor's drop ball, which unlike the referee's may be in a penalty area.
    pub fn drop_ball(&mut self, spot: Vector) {
        self.stadium.drop_ball_at(pitch::clamp_inside(spot, 0.0));
    }

    /// A monitor's free kick for `side`.
    pub fn give_free_kick(&mut self, side: Side, spot: Vector) {
        if !self.stadium.in_shoot_out() {
            self.stadium.call(Call::Foul(side.other()));
            self.stadium.award(Restart::FreeKick, side, pitch::clamp_inside(spot, 0.0));
            self.stadium.keep_players_in_bounds();
        }
    }

    pub fn show_card(&mut self, id: PlayerId, card: Card) {
        self.stadium.show_card(id, card);
    }
}
