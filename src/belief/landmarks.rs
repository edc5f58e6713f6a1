//! What flags and lines say about the observer's position and the direction of his face.

use arrayvec::ArrayVec;

use crate::game::pitch::{LANDMARK_COUNT, Line};
use crate::game::vision::distance_cell;
use crate::game::{
    Angle, Plane, Polar, SeenLandmark, ServerParameters, Side, Sight, Vector, vector,
};
use crate::tracking::{Point, Slab};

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

    /// The cells of all readings, over x, y and the face's degrees from `face`.
    pub(super) fn slabs(
        &self,
        face: Angle,
        server: &ServerParameters,
    ) -> ArrayVec<Slab<3>, { 2 * LANDMARK_COUNT + 1 }> {
        let mut slabs = ArrayVec::new();
        if let Some(line_face) = self.line_face {
            slabs.push(Slab::around(
                Point::<3>::z(),
                (line_face - face).degrees(),
                HALF_STEP + 0.001,
            ));
        }
        for &(landmark, place) in &self.seen {
            let along = (face + Angle::new(place.direction)).unit();
            let (near, far) = distance_cell(place.distance, server.quantize_step_l);
            let depth = landmark.dot(&along);
            slabs.push(Slab {
                normal: along.push(0.0),
                low: depth - far - SLACK,
                high: depth - near + SLACK + 1e-4 * far,
            });
            // Stepping sideways and turning the face move a flag across the view alike.
            let across = vector(-along.y, along.x);
            let metres_a_degree = ((near + far) / 2.0).to_radians();
            slabs.push(Slab::around(
                across.push(metres_a_degree),
                landmark.dot(&across),
                far.to_radians() * HALF_STEP + SLACK,
            ));
        }
        slabs
    }
}
