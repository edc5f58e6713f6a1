//! What a game log says of the cycles of a recording.

use std::collections::BTreeMap;

use super::Stamp;
use super::records::CYCLE_LIMIT;
use crate::game::{Angle, Counts, Frame, Motion, Percept, PlayerId, TEAM_SIZE, Vector};
use crate::protocol::log::{GameLogReader, LogError};

/// Some of a game log's cycles.
#[derive(Default)]
pub struct Truth(BTreeMap<Stamp, Box<Snapshot>>);

/// As much of a frame as beliefs are held against, in a seventh of its room.
pub struct Snapshot {
    pub ball: Motion,
    players: [Pose; 2 * TEAM_SIZE],
}

/// One player of a [`Snapshot`].
pub struct Pose {
    pub position: Vector,
    pub body: Angle,
    pub on_pitch: bool,
    commands: [u8; 4],
}

impl Truth {
    /// Keeps the frames that are `wanted`. A log that is longer than any recording is refused.
    pub fn read(
        log: &mut GameLogReader,
        wanted: impl Fn(&Frame) -> bool,
    ) -> Result<Self, LogError> {
        log.limit(CYCLE_LIMIT);
        let mut truth = Self::default();
        while let Some(frame) = log.next_frame()? {
            if wanted(frame) {
                truth.add(frame);
            }
        }
        Ok(truth)
    }

    pub fn add(&mut self, frame: &Frame) {
        let stamp = Stamp { time: frame.time, stopped: frame.stopped };
        self.0.insert(stamp, Box::new(Snapshot::from(frame)));
    }

    /// The moment that this percept is of.
    pub fn moment(&self, id: PlayerId, percept: &Percept) -> Option<&Snapshot> {
        let commands = fingerprint(&percept.body.counts);
        self.at(percept.time).find(|snapshot| snapshot.player(id).commands == commands)
    }

    pub(super) fn at(&self, time: u32) -> impl Iterator<Item = &Snapshot> {
        let stamps = Stamp { time, stopped: 0 }..=Stamp { time, stopped: u32::MAX };
        self.0.range(stamps).map(|(_, snapshot)| &**snapshot)
    }
}

impl From<&Frame> for Snapshot {
    fn from(frame: &Frame) -> Self {
        let players = frame.players.each_ref().map(|state| Pose {
            position: state.motion.position,
            body: state.body,
            on_pitch: state.on_pitch,
            commands: fingerprint(&state.counts),
        });
        Self { ball: frame.ball, players }
    }
}

impl Snapshot {
    pub fn player(&self, id: PlayerId) -> &Pose {
        &self.players[id.index()]
    }
}

/// The clock alone cannot tell whether a percept is of a frame, since it repeats while it is
/// stopped, but this much of the player's command counts can. It also tells one match from another.
pub fn fingerprint(counts: &Counts) -> [u8; 4] {
    [counts.kick, counts.dash, counts.turn, counts.turn_neck].map(|count| count as u8)
}
