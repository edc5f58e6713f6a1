//! What the server sends to players and coaches. Each submodule reads and writes one message.

pub mod body;
pub mod fullstate;
pub mod global;
pub mod hearing;
pub mod parameters;
pub mod sight;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, opt};
use nom::sequence::{delimited, preceded, terminated};

use super::grammar::*;
use super::names;
use crate::game::{BodySense, GlobalView, PlayMode, PlayerId, Side, Sight, Team};
use fullstate::FullState;
use hearing::Sound;
use parameters::Assignments;

/// The protocol version that our own agents speak.
pub const VERSION: u32 = 19;

/// One datagram from the server. Its text is borrowed, not copied.
#[derive(Clone, Debug, PartialEq)]
pub enum Message<'a> {
    PlayerJoined(PlayerId, PlayMode),
    Reconnected(Side, PlayMode),
    CoachJoined(Side),
    ServerParameters(Assignments<'a>),
    PlayerParameters(Assignments<'a>),
    PlayerType(Assignments<'a>),
    Body {
        time: u32,
        body: BodySense,
    },
    Sight {
        time: u32,
        sight: Box<Sight>,
    },
    GlobalView {
        time: u32,
        view: Box<GlobalView>,
    },
    FullState(Box<FullState>),
    Hear {
        time: u32,
        sound: Sound<'a>,
    },
    /// The type is given for teammates only.
    Substitution {
        number: u8,
        player_type: Option<usize>,
    },
    NewGoalie(PlayerId),
    /// Tells a coach which versions of the coach language a player understands.
    ClangVersions {
        team: Team,
        number: u8,
        oldest: u32,
        newest: u32,
    },
    Score {
        time: u32,
        ours: u32,
        theirs: u32,
    },
    /// The contents of `server::coach_msg_file`.
    Include(&'a str),
    Think,
    Ok(&'a str),
    Warning(&'a str),
    Error(&'a str),
}

impl<'a> Message<'a> {
    /// Reads a datagram, without its closing NUL, as a member of the team named `ours`.
    pub fn parse(text: &'a str, ours: &str) -> Option<Self> {
        entire(delimited(open, |input| contents(input, ours), close), text)
    }
}

fn contents<'a>(input: &'a str, ours: &str) -> Parsed<'a, Message<'a>> {
    let (input, kind) = word(input)?;
    let mode = || map_opt(word, names::mode_named);
    match kind {
        "sense_body" => {
            (clock, body::parse).map(|(time, body)| Message::Body { time, body }).parse(input)
        }
        "see" => (clock, |input| sight::parse(input, ours))
            .map(|(time, sight)| Message::Sight { time, sight })
            .parse(input),
        "hear" => (clock, |input| hearing::parse(input, ours))
            .map(|(time, sound)| Message::Hear { time, sound })
            .parse(input),
        "think" => Ok((input, Message::Think)),
        "see_global" => global_view(input, ours),
        "fullstate" => fullstate::parse.map(Message::FullState).parse(input),
        "init" => alt((
            (player_id, mode()).map(|(id, mode)| Message::PlayerJoined(id, mode)),
            terminated(side, keyword("ok")).map(Message::CoachJoined),
        ))
        .parse(input),
        "reconnect" => {
            (side, mode()).map(|(side, mode)| Message::Reconnected(side, mode)).parse(input)
        }
        "server_param" => parameters::parse.map(Message::ServerParameters).parse(input),
        "player_param" => parameters::parse.map(Message::PlayerParameters).parse(input),
        "player_type" => parameters::parse.map(Message::PlayerType).parse(input),
        "change_player_type" => alt((
            (shirt, opt(whole))
                .map(|(number, player_type)| Message::Substitution { number, player_type }),
            terminated(player_id, keyword("goalie")).map(Message::NewGoalie),
        ))
        .parse(input),
        "clang" => list("ver", (|input| global::player_name(input, ours), whole, whole))
            .map(|((team, number, _), oldest, newest)| Message::ClangVersions {
                team,
                number,
                oldest,
                newest,
            })
            .parse(input),
        "score" => (whole, whole, whole)
            .map(|(time, ours, theirs)| Message::Score { time, ours, theirs })
            .parse(input),
        "include" => preceded(whole::<usize>, tail).map(Message::Include).parse(input),
        "ok" => {
            let look = preceded(keyword("look"), |input| global_view(input, ours));
            alt((look, tail.map(Message::Ok))).parse(input)
        }
        "warning" => tail.map(Message::Warning).parse(input),
        "error" => tail.map(Message::Error).parse(input),
        _ => Err(MISMATCH),
    }
}

fn global_view<'a>(input: &'a str, ours: &str) -> Parsed<'a, Message<'a>> {
    (clock, |input| global::parse(input, ours))
        .map(|(time, view)| Message::GlobalView { time, view })
        .parse(input)
}
