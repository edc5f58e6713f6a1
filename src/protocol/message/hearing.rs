//! `hear`

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, value};
use nom::sequence::preceded;

use super::global::{player_name, player_name_text};
use crate::game::{Call, Side, Team};
use crate::protocol::grammar::*;
use crate::protocol::names::{self, TeamNames};

const COACHES: [(&str, Side); 2] =
    [("online_coach_left", Side::Left), ("online_coach_right", Side::Right)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound<'a> {
    Referee(Call),
    /// Said under the referee's name, but not a call: a trainer's words, as a coach hears them.
    Announcement(&'a str),
    Trainer(&'a str),
    /// A message in the coach language, left as text.
    Coach(Side, &'a str),
    Own(&'a str),
    /// The direction is from the listener's body. Only a teammate has a number.
    Player {
        direction: i32,
        teammate: Option<u8>,
        speech: &'a str,
    },
    /// A player who spoke, but was not the one understood.
    Partial {
        teammate: Option<u8>,
    },
    /// A player, as a coach hears him.
    Named {
        team: Team,
        number: u8,
        goalie: bool,
        speech: &'a str,
    },
}

/// The words of a coach's message, if it is a freeform one.
pub fn freeform(clang: &str) -> Option<&str> {
    entire(list("freeform", quoted), clang)
}

pub(super) fn parse<'a>(input: &'a str, ours: &str) -> Parsed<'a, Sound<'a>> {
    let speaker = || alt((preceded(keyword("our"), shirt).map(Some), value(None, keyword("opp"))));
    let call = map_opt(tail, names::call_named).map(Sound::Referee);
    alt((
        (whole, speaker(), quoted).map(|(direction, teammate, speech)| Sound::Player {
            direction,
            teammate,
            speech,
        }),
        preceded(keyword("self"), quoted).map(Sound::Own),
        preceded(keyword("referee"), alt((call, tail.map(Sound::Announcement)))),
        (|input| player_name(input, ours), quoted)
            .map(|((team, number, goalie), speech)| Sound::Named { team, number, goalie, speech }),
        speaker().map(|teammate| Sound::Partial { teammate }),
        (one_of(&COACHES), tail).map(|(side, clang)| Sound::Coach(side, clang)),
        preceded(keyword("coach"), quoted).map(Sound::Trainer),
    ))
    .parse(input)
}

pub fn coach_name(side: Side) -> &'static str {
    COACHES[side.index()].0
}

pub fn text(time: u32, sound: Sound, names: TeamNames) -> impl fmt::Display {
    let speaker = |teammate: Option<u8>| {
        fmt::from_fn(move |out| match teammate {
            Some(number) => write!(out, "our {number}"),
            None => out.write_str("opp"),
        })
    };
    fmt::from_fn(move |out| {
        write!(out, "(hear {time} ")?;
        match sound {
            Sound::Referee(call) => write!(out, "referee {})", names::call_name(call)),
            Sound::Announcement(words) => write!(out, "referee {words})"),
            Sound::Trainer(words) => write!(out, "coach \"{words}\")"),
            Sound::Coach(side, clang) => write!(out, "{} {clang})", coach_name(side)),
            Sound::Own(speech) => write!(out, "self \"{speech}\")"),
            Sound::Player { direction, teammate, speech } => {
                write!(out, "{direction} {} \"{speech}\")", speaker(teammate))
            }
            Sound::Partial { teammate } => write!(out, "{})", speaker(teammate)),
            Sound::Named { team, number, goalie, speech } => {
                write!(out, "{} \"{speech}\")", player_name_text(names.of(team), number, goalie))
            }
        }
    })
}
