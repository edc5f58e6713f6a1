//! Tracking from a moving sensor, a JSON line for each frame.

use serde::{Deserialize, Serialize};

use super::sets::{Detection, MOST_DETECTIONS, OutOfRange, Settings, Track, Tracker};
use super::{Pose, Sector, Sensor};

const VERSION: u32 = 1;
/// In metres. It allows map coordinates.
const FARTHEST: f64 = 1e8;
/// A longer pause, in seconds, counts as this long.
const LONGEST_PAUSE: f64 = 1e5;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("has version {0}, and this build reads version {VERSION}")]
    Version(u32),
    #[error("time goes back from {0} to {1}")]
    Backward(f64, f64),
    #[error(transparent)]
    Range(#[from] OutOfRange),
}

/// A line of input. A pose or a view stands until the next is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    /// In seconds.
    pub time: f64,
    pub pose: Option<Pose>,
    pub view: Option<Sector>,
    pub detections: Vec<Sighting>,
}

/// In the sensor's frame: x ahead, and y to the left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub x: f64,
    pub y: f64,
    pub confidence: Option<f64>,
    /// In metres, in place of the settings' noise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deviation: Option<f64>,
}

/// A line of output.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Output {
    pub version: u32,
    pub time: f64,
    pub tracks: Vec<Report>,
}

/// In the frame of the poses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Report {
    pub id: u64,
    pub x: f64,
    pub y: f64,
    pub vx: f64,
    pub vy: f64,
    pub spread: f64,
    pub confidence: f64,
    pub in_view: bool,
    pub detection: Option<usize>,
}

/// A [`Tracker`] that takes detections in the frame of a sensor that moves.
#[derive(Clone, Debug)]
pub struct Live {
    tracker: Tracker,
    noise: f64,
    sensor: Sensor,
    time: Option<f64>,
}

impl Live {
    pub fn new(settings: Settings, seed: u64) -> Result<Self, OutOfRange> {
        let tracker = Tracker::new(settings, seed)?;
        Ok(Self { tracker, noise: settings.noise, sensor: Sensor::default(), time: None })
    }

    /// A frame that is refused changes nothing.
    pub fn step(&mut self, input: &Input) -> Result<Output, Error> {
        input.check()?;
        let last = self.time.unwrap_or(input.time);
        if input.time < last {
            return Err(Error::Backward(last, input.time));
        }
        self.time = Some(input.time);
        let Sensor { pose, sector } = &mut self.sensor;
        (*pose, *sector) = (input.pose.unwrap_or(*pose), input.view.unwrap_or(*sector));
        let detections = input.detections.iter().map(|seen| {
            let place = pose.to_world([seen.x, seen.y].into());
            let confidence = seen.confidence.unwrap_or(Detection::UNSCORED);
            Detection::round(place, seen.deviation.unwrap_or(self.noise), confidence)
        });
        let detections: Vec<_> = detections.collect();
        let seconds = (input.time - last).min(LONGEST_PAUSE);
        let tracks = self.tracker.step(seconds, &detections, &self.sensor).iter().map(|track| {
            let ([x, y], [vx, vy]) = (track.position.into(), track.velocity.into());
            let Track { id, spread, confidence, in_view, detection, .. } = *track;
            Report { id, x, y, vx, vy, spread, confidence, in_view, detection }
        });
        Ok(Output { version: VERSION, time: input.time, tracks: tracks.collect() })
    }
}

impl Input {
    fn check(&self) -> Result<(), Error> {
        if let Some(version) = self.version.filter(|&version| version != VERSION) {
            return Err(Error::Version(version));
        }
        let check = OutOfRange::check;
        let pose = self.pose.unwrap_or_default();
        check("time", self.time, -1e12, 1e12)?;
        for (name, value) in [("pose x", pose.x), ("pose y", pose.y), ("heading", pose.heading)] {
            check(name, value, -FARTHEST, FARTHEST)?;
        }
        if let Some(Sector { angle, range, near }) = self.view {
            check("the view's angle", angle, 0.0, 360.0)?;
            check("the view's range", range, 0.0, FARTHEST)?;
            check("the view's near", near, 0.0, range)?;
        }
        let count = self.detections.len() as f64;
        check("the number of detections", count, 0.0, MOST_DETECTIONS as f64)?;
        for Sighting { x, y, confidence, deviation } in &self.detections {
            check("x", *x, -FARTHEST, FARTHEST)?;
            check("y", *y, -FARTHEST, FARTHEST)?;
            check("confidence", confidence.unwrap_or(1.0), 0.0, 1.0)?;
            check("deviation", deviation.unwrap_or(1.0), 0.001, 100.0)?;
        }
        Ok(())
    }
}
