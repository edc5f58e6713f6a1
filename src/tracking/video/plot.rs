//! A picture of the tracks.

use std::collections::BTreeMap;

use super::{Ground, Sequence};
use crate::draw::{Trail, Trails};

/// An SVG file. `truth` must be as [`Ground::placed`] gives it.
pub fn plot(tracks: &Sequence, truth: Option<&Sequence>, ground: &Ground) -> String {
    let picture = Trails {
        title: if truth.is_some() { "Tracks, over the truth in grey" } else { "Tracks" }.into(),
        unit: if ground.is_metric() { "m" } else { "px" },
        y_points_up: ground.is_metric(),
        shown: trails(tracks),
        reference: truth.map(trails).unwrap_or_default(),
    };
    picture.svg().into_string()
}

fn trails(sequence: &Sequence) -> Vec<Trail> {
    let mut visits = BTreeMap::<u64, Vec<(u32, [f64; 2])>>::new();
    for (&frame, entries) in &sequence.0 {
        for entry in entries {
            let place = entry.place.unwrap_or(entry.foot).into();
            visits.entry(entry.id.unwrap_or_default()).or_default().push((frame, place));
        }
    }
    let trail = |(id, visits): (u64, Vec<(u32, [f64; 2])>)| {
        let stretches = visits.chunk_by(|a, b| a.0 + 1 == b.0);
        let stretches = stretches.map(|visits| visits.iter().map(|visit| visit.1).collect());
        Trail { name: id.to_string(), stretches: stretches.collect() }
    };
    visits.into_iter().map(trail).collect()
}
