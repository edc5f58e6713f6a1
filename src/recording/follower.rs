//! A player's beliefs, followed through a recording that is never held in memory.

use std::path::Path;

use super::form::Stored;
use super::records::Records;
use super::schema::Record;
use super::{Answer, Error};
use crate::agent::Player;
use crate::game::Percept;
use crate::model::Setup;

/// Quicker and far smaller than a [`Replay`](super::Replay), since he only watches and decides
/// nothing. He cannot go back.
pub struct Follower {
    records: Records,
    player: Player,
    /// Read, and not yet due.
    ahead: Option<Record>,
    percept: Option<Percept>,
    answer: Option<Answer>,
}

impl Follower {
    /// With the recorded setup, as `amend` changes it. `None` if the recording is a coach's.
    pub fn open(path: &Path, amend: impl FnOnce(&mut Setup)) -> Result<Option<Self>, Error> {
        let (records, header) = Records::open(path, &mut Vec::new())?;
        let follow = |player| Self { records, player, ahead: None, percept: None, answer: None };
        Ok(header.player(amend).map(follow))
    }

    /// Takes in every cycle up to the last one at which the clock shows `time`.
    pub fn watch_to(&mut self, time: u32) -> Result<(), Error> {
        loop {
            match self.ahead.take().map_or_else(|| self.records.next(), |it| Ok(Some(it)))? {
                Some(Record::Percept(form)) if form.time.0 <= time => {
                    self.player.observe(self.percept.insert(Percept::restore(&form)));
                    self.answer = None;
                }
                Some(Record::Answer(form)) => {
                    self.player.overrule(self.answer.insert(Answer::restore(&form)).command);
                }
                later => {
                    self.ahead = later;
                    return Ok(());
                }
            }
        }
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The latest cycle that he has watched, unless the recording is cut short in it.
    pub fn cycle(&self) -> Option<(&Percept, &Answer)> {
        self.percept.as_ref().zip(self.answer.as_ref())
    }
}
