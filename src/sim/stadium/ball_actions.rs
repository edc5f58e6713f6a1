//! Kicks, tackles and catches. They act, and are judged, when they arrive.

use super::Stadium;
use crate::game::touch::{self, Impulse};
use crate::game::{Attempt, Call, Offence, Plane, PlayMode, PlayerId, Restart, Vector, draw_noise};

impl Stadium {
    fn ball_from_body(&self, id: PlayerId) -> Vector {
        (self.ball() - self.position(id)).unrotated(self.frame.player(id).body.unit())
    }

    /// Pushes the ball, and returns how hard.
    fn strike(&mut self, id: PlayerId, impulse: Impulse) -> f64 {
        let push = impulse.acceleration.rotated(self.frame.player(id).body.unit())
            + draw_noise(&mut self.random) * impulse.noise;
        self.holder = None;
        self.ball_push += push;
        push.norm()
    }

    pub(super) fn kick(&mut self, id: PlayerId, power: f64, direction: f64) {
        let live = !self.frame.mode.stops_clock();
        let succeeded = live && self.can_kick(id);
        let body = &mut self.bodies[id.index()];
        (body.attempt, body.recent_kick) = (Some(Attempt::Kick { succeeded }), 2);
        if succeeded {
            let (ball, speed) = (self.ball_from_body(id), self.frame.ball.velocity.norm());
            let kick =
                touch::kick(power, direction, ball, speed, &self.rules.server, self.kind(id));
            let strength = self.strike(id, kick);
            self.judge_strike(id, strength, None);
            self.frame.players[id.index()].counts.kick += 1;
        } else if live {
            self.judge_miss(id);
        }
    }

    pub(super) fn tackle(&mut self, id: PlayerId, direction: f64, foul: bool) {
        let ball = self.ball_from_body(id);
        let foul = foul && self.team(id.side.other()).any(|opponent| self.can_kick(opponent));
        let chance = touch::tackle_chance(ball, foul, &self.rules.server);
        let succeeded = self.happens(chance);
        let server = &self.rules.server;
        let body = &mut self.bodies[id.index()];
        (body.legs_used, body.tackle_freeze) = (true, server.tackle_cycles as u32);
        body.attempt = Some(if chance > 0.0 {
            Attempt::Tackle { succeeded }
        } else {
            Attempt::TackleOutOfReach
        });
        self.frame.players[id.index()].counts.tackle += 1;
        // The server's list of modes in which the ball is dead to a tackle lacks catch faults.
        let mode = self.frame.mode;
        let live = !mode.stops_clock() || matches!(mode, PlayMode::Offence(Offence::CatchFault, _));
        if succeeded && live {
            if foul {
                body.tackle_freeze = 0;
            }
            let speed = self.frame.ball.velocity.norm();
            let tackle = touch::tackle(direction, chance, ball, speed, server, self.kind(id));
            let strength = self.strike(id, tackle);
            self.judge_strike(id, strength, Some(foul));
        } else if !succeeded && (ball.x > 0.0 || server.tackle_back_dist > 1e-5) {
            self.judge_miss(id);
        }
    }

    pub(super) fn catch(&mut self, id: PlayerId, direction: f64) {
        let live = self.frame.mode == PlayMode::PlayOn || self.in_shoot_out();
        let body = &mut self.bodies[id.index()];
        body.attempt = Some(Attempt::Catch { succeeded: false });
        if !live || !self.frame.player(id).goalie || body.catch_ban > 0 {
            return;
        }
        let server = &self.rules.server;
        body.catch_ban = server.catch_ban_cycle as u32;
        let reach = self.frame.player(id).body + touch::catch_direction(direction, server);
        let ball = self.ball_from_body(id);
        let Some(chance) = touch::catch_chance(direction, ball, server, self.kind(id)) else {
            return;
        };
        self.bodies[id.index()].moves_since_catch = 0;
        self.frame.players[id.index()].counts.catch += 1;
        if self.happens(chance) {
            self.hold(id);
        } else {
            let velocity = self.frame.ball.velocity;
            self.ball_push += velocity.reflected(reach.unit()) - velocity;
            self.judge_hands(id, false);
        }
    }

    /// Brings the goalie to the ball that he has caught.
    fn hold(&mut self, id: PlayerId) {
        let offset = self.ball() - self.position(id);
        let gap = offset.norm() - (self.rules.server.ball_size + self.size(id));
        let dive = offset * (gap / offset.norm().max(1e-10));
        self.stand(id, self.position(id) + dive);
        let body = &mut self.bodies[id.index()];
        body.next_body = dive.direction();
        body.attempt = Some(Attempt::Catch { succeeded: true });
        if !self.in_shoot_out() {
            self.call(Call::Catch(id.side));
        }
        self.collide();
        self.judge_hands(id, true);
        if matches!(self.frame.mode, PlayMode::Restart(Restart::FreeKick, _)) {
            self.holder = Some(id);
        }
    }
}
