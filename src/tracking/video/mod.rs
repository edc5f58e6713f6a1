//! Tracking people in a fixed camera's detections, and scoring the tracks.

mod camera;
mod files;
mod ground;
mod plot;
mod scores;
mod xml;

use std::collections::BTreeMap;

use super::clear::{Score, Scorer, within_a_metre};
use super::sets::{Audit, Detection, OutOfRange, RESIZING, Settings, Tracker};
use super::{Point, View};
pub use camera::Camera;
pub use files::{Entry, Error, Sequence};
pub use ground::{Ground, Mismatch};
pub use plot::plot;
use scores::Confidences;

/// A bare picture has this many times the clutter: it squeezes the ground in depth, and nothing
/// says which boxes are the wrong size for a person.
const PICTURE_CLUTTER: f64 = 4.0;

/// What [`track`] found.
#[derive(Clone, Debug)]
pub struct Run {
    pub tracks: Sequence,
    pub frames: usize,
    pub audit: Audit,
}

/// Goes through the frames in order, `rate` of them to a second. What it reports for a frame
/// depends on no later one.
pub fn track(
    detections: &Sequence,
    ground: &Ground,
    rate: f64,
    mut settings: Settings,
    seed: u64,
) -> Result<Run, OutOfRange> {
    OutOfRange::check("rate", rate, 0.01, 1000.0)?;
    settings.check()?;
    if !ground.is_metric() {
        settings.clutter = (settings.clutter * PICTURE_CLUTTER).min(100.0);
    }
    let (mut tracker, mut ground) = (Tracker::new(settings, seed)?, ground.clone());
    let (mut confidences, mut tracks) = (Confidences::default(), Sequence::default());
    let mut boxes = BTreeMap::<u64, Entry>::new();
    let numbers = || detections.0.keys().copied();
    let frames = numbers().next().unwrap_or(1)..numbers().next_back().map_or(0, |last| last + 1);
    for frame in frames.clone() {
        let entries = detections.0.get(&frame).map_or(&[][..], Vec::as_slice);
        let seen = entries.iter().zip(confidences.of(entries)).filter_map(|(entry, confidence)| {
            Some((entry, ground.detect(entry, confidence, settings.noise)?))
        });
        let (entries, seen): (Vec<&Entry>, Vec<Detection>) = seen.unzip();
        for track in tracker.step(1.0 / rate, &seen, &ground) {
            // One who is first reported while unseen borrows the nearest box.
            let distance = |&one: &usize| (seen[one].place.mean - track.position).norm().to_bits();
            let nearest = || (0..seen.len()).min_by_key(distance);
            let first = || track.detection.or_else(nearest).map(|one| *entries[one]);
            let Some(mut last) = boxes.get(&track.id).copied().or_else(first) else { continue };
            if let Some(detection) = track.detection {
                let Entry { foot, size, .. } = entries[detection];
                (last.foot, last.size) = (*foot, last.size + (size - last.size) * RESIZING);
            }
            boxes.insert(track.id, last);
            if track.in_view && ground.covers(track.position) {
                let (id, score) = (Some(track.id), Some(track.confidence));
                let entry = ground.moved(Entry { id, score, ..last }, track.position);
                tracks.0.entry(frame).or_default().push(entry);
            }
        }
    }
    Ok(Run { tracks, frames: frames.len(), audit: tracker.audit() })
}

/// On the ground a track matches within a metre, and in a bare picture by half of the boxes' union.
pub fn score(tracks: &Sequence, truth: &Sequence, ground: &Ground) -> Score {
    let mut scorer = Scorer::default();
    let truth = ground.placed(truth);
    let mut frames: Vec<u32> = truth.0.keys().chain(tracks.0.keys()).copied().collect();
    frames.sort_unstable();
    frames.dedup();
    for frame in frames {
        let [truth, tracks] = [&truth, tracks].map(|all| all.0.get(&frame).map_or(&[][..], |e| e));
        let ids = |entries: &[Entry]| entries.iter().filter_map(|one| one.id).collect::<Vec<_>>();
        scorer.add(&ids(truth), &ids(tracks), &|a, b| match truth[a].place.zip(tracks[b].place) {
            Some((a, b)) => within_a_metre(a, b),
            None => Some(1.0 - overlap(&truth[a], &tracks[b])).filter(|&misfit| misfit <= 0.5),
        });
    }
    scorer.score()
}

/// The intersection of two boxes over their union.
fn overlap(a: &Entry, b: &Entry) -> f64 {
    let corner = |entry: &Entry| entry.foot + Point::from([entry.size.x / 2.0, 0.0]);
    let sides = corner(a).inf(&corner(b)) - (corner(a) - a.size).sup(&(corner(b) - b.size));
    let shared = sides.sup(&Point::zeros()).product();
    shared / (a.size.product() + b.size.product() - shared)
}
