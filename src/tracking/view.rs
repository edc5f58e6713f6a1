//! What part of the ground a sensor sees. Lengths are in metres, and angles in degrees.

use serde::{Deserialize, Serialize};

use super::Point;

pub trait View {
    /// Whether someone who stood here, in the open, could be detected.
    fn covers(&self, place: Point<2>) -> bool;

    /// Where it looks from, with its height, if people can hide one another from it.
    fn eye(&self) -> Option<Point<3>> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    pub low: Point<2>,
    pub high: Point<2>,
}

impl View for Rectangle {
    fn covers(&self, place: Point<2>) -> bool {
        self.low <= place && place <= self.high
    }
}

impl std::str::FromStr for Rectangle {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|one| one.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[x0, x1, y0, y1]) if x0 < x1 && y0 < y1 => {
                Ok(Self { low: [x0, y0].into(), high: [x1, y1].into() })
            }
            _ => Err("give four numbers x0,x1,y0,y1, with x0 < x1 and y0 < y1"),
        }
    }
}

/// A sensor on the ground, such as a robot's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sensor {
    pub pose: Pose,
    pub sector: Sector,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    pub x: f64,
    pub y: f64,
    /// From +x toward +y.
    pub heading: f64,
}

/// A field of view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sector {
    /// From edge to edge.
    pub angle: f64,
    pub range: f64,
    /// It is blind within this distance.
    #[serde(default)]
    pub near: f64,
}

impl Default for Sector {
    fn default() -> Self {
        Self { angle: 360.0, range: f64::INFINITY, near: 0.0 }
    }
}

impl Pose {
    pub fn position(&self) -> Point<2> {
        [self.x, self.y].into()
    }

    /// From its own frame, with x ahead and y to the left.
    pub fn to_world(&self, place: Point<2>) -> Point<2> {
        self.position() + turned(place, self.heading)
    }

    pub fn to_own(&self, place: Point<2>) -> Point<2> {
        turned(place - self.position(), -self.heading)
    }
}

pub(super) fn turned(place: Point<2>, degrees: f64) -> Point<2> {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [cos * place.x - sin * place.y, sin * place.x + cos * place.y].into()
}

impl View for Sensor {
    fn covers(&self, place: Point<2>) -> bool {
        let (place, Sector { angle, range, near }) = (self.pose.to_own(place), self.sector);
        (near..=range).contains(&place.norm())
            && libm::atan2(place.y, place.x).to_degrees().abs() <= angle / 2.0
    }

    fn eye(&self) -> Option<Point<3>> {
        Some(self.pose.position().push(0.0))
    }
}
