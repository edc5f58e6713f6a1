//! Where on the ground a box stands, and which part of the ground counts.

use nalgebra::Matrix2;

use super::{Camera, Entry, Sequence};
use crate::tracking::sets::{Detection, HEIGHT};
use crate::tracking::{Gaussian, Point, Rectangle, View};

/// A box whose area at its place is outside these square metres is no person.
const AREAS: std::ops::RangeInclusive<f64> = 0.5..=2.5;
/// Without a camera, the view is taken to reach this many metres beyond the detections so far.
const MARGIN: f64 = 0.2;

/// Why files and options do not go together.
#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("a crop is on the ground, so it needs a calibration or rows with x and y")]
    Crop,
    #[error("some rows have no box, so all need x and y, and no calibration applies")]
    Boxes,
    #[error("the detections have x and y, so the truth needs them too")]
    Places,
}

/// The map from boxes to places.
#[derive(Clone, Debug)]
pub struct Ground {
    map: Map,
    crop: Option<Rectangle>,
    /// Around the detections so far.
    extent: Option<Rectangle>,
}

#[derive(Clone, Debug)]
enum Map {
    Camera(Camera),
    /// The rows have their own places.
    Given,
    /// The picture stands for the ground, at this many metres to a pixel.
    Picture(f64),
}

impl Ground {
    pub fn new(
        detections: &Sequence,
        camera: Option<Camera>,
        crop: Option<Rectangle>,
    ) -> Result<Self, Mismatch> {
        let map = match camera {
            Some(camera) => Map::Camera(camera),
            None if detections.entries().all(|entry| entry.place.is_some()) => Map::Given,
            None if crop.is_some() => return Err(Mismatch::Crop),
            None => {
                // The first people seen are the ruler.
                let first = detections.0.values().find(|entries| !entries.is_empty());
                let mut heights: Vec<_> = first.into_iter().flatten().map(|e| e.size.y).collect();
                heights.sort_by(f64::total_cmp);
                Map::Picture(HEIGHT / heights[heights.len() / 2])
            }
        };
        let ground = Self { map, crop, extent: None };
        ground.check(detections).map(|()| ground)
    }

    /// Whether every box of a sequence can be placed.
    pub fn check(&self, sequence: &Sequence) -> Result<(), Mismatch> {
        let (has_enough, mismatch): (fn(&Entry) -> bool, _) = match self.map {
            Map::Given => (|entry| entry.place.is_some(), Mismatch::Places),
            _ => (Entry::has_box, Mismatch::Boxes),
        };
        if sequence.entries().all(has_enough) { Ok(()) } else { Err(mismatch) }
    }

    /// False if there is only the picture.
    pub fn is_metric(&self) -> bool {
        !matches!(self.map, Map::Picture(_))
    }

    /// None outside the crop, or above the horizon.
    fn place(&self, entry: &Entry) -> Option<Point<2>> {
        let place = match &self.map {
            Map::Camera(camera) => camera.ground(entry.foot)?,
            Map::Given => entry.place?,
            Map::Picture(scale) => entry.foot * *scale,
        };
        self.crop.is_none_or(|crop| crop.covers(place)).then_some(place)
    }

    /// The boxes that count, with their places if those are in metres.
    pub fn placed(&self, sequence: &Sequence) -> Sequence {
        let placed = |entry: &Entry| {
            Some(Entry { place: Some(self.place(entry)?).filter(|_| self.is_metric()), ..*entry })
        };
        let frames =
            sequence.0.iter().map(|(&n, all)| (n, all.iter().filter_map(placed).collect()));
        Sequence(frames.collect())
    }

    /// `noise` is in metres at the person, and so in pixels a share of his box.
    pub(super) fn detect(
        &mut self,
        entry: &Entry,
        confidence: f64,
        noise: f64,
    ) -> Option<Detection> {
        let (mean, pixels) = (self.place(entry)?, noise / HEIGHT * entry.size.y);
        let Rectangle { low, high } = self.extent.unwrap_or(Rectangle { low: mean, high: mean });
        let (low, high) = (low.inf(&mean.add_scalar(-MARGIN)), high.sup(&mean.add_scalar(MARGIN)));
        self.extent = Some(Rectangle { low, high });
        match &self.map {
            Map::Given => Some(Detection::round(mean, noise, confidence)),
            Map::Picture(scale) => {
                // Without a camera to say what size fits a place, each person's own size has to.
                let size = Some(libm::log(entry.size.y));
                Some(Detection { size, ..Detection::round(mean, pixels * scale, confidence) })
            }
            Map::Camera(camera) => {
                // What a pixel to the right, and one down, are on the ground.
                let step = |by: [f64; 2]| Some(camera.ground(entry.foot + Point::from(by))? - mean);
                let steps = Matrix2::from_columns(&[step([1.0, 0.0])?, step([0.0, 1.0])?]);
                let area = steps.column(0).norm_squared() * entry.size.product();
                let covariance = steps * steps.transpose() * (pixels * pixels);
                let place = Gaussian { mean, covariance };
                AREAS.contains(&area).then_some(Detection { place, confidence, size: None })
            }
        }
    }

    /// The entry of someone who now stands here.
    pub(super) fn moved(&self, entry: Entry, place: Point<2>) -> Entry {
        let foot = match &self.map {
            Map::Camera(camera) => camera.pixel(place),
            Map::Given => None,
            Map::Picture(scale) => Some(place / *scale),
        };
        let place = self.is_metric().then_some(place);
        Entry { foot: foot.unwrap_or(entry.foot), place, ..entry }
    }
}

impl View for Ground {
    fn covers(&self, place: Point<2>) -> bool {
        self.crop.is_none_or(|crop| crop.covers(place))
            && match &self.map {
                Map::Camera(camera) => camera.covers(place),
                _ => self.extent.is_some_and(|extent| extent.covers(place)),
            }
    }

    fn eye(&self) -> Option<Point<3>> {
        if let Map::Camera(camera) = &self.map { camera.eye() } else { None }
    }
}
