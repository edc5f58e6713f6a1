//! Samples from a game log, and from any recordings of that match.

use std::path::{Path, PathBuf};

use super::samples::{Sampler, Samples};
use super::witness::{Mind, Witness};
use crate::analysis::{Error, Recordings};
use crate::game::{Frame, PlayMode, PlayerId};
use crate::model::Setup;
use crate::protocol::log::GameLogReader;
use crate::recording::{self, Recording, Replay, Stamp, Truth};

/// With the log's warnings.
pub fn sample(
    path: &Path,
    recordings: &Recordings,
    setup: &Setup,
) -> Result<(Samples, Vec<String>), Error> {
    let mut log = GameLogReader::open(path)?;
    // The rules and the names are all known by the kick-off.
    let waiting = |frame: &Frame| frame.mode == PlayMode::BeforeKickOff;
    let Some(mut last) = log.find(|frame| !frame.as_ref().is_ok_and(waiting)).transpose()? else {
        return Ok((Samples::default(), log.warnings()));
    };
    let rules = log.rules().clone();
    let mut minds = Minds {
        setup,
        players: PlayerId::all().map(|_| Default::default()).collect(),
        fault: None,
    };
    for (id, path) in recordings.of_match(log.teams(), &rules) {
        minds.players[id.index()].candidates.push(path.to_owned());
    }
    let mut sampler = Sampler::new(&rules, setup);
    while let Some(frame) = log.next_frame()? {
        sampler.observe(&last, frame, &mut minds);
        last.clone_from(frame);
    }
    minds.fault.map_or_else(|| Ok((sampler.finish(), log.warnings())), |fault| Err(fault.into()))
}

struct Minds<'a> {
    setup: &'a Setup,
    /// In the order of [`PlayerId::all`].
    players: Vec<Recorded>,
    fault: Option<recording::Error>,
}

#[derive(Default)]
struct Recorded {
    replay: Option<Replay>,
    /// Untried recordings that may be his. Matches with one seed cannot be told apart unread.
    candidates: Vec<PathBuf>,
}

impl Witness for Minds<'_> {
    fn knows(&self, id: PlayerId) -> bool {
        let Recorded { replay, candidates } = &self.players[id.index()];
        replay.is_some() || !candidates.is_empty()
    }

    fn mind(&mut self, id: PlayerId, frame: &Frame) -> Option<Mind> {
        let Recorded { replay, candidates } = &mut self.players[id.index()];
        loop {
            if let Some(mind) = replay.as_mut().and_then(|replay| read(replay, id, frame)) {
                return Some(mind);
            }
            match Recording::open(&candidates.pop()?) {
                Ok(recording) => {
                    *replay = Replay::with(&recording, |setup| {
                        setup.models.clone_from(&self.setup.models)
                    })
                }
                Err(fault) => self.fault = Some(fault),
            }
        }
    }
}

fn read(replay: &mut Replay, id: PlayerId, frame: &Frame) -> Option<Mind> {
    let recording = replay.recording();
    // While the clock is stopped, only the last cycle's command can count.
    let index = recording.index(Stamp { time: frame.time, stopped: u32::MAX })?;
    recording.percept(index).filter(|percept| Truth::agrees(frame, id, percept))?;
    let answer = recording.answer(index)?;
    replay.watch_to(index + 1);
    let world = replay.player().world();
    Some(Mind { world, command: answer.command.body, intention: answer.intention })
}
