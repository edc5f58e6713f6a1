//! Reading logs as streams. What a file is, and whether it is gzipped, is told from its content.

mod binary;
mod commands;
mod cursor;
mod decoder;
mod error;
mod json;
mod source;
mod text;

use std::io::Read;
use std::path::Path;

pub use commands::{Entry, TextLogLine, TextLogReader};
pub use decoder::RecordDecoder;
pub use error::{Fault, LogError, Place};
pub(crate) use source::Source;

use crate::game::{Frame, PlayMode, Rules, Score};

/// The most shows in one log, which are those of 150 whole matches; and the most calls.
const MAX_FRAMES: u64 = 1_000_000;
/// The most bytes from one show to the next. Two teams' graphics take about 200,000.
const MAX_GAP: u64 = 16 << 20;
/// In the message with which a server closes its log.
const RESULT: &[u8] = b"(result ";

/// The layout of a game log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    One,
    Two,
    /// Adds rules, player types, velocities, stamina and command counts.
    Three,
    /// The first in text. Adds tackle counts and cards.
    Four,
    Five,
    Six,
    Json,
}

impl Version {
    pub fn name(self) -> &'static str {
        ["1", "2", "3", "4", "5", "6", "json"][self as usize]
    }
}

/// A log of either kind.
pub enum Log {
    Game(Box<GameLogReader>),
    Text(TextLogReader),
}

impl Log {
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LogError> {
        Self::from_source(Source::open(path.as_ref())?)
    }

    /// `name` is what errors call it.
    pub fn new(name: &str, input: impl Read + Send + 'static) -> Result<Self, LogError> {
        Self::from_source(Source::new(name.to_owned(), input)?)
    }

    fn from_source(mut source: Source) -> Result<Self, LogError> {
        match read_header(&mut source).map_err(|fault| source.error(fault))? {
            Some(version) => Ok(Self::Game(Box::new(GameLogReader::start(source, version)?))),
            None => Ok(Self::Text(TextLogReader::new(source))),
        }
    }

    fn game(self) -> Result<GameLogReader, LogError> {
        match self {
            Self::Game(reader) => Ok(*reader),
            Self::Text(reader) => {
                let name = reader.name().to_owned();
                Err(LogError { name, place: Place::File, fault: Fault::NotAGameLog })
            }
        }
    }
}

/// Passes the header of a game log and gives its version; `None` for a text log.
fn read_header(source: &mut Source) -> Result<Option<Version>, Fault> {
    let start = source.peek(4096)?;
    let text = start.trim_ascii_start();
    let blank = &start[..start.len() - text.len()];
    let (blank_lines, skipped) = (memchr::memchr_iter(b'\n', blank).count() as u64, blank.len());
    let first_line =
        text.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default().trim_ascii();
    let (version, length) = match text {
        [] => return Err(Fault::Empty),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => return Err(Fault::Utf16),
        [b'U', b'L', b'G', 2, ..] => (Version::Two, 4),
        [b'U', b'L', b'G', 3, ..] => (Version::Three, 4),
        [b'U', b'L', b'G', ..] => match &first_line[3..] {
            b"4" => (Version::Four, 4),
            b"5" => (Version::Five, 4),
            b"6" => (Version::Six, 4),
            other => {
                return Err(Fault::Version(other[..other.len().min(8)].escape_ascii().to_string()));
            }
        },
        _ if first_line == b"JSON" => (Version::Json, 4),
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => (Version::Json, 0),
        _ if binary::starts_version_1(start) => (Version::One, 0),
        _ => {
            let rest = commands::stamped(first_line).map_or(&[][..], |(_, _, rest)| rest);
            if [&b"Recv "[..], b"Send ", b"("].iter().any(|word| rest.starts_with(word)) {
                return Ok(None);
            }
            source.line = blank_lines + 1;
            return Err(Fault::NotALog);
        }
    };
    source.take(skipped + length)?;
    source.line = blank_lines;
    Ok(Some(version))
}

/// Reads an `.rcg` of any version, a show at a time. Its rules and teams are known from the start.
///
/// As an iterator it yields a copy of each frame; [`GameLogReader::next_frame`] lends it.
pub struct GameLogReader {
    source: Source,
    version: Version,
    decoder: RecordDecoder,
    splitter: json::Splitter,
    stage: Stage,
    most_frames: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The first frame is read, and not yet handed out.
    Opened,
    Reading,
    Ended,
}

impl GameLogReader {
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LogError> {
        Log::open(path)?.game()
    }

