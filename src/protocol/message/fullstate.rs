//! `fullstate`: the truth, for servers that are set to tell it. Lanner never plays by it.

use std::fmt;

use nom::Parser;
use nom::combinator::{map_opt, opt};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};

use super::body::{self, FOCUS_VERSION};
use super::global::{Marks, marks};
use crate::game::{BodySense, Call, Counts, Motion, PlayerId, Polar, Stamina};
use crate::protocol::grammar::*;
use crate::protocol::{Real, names};

#[derive(Clone, Debug, PartialEq)]
pub struct FullState {
    pub time: u32,
    /// The play mode, or the catch while a goalie holds the ball.
    pub mode: Call,
    /// Only its view width, counts and arm are in the message.
    pub body: BodySense,
    /// Ours, then theirs.
    pub goals: (u32, u32),
    pub ball: Motion,
    pub players: Vec<FullPlayer>,
}

/// Positions and angles are in the server's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FullPlayer {
    pub id: PlayerId,
    pub goalie: bool,
    pub player_type: usize,
    pub motion: Motion,
    pub body: f64,
    pub neck: f64,
    pub arm: Option<Polar>,
    pub focus: Polar,
    pub stamina: Stamina,
    pub marks: Marks,
}

pub(super) fn parse(input: &str) -> Parsed<'_, Box<FullState>> {
    let arm = (list("movable", whole), list("expires", whole), list("target", polar));
    let (rest, (time, mode, view_width, counts, (arm, point_to), goals, ball, players)) = (
        whole,
        list("pmode", map_opt(word, names::call_named)),
        list("vmode", preceded(word, view_width)),
        list("count", counts),
        list("arm", (arm, list("count", whole))),
        list("score", (whole, whole)),
        delimited((open, open, keyword("b"), close), motion, close),
        many0(delimited(open, player, close)),
    )
        .parse(input)?;
    let counts = Counts { point_to, ..counts };
    let (arm_movable, arm_expires, arm_target) = arm;
    let body = BodySense {
        view_width,
        counts,
        arm_movable,
        arm_expires,
        arm_target,
        ..Default::default()
    };
    Ok((rest, Box::new(FullState { time, mode, body, goals, ball, players })))
}

fn counts(input: &str) -> Parsed<'_, Counts> {
    let (rest, (kick, dash, turn, catch, moves, turn_neck, change_view, say, change_focus)) =
        (whole, whole, whole, whole, whole, whole, whole, whole, opt(whole)).parse(input)?;
    let others = Counts { change_focus: change_focus.unwrap_or_default(), ..Counts::default() };
    Ok((rest, Counts { kick, dash, turn, catch, moves, turn_neck, change_view, say, ..others }))
}

fn player(input: &str) -> Parsed<'_, FullPlayer> {
    let stamina = (finite, real, real, finite).map(|(level, effort, recovery, capacity)| Stamina {
        level,
        effort,
        recovery,
        capacity,
    });
    let (rest, ((id, goalie, player_type), motion, body, neck, arm, focus, stamina, marks)) = (
        list("p", (player_id, opt(keyword("g")).map(|mark| mark.is_some()), whole)),
        motion,
        real,
        real,
        opt(polar),
        opt(list("focus_point", polar)).map(Option::unwrap_or_default),
        list("stamina", stamina),
        marks,
    )
        .parse(input)?;
    Ok((
        rest,
        FullPlayer { id, goalie, player_type, motion, body, neck, arm, focus, stamina, marks },
    ))
}

/// The message for a player of this protocol version.
pub fn text(state: &FullState, version: u32) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        let FullState { time, mode, body, goals: (ours, theirs), ball, players } = state;
        let (mode, width) = (names::call_name(*mode), names::width_name(body.view_width));
        write!(out, "(fullstate {time} (pmode {mode}) (vmode high {width})")?;
        let Counts { kick, dash, turn, catch, moves, turn_neck, change_view, say, .. } =
            body.counts;
        write!(
            out,
            " (count {kick} {dash} {turn} {catch} {moves} {turn_neck} {change_view} {say}"
        )?;
        if version >= FOCUS_VERSION {
            write!(out, " {}", body.counts.change_focus)?;
        }
        write!(out, ") {} (score {ours} {theirs}) ((b) {})", body::arm(body), Real(*ball))?;
        players.iter().try_for_each(|player| write_player(player, version, out))?;
        out.write_str(")")
    })
}

fn write_player(player: &FullPlayer, version: u32, out: &mut fmt::Formatter) -> fmt::Result {
    let FullPlayer { id, player_type, stamina, marks, .. } = player;
    let goalie = if player.goalie { " g" } else { "" };
    write!(out, " ((p {} {}{goalie} {player_type})", id.side.letter(), id.number)?;
    write!(out, " {} {} {}", Real(player.motion), Real(player.body), Real(player.neck))?;
    if let Some(arm) = player.arm {
        write!(out, " {}", Real(arm))?;
    }
    if version >= FOCUS_VERSION {
        write!(out, " (focus_point {})", Real(player.focus))?;
    }
    let [level, effort, recovery, capacity] =
        [stamina.level, stamina.effort, stamina.recovery, stamina.capacity].map(Real);
    write!(out, " (stamina {level} {effort} {recovery} {capacity}){marks})")
}
