//! What dashes and turns do to a body.

use super::{
    Angle, BodyCommand, Leg, ORIGIN, PlayerType, ServerParameters, Stamina, Vector, vector,
};

/// The effect of a dash, before noise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stride {
    /// In the frame of the body as it was before the dash.
    pub acceleration: Vector,
    /// Degrees that the body turns, whatever its speed.
    pub turn: f64,
    pub cost: f64,
}

/// A dash with both legs.
pub fn dash(
    [left, right]: [Leg; 2],
    stamina: &Stamina,
    server: &ServerParameters,
    kind: &PlayerType,
) -> Stride {
    let power = |leg: Leg| leg.power.min(server.max_dash_power).max(server.min_dash_power);
    let price = |power: f64| if power < 0.0 { -power } else { power / 2.0 };
    let (left_price, right_price) = (price(power(left)), price(power(right)));
    if left_price + right_price < 1e-5 {
        return Stride::default();
    }
    let cost = (left_price + right_price).min(stamina.level + kind.extra_stamina);
    // The server shares out the right leg's part after changing the left's, so a dash that
    // stamina cannot pay for veers.
    let left_paid = cost * left_price / (left_price + right_price);
    let right_paid = cost * right_price / (left_paid + right_price).max(f64::MIN_POSITIVE);
    let push = |leg: Leg, paid: f64| {
        let power = if leg.power < 0.0 { -paid } else { (2.0 * paid).min(server.max_dash_power) };
        thrust(leg.direction, server) * (power * stamina.effort * kind.dash_power_rate)
    };
    let (left_push, right_push) = (push(left, left_paid), push(right, right_paid));
    Stride {
        acceleration: (left_push + right_push) / 2.0,
        turn: ((left_push.x - right_push.x) / (2.0 * kind.player_size)).to_degrees(),
        cost,
    }
}

/// The share of a dash's power that acts in this direction from the body.
pub fn dash_efficiency(direction: f64, server: &ServerParameters) -> f64 {
    let quarter_turns = direction.abs() / 90.0;
    let rate = if quarter_turns > 1.0 {
        server.side_dash_rate
            + (server.back_dash_rate - server.side_dash_rate) * (quarter_turns - 1.0)
    } else {
        1.0 + (server.side_dash_rate - 1.0) * quarter_turns
    };
    rate.clamp(0.0, 1.0)
}

/// The push of a unit of power in the body's frame.
fn thrust(direction: f64, server: &ServerParameters) -> Vector {
    let direction = direction.min(server.max_dash_angle).max(server.min_dash_angle);
    let direction = super::vision::quantize(direction, server.dash_angle_step);
    match dash_efficiency(direction, server) {
        0.0 => ORIGIN,
        rate if direction == 0.0 => vector(rate, 0.0),
        rate => Angle::new(direction).unit() * rate,
    }
}

/// What a turn's moment is divided by at this speed.
pub fn turn_inertia(speed: f64, kind: &PlayerType) -> f64 {
    1.0 + kind.inertia_moment * speed
}

/// Degrees that a turn command moves the body, before noise.
pub fn turn(moment: f64, speed: f64, server: &ServerParameters, kind: &PlayerType) -> f64 {
    moment.min(server.maxmoment).max(server.minmoment) / turn_inertia(speed, kind)
}

/// The turn that comes nearest to moving the body by these degrees.
pub fn turn_by(
    degrees: f64,
    speed: f64,
    server: &ServerParameters,
    kind: &PlayerType,
) -> BodyCommand {
    let moment = degrees * turn_inertia(speed, kind);
    BodyCommand::Turn { moment: moment.min(server.maxmoment).max(server.minmoment) }
}

/// The neck's angle from the body after a `turn_neck`.
pub fn turn_neck(neck: f64, moment: f64, server: &ServerParameters) -> f64 {
    let moment = moment.min(server.maxneckmoment).max(server.minneckmoment);
    (neck + moment).min(server.maxneckang).max(server.minneckang)
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_abs_diff_eq;

    fn stride(left: (f64, f64), right: (f64, f64), level: f64) -> Stride {
        let (server, kind) = (ServerParameters::default(), PlayerType::default());
        let stamina = Stamina { level, ..Stamina::fresh(&server, &kind) };
        let legs = [left, right].map(|(power, direction)| Leg { power, direction });
        dash(legs, &stamina, &server, &kind)
    }

    #[test]
    fn unequal_legs_turn_the_body() {
        let one_leg = stride((100.0, 0.0), (0.0, 0.0), 8000.0);
        assert_abs_diff_eq!(one_leg.turn, 57.3, epsilon = 0.05);
        assert_abs_diff_eq!(one_leg.acceleration, vector(0.3, 0.0), epsilon = 1e-12);
        assert_abs_diff_eq!(
            stride((100.0, 0.0), (100.0, 180.0), 8000.0).turn,
            97.4,
            epsilon = 0.05
        );
    }

    #[test]
    fn a_dash_that_stamina_cannot_pay_for_veers() {
        let tired = stride((100.0, 0.0), (100.0, 0.0), 0.0);
        assert_eq!(tired.cost, 50.0);
        assert_abs_diff_eq!(tired.turn, -9.55, epsilon = 0.01);
    }
}
