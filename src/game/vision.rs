//! How the server rounds what a player sees, and the inverse: the cell that a reading allows.

use super::{Angle, Plane, Polar, ServerParameters, Vector, vector};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ViewWidth {
    Narrow,
    #[default]
    Normal,
    Wide,
}

impl ViewWidth {
    pub const ALL: [Self; 3] = [Self::Narrow, Self::Normal, Self::Wide];

    /// Cycles from one sight to the next.
    pub fn interval(self) -> u32 {
        self as u32 + 1
    }

    /// Quarters of `send_step` from one sight to the next, for those who see on the old timer.
    pub fn asynchronous_interval(self) -> u32 {
        2 << self as u32
    }

    /// Degrees from one edge of the cone to the other.
    pub fn degrees(self, server: &ServerParameters) -> f64 {
        server.visible_angle * 2.0 / 3.0 * f64::from(self.interval())
    }
}

pub const DISTANCE_STEP: f64 = 0.1;
pub const SPEED_STEP: f64 = 0.01;
/// The step of radial speed over distance.
pub const DISTANCE_CHANGE_STEP: f64 = 0.02;
pub const DIRECTION_CHANGE_STEP: f64 = 0.1;
/// The step of radial speed under `gaussian_see`.
pub const GAUSSIAN_CHANGE_STEP: f64 = 0.01;
/// How far from the observer the focus point may lie.
pub const FOCUS_RANGE: f64 = 40.0;

/// The nearest multiple of `step`, ties to even. A step of zero changes nothing.
pub fn quantize(value: f64, step: f64) -> f64 {
    if step < 1e-10 { value } else { (value / step).round_ties_even() * step }
}

fn quantize_logarithm(distance: f64, step: f64) -> f64 {
    libm::exp(quantize(libm::log(distance + 1e-10), step))
}

/// The distance reported for an object `from_focus` metres from the focus point. `step` is the
/// server's `quantize_step`, or `quantize_step_l` for landmarks.
pub fn seen_distance(distance: f64, from_focus: f64, step: f64) -> f64 {
    let error = |length: f64| length - quantize_logarithm(length, step);
    let mean_error = if from_focus == distance {
        error(distance)
    } else {
        (error(distance) + error(from_focus)) / 2.0
    };
    quantize((distance - mean_error).max(0.0), DISTANCE_STEP)
}

/// The least and greatest distances that read as `seen`, with the focus point on the observer.
pub fn distance_cell(seen: f64, step: f64) -> (f64, f64) {
    let half = DISTANCE_STEP / 2.0 + 1e-9;
    if step < 1e-4 {
        return ((seen - half).max(0.0), seen + half);
    }
    let nearest = libm::log((seen - half).max(1e-9)) / step;
    let furthest = libm::log(seen + half) / step;
    let (low, high) = (nearest.ceil(), furthest.floor());
    // A reading that no step yields came through a moved focus point: allow both neighbours.
    (libm::exp((low.min(high) - 0.5) * step), libm::exp((high.max(low) + 0.5) * step))
}

/// The change reported for an object at `offset` with this velocity, both relative to the observer.
pub fn seen_change(offset: Vector, velocity: Vector, seen: f64) -> Polar {
    let distance = offset.norm();
    if distance == 0.0 {
        return Polar::default();
    }
    let rates = velocity.unrotated(offset / distance) / distance;
    Polar {
        distance: seen * quantize(rates.x, DISTANCE_CHANGE_STEP),
        direction: quantize(rates.y.to_degrees(), DIRECTION_CHANGE_STEP),
    }
}

/// [`seen_change`] for an observer who asked for `gaussian_see`.
pub fn gaussian_change(offset: Vector, velocity: Vector, seen: f64) -> Polar {
    let rate = velocity.dot(&offset) / offset.norm_squared().max(f64::MIN_POSITIVE);
    let distance = quantize(rate * seen, GAUSSIAN_CHANGE_STEP);
    Polar { distance, ..seen_change(offset, velocity, seen) }
}

/// The focus point after a `change_focus`, in a view cone this many degrees wide.
pub fn move_focus(focus: Polar, change: Polar, view_degrees: f64) -> Polar {
    let direction = Angle::new(focus.direction + change.direction).degrees();
    Polar {
        distance: (focus.distance + change.distance).clamp(0.0, FOCUS_RANGE),
        direction: direction.min(view_degrees / 2.0).max(-view_degrees / 2.0),
    }
}

/// The centre and half-widths of the cell that a reported change allows, as radial and
/// tangential velocity per metre of true distance.
pub fn change_cell(change: Polar, seen: f64) -> (Vector, Vector) {
    (
        vector(change.distance / seen.max(DISTANCE_STEP), change.direction.to_radians()),
        vector(DISTANCE_CHANGE_STEP, DIRECTION_CHANGE_STEP.to_radians()) / 2.0,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_distance_lies_in_the_cell_of_its_reading() {
        for step in [0.01, 0.1] {
            for centimetres in 30..12_000 {
                let distance = f64::from(centimetres) * 0.01003;
                let (low, high) = distance_cell(seen_distance(distance, distance, step), step);
                assert!((low..=high).contains(&distance), "{distance} not in {low}..{high}");
                assert!(high - low < 0.11 + 1.1 * step * distance, "{low}..{high}");
            }
        }
    }
}
