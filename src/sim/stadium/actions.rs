//! What commands do to the player who gives them.

use rand::RngExt;

use super::{Foot, Stadium};
use crate::game::{
    Angle, Arm, Attention, BodyCommand, Command, Leg, ORIGIN, Plane, PlayMode, PlayerId, Polar,
    Restart, Team, Vector, stride, vision,
};
use crate::sim::Refusal;

impl Stadium {
    /// Carries out all but speech.
    pub fn obey(&mut self, id: PlayerId, command: &Command) -> Option<Refusal> {
        if !is_finite(command) {
            return Some(Refusal::NotFinite);
        }
        let complaint = command.body.and_then(|order| self.act(id, order));
        let server = &self.rules.server;
        let (state, body) = (&mut self.frame.players[id.index()], &mut self.bodies[id.index()]);
        if let (Some(moment), None) = (command.turn_neck, body.next_neck) {
            body.next_neck = Some(stride::turn_neck(state.neck, moment, server));
            state.counts.turn_neck += 1;
        }
        if let Some(width) = command.change_view {
            state.view_width = width;
            state.focus =
                vision::move_focus(state.focus, Polar::default(), state.view_degrees(server));
            state.counts.change_view += 1;
        }
        if let Some(change) = command.change_focus {
            state.focus = vision::move_focus(state.focus, change, state.view_degrees(server));
            state.counts.change_focus += 1;
        }
        if let Some(attention) = command.attention {
            self.attend(id, attention);
        }
        if let Some(arm) = command.arm {
            self.point(id, arm);
        }
        complaint
    }

    fn act(&mut self, id: PlayerId, order: BodyCommand) -> Option<Refusal> {
        if self.bodies[id.index()].busy {
            return None;
        }
        match order {
            BodyCommand::Move(target) => return self.jump(id, target),
            BodyCommand::Dash { left, right } => {
                self.dash_leg(id, Foot::Left, left);
                self.dash_leg(id, Foot::Right, right);
            }
            BodyCommand::Turn { moment } => self.turn(id, moment),
            BodyCommand::Kick { power, direction } => self.kick(id, power, direction),
            BodyCommand::Tackle { direction, foul } => self.tackle(id, direction, foul),
            BodyCommand::Catch { direction } => self.catch(id, direction),
        }
        self.bodies[id.index()].busy = true;
        None
    }

    pub fn dash_leg(&mut self, id: PlayerId, foot: Foot, leg: Leg) {
        let body = &mut self.bodies[id.index()];
        if !body.legs_used && leg.power.is_finite() && leg.direction.is_finite() {
            body.legs[foot as usize].get_or_insert(leg);
            (body.busy, body.recent_dash) = (true, 2);
        }
    }

    fn turn(&mut self, id: PlayerId, moment: f64) {
        let speed = self.frame.player(id).motion.velocity.norm();
        self.swing(id, stride::turn(moment, speed, &self.rules.server, self.kind(id)));
        self.bodies[id.index()].legs_used = true;
        self.frame.players[id.index()].counts.turn += 1;
    }

    /// Turns the body at the next step, with noise.
    fn swing(&mut self, id: PlayerId, degrees: f64) {
        let noise = self.rules.server.player_rand * (2.0 * self.random.random::<f64>() - 1.0);
        self.bodies[id.index()].next_body =
            self.frame.player(id).body + Angle::new(degrees * (1.0 + noise));
    }

