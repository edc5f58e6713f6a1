//! The first message of each kind of client.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, success};
use nom::sequence::preceded;

use super::{ILLEGAL_FORM, Reason};
use crate::protocol::command::TeamName;
use crate::protocol::grammar::*;

/// A missing version is 0, which is older than any that is served.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Join {
    Player {
        team: TeamName,
        version: u32,
        goalie: bool,
    },
    Reconnect {
        team: TeamName,
        number: u8,
    },
    /// Version -1 is JSON.
    Monitor {
        version: i32,
    },
    Coach {
        team: TeamName,
        version: u32,
    },
    Trainer {
        version: u32,
    },
}

impl Join {
    /// Reads a message to the port that players and monitors share.
    pub fn player_or_monitor(text: &str) -> Result<Self, Reason> {
        match (open, word).parse(text) {
            Ok((rest, ((), "init"))) => {
                let (rest, name) = word(rest).map_err(|_| "illegal_teamname")?;
                let (version, goalie) = details(rest)?;
                Ok(Self::Player { team: team(name)?, version, goalie })
            }
            Ok((rest, ((), "reconnect"))) => {
                let (name, number, ()) = entire((word, whole, close), rest).ok_or(ILLEGAL_FORM)?;
                Ok(Self::Reconnect { team: team(name)?, number })
            }
            Ok((rest, ((), "dispinit"))) => {
                let version = alt((preceded(keyword("version"), real), success(0.0)));
                let (version, ()) = entire((version, close), rest).ok_or(ILLEGAL_FORM)?;
                Ok(Self::Monitor { version: version as i32 })
            }
            _ => Err("unknown_command"),
        }
    }

    /// The coach may give a name of his own. As on rcssserver, what follows the version is passed over.
    pub fn coach(text: &str) -> Result<Self, Reason> {
        let (rest, (_, _, name, _)) =
            (open, keyword("init"), word, opt(word)).parse(text).map_err(|_| ILLEGAL_FORM)?;
        let (_, version) = opt(list("version", real)).parse(rest).map_err(|_| ILLEGAL_FORM)?;
        Ok(Self::Coach { team: team(name)?, version: version.unwrap_or(0.0) as u32 })
    }

    pub fn trainer(text: &str) -> Result<Self, Reason> {
        let (rest, _) = (open, keyword("init"), opt(word)).parse(text).map_err(|_| ILLEGAL_FORM)?;
        Ok(Self::Trainer { version: details(rest)?.0 })
    }
}

fn team(name: &str) -> Result<TeamName, Reason> {
    name.parse().map_err(|_| "illegal_teamname")
}

/// The version and the goalie's mark, in either order, and the end of the message.
fn details(input: &str) -> Result<(u32, bool), Reason> {
    let (mut version, mut goalie) = (0.0, false);
    let read = |input| {
        fields(input, |name, input| match name {
            "version" => store(&mut version, real, input),
            "goalie" => store(&mut goalie, success(true), input),
            _ => Err(MISMATCH),
        })
    };
    entire((read, close), input).ok_or(ILLEGAL_FORM)?;
    Ok((version as u32, goalie))
}