    /// `name` is what errors call it.
    pub fn new(name: &str, input: impl Read + Send + 'static) -> Result<Self, LogError> {
        Log::new(name, input)?.game()
    }

    fn start(source: Source, version: Version) -> Result<Self, LogError> {
        let splitter = json::Splitter::after(source.line);
        let decoder = RecordDecoder::default();
        let (stage, most_frames) = (Stage::Reading, MAX_FRAMES);
        let mut reader = Self { source, version, decoder, splitter, stage, most_frames };
        if reader.next_frame()?.is_none() {
            return Err(LogError { place: Place::File, ..reader.source.error(Fault::NoCycle) });
        }
        reader.stage = Stage::Opened;
        Ok(reader)
    }

    /// Lowers the limit on the log's length, for those who keep its frames.
    pub fn limit(&mut self, frames: usize) {
        self.most_frames = self.most_frames.min(frames as u64);
    }

    pub fn name(&self) -> &str {
        self.source.name()
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// The defaults where the log gives none, as in versions 1 and 2.
    pub fn rules(&self) -> &Rules {
        &self.decoder.rules
    }

    /// Left, then right; empty for a team that has not joined.
    pub fn teams(&self) -> &[String; 2] {
        &self.decoder.teams
    }

    /// The latest score, which at the end of the log is the result.
    pub fn scores(&self) -> [Score; 2] {
        self.decoder.frame.scores
    }

    /// Whether the final whistle has been read.
    pub fn is_finished(&self) -> bool {
        self.decoder.frame.mode == PlayMode::TimeOver
    }

    /// `None` at the end of the log, and after an error.
    pub fn next_frame(&mut self) -> Result<Option<&Frame>, LogError> {
        let shown = match std::mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Opened => true,
            Stage::Reading => self.read_to_show().map_err(|fault| self.source.error(fault))?,
            Stage::Ended => false,
        };
        if shown {
            self.stage = Stage::Reading;
        }
        Ok(shown.then_some(&self.decoder.frame))
    }

    /// What the user should be told, each with the log's name. Ask at the end of the log.
    pub fn warnings(&self) -> Vec<String> {
        let (name, frame) = (self.name(), &self.decoder.frame);
        let unclosed = self.version == Version::Json && !self.splitter.closed;
        let cut = self.source.cut || unclosed || !self.is_finished();
        let cut = cut.then(|| format!("{name}: the log is cut short after cycle {}", frame.time));
        let parameter = self.decoder.bad_parameter.as_ref();
        let parameter = parameter.map(|error| format!("{name}: {error}; the default is used"));
        cut.into_iter().chain(parameter).collect()
    }

    fn read_to_show(&mut self) -> Result<bool, Fault> {
        let start = self.source.offset();
        while self.source.offset() - start <= MAX_GAP {
            let shown = match self.version {
                Version::One | Version::Two | Version::Three => {
                    self.decoder.binary(&mut self.source, self.version)?
                }
                _ => self.written_record()?,
            };
            match shown {
                Some(true) if self.decoder.shows > self.most_frames => {
                    return Err(Fault::Length(self.most_frames));
                }
                Some(false) => {}
                _ => return Ok(shown.is_some()),
            }
        }
        Err(Fault::Gap)
    }

    /// Takes the next line or JSON object, and says whether it was a show. `None` at the end.
    fn written_record(&mut self) -> Result<Option<bool>, Fault> {
        let (time, is_json) = (self.decoder.frame.time, self.version == Version::Json);
        let record =
            if is_json { self.splitter.next(&mut self.source) } else { self.source.next_line() };
        let Some(record) = record? else { return Ok(None) };
        let read = match is_json {
            true => self.decoder.json(record),
            false if record.trim_ascii().is_empty() => Ok(false),
            false => self.decoder.text(record),
        };
        let show: &[u8] = if is_json { b"\"show\"" } else { b"(show" };
        if read.is_err() && is_torn(record, is_json) && self.source.ends_without(show)? {
            (self.source.cut, self.decoder.frame.time) = (true, time);
            return Ok(None);
        }
        read.map(Some)
    }
}

/// Whether a record was left half written. When rcssserver is told to stop, it writes the result
/// at once, be that in the middle of a show; and an editor ends a broken line like any other.
fn is_torn(record: &[u8], is_json: bool) -> bool {
    let count = |byte| memchr::memchr_iter(byte, record).count();
    memchr::memmem::find(record, RESULT).is_some()
        || !is_json && (count(b'(') > count(b')') || !record.ends_with(b"\n"))
}

impl Iterator for GameLogReader {
    type Item = Result<Frame, LogError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_frame().map(|frame| frame.cloned()).transpose()
    }
}
