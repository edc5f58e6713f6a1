//! The records of a recording, one at a time, checked for their order.

use std::path::Path;

use super::lines::{Lines, cause};
use super::schema::Record;
use super::{Error, Header};

/// Those of 45 whole matches.
pub const CYCLE_LIMIT: usize = 300_000;

pub struct Records {
    lines: Lines,
    is_player: bool,
    cycles: usize,
    answer_due: bool,
    /// Whether the mark of the end has been read.
    pub whole: bool,
}

impl Records {
    /// Reads the header. What this build cannot use of it is named in `unused`.
    pub fn open(path: &Path, unused: &mut Vec<String>) -> Result<(Self, Header), Error> {
        let (lines, header) = Lines::open(path, unused)?;
        let is_player = header.agent.id().is_some();
        Ok((Self { lines, is_player, cycles: 0, answer_due: false, whole: false }, header))
    }

    /// `None` at the end of the file, and in a line that it ends in the middle of.
    pub fn next(&mut self) -> Result<Option<Record>, Error> {
        if !self.lines.advance()? {
            return Ok(None);
        }
        let record = match serde_json::from_slice(self.lines.text()) {
            Err(_) if self.lines.is_cut() => return Ok(None),
            record => record.map_err(|error| self.lines.error(cause(error)))?,
        };
        self.admit(&record).map_err(|cause| self.lines.error(cause))?;
        Ok(Some(record))
    }

    fn admit(&mut self, record: &Record) -> Result<(), String> {
        match (record, self.is_player, self.answer_due) {
            _ if self.whole => return Err("a record after the end".into()),
            (Record::Percept(_), true, false) | (Record::CoachPercept(_), false, false) => {
                (self.cycles, self.answer_due) = (self.cycles + 1, true);
            }
            (Record::Answer(_), true, true) | (Record::CoachAnswer(_), false, true) => {
                self.answer_due = false;
            }
            (Record::End, _, false) => self.whole = true,
            _ => return Err("this agent's percepts and answers must alternate".into()),
        }
        if self.cycles > CYCLE_LIMIT {
            return Err(format!("more than the limit of {CYCLE_LIMIT} cycles"));
        }
        Ok(())
    }
}
