//! A player, taken through a recording one cycle at a time.

use super::{Recording, Stamp};
use crate::agent::{Explanation, Player};
use crate::game::{Command, Percept};
use crate::model::Setup;

/// A clone goes on exactly as the original would, so clones serve as checkpoints.
///
/// Whatever he decides now, he is told that the recorded command was sent, since that is the one
/// whose effects he goes on to sense.
#[derive(Clone)]
pub struct Replay {
    recording: Recording,
    player: Player,
    next: usize,
}

/// One cycle of a [`Replay`].
#[derive(Clone, Debug)]
pub struct Step {
    /// Its place in the [`Recording`].
    pub index: usize,
    pub stamp: Stamp,
    pub percept: Percept,
    /// What he decides now.
    pub decided: Command,
    /// What he sent in the match; `decided`, if the recording is cut short before that.
    pub sent: Command,
}

impl Replay {
    /// With the recorded parameters, formations and budget. None if the recording is a coach's.
    pub fn new(recording: &Recording) -> Option<Self> {
        Self::with(recording, |_| {})
    }

    /// With those, as `amend` changes them.
    pub fn with(recording: &Recording, amend: impl FnOnce(&mut Setup)) -> Option<Self> {
        let player = recording.header().player(amend)?;
        Some(Self { recording: recording.clone(), player, next: 0 })
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// As the last step left him.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// The index of the next step.
    pub fn position(&self) -> usize {
        self.next
    }

    /// None at the end of the recording.
    pub fn step(&mut self) -> Option<Step> {
        self.take(|player, percept| (player.decide(percept), ())).map(|(step, ())| step)
    }

    /// [`Replay::step`], with his reasons.
    pub fn explain(&mut self) -> Option<(Step, Explanation)> {
        self.take(Player::explain)
    }

    /// Steps until the next step is the one at `index`. It cannot go back.
    pub fn advance_to(&mut self, index: usize) {
        while self.next < index && self.step().is_some() {}
    }

    fn take<T>(
        &mut self,
        think: impl FnOnce(&mut Player, &Percept) -> (Command, T),
    ) -> Option<(Step, T)> {
        let index = self.next;
        let percept = self.recording.percept(index)?;
        let (decided, extra) = think(&mut self.player, &percept);
        let sent = self.recording.answer(index).map_or(decided, |answer| answer.command);
        self.player.overrule(sent);
        self.next += 1;
        Some((Step { index, stamp: self.recording.stamps()[index], percept, decided, sent }, extra))
    }
}