    /// The `move` command. Where it is not allowed it does not use up the cycle.
    fn jump(&mut self, id: PlayerId, target: Vector) -> Option<Refusal> {
        let (mode, server) = (self.frame.mode, &self.rules.server);
        let mut complaint = None;
        if mode.allows_move() {
            let guarded = mode == PlayMode::BeforeKickOff && server.forbid_kick_off_offside;
            if guarded && target.x >= -self.size(id) {
                complaint = Some(Refusal::MoveToOpponentHalf);
            }
            self.put(id, target * id.side.sign());
            self.collide();
        } else if self.holder == Some(id) && matches!(mode, PlayMode::Restart(Restart::FreeKick, _))
        {
            let moves = &mut self.bodies[id.index()].moves_since_catch;
            if server.goalie_max_moves < 0 || *moves < server.goalie_max_moves {
                *moves += 1;
                self.put(id, target * id.side.sign());
            } else {
                complaint = Some(Refusal::TooManyMoves);
            }
        } else {
            return None;
        }
        let body = &mut self.bodies[id.index()];
        (body.busy, body.legs_used) = (true, true);
        self.frame.players[id.index()].counts.moves += 1;
        complaint
    }

    fn attend(&mut self, id: PlayerId, attention: Attention) {
        let target = match attention {
            Attention::Off => None,
            Attention::To(Team::Ours, number) => Some(PlayerId { side: id.side, number }),
            Attention::To(Team::Theirs, number) => Some(PlayerId { side: id.side.other(), number }),
        };
        if target.is_none_or(|target| target != id && self.has_joined(target)) {
            let state = &mut self.frame.players[id.index()];
            state.attention = target;
            state.counts.attention_to += 1;
        }
    }

    fn point(&mut self, id: PlayerId, arm: Arm) {
        let (state, body) = (&mut self.frame.players[id.index()], &mut self.bodies[id.index()]);
        if body.arm_lock > 0 {
            return;
        }
        state.counts.point_to += 1;
        (state.pointing_at, body.arm_expires) = (None, 0);
        if let Arm::Point(Polar { distance, direction }) = arm {
            let along = (state.face() + Angle::new(direction)).unit();
            state.pointing_at = Some(state.motion.position + along * distance);
            body.arm_lock = self.rules.server.point_to_ban as u32;
            body.arm_expires = self.rules.server.point_to_duration as u32;
        }
    }

    /// Turns the legs' orders into pushes, at the start of a step.
    pub(super) fn resolve_commands(&mut self) {
        for id in PlayerId::all() {
            let legs = std::mem::take(&mut self.bodies[id.index()].legs);
            self.bodies[id.index()].push = ORIGIN;
            if legs != [None; 2] {
                self.dash(id, legs);
            }
            self.bodies[id.index()].count_down(&mut self.frame.players[id.index()]);
        }
    }

    fn dash(&mut self, id: PlayerId, legs: [Option<Leg>; 2]) {
        let state = self.frame.player(id);
        let both = legs.map(Option::unwrap_or_default);
        let stride = stride::dash(both, &state.stamina, &self.rules.server, self.kind(id));
        let body = &mut self.bodies[id.index()];
        body.push = stride.acceleration.rotated(state.body.unit());
        body.dash_cost = stride.cost;
        self.frame.players[id.index()].counts.dash += 1;
        // The server asks twice about the left leg, so a lone right leg does not turn the body.
        if legs[Foot::Left as usize].is_some() && stride.cost > 0.0 {
            self.swing(id, stride.turn);
        }
    }
}

fn is_finite(command: &Command) -> bool {
    let body = match command.body.unwrap_or(BodyCommand::REST) {
        BodyCommand::Dash { left, right } => {
            [left.power, left.direction, right.power, right.direction]
        }
        BodyCommand::Kick { power, direction } => [power, direction, 0.0, 0.0],
        BodyCommand::Move(target) => [target.x, target.y, 0.0, 0.0],
        BodyCommand::Turn { moment: direction }
        | BodyCommand::Tackle { direction, .. }
        | BodyCommand::Catch { direction } => [direction, 0.0, 0.0, 0.0],
    };
    let polar = |polar: Polar| polar.distance.is_finite() && polar.direction.is_finite();
    body.iter().all(|number| number.is_finite())
        && command.turn_neck.is_none_or(f64::is_finite)
        && command.change_focus.is_none_or(polar)
        && !matches!(command.arm, Some(Arm::Point(target)) if !polar(target))
}
