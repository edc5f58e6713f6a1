//! People hide those who stand behind them.

use super::Track;
use crate::tracking::Point;

/// A person's size, in metres.
pub const HEIGHT: f64 = 1.75;
const WIDTH: f64 = 0.5;
/// The share of his detections that someone loses when he is right behind another.
const OPACITY: f64 = 0.9;

/// The chance that none of `others` keeps an eye from making out someone at `place`.
pub fn unshaded(place: Point<2>, eye: Point<3>, others: &[Track]) -> f64 {
    let ray = place - eye.xy();
    let distance = ray.norm();
    let lets_through = |other: &Track| {
        let offset = other.position - eye.xy();
        let (along, aside) = (offset.dot(&ray) / distance, offset.perp(&ray) / distance);
        let blur = WIDTH * WIDTH / 4.0 + other.spread * other.spread / 2.0;
        if !(along > 0.0 && along < distance - WIDTH && aside * aside < 9.0 * blur) {
            return 1.0;
        }
        // The height up to which the other's shadow reaches there.
        let shadow = eye.z + (HEIGHT - eye.z) * distance / along;
        let across = WIDTH / 2.0 / blur.sqrt() * libm::exp(-aside * aside / blur / 2.0);
        1.0 - OPACITY * other.confidence * across * (shadow / HEIGHT).clamp(0.0, 1.0)
    };
    others.iter().map(lets_through).product()
}
