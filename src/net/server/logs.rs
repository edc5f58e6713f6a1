//! The `.rcg` and `.rcl` files, named as rcssserver names them.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::game::{Call, Frame, Rules};
use crate::protocol::log::{
    Board, Format, GameLogWriter, Teams, TextLogWriter, discard_if_useless, result_name,
};
use crate::store::{self, At};

type Sink = BufWriter<Box<dyn Output>>;

trait Output: Write + Send {
    /// Writes what ends the file. Dropping it would too, but would tell of no error.
    fn end(&mut self) -> io::Result<()>;
}

impl Output for File {
    fn end(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Output for GzEncoder<File> {
    fn end(&mut self) -> io::Result<()> {
        self.try_finish()
    }
}

/// A log that fails is given up, and the match goes on.
pub struct Logs {
    game: Option<Log<GameLogWriter<Sink>>>,
    text: Option<Log<TextLogWriter<Sink>>>,
    date_format: String,
}

struct Log<Writer> {
    writer: io::Result<Writer>,
    file: LogFile,
}

struct LogFile {
    path: PathBuf,
    extension: String,
    /// Whether the options fix its name. Otherwise it is named when the result is known.
    fixed: bool,
    dated: bool,
}

impl Logs {
    pub fn open(rules: &Rules) -> Result<Self, store::Error> {
        let server = &rules.server;
        let mut logs = Self { game: None, text: None, date_format: server.log_date_format.clone() };
        if server.game_logging {
            let name = server.game_log_fixed.then_some(&*server.game_log_fixed_name);
            let (file, sink) = LogFile::create(
                &server.game_log_dir,
                name,
                "rcg",
                server.game_log_compression,
                server.game_log_dated,
            )?;
            let format = Format::of_log(server.game_log_version).unwrap_or_default();
            logs.game = Some(Log { writer: GameLogWriter::new(sink, format, rules), file });
        }
        if server.text_logging {
            let name = server.text_log_fixed.then_some(&*server.text_log_fixed_name);
            let (file, sink) = LogFile::create(
                &server.text_log_dir,
                name,
                "rcl",
                server.text_log_compression,
                server.text_log_dated,
            )?;
            logs.text = Some(Log { writer: Ok(TextLogWriter::new(sink)), file });
        }
        Ok(logs)
    }

    pub fn received(&mut self, frame: &Frame, sender: impl Display, text: &str) {
        write(&mut self.text, |log| log.received(frame, sender, text));
    }

    pub fn call(&mut self, time: u32, stopped: u32, call: Call) {
        write(&mut self.text, |log| log.call(time, stopped, call));
    }

    pub fn message(&mut self, frame: &Frame, board: Board, words: &str) {
        write(&mut self.game, |log| log.message(frame, board, words));
    }

    /// Also flushes the text log, by which other programs follow the match.
    pub fn frame(&mut self, frame: &Frame, teams: Teams) {
        write(&mut self.game, |log| log.frame(frame, teams));
        write(&mut self.text, TextLogWriter::flush);
    }

    /// Finishes the logs and gives them their names.
    pub fn close(mut self, frame: &Frame, teams: Teams) -> Result<Vec<PathBuf>, store::Error> {
        let result = result_name(frame, teams);
        let minute = now("%Y%m%d%H%M").unwrap_or_default();
        self.message(frame, Board::Message, &format!("(result {minute} {result})"));
        let date = now(&self.date_format).unwrap_or_default();
        let game = self.game.map(|Log { writer, file }| {
            file.close(writer.and_then(|log| log.finish(frame, teams)), &date, &result)
        });
        let text = self.text.map(|Log { writer, file }| {
            file.close(writer.and_then(TextLogWriter::finish), &date, &result)
        });
        game.into_iter().chain(text).collect()
    }
}

fn write<Writer>(log: &mut Option<Log<Writer>>, work: impl FnOnce(&mut Writer) -> io::Result<()>) {
    if let Some(Log { writer, file }) = log
        && let Ok(open) = writer
        && let Err(cause) = work(open)
    {
        tracing::error!("giving up the log {}: {cause}", file.path.display());
        *writer = Err(cause);
    }
}

impl LogFile {
    fn create(
        folder: &str,
        fixed_name: Option<&str>,
        kind: &str,
        compression: i32,
        dated: bool,
    ) -> Result<(Self, Sink), store::Error> {
        let folder = match (folder.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => Path::new(".").join(folder),
        };
        let extension = if compression > 0 { format!("{kind}.gz") } else { kind.to_owned() };
        let (path, file) = match fixed_name {
            Some(name) => {
                let path = folder.join(format!("{name}.{extension}"));
                let file =
                    fs::create_dir_all(&folder).and_then(|()| File::create(&path)).at(&path)?;
                (path, file)
            }
            None => store::create_unused(&folder, "incomplete", &extension)?,
        };
        let sink: Box<dyn Output> = match compression {
            0 => Box::new(file),
            level => Box::new(GzEncoder::new(file, Compression::new(level as u32))),
        };
        let file = Self { path, extension, fixed: fixed_name.is_some(), dated };
        Ok((file, BufWriter::with_capacity(1 << 16, sink)))
    }

    fn close(
        self,
        finished: io::Result<Sink>,
        date: &str,
        result: &str,
    ) -> Result<PathBuf, store::Error> {
        let ended = finished.and_then(|mut sink| sink.get_mut().end());
        ended.inspect_err(|_| discard_if_useless(&self.path)).at(&self.path)?;
        if self.fixed {
            return Ok(self.path);
        }
        let stem = format!("{}{result}", if self.dated { date } else { "" });
        let folder = self.path.parent().unwrap_or(&self.path);
        let (path, _) = store::create_unused(folder, &stem, &self.extension)?;
        fs::rename(&self.path, &path).at(&path)?;
        Ok(path)
    }
}

/// The local time in a strftime format, if that is one.
pub fn now(format: &str) -> Option<String> {
    jiff::fmt::strtime::format(format, &jiff::ZonedDateTime::now()).ok()
}
