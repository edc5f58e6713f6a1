//! A particle set's positions, to draw or to score.

use serde::Serialize;

use crate::tracking::Point;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cloud {
    pub object: Object,
    pub points: Vec<[f32; 2]>,
}

/// A number is a guess unless the player's estimate is `identified`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Object {
    Myself,
    Ball,
    Teammate(u8),
    Opponent(u8),
}

impl Cloud {
    pub(super) fn new<const D: usize>(
        object: Object,
        states: impl Iterator<Item = Point<D>>,
    ) -> Self {
        let points = states.map(|state| [state[0] as f32, state[1] as f32]);
        Self { object, points: points.collect() }
    }
}
