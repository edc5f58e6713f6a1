//! How the server rounds what a player sees, and the inverse: the cell that a reading allows.

use arrayvec::ArrayVec;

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
    // A reading that no step yields allows both neighbours.
    (libm::exp((low.min(high) - 0.5) * step), libm::exp((high.max(low) + 0.5) * step))
}

/// The most that a distance read through a moved focus point can be off by. `from_focus` is
/// reckoned from the reading.
fn distance_doubt(seen: f64, from_focus: f64, step: f64) -> f64 {
    (DISTANCE_STEP / 2.0 + 0.26 * step * (seen + from_focus)) / (1.0 - 0.6 * step).max(0.1)
}

/// The standard deviation of that error.
pub fn distance_deviation(seen: f64, from_focus: f64, step: f64) -> f64 {
    let roundings = step * step * (seen * seen + from_focus * from_focus) / 4.0;
    ((DISTANCE_STEP * DISTANCE_STEP + roundings) / 12.0).sqrt()
}

/// Disjoint intervals, the nearest first.
pub type Intervals = ArrayVec<(f64, f64), 8>;

/// Every distance that reads as `seen` does, with the focus point here.
///
/// A reading is half of d − f + E(d) + E(f), for the distances d from the observer and f from the
/// focus point, and their roundings E. So each pair of roundings fixes d − f to a tenth of a metre.
pub fn distance_cells(seen: Polar, focus: Polar, step: f64) -> Intervals {
    if focus.distance == 0.0 || step < 1e-4 {
        return Intervals::from_iter([distance_cell(seen.distance, step)]);
    }
    let (reading, range) = (seen.distance, focus.distance);
    let way = Angle::new(seen.direction - focus.direction).unit();
    let half_degree = 0.501_f64.to_radians();
    let (cosine_doubt, from_focus) =
        ((way.y.abs() + half_degree) * half_degree, (way * reading).distance(vector(range, 0.0)));
    let doubt = distance_doubt(reading, from_focus + half_degree * reading, step);
    let hull = ((reading - doubt).max(0.0), reading + doubt);
    let focus_doubt = doubt + half_degree * hull.1;
    let (nearest, furthest) = (from_focus - focus_doubt, from_focus + focus_doubt);
    // Close to either point the roundings are too many to list, and too fine to matter.
    let listable = |low: f64, high: f64| high < low * (1.0 + 8.0 * step);
    if !listable(hull.0, hull.1) {
        return Intervals::from_iter([hull]);
    }
    // The distance at which d − f is `lead`.
    let distance = |lead: f64, cosine: f64| {
        let (lead, along) = (lead.max(-range), range * cosine.clamp(-1.0, 1.0));
        if lead < along { (range * range - lead * lead) / (2.0 * (along - lead)) } else { hull.1 }
    };
    let half_rung = libm::exp(step / 2.0);
    let rungs = |low: f64, high: f64| {
        let first = quantize_logarithm(low.max(DISTANCE_STEP), step);
        std::iter::successors(Some(first), move |rung| Some(rung * half_rung * half_rung))
            .take_while(move |rung| rung / half_rung < high)
    };
    let focus_rungs = rungs(nearest, furthest);
    let mut cells = ArrayVec::<(f64, f64), 128>::new();
    for rung in rungs(hull.0, hull.1) {
        let rest = 2.0 * reading - rung;
        let mut allow = |low: f64, high: f64| {
            let (low, high) = (low.max(rung / half_rung), high.min(rung * half_rung));
            cells.extend((low < high).then_some((low, high)));
        };
        if listable(nearest, furthest) {
            for focus_rung in focus_rungs.clone() {
                let (least, most) =
                    (rest - focus_rung - DISTANCE_STEP, rest - focus_rung + DISTANCE_STEP);
                allow(
                    (focus_rung / half_rung + least).max(distance(least, way.x + cosine_doubt)),
                    (focus_rung * half_rung + most).min(distance(most, way.x - cosine_doubt)),
                );
            }
        } else {
            let slack = DISTANCE_STEP + (half_rung - 1.0) * furthest;
            allow(rest - slack, rest + slack);
        }
    }
    if cells.is_empty() { Intervals::from_iter([hull]) } else { merged(&mut cells) }
}

fn merged(cells: &mut [(f64, f64)]) -> Intervals {
    cells.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut intervals = Intervals::new();
    for &(low, high) in &*cells {
        let full = intervals.is_full();
        match intervals.last_mut() {
            Some(last) if full || low < last.1 + 0.01 => last.1 = last.1.max(high),
            _ => intervals.push((low, high)),
        }
    }
    intervals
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

    #[test]
    fn every_distance_lies_in_the_cells_of_its_focused_reading() {
        use rand::{RngExt, SeedableRng};
        let mut random = crate::game::Random::seed_from_u64(1);
        let (mut focused, mut unfocused) = (0.0, 0.0);
        for _ in 0..50_000 {
            let mut draw = |range: f64, cone: f64| Polar {
                distance: random.random_range(0.4..range),
                direction: random.random_range(-cone..cone),
            };
            let (object, focus) = (draw(60.0, 40.0), draw(40.0, 30.0));
            let point = |polar: Polar| Angle::new(polar.direction).unit() * polar.distance;
            let distance =
                seen_distance(object.distance, point(object).distance(point(focus)), 0.1);
            let cells =
                distance_cells(Polar { distance, direction: object.direction.round() }, focus, 0.1);
            let holds =
                |&(low, high): &(f64, f64)| (low - 1e-6..high + 1e-6).contains(&object.distance);
            assert!(cells.iter().any(holds), "{object:?} {focus:?} {cells:?}");
            if point(object).distance(point(focus)) < object.distance / 2.0 {
                let (low, high) =
                    distance_cell(seen_distance(object.distance, object.distance, 0.1), 0.1);
                focused += cells.iter().map(|(low, high)| high - low).sum::<f64>();
                unfocused += high - low;
            }
        }
        // A focus point near the object at least halves what a reading allows.
        assert!(focused < unfocused / 2.0, "{focused} against {unfocused}");
    }
}
