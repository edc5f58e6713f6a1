//! The particle set for the player himself: x, y and the body's direction in degrees.

use super::cell::Eye;
use super::landmarks::Landmarks;
use super::{Cloud, Object};
use crate::game::vision::SPEED_STEP;
use crate::game::{
    Angle, BodyCommand, BodySense, Command, Event, Mobility, Motion, Myself, NEVER, ORIGIN,
    Percept, Plane, PlayMode, PlayerId, Random, Rules, ServerParameters, Side, Sight, Stamina,
    Team, Vector, stride, vector,
};
use crate::tracking::{Gaussian, Lattice, Particles, Point};

/// The deviation of a collision's throw, in metres.
const COLLISION_THROW: f64 = 0.25;

#[derive(Clone, Debug)]
pub(super) struct SelfBelief {
    particles: Particles<3>,
    /// All that is sensed outright; the pose in it is the mean of the set.
    me: Myself,
    sense: Option<BodySense>,
}

impl SelfBelief {
    pub(super) fn new(id: PlayerId, goalie: bool, rules: &Rules, lattice: Lattice<3>) -> Self {
        let moments = Gaussian::independent(
            Point::<3>::new(-20.0, -37.0, 0.0),
            Point::<3>::new(20.0, 20.0, 1.0),
        );
        let stamina = Stamina::fresh(&rules.server, rules.player_type(0));
        let me =
            Myself { number: id.number, goalie, sight_age: NEVER, stamina, ..Myself::default() };
        Self { particles: Particles::new(lattice, &moments), me, sense: None }
    }

    pub(super) fn forget(&mut self, side: Side, rules: &Rules, lattice: Lattice<3>) {
        let Myself { number, goalie, player_type, .. } = self.me;
        *self = Self::new(PlayerId { side, number }, goalie, rules, lattice);
        self.me.player_type = player_type;
    }

    pub(super) fn follow(&mut self, event: &Event) {
        if let Event::Substitution { team: Team::Ours, number, player_type: Some(id) } = *event
            && number == self.me.number
        {
            self.me.player_type = id;
        }
    }

    /// Applies the last cycle, and returns the body command that the server carried out in it.
    pub(super) fn predict(
        &mut self,
        percept: &Percept,
        sent: &Command,
        mode: PlayMode,
        rules: &Rules,
        random: &mut Random,
    ) -> Option<BodyCommand> {
        let (server, kind) = (&rules.server, rules.player_type(self.me.player_type));
        let (before, sense) = (self.me, &percept.body);
        let done = sent
            .body
            .filter(|&command| self.sense.is_some_and(|last| was_counted(command, &last, sense)));
        self.read_sense(sense, sent, done, server);

        let stride = match done {
            Some(BodyCommand::Dash { left, right }) => {
                stride::dash([left, right], &before.stamina, server, kind)
            }
            Some(BodyCommand::Turn { moment }) => {
                let turn = stride::turn(moment, before.motion.velocity.norm(), server, kind);
                stride::Stride { turn, ..stride::Stride::default() }
            }
            _ => stride::Stride::default(),
        };
        let body = before.body + Angle::new(stride.turn);
        let collided = sense.collision.ball || sense.collision.player || sense.collision.post;
        let (step, doubts) = if mode == PlayMode::BeforeKickOff {
            (ORIGIN, ORIGIN)
        } else if collided {
            let push = stride.acceleration.rotated(before.body.unit());
            let mobility = Mobility::of_player(server, kind);
            (
                mobility.displacement(before.motion.velocity, push, ORIGIN),
                Vector::repeat(COLLISION_THROW),
            )
        } else {
            // The sensed velocity is the step just taken, noise and all, after decay.
            let step = self.velocity(body) / kind.player_decay.max(0.05);
            let cell = vector(SPEED_STEP / kind.player_decay.max(0.05), step.norm().to_radians());
            (step, (cell / 12.0_f64.sqrt()).add_scalar(0.002))
        };
        let doubts = doubts.add_scalar(0.5 * f64::from(percept.skipped) * kind.player_speed_max);
        let way = ORIGIN.toward(step);
        let sideways = if collided { ORIGIN } else { vector(-step.y, step.x) };
        let mean = self.particles.moments().mean;
        // The server's noise in a turn is uniform.
        let turn_noise = (stride.turn.abs() * server.player_rand + 0.01) / 3.0_f64.sqrt();
        let (kept, step) = match done {
            Some(BodyCommand::Move(target)) => (0.0, target + step),
            _ => (1.0, step),
        };
        self.particles.advance(
            random,
            #[inline(always)]
            move |state, noise| {
                let turned = state.z + turn_noise * noise.z;
                let start = (state.xy() + sideways * (turned - mean.z).to_radians()) * kept;
                let position =
                    start + step + vector(noise.x * doubts.x, noise.y * doubts.y).rotated(way);
                Point::<3>::new(position.x, position.y, turned + stride.turn)
            },
        );
        self.settle();
        done
    }

