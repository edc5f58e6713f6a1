//! KickTo: send the ball toward a point at a speed, setting it up first if one kick is too weak.

use crate::game::{Angle, BodyCommand, Plane, Vector, touch};
use crate::model::race::logistic;
use crate::tasks::Scene;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};

/// A kick this much slower than asked for is good enough.
const SPEED_TOLERANCE: f64 = 0.03;
/// How far the ball is kept from his body and from the edge of his reach.
const CLEARANCE: f64 = 0.17;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KickTo {
    pub target: Vector,
    pub speed: f64,
}

/// What one kick can do to the ball as it lies.
#[derive(Clone, Copy, Debug)]
pub struct Leverage {
    rate: f64,
    strongest: f64,
    speed_max: f64,
    ball: crate::game::Motion,
    /// Where he will be when the ball has taken its first step, and how near it may come.
    body: (Vector, f64),
}

impl Leverage {
    pub(in crate::tasks) fn new(survey: &Survey, scene: &Scene) -> Self {
        let (server, kind) = (survey.server, survey.kind);
        let rate = touch::kick_rate(scene.ball_offset(), server, kind);
        Self {
            rate,
            strongest: (rate * server.maxpower).min(server.ball_accel_max),
            speed_max: server.ball_speed_max,
            ball: scene.ball,
            body: (
                scene.me.position + scene.me.velocity,
                kind.player_size + server.ball_size + 0.1,
            ),
        }
    }

    /// The greatest speed along a unit vector; zero if the ball cannot be sent that way.
    pub(in crate::tasks) fn top_speed(&self, direction: Vector) -> f64 {
        let along = self.ball.velocity.unrotated(direction);
        let spare = self.strongest * self.strongest - along.y * along.y;
        if spare < 0.0 { 0.0 } else { (along.x + spare.sqrt()).max(0.0).min(self.speed_max) }
    }

    /// Whether one kick gives this velocity, without the ball hitting him.
    pub(in crate::tasks) fn allows(&self, velocity: Vector) -> bool {
        velocity.distance(self.ball.velocity) <= self.strongest + 1e-9
            && velocity.norm() <= self.speed_max + 1e-9
            && (self.ball.position + velocity).distance(self.body.0) > self.body.1
    }

    fn kick(&self, velocity: Vector, scene: &Scene) -> BodyCommand {
        let push = (velocity - self.ball.velocity).capped(self.strongest);
        BodyCommand::Kick { power: push.norm() / self.rate, direction: scene.bearing(push) }
    }
}

impl KickTo {
    /// The kick that gives the ball this velocity from where it is now.
    pub(in crate::tasks) fn with_velocity(
        velocity: Vector,
        survey: &Survey,
        scene: &Scene,
    ) -> Self {
        let target = scene.ball.position + velocity * survey.ball_mobility.carry(10);
        Self { target, speed: velocity.norm() }
    }

    fn direct_velocity(&self, leverage: &Leverage) -> Option<Vector> {
        let direction = leverage.ball.position.toward(self.target);
        let speed = self.speed.min(leverage.top_speed(direction));
        Some(direction * speed)
            .filter(|&velocity| speed >= self.speed - SPEED_TOLERANCE && leverage.allows(velocity))
    }

    /// Whether one kick is enough.
    pub(in crate::tasks) fn is_direct(&self, survey: &Survey, scene: &Scene) -> bool {
        self.direct_velocity(&Leverage::new(survey, scene)).is_some()
    }
}

impl Survey<'_> {
    /// The chance that nobody gets to a ball kept at `place` for one more cycle.
    pub(in crate::tasks) fn safety(&self, place: Vector) -> f64 {
        let margins = self
            .opponents
            .iter()
            .map(|runner| (runner.cycles_to(place) - 0.7) / f64::from(runner.softness));
        logistic(margins.fold(f64::INFINITY, f64::min))
    }

    /// The chance that a plan which needs one more kick gets as far as that kick.
    pub(in crate::tasks) fn setup_chance(&self, scene: &Scene) -> f64 {
        // Each set-up that did not lead to the kick is a sign that the next will not either.
        let doubts = (0..=self.memory.setups.min(5)).map(|_| self.parameters.pass.second_kick);
        doubts.product::<f64>() * self.safety(scene.me.position + scene.me.velocity)
    }
}

impl Subtask for KickTo {
    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let leverage = Leverage::new(survey, scene);
        if let Some(velocity) = self.direct_velocity(&leverage) {
            return out.push(child(leverage.kick(velocity, scene)));
        }
        let centre = leverage.body.0;
        let (inner, outer) = (
            leverage.body.1 + CLEARANCE / 2.0,
            survey.kind.kick_reach(survey.server) - CLEARANCE - 0.05,
        );
        let (mut way, step) = (scene.heading, Angle::new(30.0).unit());
        for _ in 0..12 {
            let velocities =
                [inner, outer].map(|radius| centre + way * radius - scene.ball.position);
            let possible = velocities.into_iter().filter(|&velocity| leverage.allows(velocity));
            out.extend(possible.map(|velocity| child(leverage.kick(velocity, scene))));
            way = way.rotated(step);
        }
    }

    /// Nothing more if the ball is on its way. Otherwise the kicks still needed, and the risk in
    /// leaving it where it is.
    fn heuristic(&self, survey: &Survey, scene: &Scene) -> f64 {
        let direction = scene.ball.position.toward(self.target);
        let first_step = scene.ball.velocity / survey.server.ball_decay;
        if first_step.distance(direction * self.speed) <= 2.0 * SPEED_TOLERANCE {
            return 0.0;
        }
        let shortfall = (self.speed - Leverage::new(survey, scene).top_speed(direction)).max(-0.1);
        let risk = 1.0 - survey.safety(scene.ball.position);
        -survey.parameters.value.effort_price * (1.5 + 3.0 * shortfall + 6.0 * risk)
    }
}
