//! The game log of a match or an episode that is played in this process.

use crate::game::{Frame, Rules};
use crate::protocol::command::TeamName;
use crate::protocol::log::{Format, GameLogWriter, discard_if_useless};
use crate::store::{self, At};
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

pub struct Log {
    pub path: PathBuf,
    writer: GameLogWriter<BufWriter<File>>,
    teams: [Option<TeamName>; 2],
}

impl Log {
    /// A number is added to `name` rather than overwrite a file.
    pub fn create(
        folder: &Path,
        name: &str,
        rules: &Rules,
        teams: [&str; 2],
    ) -> Result<Self, store::Error> {
        let (path, file) = store::create_unused(folder, name, "rcg")?;
        let writer =
            check(GameLogWriter::new(BufWriter::new(file), Format::Version6, rules), &path)?;
        Ok(Self { path, writer, teams: teams.map(|team| team.parse().ok()) })
    }

    pub fn frame(&mut self, frame: &Frame) -> Result<(), store::Error> {
        check(self.writer.frame(frame, self.teams.each_ref().map(Option::as_ref)), &self.path)
    }

    pub fn finish(self, last: &Frame) -> Result<PathBuf, store::Error> {
        check(self.writer.finish(last, self.teams.each_ref().map(Option::as_ref)), &self.path)?;
        Ok(self.path)
    }
}

fn check<T>(written: io::Result<T>, path: &Path) -> Result<T, store::Error> {
    written.inspect_err(|_| discard_if_useless(path)).at(path)
}
