//! A player's commands.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{opt, success, value, verify};
use nom::sequence::{delimited, preceded};

use super::{compression, number, pair, switch};
use crate::game::{Arm, Attention, BodyCommand, Command, Leg, Polar, Side, Speech, Team};
use crate::protocol::command::{speakable, speakable_byte};
use crate::protocol::grammar::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayerRequest<'a> {
    /// A command with one of its fields set.
    Act(Command),
    /// A dash that names its legs: left, then right.
    Legs([Option<Leg>; 2]),
    AttendTo(TeamChoice<'a>, u8),
    /// Switches what he hears from one team, or from both.
    Ear {
        on: bool,
        team: Option<TeamChoice<'a>>,
        complete: bool,
        partial: bool,
    },
    Clang {
        oldest: i32,
        newest: i32,
    },
    Compression(i32),
    SynchSee,
    GaussianSee,
    SenseBody,
    Score,
    Done,
    Bye,
    /// Well formed, but without effect: a long kick, a low-quality view, words that are too long.
    Nothing,
}

/// The ways in which a player may name a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeamChoice<'a> {
    Relative(Team),
    Side(Side),
    Named(&'a str),
}

impl<'a> PlayerRequest<'a> {
    /// The commands in a datagram. A syntax error yields `None`, and loses what follows it.
    pub fn all(text: &'a str) -> impl Iterator<Item = Option<Self>> {
        let mut left = Some(text);
        std::iter::from_fn(move || {
            let parsed = alt((unquoted_say, delimited(open, request, close))).parse(left?).ok();
            left = parsed.map(|(rest, _)| rest).filter(|rest| !rest.trim_ascii().is_empty());
            Some(parsed.map(|(_, request)| request))
        })
    }
}

fn request(input: &str) -> Parsed<'_, PlayerRequest<'_>> {
    let (input, name) = word(input)?;
    let mut command = Command::default();
    let (rest, ()) = match name {
        "dash" if open(input).is_ok() => return legs.map(PlayerRequest::Legs).parse(input),
        "dash" | "turn" | "kick" | "tackle" | "catch" | "move" => {
            store(&mut command.body, |input| body(name, input).map(|(r, b)| (r, Some(b))), input)
        }
        "turn_neck" => store(&mut command.turn_neck, number.map(Some), input),
        "change_focus" => store(&mut command.change_focus, place.map(Some), input),
        "change_view" => {
            let high = alt((one_of(&[("high", true), ("low", false)]), success(true)));
            let width = (view_width, high).map(|(width, high)| high.then_some(width));
            store(&mut command.change_view, width, input)
        }
        "pointto" => {
            let arm = alt((value(Arm::Down, keyword("off")), place.map(Arm::Point)));
            store(&mut command.arm, arm.map(Some), input)
        }
        "attentionto" if keyword("off").parse(input).is_ok() => {
            store(&mut command.attention, value(Some(Attention::Off), word), input)
        }
        "say" => return verify(quoted, speakable).map(say).parse(input),
        _ => return setting(name, input),
    }?;
    Ok((rest, PlayerRequest::Act(command)))
}

fn body<'a>(name: &str, input: &'a str) -> Parsed<'a, BodyCommand> {
    match name {
        "dash" => (number, opt(number))
            .map(|(power, direction)| BodyCommand::dash(power, direction.unwrap_or(0.0)))
            .parse(input),
        "turn" => number.map(|moment| BodyCommand::Turn { moment }).parse(input),
        "kick" => (number, number)
            .map(|(power, direction)| BodyCommand::Kick { power, direction })
            .parse(input),
        "tackle" => {
            let foul = alt((switch(), one_of(&[("true", true), ("false", false)]), success(false)));
            (number, foul)
                .map(|(direction, foul)| BodyCommand::Tackle { direction, foul })
                .parse(input)
        }
        "catch" => number.map(|direction| BodyCommand::Catch { direction }).parse(input),
        _ => pair.map(BodyCommand::Move).parse(input),
    }
}

fn setting<'a>(name: &str, input: &'a str) -> Parsed<'a, PlayerRequest<'a>> {
    match name {
        "done" => Ok((input, PlayerRequest::Done)),
        "attentionto" => (team, whole::<i32>)
            .map(|(team, number)| PlayerRequest::AttendTo(team, number.try_into().unwrap_or(0)))
            .parse(input),
        "ear" => delimited(open, ear, close).parse(input),
        "clang" => list("ver", (whole, whole))
            .map(|(oldest, newest)| PlayerRequest::Clang { oldest, newest })
            .parse(input),
        "compression" => compression.map(PlayerRequest::Compression).parse(input),
        "synch_see" => Ok((input, PlayerRequest::SynchSee)),
        "gaussian_see" => Ok((input, PlayerRequest::GaussianSee)),
        "sense_body" => Ok((input, PlayerRequest::SenseBody)),
        "score" => Ok((input, PlayerRequest::Score)),
        "bye" => Ok((input, PlayerRequest::Bye)),
        "long_kick" => value(PlayerRequest::Nothing, pair).parse(input),
        _ => Err(MISMATCH),
    }
}

fn place(input: &str) -> Parsed<'_, Polar> {
    (number, number).map(|(distance, direction)| Polar { distance, direction }).parse(input)
}

fn legs(input: &str) -> Parsed<'_, [Option<Leg>; 2]> {
    let mut legs = [None; 2];
    let (rest, ()) = fields(input, |name, input| {
        let slot = &mut legs[entire(one_of(&SIDES), name).ok_or(MISMATCH)?.index()];
        if slot.is_some() {
            return Err(MISMATCH);
        }
        store(
            slot,
            (number, number).map(|(power, direction)| Some(Leg { power, direction })),
            input,
        )
    })?;
    Ok((rest, legs))
}

const SIDES: [(&str, Side); 4] =
    [("l", Side::Left), ("left", Side::Left), ("r", Side::Right), ("right", Side::Right)];

fn team(input: &str) -> Parsed<'_, TeamChoice<'_>> {
    alt((
        one_of(&[("our", Team::Ours), ("opp", Team::Theirs)]).map(TeamChoice::Relative),
        one_of(&SIDES).map(TeamChoice::Side),
        word.map(TeamChoice::Named),
    ))
    .parse(input)
}

fn ear(input: &str) -> Parsed<'_, PlayerRequest<'_>> {
    let partial = || one_of(&[("partial", true), ("p", true), ("complete", false), ("c", false)]);
    let choice = alt((partial().map(|only| (None, Some(only))), (opt(team), opt(partial()))));
    (switch(), choice)
        .map(|(on, (team, only))| PlayerRequest::Ear {
            on,
            team,
            complete: only != Some(true),
            partial: only != Some(false),
        })
        .parse(input)
}

/// Without quotes, the words run to the last parenthesis, through any commands on the way.
fn unquoted_say(input: &str) -> Parsed<'_, PlayerRequest<'_>> {
    let (input, _) = preceded(open, tag("say ")).parse(input)?;
    let run = &input[..input.bytes().take_while(|&byte| speakable_byte(byte)).count()];
    let end = run.rfind(')').filter(|&end| end > 0).ok_or(MISMATCH)?;
    Ok((&input[end + 1..], say(&input[..end])))
}

fn say(words: &str) -> PlayerRequest<'_> {
    let act = |speech| PlayerRequest::Act(Command { say: Some(speech), ..Command::default() });
    Speech::from(words).map_or(PlayerRequest::Nothing, act)
}
