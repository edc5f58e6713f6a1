//! What `lanner replay` prints, as text and as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::agent::Explanation;
use crate::cli::output::markdown_table;
use crate::protocol::command;
use crate::protocol::names::mode_name;
use crate::recording::{
    Accuracy, Average, Change, ChangeKind, Choice, Recording, Replay, Rerun, Step,
};

const LISTED: usize = 20;

/// One agent's result.
pub struct Row {
    pub file: String,
    agent: String,
    pub rerun: Rerun,
}

impl Row {
    pub fn new(recording: &Recording, rerun: Rerun) -> Self {
        let file = recording.path().display().to_string();
        Self { file, agent: recording.header().agent.to_string(), rerun }
    }
}

#[derive(Serialize)]
pub struct Summary<'a> {
    cycles: usize,
    pub differences: usize,
    #[serde(flatten)]
    scores: Option<Scores>,
    agents: Vec<AgentSummary<'a>>,
}

#[derive(Serialize)]
struct AgentSummary<'a> {
    file: &'a str,
    agent: &'a str,
    cycles: usize,
    differences: usize,
    #[serde(flatten)]
    scores: Option<Scores>,
    changes: &'a [Change],
}

type Named<T> = BTreeMap<&'static str, T>;

#[derive(Serialize)]
struct Scores {
    #[serde(flatten)]
    errors: Named<Option<f64>>,
    coverage: Named<Option<f64>>,
    samples: Named<usize>,
}

impl Scores {
    fn new(accuracy: &Accuracy) -> Self {
        let errors = || Accuracy::ERRORS.into_iter().zip(accuracy.errors);
        let mean = |(name, average): (_, Average)| (name, average.mean());
        Self {
            errors: errors().map(mean).collect(),
            coverage: Accuracy::SETS.into_iter().zip(accuracy.coverage).map(mean).collect(),
            samples: errors().map(|(name, average)| (name, average.count)).collect(),
        }
    }

    fn text(&self) -> String {
        let header = ["Belief", "Mean error", "Truth in the 90% region", "Samples"];
        let units = [" m", "°", " m", " m/cycle", " m", " m"];
        let sets = ["self", "", "ball", "", "teammates", "opponents"];
        let rows = Accuracy::ERRORS.into_iter().zip(units).zip(sets).map(|((name, unit), set)| {
            let error = self.errors[name].map(|error| format!("{error:.4}{unit}"));
            let share = self.coverage.get(set).and_then(|&share| share);
            let share = share.map(|share| format!("{:.1}%", 100.0 * share));
            let [error, share] = [error, share].map(Option::unwrap_or_default);
            vec![name.into(), error, share, self.samples[name].to_string()]
        });
        markdown_table(&header, rows)
    }
}

impl<'a> Summary<'a> {
    pub fn new(rows: &'a [Row]) -> Self {
        let mut overall: Option<Accuracy> = None;
        for accuracy in rows.iter().filter_map(|row| row.rerun.accuracy.as_ref()) {
            overall.get_or_insert_default().merge(accuracy);
        }
        let agents = rows.iter().map(|Row { file, agent, rerun }| AgentSummary {
            file,
            agent,
            cycles: rerun.cycles,
            differences: rerun.changes.len(),
            scores: rerun.accuracy.as_ref().map(Scores::new),
            changes: &rerun.changes,
        });
        Self {
            cycles: rows.iter().map(|row| row.rerun.cycles).sum(),
            differences: rows.iter().map(|row| row.rerun.changes.len()).sum(),
            scores: overall.as_ref().map(Scores::new),
            agents: agents.collect(),
        }
    }

    pub fn text(&self, all: bool) -> String {
        let mut parts = Vec::new();
        if self.differences > 0 {
            parts.extend([self.changes(all), self.counts()]);
        }
        parts.extend(self.scores.as_ref().map(Scores::text));
        let (cycles, agents) = (self.cycles, self.agents.len());
        let agents = if agents == 1 { "1 agent".into() } else { format!("{agents} agents") };
        parts.push(match self.differences {
            0 => format!("No difference in {cycles} decisions of {agents}."),
            differences => format!("{differences} of {cycles} decisions of {agents} differ."),
        });
        parts.join("\n\n")
    }

    /// Changes of task come first, since the rest mostly follow from them.
    fn changes(&self, all: bool) -> String {
        let mut changes = Vec::new();
        for agent in &self.agents {
            changes.extend(agent.changes.iter().map(|change| (agent.file, change)));
        }
        changes.sort_by_key(|(_, change)| (change.kind, change.stamp));
        let rest = changes.split_off(if all { changes.len() } else { LISTED.min(changes.len()) });
        let lines = changes.iter().map(|(file, Change { stamp, recorded, replayed, .. })| {
            format!("Cycle {stamp}, {file}\n  was {}\n  now {}", line(recorded), line(replayed))
        });
        let more = (!rest.is_empty()).then(|| format!("and {} more; --all lists them", rest.len()));
        lines.chain(more).collect::<Vec<_>>().join("\n")
    }

    fn counts(&self) -> String {
        let header =
            ["Recording", "Cycles", "Another task", "Other numbers", "Only gaze or speech"];
        let rows = self.agents.iter().map(|agent| {
            let counts = [ChangeKind::Task, ChangeKind::Body, ChangeKind::Senses]
                .map(|kind| agent.changes.iter().filter(|change| change.kind == kind).count());
            let numbers = [agent.cycles].into_iter().chain(counts).map(|count| count.to_string());
            [agent.file.to_owned()].into_iter().chain(numbers).collect()
        });
        markdown_table(&header, rows)
    }
}

/// The plan is a file's text, and must not steer the terminal.
fn line(Choice { plan, command }: &Choice) -> String {
    format!("{}  {command}", plan.escape_debug()).trim_start().to_owned()
}

/// One player's decision in one cycle.
#[derive(Serialize)]
pub struct Moment {
    file: String,
    agent: String,
    mode: &'static str,
    /// As he believed, in his team's frame.
    position: [f64; 2],
    ball: [f64; 2],
    sent: String,
    decided: String,
    #[serde(flatten)]
    explanation: Explanation,
}

impl Moment {
    pub fn new(replay: &Replay, step: &Step, explanation: Explanation) -> Self {
        let (recording, world) = (replay.recording(), replay.player().world());
        Self {
            file: recording.path().display().to_string(),
            agent: recording.header().agent.to_string(),
            mode: mode_name(world.course.mode),
            position: world.me.motion.position.into(),
            ball: world.ball.motion.position.into(),
            sent: command::text(&step.sent).to_string(),
            decided: command::text(&step.decided).to_string(),
            explanation,
        }
    }

    pub fn text(&self) -> String {
        let Self { file, mode, sent, decided, explanation, .. } = self;
        let [me, ball] = [self.position, self.ball].map(|[x, y]| format!("({x:.1}, {y:.1})"));
        let now = if sent == decided { String::new() } else { format!("\nNow  {decided}") };
        format!("{file}: {mode}, at {me}, ball at {ball}\n{explanation}Sent {sent}{now}")
    }
}
