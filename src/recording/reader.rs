//! Reading a recording, gzipped or not. One that is cut short gives what it holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::form::{Form, Stored};
use super::lines::Lines;
use super::records::Records;
use super::schema::Record;
use super::{EXTENSION, Error, Header, Stamp};
use crate::agent::Player;
use crate::complaint::tamed;
use crate::game::{CoachCommand, CoachPercept, Command, Percept};
use crate::store::At;
use crate::tasks::Intention;

/// What a player did in one cycle, as the build that played told it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub command: Command,
    /// Such as `Root > Attack > Pass(7) > KickTo > kick`.
    pub plan: String,
    /// In his team's frame.
    pub intention: Option<Intention>,
}

impl Answer {
    pub(super) fn of(player: &Player, command: Command) -> Self {
        Self {
            command,
            plan: player.decision().map(|decision| decision.plan.to_string()).unwrap_or_default(),
            intention: player.intention(),
        }
    }
}

/// One agent's match, in memory. Cheap to clone. Its cycles are indexed from 0.
#[derive(Clone)]
pub struct Recording {
    path: PathBuf,
    header: Header,
    cycles: Arc<Cycles>,
    warnings: Vec<String>,
}

/// A player has nothing in the coach's lists, nor a coach in his.
#[derive(Default)]
struct Cycles {
    stamps: Vec<Stamp>,
    percepts: Vec<Form<Percept>>,
    answers: Vec<Form<Answer>>,
    coach_percepts: Vec<Form<CoachPercept>>,
    coach_answers: Vec<Form<Vec<CoachCommand>>>,
}

impl Recording {
    /// Reads a whole file, gzipped or not.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut unused = Vec::new();
        let (mut records, header) = Records::open(path, &mut unused)?;
        let mut cycles = Cycles::default();
        while let Some(record) = records.next()? {
            cycles.add(record);
        }
        let mut warnings = Vec::new();
        if !records.whole {
            let last = cycles.stamps.last().copied().unwrap_or_default();
            warnings.push(format!("{}: cut short at cycle {last}", path.display()));
        }
        if !unused.is_empty() {
            unused.sort();
            unused.dedup();
            warnings.push(format!("this build ignores the recorded {}", tamed(&unused.join(", "))));
        }
        Ok(Self { path: path.to_owned(), header, cycles: cycles.into(), warnings })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// What the user should be told.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Of each cycle in which he was given a percept.
    pub fn stamps(&self) -> &[Stamp] {
        &self.cycles.stamps
    }

    /// The index of the last cycle at or before `stamp`.
    pub fn index(&self, stamp: Stamp) -> Option<usize> {
        self.stamps().partition_point(|&known| known <= stamp).checked_sub(1)
    }

    /// `None` past the end, and for a coach.
    pub fn percept(&self, index: usize) -> Option<Percept> {
        self.cycles.percepts.get(index).map(Stored::restore)
    }

    /// The last percept of a recording that is cut short may have none.
    pub fn answer(&self, index: usize) -> Option<Answer> {
        self.cycles.answers.get(index).map(Stored::restore)
    }

    pub fn coach_percept(&self, index: usize) -> Option<CoachPercept> {
        self.cycles.coach_percepts.get(index).map(Stored::restore)
    }

    pub fn coach_answer(&self, index: usize) -> Option<Vec<CoachCommand>> {
        self.cycles.coach_answers.get(index).map(Stored::restore)
    }
}

impl Header {
    /// Reads no more of a recording than its header.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(Lines::open(path, &mut Vec::new())?.1)
    }
}

impl Cycles {
    fn add(&mut self, record: Record) {
        match record {
            Record::Percept(percept) => {
                self.stamp(percept.time.0, percept.skipped.0);
                self.percepts.push(*percept);
            }
            Record::CoachPercept(percept) => {
                self.stamp(percept.time.0, 0);
                self.coach_percepts.push(percept);
            }
            Record::Answer(answer) => self.answers.push(*answer),
            Record::CoachAnswer(answer) => self.coach_answers.push(answer),
            Record::End => {}
        }
    }

    fn stamp(&mut self, time: u32, skipped: u32) {
        let last = self.stamps.last().filter(|last| last.time == time);
        let stopped = last.map_or(0, |last| last.stopped.saturating_add(skipped).saturating_add(1));
        self.stamps.push(Stamp { time, stopped });
    }
}

/// The file itself, or the recordings anywhere under a folder.
pub fn find(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.metadata().at(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let files = entries.map(|entry| Ok(entry?.into_path())).collect::<std::io::Result<Vec<_>>>();
    let mut found = files.at(path)?;
    found.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.') && (name.ends_with(EXTENSION) || name.ends_with(".jsonl"))
    });
    if found.is_empty() { Err(Error::Empty(path.to_owned())) } else { Ok(found) }
}
