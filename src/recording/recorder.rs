//! Writing a recording as the agent plays.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::form::Stored;
use super::schema::Record;
use super::{Answer, EXTENSION, Header};
use crate::agent::{Coach, Player};
use crate::game::{CoachCommand, CoachPercept, Command, Percept};
use crate::store::{self, At};

/// Stands between an agent and the world. The default one writes nothing.
///
/// A percept is in the file before the agent is given it, so a recording ends with the input on
/// which he crashed or hung. If the disk fails he plays on, and [`Recorder::finish`] says so.
#[derive(Default)]
pub struct Recorder {
    output: Option<Box<Output>>,
    failure: Option<store::Error>,
}

struct Output {
    path: PathBuf,
    encoder: GzEncoder<File>,
    lines: Vec<u8>,
}

impl Recorder {
    /// Makes the folder and tries it, for a refusal before the match instead of after it.
    pub fn prepare(folder: &Path) -> Result<(), store::Error> {
        std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).at(folder)?;
        Ok(())
    }

    /// Starts a file named after the agent. A number is added rather than overwrite one.
    pub fn start(folder: &Path, header: &Header) -> Self {
        let mut recorder = Self::default();
        match store::create_unused(folder, &header.agent.to_string(), EXTENSION) {
            Ok((path, file)) => {
                let encoder = GzEncoder::new(file, Compression::fast());
                recorder.output = Some(Box::new(Output { path, encoder, lines: Vec::new() }));
                recorder.attempt(|output| output.add(&header.store()));
            }
            Err(error) => recorder.fail(error),
        }
        recorder
    }

    /// [`Player::decide`], recorded.
    pub fn player(&mut self, player: &mut Player, percept: &Percept) -> Command {
        self.player_by(Player::decide, player, percept)
    }

    /// [`Recorder::player`], with another way to decide.
    pub fn player_by(
        &mut self,
        decide: impl FnOnce(&mut Player, &Percept) -> Command,
        player: &mut Player,
        percept: &Percept,
    ) -> Command {
        self.attempt(|output| output.save(&Record::Percept(percept.store().into())));
        let command = decide(player, percept);
        self.attempt(|output| {
            output.add(&Record::Answer(Answer::of(player, command).store().into()))
        });
        command
    }

    /// [`Coach::decide`], recorded.
    pub fn coach(&mut self, coach: &mut Coach, percept: &CoachPercept) -> Vec<CoachCommand> {
        self.attempt(|output| output.save(&Record::CoachPercept(percept.store())));
        let commands = coach.decide(percept);
        self.attempt(|output| output.add(&Record::CoachAnswer(commands.store())));
        commands
    }

    /// Marks the recording as whole.
    pub fn finish(mut self) -> Result<(), store::Error> {
        self.attempt(|output| output.save(&Record::End).and_then(|()| output.encoder.try_finish()));
        self.failure.map_or(Ok(()), Err)
    }

    fn attempt(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) {
        if let Some(output) = &mut self.output
            && let Err(error) = write(output).at(&output.path)
        {
            self.fail(error);
        }
    }

    fn fail(&mut self, error: store::Error) {
        tracing::warn!("playing on without recording: {error}");
        let path = self.output.take().map(|output| output.path);
        // A file without its header would keep all the others in its folder from being read.
        if let Some(path) = path.filter(|path| Header::open(path).is_err()) {
            std::fs::remove_file(path).ok();
        }
        self.failure = Some(error);
    }
}

impl Output {
    fn add(&mut self, record: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.lines, record)?;
        self.lines.write_all(b"\n")
    }

    /// Adds a record, and hands all so far to the system in a form that can be unpacked.
    fn save(&mut self, record: &Record) -> io::Result<()> {
        self.add(record)?;
        self.encoder.write_all(&self.lines)?;
        self.lines.clear();
        self.encoder.flush()
    }
}
