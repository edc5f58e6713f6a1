//! Text logs (`.rcl`): what each client sent, and what the referee said.

use std::borrow::Cow;

use super::MAX_FRAMES;
use super::decoder::MAX_NAME;
use super::error::{Fault, LogError};
use super::source::Source;
use crate::game::Call;
use crate::protocol::names::call_named;

/// Reads an `.rcl` as a stream of lines.
pub struct TextLogReader {
    source: Source,
    line: Vec<u8>,
    calls: u64,
}

/// An entry, with the clock and the cycles for which that has stood.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLogLine<'a> {
    pub time: u32,
    pub stopped: u32,
    pub entry: Entry<'a>,
}

/// What a line of a text log tells.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry<'a> {
    /// A datagram from a player, or from the team's coach if there is no number.
    Received {
        team: &'a str,
        number: Option<u8>,
        text: Cow<'a, str>,
    },
    Referee(Call),
    /// The trainer's commands, what the server sent, and the like.
    Other,
}

impl TextLogReader {
    pub(super) fn new(source: Source) -> Self {
        Self { source, line: Vec::new(), calls: 0 }
    }

    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// Whether the file ended inside a line or inside its gzip stream.
    pub fn cut_short(&self) -> bool {
        self.source.cut
    }

    /// `None` at the end of the log.
    pub fn next_line(&mut self) -> Result<Option<TextLogLine<'_>>, LogError> {
        if !self.advance().map_err(|fault| self.source.error(fault))? {
            return Ok(None);
        }
        match stamped(&self.line) {
            Some((time, stopped, rest)) => {
                let entry = entry(rest).unwrap_or(Entry::Other);
                self.calls += u64::from(matches!(entry, Entry::Referee(_)));
                if self.calls > MAX_FRAMES {
                    return Err(self.source.error(Fault::Length(MAX_FRAMES)));
                }
                Ok(Some(TextLogLine { time, stopped, entry }))
            }
            None if self.line.ends_with(b"\n") && !self.source.cut => {
                Err(self.source.error(Fault::at("expected a time", &self.line)))
            }
            None => Ok(None),
        }
    }

    /// Moves to the next line that is not blank.
    fn advance(&mut self) -> Result<bool, Fault> {
        while let Some(line) = self.source.next_line()? {
            if !line.trim_ascii().is_empty() {
                line.clone_into(&mut self.line);
                self.source.cut |= !matches!(self.line.last(), Some(b'\n' | b')'));
                let is_bare_stamp = |byte: &u8| matches!(byte, b'0'..=b'9' | b',');
                if self.line.trim_ascii().iter().all(is_bare_stamp) {
                    self.source.cut |= self.source.ends_without(b"(")?;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Splits `TIME,STOPPED` from the rest of a line. Older servers wrote `TIME` alone.
pub(super) fn stamped(line: &[u8]) -> Option<(u32, u32, &[u8])> {
    let line = line.trim_ascii();
    let (stamp, rest) = line.split_at(line.iter().position(u8::is_ascii_whitespace)?);
    let stamp = str::from_utf8(stamp).ok()?;
    let (time, stopped) = stamp.split_once(',').unwrap_or((stamp, "0"));
    Some((time.parse().ok()?, stopped.parse().ok()?, rest.trim_ascii_start()))
}

fn entry(rest: &[u8]) -> Option<Entry<'_>> {
    if let Some(call) = rest.strip_prefix(b"(referee") {
        let name = str::from_utf8(call.strip_suffix(b")")?).ok()?;
        return call_named(name.trim()).map(Entry::Referee);
    }
    let rest = rest.strip_prefix(b"Recv")?;
    let (sender, text) = rest.split_at(memchr::memchr(b':', rest)?);
    // A team's name may have underscores of its own.
    let (team, who) = str::from_utf8(sender).ok()?.trim().rsplit_once('_')?;
    // A control character could steer the terminal that the name is printed on.
    let team =
        Some(team).filter(|team| team.len() <= MAX_NAME && !team.contains(char::is_control))?;
    let number = if who == "Coach" { None } else { Some(who.parse().ok()?) };
    Some(Entry::Received { team, number, text: String::from_utf8_lossy(text[1..].trim_ascii()) })
}
