//! `see_global`, the coach's view.

use std::fmt;

use nom::Parser;
use nom::combinator::opt;
use nom::multi::fold_many0;
use nom::sequence::preceded;

use super::sight::numbers;
use crate::game::pitch::HALF_LENGTH;
use crate::game::{Angle, Card, GlobalPlayer, GlobalView, Team};
use crate::protocol::Real;
use crate::protocol::grammar::*;
use crate::protocol::names::{TeamNames, team_named};

/// The letters after a player, here and in `fullstate`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub tackling: bool,
    pub kicked: bool,
    pub fouled: bool,
    pub card: Card,
}

pub(super) fn marks(input: &str) -> Parsed<'_, Marks> {
    fold_many0(word, Marks::default, |marks, letter| match letter {
        "t" => Marks { tackling: true, ..marks },
        "k" => Marks { kicked: true, ..marks },
        "f" => Marks { fouled: true, ..marks },
        "y" => Marks { card: Card::Yellow, ..marks },
        "r" => Marks { card: Card::Red, ..marks },
        _ => marks,
    })
    .parse(input)
}

impl fmt::Display for Marks {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self { tackling: true, .. } => " t",
            Self { kicked: true, .. } => " k",
            Self { fouled: true, .. } => " f",
            _ => "",
        })?;
        out.write_str(["", " y", " r"][self.card as usize])
    }
}

/// `(p "Team" 1 goalie)`
pub(super) fn player_name<'a>(input: &'a str, ours: &str) -> Parsed<'a, (Team, u8, bool)> {
    list("p", (quoted, shirt, opt(keyword("goalie"))))
        .map(|(name, number, goalie)| (team_named(name, ours), number, goalie.is_some()))
        .parse(input)
}

pub fn player_name_text(team: &str, number: u8, goalie: bool) -> impl fmt::Display {
    let goalie = if goalie { " goalie" } else { "" };
    fmt::from_fn(move |out| write!(out, "(p \"{team}\" {number}{goalie})"))
}

pub(super) fn parse<'a>(mut input: &'a str, ours: &str) -> Parsed<'a, Box<GlobalView>> {
    let mut view = Box::<GlobalView>::default();
    while let Ok((inside, ())) = open(input) {
        let (rest, ()) = if let Ok((rest, player)) = player(inside, ours) {
            (rest, view.players.try_push(player).map_err(|_| MISMATCH)?)
        } else if let Ok((rest, _)) = (list("g", side), point).parse(inside) {
            (rest, ())
        } else {
            store(&mut view.ball, preceded((open, keyword("b"), close), motion), inside)?
        };
        (input, ()) = close(rest)?;
    }
    Ok((input, view))
}

fn player<'a>(input: &'a str, ours: &str) -> Parsed<'a, GlobalPlayer> {
    let (input, (team, number, goalie)) = player_name(input, ours)?;
    let (rest, (motion, body, neck, arm, marks)) =
        (motion, real, real, numbers, marks).parse(input)?;
    let Marks { tackling, kicked, fouled, card } = marks;
    let (body, pointing) = (Angle::new(body), arm.first().copied().map(Angle::new));
    let player = GlobalPlayer {
        team,
        number,
        goalie,
        motion,
        body,
        neck,
        pointing,
        tackling,
        kicked,
        fouled,
        card,
    };
    Ok((rest, player))
}

/// Why a view is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    EachCycle,
    /// The answer to `(look)`, which shows no mark but a tackle.
    Look,
}

pub fn text(
    time: u32,
    view: &GlobalView,
    names: TeamNames,
    occasion: Occasion,
) -> impl fmt::Display {
    fmt::from_fn(move |out| {
        let kind = if occasion == Occasion::Look { "ok look" } else { "see_global" };
        write!(out, "({kind} {time} ((g r) {HALF_LENGTH} 0) ((g l) -{HALF_LENGTH} 0)")?;
        write!(out, " ((b) {})", Real(view.ball))?;
        for player in &view.players {
            let &GlobalPlayer { tackling, kicked, fouled, card, .. } = player;
            let name = player_name_text(names.of(player.team), player.number, player.goalie);
            let (body, neck) = (player.body.degrees() as i32, player.neck as i32);
            write!(out, " ({name} {} {body} {neck}", Real(player.motion))?;
            if let Some(direction) = player.pointing {
                write!(out, " {}", direction.degrees() as i32)?;
            }
            let fouled = fouled && player.pointing.is_none();
            match occasion {
                Occasion::EachCycle => {
                    write!(out, "{})", Marks { tackling, kicked, fouled, card })?
                }
                Occasion::Look => write!(out, "{})", Marks { tackling, ..Marks::default() })?,
            }
        }
        out.write_str(")")
    })
}
