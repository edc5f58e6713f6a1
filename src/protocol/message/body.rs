//! `sense_body`

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value};
use nom::sequence::{preceded, terminated};

use crate::game::{BodySense, Card, Collision};
use crate::protocol::Real;
use crate::protocol::grammar::*;
use crate::protocol::names::width_name;

const CARDS: [(&str, Card); 3] =
    [("none", Card::None), ("yellow", Card::Yellow), ("red", Card::Red)];

/// The first protocol version with a focus point.
pub const FOCUS_VERSION: u32 = 18;

pub(super) fn parse(input: &str) -> Parsed<'_, BodySense> {
    let mut body = BodySense::default();
    let (rest, ()) = fields(input, |name, input| field(&mut body, name, input))?;
    Ok((rest, body))
}

fn field<'a>(body: &mut BodySense, name: &str, input: &'a str) -> Parsed<'a, ()> {
    let counts = &mut body.counts;
    match name {
        "view_mode" => store(&mut body.view_width, preceded(word, view_width), input),
        "stamina" => (finite, real, finite)
            .map(|values| (body.stamina, body.effort, body.capacity) = values)
            .parse(input),
        "speed" => store(&mut body.velocity, polar, input),
        "head_angle" => store(&mut body.neck, real, input),
        "kick" => store(&mut counts.kick, whole, input),
        "dash" => store(&mut counts.dash, whole, input),
        "turn" => store(&mut counts.turn, whole, input),
        "say" => store(&mut counts.say, whole, input),
        "turn_neck" => store(&mut counts.turn_neck, whole, input),
        "catch" => store(&mut counts.catch, whole, input),
        "move" => store(&mut counts.moves, whole, input),
        "change_view" => store(&mut counts.change_view, whole, input),
        "change_focus" => store(&mut counts.change_focus, whole, input),
        "arm" => fields(input, |name, input| match name {
            "movable" => store(&mut body.arm_movable, whole, input),
            "expires" => store(&mut body.arm_expires, whole, input),
            "target" => store(&mut body.arm_target, polar, input),
            "count" => store(&mut counts.point_to, whole, input),
            _ => skip(input),
        }),
        "focus" => fields(input, |name, input| match name {
            "target" => {
                let target = alt((value(None, keyword("none")), player_id.map(Some)));
                store(&mut body.attention, target, input)
            }
            "count" => store(&mut counts.attention_to, whole, input),
            _ => skip(input),
        }),
        "tackle" => fields(input, |name, input| match name {
            "expires" => store(&mut body.tackle_freeze, whole, input),
            "count" => store(&mut counts.tackle, whole, input),
            _ => skip(input),
        }),
        "collision" => {
            store(&mut body.collision, terminated(collision, opt(keyword("none"))), input)
        }
        "foul" => fields(input, |name, input| match name {
            "charged" => store(&mut body.foul_freeze, whole, input),
            "card" => store(&mut body.card, one_of(&CARDS), input),
            _ => skip(input),
        }),
        "focus_point" => store(&mut body.focus, polar, input),
        _ => skip(input),
    }
}

fn collision(input: &str) -> Parsed<'_, Collision> {
    let mut with = Collision::default();
    let (rest, ()) = fields(input, |name, input| {
        with.ball |= name == "ball";
        with.player |= name == "player";
        with.post |= name == "post";
        skip(input)
    })?;
    Ok((rest, with))
}

/// The message for a player of this protocol version.
pub fn text(time: u32, body: &BodySense, version: u32) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        let counts = &body.counts;
        write!(out, "(sense_body {time} (view_mode high {})", width_name(body.view_width))?;
        let [stamina, effort, capacity] = [body.stamina, body.effort, body.capacity].map(Real);
        write!(out, " (stamina {stamina} {effort} {capacity})")?;
        write!(out, " (speed {}) (head_angle {})", Real(body.velocity), Real(body.neck))?;
        write!(out, " (kick {}) (dash {}) (turn {})", counts.kick, counts.dash, counts.turn)?;
        write!(out, " (say {}) (turn_neck {})", counts.say, counts.turn_neck)?;
        write!(out, " (catch {}) (move {})", counts.catch, counts.moves)?;
        write!(out, " (change_view {})", counts.change_view)?;
        if version >= FOCUS_VERSION {
            write!(out, " (change_focus {})", counts.change_focus)?;
        }
        write!(out, " {} (focus (target ", arm(body))?;
        match body.attention {
            Some(id) => write!(out, "{} {}", id.side.letter(), id.number)?,
            None => out.write_str("none")?,
        }
        write!(out, ") (count {}))", counts.attention_to)?;
        write!(out, " (tackle (expires {}) (count {}))", body.tackle_freeze, counts.tackle)?;
        out.write_str(" (collision")?;
        let Collision { ball, player, post } = body.collision;
        let none = !(ball || player || post);
        for (felt, text) in
            [(ball, " (ball)"), (player, " (player)"), (post, " (post)"), (none, " none")]
        {
            if felt {
                out.write_str(text)?;
            }
        }
        let card = CARDS[body.card as usize].0;
        write!(out, ") (foul (charged {}) (card {card}))", body.foul_freeze)?;
        if version >= FOCUS_VERSION {
            write!(out, " (focus_point {})", Real(body.focus))?;
        }
        out.write_str(")")
    })
}

pub(super) fn arm(body: &BodySense) -> impl fmt::Display {
    fmt::from_fn(|out| {
        write!(out, "(arm (movable {}) (expires {})", body.arm_movable, body.arm_expires)?;
        write!(out, " (target {}) (count {}))", Real(body.arm_target), body.counts.point_to)
    })
}
