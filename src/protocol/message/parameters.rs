//! `server_param`, `player_param` and `player_type`.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::multi::many0;
use nom::sequence::delimited;

use crate::game::{ParameterError, ParameterTable, ParameterValue, Rules};
use crate::protocol::Real;
use crate::protocol::grammar::*;

/// Names and their unquoted values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignments<'a>(pub Vec<(&'a str, &'a str)>);

impl Assignments<'_> {
    /// Sets all that the table knows and can read, and returns what it could not.
    pub fn apply(&self, table: &mut impl ParameterTable) -> Vec<ParameterError> {
        self.0.iter().filter_map(|(name, value)| table.set(name, value).err()).collect()
    }
}

pub(super) fn parse(input: &str) -> Parsed<'_, Assignments<'_>> {
    // The server does not escape the quotes in a team's start command.
    let text = delimited(tag(" \""), take_until("\")"), tag("\""));
    many0(delimited(open, (word, alt((text, remainder))), close)).map(Assignments).parse(input)
}

/// Every parameter message for a client of this protocol version, in the order of sending.
/// [`EVERY_PARAMETER`] is the version for monitors and game logs.
pub fn texts(rules: &Rules, version: u32) -> Vec<String> {
    let tables = [
        text("server_param", &rules.server, version),
        text("player_param", &rules.player, version),
    ];
    let types = rules.types.iter().map(|kind| text("player_type", kind, version));
    tables.into_iter().chain(types).collect()
}

pub const EVERY_PARAMETER: u32 = u32::MAX;

fn text(kind: &str, table: &impl ParameterTable, version: u32) -> String {
    let assignments = fmt::from_fn(|out| {
        let mut known =
            table.entries().into_iter().filter(|(name, _)| first_version(name) <= version);
        known.try_for_each(|(name, value)| match value {
            ParameterValue::Switch(on) => write!(out, "({name} {})", u8::from(on)),
            ParameterValue::Whole(number) => write!(out, "({name} {number})"),
            ParameterValue::Real(number) => write!(out, "({name} {})", Real(number)),
            ParameterValue::Text(text) => write!(out, "({name} \"{text}\")"),
        })
    });
    format!("({kind} {assignments})")
}

/// An older client may stop at a name that it does not know.
fn first_version(name: &str) -> u32 {
    match name {
        "coach_msg_file" | "max_monitors" => EVERY_PARAMETER,
        _ if name.ends_with("dist_noise_rate") => 19,
        _ if name.ends_with("_far_length") || name.ends_with("_observation_length") => 18,
        "max_catch_angle" | "min_catch_angle" => 17,
        _ if name.starts_with("illegal_defense") || name.starts_with("fixed_teamname") => 16,
        _ => 0,
    }
}
