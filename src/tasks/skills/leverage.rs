//! What one kick can do to the ball as it lies, and how far off it will be.

use crate::game::{BodyCommand, Motion, NOISE_DEVIATION, Plane, Vector, touch};
use crate::tasks::Scene;
use crate::tasks::survey::Survey;

#[derive(Clone, Copy, Debug)]
pub struct Leverage {
    rate: f64,
    strongest: f64,
    speed_max: f64,
    ball: Motion,
    /// Where he will be when the ball has taken its first step.
    pub(super) body: Vector,
    /// How near to that the ball may come.
    pub(super) clearance: f64,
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
            body: scene.me.position + scene.me.velocity,
            clearance: kind.player_size + server.ball_size + 0.1,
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
            && (self.ball.position + velocity).distance(self.body) > self.clearance
    }

    pub(super) fn kick(&self, velocity: Vector, scene: &Scene) -> BodyCommand {
        let push = (velocity - self.ball.velocity).capped(self.strongest);
        BodyCommand::Kick { power: push.norm() / self.rate, direction: scene.bearing(push) }
    }
}

impl Survey<'_> {
    /// The deviation, along one axis, of the velocity that a full kick gives the ball as it lies:
    /// the server's noise, and his own doubt about the ball's motion.
    pub(in crate::tasks) fn kick_error(&self, scene: &Scene) -> f64 {
        let (server, speed) = (self.server, scene.ball.velocity.norm());
        let kick = touch::kick(server.maxpower, 0.0, scene.ball_offset(), speed, server, self.kind);
        let (noise, doubt) = (NOISE_DEVIATION * kick.noise, 0.5 * self.world.ball.spread.min(0.3));
        (noise * noise + doubt * doubt).sqrt()
    }

    /// The deviation to the side of a ball struck with this error, once it has rolled `distance`.
    pub(in crate::tasks) fn stray(&self, error: f64, speed: f64, distance: f64) -> f64 {
        // Each step turns it a little at random, and the early turns count for most.
        let cycles = (1.2 * distance / speed.max(0.3)).min(25.0);
        let (struck, turn) = (error / speed.max(0.3), NOISE_DEVIATION * self.server.ball_rand);
        distance * (struck * struck + turn * turn * (0.5 + cycles / 3.0)).sqrt()
    }
}
