//! Samples from a game log, and from any recordings of that match.

use std::path::{Path, PathBuf};

use super::samples::{Sampler, Samples};
use super::witness::{Mind, Witness};
use crate::analysis::{Error, Recordings};
use crate::game::{Frame, PlayMode, PlayerId};
use crate::model::Setup;
use crate::protocol::log::GameLogReader;
use crate::recording::{self, Follower, fingerprint};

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
    follower: Option<Follower>,
    /// Untried recordings that may be his. Matches with one seed cannot be told apart unread.
    candidates: Vec<PathBuf>,
}

impl Witness for Minds<'_> {
    fn knows(&self, id: PlayerId) -> bool {
        let Recorded { follower, candidates } = &self.players[id.index()];
        follower.is_some() || !candidates.is_empty()
    }

    fn mind(&mut self, id: PlayerId, frame: &Frame) -> Option<Mind> {
        self.read(id, frame).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            None
        })
    }
}

impl Minds<'_> {
    fn read(&mut self, id: PlayerId, frame: &Frame) -> Result<Option<Mind>, recording::Error> {
        let Recorded { follower, candidates } = &mut self.players[id.index()];
        loop {
            if let Some(follower) = follower {
                // While the clock is stopped, only the last cycle's command can count.
                follower.watch_to(frame.time)?;
                if let Some((percept, answer)) = follower.cycle()
                    && percept.time == frame.time
                    && fingerprint(&percept.body.counts) == fingerprint(&frame.player(id).counts)
                {
                    let (world, command) = (follower.player().world(), answer.command.body);
                    return Ok(Some(Mind { world, command, intention: answer.intention }));
                }
            }
            let Some(path) = candidates.pop() else { return Ok(None) };
            *follower = Follower::open(&path, |setup| setup.models.clone_from(&self.setup.models))?;
        }
    }
}
