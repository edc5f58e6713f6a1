//! A whole recording run again: where the decisions change, and how good the beliefs are.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;

use super::form::Stored;
use super::{Accuracy, Answer, Recording, Replay, Stamp, Truth};
use crate::agent::Coach;
use crate::game::CoachCommand;
use crate::model::Setup;
use crate::protocol::command;

/// What came of running an agent through his recording.
#[derive(Clone, Debug, Default)]
pub struct Rerun {
    /// How many were run to their end.
    pub cycles: usize,
    pub changes: Vec<Change>,
    /// For a player, if the truth was given.
    pub accuracy: Option<Accuracy>,
    /// The cycle in which the agent panicked.
    pub panic: Option<Stamp>,
}

/// A cycle in which he now sends something else.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub stamp: Stamp,
    pub kind: ChangeKind,
    pub recorded: Choice,
    pub replayed: Choice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    /// Another path through the tasks, or other commands from a coach.
    Task,
    /// The same path, with other numbers in the body's command.
    Body,
    /// Only where he looks, what he says or whom he listens to.
    Senses,
}

/// A decision, in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    pub plan: String,
    /// As the server would get it.
    pub command: String,
}

impl Rerun {
    /// `amend` may change a player's recorded setup.
    pub fn of(
        recording: &Recording,
        amend: impl FnOnce(&mut Setup),
        truth: Option<&Truth>,
    ) -> Self {
        let mut rerun = Self::default();
        // To find a crash is a reason to replay, and it must not hide the other agents' results.
        let outcome = catch_unwind(AssertUnwindSafe(|| match Replay::with(recording, amend) {
            Some(replay) => rerun.player(replay, truth),
            None => rerun.coach(recording),
        }));
        let reached = recording.stamps().get(rerun.cycles).copied().unwrap_or_default();
        Self { panic: outcome.is_err().then_some(reached), ..rerun }
    }

    fn player(&mut self, mut replay: Replay, truth: Option<&Truth>) {
        let scored = truth.zip(replay.recording().header().agent.id());
        while let Some(step) = replay.step() {
            if let Some((truth, id)) = scored {
                let accuracy = self.accuracy.get_or_insert_default();
                accuracy.observe(truth, id, &step.percept, replay.player());
            }
            if step.decided.store() != step.sent.store() {
                let recorded = replay.recording().answer(step.index).unwrap_or_default();
                let replayed = Answer::of(replay.player(), step.decided);
                let kind = if step.decided.body == step.sent.body {
                    ChangeKind::Senses
                } else if recorded.plan == replayed.plan {
                    ChangeKind::Body
                } else {
                    ChangeKind::Task
                };
                let [recorded, replayed] = [recorded, replayed].map(|answer| Choice {
                    plan: answer.plan,
                    command: command::text(&answer.command).to_string(),
                });
                self.changes.push(Change { stamp: step.stamp, kind, recorded, replayed });
            }
            self.cycles += 1;
        }
    }

    fn coach(&mut self, recording: &Recording) {
        let header = recording.header();
        let mut coach = Coach::new(header.rules.clone(), header.agent.side());
        while let Some(percept) = recording.coach_percept(self.cycles) {
            let decided = coach.decide(&percept);
            if let Some(sent) = recording.coach_answer(self.cycles).filter(|sent| *sent != decided)
            {
                let [recorded, replayed] = [sent, decided].map(|all: Vec<CoachCommand>| Choice {
                    plan: String::new(),
                    command: all.iter().filter_map(command::coach_text).collect(),
                });
                let stamp = recording.stamps()[self.cycles];
                self.changes.push(Change { stamp, kind: ChangeKind::Task, recorded, replayed });
            }
            self.cycles += 1;
        }
    }
}