    fn read_sense(
        &mut self,
        sense: &BodySense,
        sent: &Command,
        done: Option<BodyCommand>,
        server: &ServerParameters,
    ) {
        let me = &mut self.me;
        // The sensed neck is truncated, so his own sum is better whenever the two agree.
        let turned = self.sense.is_some_and(|last| sense.counts.turn_neck != last.counts.turn_neck);
        let neck =
            stride::turn_neck(me.neck, sent.turn_neck.filter(|_| turned).unwrap_or(0.0), server);
        me.neck = if (neck - sense.neck).abs() <= 1.0 { neck } else { sense.neck };
        (me.view_width, me.focus) = (sense.view_width, sense.focus);
        me.sight_age = me.sight_age.saturating_add(1);
        me.stamina = Stamina {
            level: sense.stamina,
            effort: sense.effort,
            capacity: sense.capacity,
            ..me.stamina
        };
        (me.frozen, me.card) = (sense.frozen(), sense.card);
        if let Some(BodyCommand::Catch { .. }) = sent.body {
            (me.catch_ban, me.moves_since_catch) =
                (server.catch_ban_cycle.max(0).unsigned_abs(), 0);
        }
        me.catch_ban = me.catch_ban.saturating_sub(1);
        me.moves_since_catch += u32::from(matches!(done, Some(BodyCommand::Move(_))));
        self.sense = Some(*sense);
    }

    pub(super) fn correct(&mut self, sight: &Sight, side: Side, server: &ServerParameters) {
        self.me.sight_age = 0;
        let landmarks = Landmarks::new(sight, side, server);
        let neck = Angle::new(self.me.neck);
        let expected = self.me.body + neck;
        let face = landmarks.face().unwrap_or(expected);
        let confine = |belief| landmarks.confine(belief, face, self.me.focus, server);

        let mut prior = *self.particles.moments();
        prior.mean.z = (expected - face).degrees();
        let afresh = || {
            let start = Gaussian::independent(
                landmarks.position(face)?.push(0.0),
                Point::<3>::new(1.0, 1.0, 1.5),
            );
            Some(confine(start).unwrap_or(start))
        };
        // A little more doubt mends a set that is only slightly off, and keeps what it knew.
        let mended = || confine(prior.widened(Point::<3>::new(0.05, 0.05, 0.2)));
        if let Some(mut belief) = confine(prior).or_else(mended).or_else(afresh) {
            belief.mean.z += (face - neck).degrees();
            self.particles.redraw(&belief);
            self.settle();
        }
    }

    fn settle(&mut self) {
        self.me.body = Angle::new(self.particles.moments().mean.z);
        self.me.motion = Motion {
            position: self.particles.moments().mean.xy(),
            velocity: self.velocity(self.me.body),
        };
    }

    fn velocity(&self, body: Angle) -> Vector {
        let Some(BodySense { velocity, .. }) = self.sense else { return ORIGIN };
        // Truncation toward zero loses half a degree on average.
        let lost =
            if velocity.direction == 0.0 { 0.0 } else { 0.5_f64.copysign(velocity.direction) };
        (body + Angle::new(self.me.neck + velocity.direction + lost)).unit() * velocity.distance
    }

    pub(super) fn cloud(&self) -> Cloud {
        Cloud::new(Object::Myself, self.particles.states())
    }

    pub(super) fn estimate(&self) -> Myself {
        self.me
    }

    pub(super) fn eye(&self, server: &ServerParameters) -> Eye {
        let covariance = &self.particles.moments().covariance;
        Eye::new(&self.me, (covariance.m11 + covariance.m22).sqrt(), covariance.m33.sqrt(), server)
    }
}

/// Whether the server's counter for this kind of command rose.
fn was_counted(command: BodyCommand, before: &BodySense, after: &BodySense) -> bool {
    let count = |sense: &BodySense| match command {
        BodyCommand::Dash { .. } => sense.counts.dash,
        BodyCommand::Turn { .. } => sense.counts.turn,
        BodyCommand::Kick { .. } => sense.counts.kick,
        BodyCommand::Tackle { .. } => sense.counts.tackle,
        BodyCommand::Catch { .. } => sense.counts.catch,
        BodyCommand::Move(_) => sense.counts.moves,
    };
    count(after) != count(before)
}
