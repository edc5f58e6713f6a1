//! The planner's state: the part of the world that a plan changes. The other players stay in the
//! survey, and answer only through each behaviour's chance.

use super::prospect::Ending;
use super::survey::Survey;
use crate::game::{
    Angle, BodyCommand, Mobility, Motion, ORIGIN, Plane, Vector, World, stride, touch,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    pub me: Motion,
    /// The unit vector of his body.
    pub heading: Vector,
    pub ball: Motion,
    /// Cycles into the plan.
    pub elapsed: u32,
    /// Set once a behaviour has run its course.
    pub(super) ending: Option<Ending>,
}

impl Scene {
    pub(super) fn of(world: &World) -> Self {
        Self {
            me: world.me.motion,
            heading: world.me.body.unit(),
            ball: world.ball.motion,
            elapsed: 0,
            ending: None,
        }
    }

    /// A direction on the pitch as degrees from his body.
    pub(super) fn bearing(&self, direction: Vector) -> f64 {
        direction.unrotated(self.heading).direction().degrees()
    }

    /// The ball in his body's frame.
    pub(super) fn ball_offset(&self) -> Vector {
        (self.ball.position - self.me.position).unrotated(self.heading)
    }

    /// One cycle on, without noise or collisions, and with a tackle taken to succeed.
    pub(super) fn after(&self, command: BodyCommand, survey: &Survey) -> Self {
        let (server, kind) = (survey.server, survey.kind);
        let (mut me, mut push, mut turn, mut impulse) = (self.me, ORIGIN, 0.0, ORIGIN);
        match command {
            BodyCommand::Dash { left, right } => {
                let stride = stride::dash([left, right], &survey.world.me.stamina, server, kind);
                (push, turn) = (stride.acceleration, stride.turn);
            }
            BodyCommand::Turn { moment } => {
                turn = stride::turn(moment, me.velocity.norm(), server, kind)
            }
            BodyCommand::Kick { power, direction } => {
                impulse = touch::kick(power, direction, self.ball_offset(), 0.0, server, kind)
                    .acceleration;
            }
            BodyCommand::Tackle { direction, .. } => {
                impulse = touch::tackle(direction, 1.0, self.ball_offset(), 0.0, server, kind)
                    .acceleration;
            }
            BodyCommand::Move(target) => me.position = target,
            BodyCommand::Catch { .. } => {}
        }
        Self {
            me: Mobility::of_player(server, kind).step(me, push.rotated(self.heading), ORIGIN),
            heading: if turn == 0.0 {
                self.heading
            } else {
                self.heading.rotated(Angle::new(turn).unit())
            },
            ball: survey.ball_mobility.step(self.ball, impulse.rotated(self.heading), ORIGIN),
            elapsed: self.elapsed + 1,
            ending: self.ending,
        }
    }
}
