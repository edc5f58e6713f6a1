//! What flags and lines say about the observer's position and the direction of his face.

use arrayvec::ArrayVec;

use crate::game::pitch::{LANDMARK_COUNT, Line};
use crate::game::vision::{distance_cell, distance_deviation};
use crate::game::{
    Angle, Plane, Polar, SeenLandmark, ServerParameters, Side, Sight, Vector, vector,
};
use crate::tracking::{Gaussian, Point, Slab};

/// Directions are rounded to a whole degree.
const HALF_STEP: f64 = 0.5;
/// Room for the linearisation, in metres.
const SLACK: f64 = 0.002;

/// The known landmarks of one sight, in the team's frame.
pub(super) struct Landmarks {
    seen: ArrayVec<(Vector, Polar), LANDMARK_COUNT>,
    /// The face by the line ahead, to half a degree.
    line_face: Option<Angle>,
}

impl Landmarks {
    pub(super) fn new(sight: &Sight, side: Side, server: &ServerParameters) -> Self {
        let known = sight.landmarks.iter().filter_map(|seen| match seen.landmark {
            SeenLandmark::Known(landmark) => {
                Some((landmark.position(server) * side.sign(), seen.sighting.place))
            }
            _ => None,
        });
        // From outside the pitch two lines show, and only the further is seen from within.
        let line = sight.lines.iter().max_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
        let line_face = line.filter(|(_, place)| place.direction != 0.0).map(|&(line, place)| {
            let outward = match line {
                Line::Right => vector(1.0, 0.0),
                Line::Left => vector(-1.0, 0.0),
                Line::Bottom => vector(0.0, 1.0),
                Line::Top => vector(0.0, -1.0),
            };
            let to_normal = place.direction - 90_f64.copysign(place.direction);
            (outward * side.sign()).direction() - Angle::new(to_normal)
        });
        Self { seen: known.collect(), line_face }
    }

    /// The face from this sight alone, to a degree or two.
    pub(super) fn face(&self) -> Option<Angle> {
        self.line_face.or_else(|| {
            let relative = |place: Polar| Angle::new(place.direction).unit() * place.distance;
            let &(first, first_place) = self.seen.first()?;
            let others = self.seen[1..].iter();
            let &(second, second_place) =
                others.max_by(|a, b| a.0.distance(first).total_cmp(&b.0.distance(first)))?;
            Some(
                (second - first).direction()
                    - (relative(second_place) - relative(first_place)).direction(),
            )
        })
    }

    /// The position from the nearest landmark alone.
    pub(super) fn position(&self, face: Angle) -> Option<Vector> {
        let &(landmark, place) =
            self.seen.iter().min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
        Some(landmark - (face + Angle::new(place.direction)).unit() * place.distance)
    }

    /// What the readings leave of a belief over x, y and the face's degrees from `face`, unless
    /// they rule it out.
    pub(super) fn confine(
        &self,
        mut belief: Gaussian<3>,
        face: Angle,
        focus: Polar,
        server: &ServerParameters,
    ) -> Option<Gaussian<3>> {
        if let Some(line_face) = self.line_face {
            let reading = (line_face - face).degrees();
            belief =
                belief.confined(&[Slab::around(Point::<3>::z(), reading, HALF_STEP + 0.001)])?;
        }
        let step = server.quantize_step_l;
        let focus_point = (face + Angle::new(focus.direction)).unit() * focus.distance;
        for &(landmark, place) in &self.seen {
            let along = (face + Angle::new(place.direction)).unit();
            let (normal, depth) = (along.push(0.0), landmark.dot(&along));
            if focus.distance == 0.0 {
                let (near, far) = distance_cell(place.distance, step);
                let (low, high) = (depth - far - SLACK, depth - near + SLACK + 1e-4 * far);
                belief = belief.confined(&[Slab { normal, low, high }])?;
            } else {
                // Through a focus point the error is a sum of three roundings, and nearly normal.
                let from_focus = focus_point.distance(along * place.distance);
                let deviation = distance_deviation(place.distance, from_focus, step);
                if (normal.dot(&belief.mean) + place.distance - depth).abs()
                    > 4.0 * deviation + 3.5 * belief.variance_along(&normal).sqrt()
                {
                    return None;
                }
                belief = belief.observed(&normal, depth - place.distance, deviation);
            }
            // Stepping sideways and turning the face move a flag across the view alike.
            let across = vector(-along.y, along.x);
            let metres_a_degree = place.distance.to_radians();
            belief = belief.confined(&[Slab::around(
                across.push(metres_a_degree),
                landmark.dot(&across),
                1.01 * metres_a_degree * HALF_STEP + SLACK,
            )])?;
        }
        Some(belief)
    }
}
