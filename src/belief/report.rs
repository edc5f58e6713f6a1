//! What a teammate says about the coming cycle.

use arrayvec::ArrayVec;

use crate::game::{Motion, Team, Vector};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub ball: Option<BallReport>,
    pub players: ArrayVec<PlayerReport, 4>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BallReport {
    pub motion: Motion,
    /// How far off the position may be, in metres.
    pub doubt: f64,
    /// Set if the speaker is kicking it: whom it is for, who may be himself.
    pub kicked_to: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerReport {
    pub team: Team,
    pub number: u8,
    pub position: Vector,
    /// How far off that may be along each axis.
    pub doubt: f64,
}
