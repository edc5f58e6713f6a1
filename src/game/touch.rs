//! Kicks, tackles and catches. Every vector here is in the frame of the player's body.

use super::{Angle, Plane, PlayerType, ServerParameters, Vector};

/// A push on the ball.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impulse {
    pub acceleration: Vector,
    /// The greatest length of the noise that the server adds.
    pub noise: f64,
}

/// How badly the ball lies for a kick: 0 touching in front, 2 at full stretch behind.
fn awkwardness(ball: Vector, server: &ServerParameters, kind: &PlayerType) -> f64 {
    let gap = ball.norm() - kind.player_size - server.ball_size;
    ball.direction().abs() / 180.0 + gap / kind.kickable_margin
}

fn speed_noise(ball_speed: f64, server: &ServerParameters) -> f64 {
    0.5 + 0.5 * ball_speed / (server.ball_speed_max * server.ball_decay)
}

/// Acceleration per unit of kick power for a ball in reach.
pub fn kick_rate(ball: Vector, server: &ServerParameters, kind: &PlayerType) -> f64 {
    kind.kick_power_rate * (1.0 - awkwardness(ball, server, kind) / 4.0)
}

/// A kick at a ball in reach.
pub fn kick(
    power: f64,
    direction: f64,
    ball: Vector,
    ball_speed: f64,
    server: &ServerParameters,
    kind: &PlayerType,
) -> Impulse {
    let power = power.min(server.maxpower).max(server.minpower);
    let direction = Angle::new(direction.min(server.maxmoment).max(server.minmoment));
    let place_noise = 0.5 + awkwardness(ball, server, kind) / 4.0;
    Impulse {
        acceleration: direction.unit() * (power * kick_rate(ball, server, kind)),
        noise: kind.kick_rand * power.abs() / server.maxpower
            * (place_noise + speed_noise(ball_speed, server)),
    }
}

/// The chance that a tackle reaches the ball. `foul` counts only if an opponent can kick it.
pub fn tackle_chance(ball: Vector, foul: bool, server: &ServerParameters) -> f64 {
    let length = if ball.x > 0.0 { server.tackle_dist } else { server.tackle_back_dist };
    if length <= 1e-5 || ball.x.abs() >= length || ball.y.abs() >= server.tackle_width {
        return 0.0;
    }
    let exponent = if foul { server.foul_exponent } else { server.tackle_exponent };
    let failure = libm::pow(ball.x.abs() / length, exponent)
        + libm::pow(ball.y.abs() / server.tackle_width, exponent);
    (1.0 - failure).max(0.0)
}

/// A tackle that reached the ball, having had this `chance` to.
pub fn tackle(
    direction: f64,
    chance: f64,
    ball: Vector,
    ball_speed: f64,
    server: &ServerParameters,
    kind: &PlayerType,
) -> Impulse {
    let direction = Angle::new(direction.min(server.maxmoment).max(server.minmoment));
    let power = server.max_back_tackle_power
        + (server.max_tackle_power - server.max_back_tackle_power)
            * (1.0 - direction.abs() / 180.0);
    let rate = server.tackle_power_rate * (1.0 - ball.direction().abs() / 360.0);
    Impulse {
        acceleration: direction.unit() * (power * rate),
        noise: kind.kick_rand
            * server.tackle_rand_factor
            * (0.5 + 0.5 * chance + speed_noise(ball_speed, server)),
    }
}

/// The direction that the server gives a catch.
pub fn catch_direction(direction: f64, server: &ServerParameters) -> Angle {
    Angle::new(direction.min(server.max_catch_angle).max(server.min_catch_angle))
}

/// The chance that a catch holds the ball, or `None` if it does not even touch it.
pub fn catch_chance(
    direction: f64,
    ball: Vector,
    server: &ServerParameters,
    kind: &PlayerType,
) -> Option<f64> {
    let ball = ball.unrotated(catch_direction(direction, server).unit());
    let longest = server.catchable_area_l * kind.catchable_area_l_stretch;
    let sure = 2.0 * server.catchable_area_l - longest;
    let touched =
        (0.0..=longest).contains(&ball.x) && ball.y.abs() <= server.catchable_area_w / 2.0;
    let grip = if ball.x <= sure { 1.0 } else { (longest - ball.x) / (longest - sure) };
    touched.then_some(server.catch_probability * grip)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::vector;
    use approx::assert_abs_diff_eq;

    #[test]
    fn a_kick_halves_at_full_stretch_behind() {
        let (server, kind) = (ServerParameters::default(), PlayerType::default());
        assert_abs_diff_eq!(kick_rate(vector(0.385, 0.0), &server, &kind), 0.027, epsilon = 1e-12);
        assert_abs_diff_eq!(
            kick_rate(vector(-1.085, 0.0), &server, &kind),
            0.0135,
            epsilon = 1e-12
        );
    }

    #[test]
    fn a_tackle_reaches_only_ahead() {
        let server = ServerParameters::default();
        assert_abs_diff_eq!(tackle_chance(vector(1.0, 0.0), false, &server), 63.0 / 64.0);
        assert_eq!(tackle_chance(vector(-0.1, 0.0), false, &server), 0.0);
    }

    #[test]
    fn a_stretched_catch_is_unsure_at_its_tip() {
        let server = ServerParameters::default();
        let kind = PlayerType { catchable_area_l_stretch: 1.25, ..PlayerType::default() };
        let chance = |x| catch_chance(0.0, vector(x, 0.0), &server, &kind);
        assert_eq!(chance(0.8), Some(1.0));
        assert_abs_diff_eq!(chance(1.2).unwrap(), 0.5, epsilon = 1e-12);
        assert_eq!(chance(1.6), None);
    }
}
