//! Writing the two logs of a match. Neither buffers its output.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use super::{Audience, Board, Format, Log, Teams, one_line};
use crate::game::{Call, Frame, PlayMode, Restart, Rules, Score, ServerParameters};
use crate::protocol::names::call_name;

/// The server whose JSON layout this is.
const SERVER_VERSION: &str = "19.0.0";

/// Writes an `.rcg`.
pub struct GameLogWriter<W: Write> {
    out: W,
    format: Format,
    server: ServerParameters,
    /// What the log has last said of the mode, and of the scores and which teams have joined.
    mode: Option<PlayMode>,
    standing: Option<([Score; 2], [bool; 2])>,
}

impl<W: Write> GameLogWriter<W> {
    /// Writes the header and the rules.
    pub fn new(mut out: W, format: Format, rules: &Rules) -> io::Result<Self> {
        match format {
            Format::Json => write!(out, "[\n{{\"version\":\"{SERVER_VERSION}\"}}")?,
            _ => writeln!(out, "ULG{}", 4 + format as u8)?,
        }
        let mut log =
            Self { out, format, server: rules.server.clone(), mode: None, standing: None };
        for record in format.parameters(rules) {
            log.record(record)?;
        }
        Ok(log)
    }

    /// Takes the frame after each step. Like the server it leaves out the wait for a kick-off,
    /// and all but the first frame after the final whistle.
    pub fn frame(&mut self, frame: &Frame, teams: Teams) -> io::Result<()> {
        let skipped = match frame.mode {
            PlayMode::BeforeKickOff => true,
            PlayMode::Restart(Restart::KickOff, _) => frame.stopped > 0,
            mode => mode == PlayMode::TimeOver && self.mode == Some(mode),
        };
        if skipped {
            return Ok(());
        }
        if self.mode.replace(frame.mode) != self.mode {
            self.record(self.format.play_mode(frame))?;
        }
        if self.standing.replace((frame.scores, teams.map(|team| team.is_some()))) != self.standing
        {
            self.record(self.format.teams(frame, teams))?;
        }
        let show = self.format.show(frame, teams, &self.server, Audience::Log);
        write_record(&mut self.out, self.format, show)
    }

    pub fn message(&mut self, frame: &Frame, board: Board, words: &str) -> io::Result<()> {
        self.record(self.format.message(frame, board, words))
    }

    /// Writes the final score and flushes. A JSON log is not whole without this.
    pub fn finish(mut self, frame: &Frame, teams: Teams) -> io::Result<W> {
        self.record(self.format.teams(frame, teams))?;
        if self.format == Format::Json {
            self.out.write_all(b"\n]\n")?;
        }
        self.out.flush()?;
        Ok(self.out)
    }

    fn record(&mut self, record: impl Display) -> io::Result<()> {
        write_record(&mut self.out, self.format, record)
    }
}

fn write_record(out: &mut impl Write, format: Format, record: impl Display) -> io::Result<()> {
    if format == Format::Json { write!(out, ",\n{record}") } else { writeln!(out, "{record}") }
}

/// Writes an `.rcl`. Each line is stamped with a time and the cycles stopped at that time.
pub struct TextLogWriter<W: Write> {
    out: W,
}

impl<W: Write> TextLogWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out }
    }

    /// A client's datagram. The sender is `TEAM_N`, `TEAM_Coach`, or `Coach` for the trainer.
    pub fn received(&mut self, frame: &Frame, sender: impl Display, text: &str) -> io::Result<()> {
        writeln!(self.out, "{},{}\tRecv {sender}: {}", frame.time, frame.stopped, one_line(text))
    }

    pub fn call(&mut self, time: u32, stopped: u32, call: Call) -> io::Result<()> {
        writeln!(self.out, "{time},{stopped}\t(referee {})", call_name(call))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush()?;
        Ok(self.out)
    }
}

/// For a log that could not be written: removes it, unless it holds something that can be read.
pub fn discard_if_useless(path: &Path) {
    // A user may have given the name to a pipe or a link.
    if path.symlink_metadata().is_ok_and(|file| file.is_file()) && Log::open(path).is_err() {
        // The failure to write is the one to report.
        std::fs::remove_file(path).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_json_log_is_one_array_whatever_is_said_in_it() {
        let frame = Frame { mode: PlayMode::PlayOn, ..Frame::default() };
        let mut log = GameLogWriter::new(Vec::new(), Format::Json, &Rules::default()).unwrap();
        log.frame(&frame, [None; 2]).unwrap();
        log.message(&frame, Board::Message, "\"}]\n").unwrap();
        let records: Vec<serde_json::Value> =
            serde_json::from_slice(&log.finish(&frame, [None; 2]).unwrap()).unwrap();
        assert_eq!(records[1]["server_param"]["ball_decay"], 0.94);
        assert_eq!(records[6]["show"]["players"][21]["unum"], 11);
        assert_eq!(records[7]["msg"]["message"], "\"}]\n");
    }

    #[test]
    fn a_client_cannot_forge_a_line_of_the_text_log() {
        let mut log = TextLogWriter::new(Vec::new());
        log.received(&Frame::default(), "A_1", "(turn 0)\n0,0\t(referee goal_l_1)").unwrap();
        log.call(3, 1, Call::HalfTime).unwrap();
        assert_eq!(
            String::from_utf8(log.finish().unwrap()).unwrap(),
            "0,0\tRecv A_1: (turn 0) 0,0\t(referee goal_l_1)\n3,1\t(referee half_time)\n"
        );
    }
}
