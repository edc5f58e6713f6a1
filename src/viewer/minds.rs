//! A match's recordings, replayed on demand to any frame.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::still::Still;
use super::{Error, Thought};
use crate::game::PlayerId;
use crate::recording::{self, Header, Recording, Replay, Stamp, fingerprint};

/// A step back replays at most this many cycles.
const CHECKPOINT_INTERVAL: usize = 100;

/// By the player's index. A recording is read when he is first looked at.
pub struct Minds(BTreeMap<usize, Mind>);

struct Mind {
    path: PathBuf,
    tape: Mutex<Option<Tape>>,
}

struct Tape {
    /// Where the last look left him, so that playing on costs one step a frame.
    head: Replay,
    checkpoints: Vec<Replay>,
}

impl Minds {
    /// Takes one player's file, or a folder of them, from the match between these teams.
    pub fn open(path: &Path, teams: &[String; 2]) -> Result<Self, Error> {
        let misfit = |path: &Path, cause: String| Error::Misfit { path: path.to_owned(), cause };
        let mut minds = BTreeMap::new();
        for file in recording::find(path)? {
            let Header { team, agent, .. } = Header::open(&file)?;
            let Some(id) = agent.id() else { continue };
            let logged = &teams[id.side.index()];
            if team != *logged {
                return Err(misfit(&file, format!("he played for {team:?}, not for {logged:?}")));
            }
            if minds.insert(id.index(), Mind { path: file, tape: Mutex::default() }).is_some() {
                return Err(misfit(
                    path,
                    "it holds several matches; name the folder of one".into(),
                ));
            }
        }
        if minds.is_empty() {
            return Err(misfit(path, "a coach has no beliefs or plan to show".into()));
        }
        Ok(Self(minds))
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.0.keys().map(|&index| PlayerId::from_index(index))
    }

    /// `None` if he has no recording, or was given no percept of that moment.
    pub fn thought(&self, id: PlayerId, still: &Still) -> Result<Option<Thought>, Error> {
        let Some(mind) = self.0.get(&id.index()) else { return Ok(None) };
        let mut tape = mind.tape.lock().unwrap_or_else(PoisonError::into_inner);
        if tape.is_none() {
            *tape = Tape::open(&mind.path)?;
        }
        Ok(tape.as_mut().and_then(|tape| tape.thought(id, still)))
    }
}

impl Tape {
    fn open(path: &Path) -> Result<Option<Self>, Error> {
        let recording = Recording::open(path)?;
        recording.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
        Ok(Replay::new(&recording).map(|head| Self { checkpoints: vec![head.clone()], head }))
    }

    fn thought(&mut self, id: PlayerId, still: &Still) -> Option<Thought> {
        let (index, fits) = locate(self.head.recording(), id, still)?;
        self.wind_to(index);
        let (step, explanation) = self.head.explain()?;
        let mut thought = Thought::new(id, explanation, &self.head.player().clouds(), still);
        if !fits {
            let doubt =
                "The log counts other commands than he did. Is the recording of this match?";
            thought.warning = Some(doubt.into());
        } else if step.decided != step.sent {
            let plan = self.head.recording().answer(index)?.plan;
            thought.warning =
                Some(format!("This build decides anew. In the match he chose {plan}"));
        }
        Some(thought)
    }

    fn wind_to(&mut self, index: usize) {
        let slot = index / CHECKPOINT_INTERVAL;
        while self.checkpoints.len() <= slot {
            let mut next = self.checkpoints[self.checkpoints.len() - 1].clone();
            next.advance_to(self.checkpoints.len() * CHECKPOINT_INTERVAL);
            self.checkpoints.push(next);
        }
        if !(slot * CHECKPOINT_INTERVAL..=index).contains(&self.head.position()) {
            self.head = self.checkpoints[slot].clone();
        }
        self.head.advance_to(index);
    }
}

/// The cycle of the recording that a frame shows, and whether his command counts bear that out.
/// The clock alone cannot tell, since a log leaves out the wait for a kick-off.
fn locate(recording: &Recording, id: PlayerId, still: &Still) -> Option<(usize, bool)> {
    let stamps = recording.stamps();
    let first = stamps.partition_point(|stamp| stamp.time < still.time);
    let last = recording.index(Stamp { time: still.time, stopped: u32::MAX })?;
    let fits = |index| {
        let counted = recording.percept(index).map(|percept| fingerprint(&percept.body.counts));
        counted == Some(still.players[id.index()].commands)
    };
    let candidates = (first..=last).map(|index| (index, fits(index)));
    candidates.min_by_key(|&(index, fits)| (!fits, stamps[index].stopped.abs_diff(still.stopped)))
}
