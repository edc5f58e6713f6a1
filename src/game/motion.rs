//! How the ball and the players move from one cycle to the next.
//!
//! Noise is an argument: the simulator and the filters pass a draw, the planner passes zero.

use rand::{Rng, RngExt};

use super::{ORIGIN, Plane, PlayerType, ServerParameters, Vector, vector};

/// A position, and the velocity left after the cycle's decay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub position: Vector,
    pub velocity: Vector,
}

/// The limits on one object's motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mobility {
    pub acceleration_max: f64,
    pub speed_max: f64,
    pub decay: f64,
    /// The greatest noise, as a share of the speed.
    pub noise: f64,
}

impl Mobility {
    pub fn of_ball(server: &ServerParameters) -> Self {
        Self {
            acceleration_max: server.ball_accel_max,
            speed_max: server.ball_speed_max,
            decay: server.ball_decay,
            noise: server.ball_rand,
        }
    }

    pub fn of_player(server: &ServerParameters, kind: &PlayerType) -> Self {
        Self {
            acceleration_max: server.player_accel_max,
            speed_max: kind.player_speed_max,
            decay: kind.player_decay,
            noise: server.player_rand,
        }
    }

    /// The step that an object takes this cycle. `noise` is a [`draw_noise`], or zero.
    #[inline(always)]
    pub fn displacement(&self, velocity: Vector, acceleration: Vector, noise: Vector) -> Vector {
        let pushed = if acceleration == ORIGIN {
            velocity
        } else {
            (velocity + acceleration.capped(self.acceleration_max)).capped(self.speed_max)
        };
        pushed + noise * (self.noise * pushed.norm_squared().sqrt())
    }

    /// One cycle on, with nothing in the way.
    #[inline(always)]
    pub fn step(&self, motion: Motion, acceleration: Vector, noise: Vector) -> Motion {
        self.travel(motion.position, self.displacement(motion.velocity, acceleration, noise))
    }

    /// One cycle on, having taken this step.
    #[inline(always)]
    pub fn travel(&self, position: Vector, step: Vector) -> Motion {
        Motion { position: position + step, velocity: step * self.decay }
    }

    /// One cycle on, with no push and no noise.
    pub fn coast(&self, motion: Motion) -> Motion {
        self.travel(motion.position, motion.velocity)
    }

    /// How far a unit speed carries in this many cycles.
    pub fn carry(&self, cycles: u32) -> f64 {
        let mut speed = 1.0;
        (0..cycles).fold(0.0, |distance, _| {
            let reached = distance + speed;
            speed *= self.decay;
            reached
        })
    }
}

/// What a collision multiplies a velocity by.
pub const REBOUND: f64 = -0.1;

/// The deviation of a [`draw_noise`] along one axis: the root of a sixth.
pub const NOISE_DEVIATION: f64 = 0.408_248;

/// The server's noise: a uniform length up to one, in a uniform direction.
pub fn draw_noise(random: &mut impl Rng) -> Vector {
    // A point uniform in the disc has a uniform direction and a uniform squared length, so
    // scaling it by its length gives this distribution without a sine.
    loop {
        let bits: u64 = random.random();
        let scale = 1.0 / f64::from(i32::MAX);
        let point = vector(f64::from(bits as i32), f64::from((bits >> 32) as i32)) * scale;
        let squared = point.norm_squared();
        if squared <= 1.0 {
            return point * squared.sqrt();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;
    use approx::assert_abs_diff_eq;
    use rand::SeedableRng;

    #[test]
    fn a_kicked_ball_is_capped_then_moves_then_slows() {
        let ball = Mobility::of_ball(&ServerParameters::default());
        let start = Motion { position: ORIGIN, velocity: vector(1.0, 0.0) };
        let next = ball.step(start, vector(2.5, 0.0), ORIGIN);
        assert_abs_diff_eq!(next.position.x, 3.0, epsilon = 1e-12);
        assert_abs_diff_eq!(next.velocity.x, 2.82, epsilon = 1e-12);
        assert_abs_diff_eq!(ball.carry(2), 1.94, epsilon = 1e-12);
    }

    #[test]
    fn noise_has_a_uniform_length() {
        let mut random = Random::seed_from_u64(1);
        let short = (0..20_000).filter(|_| draw_noise(&mut random).norm() < 0.25).count();
        assert!((4_800..5_200).contains(&short), "{short}");
    }
}
