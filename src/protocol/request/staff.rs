//! The commands of an online coach and of a trainer. A datagram holds one.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value, verify};
use nom::multi::many1;
use nom::sequence::{delimited, preceded, terminated};

use super::{ILLEGAL_FORM, Reason, compression, number, pair, switch};
use crate::game::{Motion, ORIGIN, PlayMode, Side, Vector};
use crate::protocol::command::speakable;
use crate::protocol::grammar::*;
use crate::protocol::names;

/// What both may ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaffRequest {
    Look,
    TeamNames,
    CheckBall,
    Eye(bool),
    Compression(i32),
    Done,
    Bye,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CoachRequest<'a> {
    Staff(StaffRequest),
    /// A message in the coach language, whole, and its first word. Its grammar is not checked
    /// beyond that it is one balanced list.
    Say {
        kind: &'a str,
        clang: &'a str,
    },
    Change(u8, TypeChange),
    Graphic(Tile),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrainerRequest<'a> {
    Staff(StaffRequest),
    Start,
    Recover,
    Ear(bool),
    Say(&'a str),
    ChangeMode(PlayMode),
    MoveBall(Motion),
    MovePlayer {
        team: &'a str,
        number: u8,
        to: Vector,
        body: Option<f64>,
        velocity: Option<Vector>,
    },
    Change(&'a str, u8, TypeChange),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeChange {
    /// A negative type reads as one that is too large.
    To(usize),
    Goalie,
}

impl fmt::Display for TypeChange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::To(player_type) => write!(out, "{player_type}"),
            Self::Goalie => out.write_str("goalie"),
        }
    }
}

/// Eight by eight pixels of a team's logo, as the lines of an XPM image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    pub x: u8,
    pub y: u8,
    pub lines: Vec<String>,
}

impl<'a> CoachRequest<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Reason> {
        let (input, ((), name)) = (open, word).parse(text).map_err(|_| ILLEGAL_FORM)?;
        match name {
            "say" => {
                let clang = arguments(remainder, input).unwrap_or_default();
                let kind = entire(delimited(open, terminated(word, remainder), close), clang);
                Ok(Self::Say { kind: kind.ok_or("could_not_parse_say")?, clang })
            }
            "change_player_type" => {
                arguments(type_change, input).map(|(number, change)| Self::Change(number, change))
            }
            "team_graphic" => arguments(delimited(open, tile, close), input).map(Self::Graphic),
            _ => staff(name, input).map(Self::Staff),
        }
    }
}

impl<'a> TrainerRequest<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Reason> {
        let (input, ((), name)) = (open, word).parse(text).map_err(|_| ILLEGAL_FORM)?;
        match name {
            "start" => Ok(Self::Start),
            "recover" => Ok(Self::Recover),
            "ear" => arguments(switch(), input).map(Self::Ear),
            "say" => arguments(verify(tail, speakable), input).map(Self::Say),
            "change_mode" => names::mode_named(arguments(word, input)?)
                .map(Self::ChangeMode)
                .ok_or("illegal_mode"),
            "move" => arguments(movement, input).map_err(|_| "illegal_object_form"),
            "change_player_type" => arguments((word, type_change), input)
                .map(|(team, (number, change))| Self::Change(team, number, change)),
            _ => staff(name, input).map(Self::Staff),
        }
    }
}

fn staff(name: &str, input: &str) -> Result<StaffRequest, Reason> {
    match name {
        "done" => Ok(StaffRequest::Done),
        "look" => Ok(StaffRequest::Look),
        "team_names" => Ok(StaffRequest::TeamNames),
        "check_ball" => Ok(StaffRequest::CheckBall),
        "eye" => arguments(switch(), input).map(StaffRequest::Eye),
        "compression" => arguments(compression, input).map(StaffRequest::Compression),
        "bye" => Ok(StaffRequest::Bye),
        _ => Err("unknown_command"),
    }
}

/// The rest of a command. Whatever follows it in the datagram is ignored.
fn arguments<'a, T>(parser: impl Reads<'a, T>, input: &'a str) -> Result<T, Reason> {
    terminated(parser, close).parse(input).map(|(_, value)| value).map_err(|_| ILLEGAL_FORM)
}

fn type_change(input: &str) -> Parsed<'_, (u8, TypeChange)> {
    let number = whole::<i32>.map(|number| number.try_into().unwrap_or(0));
    let to = whole::<i32>.map(|kind| TypeChange::To(kind.try_into().unwrap_or(usize::MAX)));
    (number, alt((to, value(TypeChange::Goalie, keyword("goalie"))))).parse(input)
}

fn movement(input: &str) -> Parsed<'_, TrainerRequest<'_>> {
    let state = || (pair, opt(number), opt(pair));
    let ball = preceded((open, keyword("ball"), close), state()).map(|(position, _, velocity)| {
        TrainerRequest::MoveBall(Motion { position, velocity: velocity.unwrap_or(ORIGIN) })
    });
    let player =
        (list("player", (word, shirt)), state()).map(|((team, number), (to, body, velocity))| {
            TrainerRequest::MovePlayer { team, number, to, body, velocity }
        });
    alt((ball, player)).parse(input)
}

fn tile(input: &str) -> Parsed<'_, Tile> {
    let line =
        verify(quoted, |line: &str| line.bytes().all(|b| b == b'\t' || (b' '..=b'~').contains(&b)));
    (whole, whole, many1(line.map(|line| line.replace('\t', " "))))
        .map(|(x, y, lines)| Tile { x, y, lines })
        .parse(input)
}

impl Tile {
    /// Its width and height, if its lines are those that its header announces.
    pub fn size(&self) -> Option<(u8, u8)> {
        let (header, lines) = self.lines.split_first()?;
        let (_, (width, height, colours, letters)): (_, (u8, u8, u8, u8)) =
            (whole, whole, whole, whole).parse(header).ok()?;
        let rows = lines.get(usize::from(colours)..)?;
        let full = |row: &String| row.len() == usize::from(width) * usize::from(letters);
        (rows.len() == usize::from(height) && rows.iter().all(full)).then_some((width, height))
    }

    /// The words of the message that carries it to a monitor. rcssserver leaves them unclosed.
    pub fn text(&self, side: Side) -> String {
        let Self { x, y, lines } = self;
        format!("(team_graphic_{} ({x} {y} \"{}\")", side.letter(), lines.join("\" \""))
    }

    /// The record for a JSON monitor.
    pub fn json(&self, side: Side) -> String {
        let (Self { x, y, .. }, side) = (self, side.letter());
        let xpm = serde_json::Value::from(self.lines.as_slice());
        format!(r#"{{"team_graphic":{{"side":"{side}","x":{x},"y":{y},"xpm":{xpm}}}}}"#)
    }
}
