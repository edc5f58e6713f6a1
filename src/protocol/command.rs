//! The text of what our agents send.

use std::fmt;

use super::Real;
use super::names::width_name;
use crate::game::{Arm, Attention, BodyCommand, CoachCommand, Command, Team};

const MAX_NAME_LENGTH: usize = 15;

/// A name that the server accepts, and that stays one word in any message or file name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamName(String);

#[derive(Debug, thiserror::Error)]
#[error("a team name has 1 to {MAX_NAME_LENGTH} letters, digits or any of `-_+.`, unlike {0:?}")]
pub struct BadTeamName(String);

impl std::str::FromStr for TeamName {
    type Err = BadTeamName;

    fn from_str(name: &str) -> Result<Self, BadTeamName> {
        let allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_+.".contains(letter);
        let fits = (1..=MAX_NAME_LENGTH).contains(&name.len()) && name.chars().all(allowed);
        if fits { Ok(Self(name.to_owned())) } else { Err(BadTeamName(name.to_owned())) }
    }
}

impl TeamName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Whether the server's grammar allows these words in a `say`.
pub fn speakable(words: &str) -> bool {
    !words.is_empty() && words.bytes().all(speakable_byte)
}

pub(super) fn speakable_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b" ().+-*/?<>_".contains(&byte)
}

/// A cycle's commands, for one datagram. A syntax error would lose all that follows it, so a
/// command with a number that is not finite, or with words that cannot be said, is left out.
pub fn text(command: &Command) -> impl fmt::Display {
    fmt::from_fn(|out| {
        if let Some(body) = command.body {
            write_body(body, out)?;
        }
        if let Some(moment) = command.turn_neck {
            write_numeric("turn_neck", &[moment], "", out)?;
        }
        if let Some(width) = command.change_view {
            write!(out, "(change_view {})", width_name(width))?;
        }
        if let Some(change) = command.change_focus {
            write_numeric("change_focus", &[change.distance, change.direction], "", out)?;
        }
        match command.arm {
            Some(Arm::Point(at)) => {
                write_numeric("pointto", &[at.distance, at.direction], "", out)?
            }
            Some(Arm::Down) => out.write_str("(pointto off)")?,
            None => {}
        }
        match command.attention {
            Some(Attention::To(Team::Ours, number)) => write!(out, "(attentionto our {number})")?,
            Some(Attention::To(Team::Theirs, number)) => write!(out, "(attentionto opp {number})")?,
            Some(Attention::Off) => out.write_str("(attentionto off)")?,
            None => {}
        }
        match command.say {
            Some(words) if speakable(&words) => write!(out, "(say \"{words}\")"),
            _ => Ok(()),
        }
    })
}

fn write_body(body: BodyCommand, out: &mut fmt::Formatter) -> fmt::Result {
    match body {
        BodyCommand::Dash { left, right } if left == right => {
            write_numeric("dash", &[left.power, left.direction], "", out)
        }
        BodyCommand::Dash { left, right } => {
            let numbers = [left.power, left.direction, right.power, right.direction];
            if !all_finite(&numbers) {
                return Ok(());
            }
            let [left, left_way, right, right_way] = numbers.map(Real);
            write!(out, "(dash (l {left} {left_way}) (r {right} {right_way}))")
        }
        BodyCommand::Turn { moment } => write_numeric("turn", &[moment], "", out),
        BodyCommand::Kick { power, direction } => {
            write_numeric("kick", &[power, direction], "", out)
        }
        BodyCommand::Tackle { direction, foul } => {
            write_numeric("tackle", &[direction], if foul { " on" } else { "" }, out)
        }
        BodyCommand::Catch { direction } => write_numeric("catch", &[direction], "", out),
        BodyCommand::Move(to) => write_numeric("move", &[to.x, to.y], "", out),
    }
}

fn all_finite(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

fn write_numeric(name: &str, numbers: &[f64], last: &str, out: &mut fmt::Formatter) -> fmt::Result {
    if !all_finite(numbers) {
        return Ok(());
    }
    write!(out, "({name}")?;
    numbers.iter().try_for_each(|&number| write!(out, " {}", Real(number)))?;
    write!(out, "{last})")
}

/// A coach's command, for a datagram of its own; `None` if its words cannot be said.
pub fn coach_text(command: &CoachCommand) -> Option<String> {
    match command {
        CoachCommand::ChangePlayerType { number, player_type } => {
            Some(format!("(change_player_type {number} {player_type})"))
        }
        CoachCommand::SayFreeform(words) => {
            speakable(words).then(|| format!("(say (freeform \"{words}\"))"))
        }
    }
}
