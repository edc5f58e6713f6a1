//! `see`

use std::fmt;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use nom::Parser;
use nom::combinator::opt;

use crate::game::pitch::{Landmark, Line};
use crate::game::{LandmarkSighting, PlayerSighting, Polar, SeenLandmark, Sight, Sighting};
use crate::protocol::Real;
use crate::protocol::grammar::*;
use crate::protocol::names::{TeamNames, team_named};

const LINES: [(&str, Line); 4] =
    [("l l", Line::Left), ("l r", Line::Right), ("l t", Line::Top), ("l b", Line::Bottom)];

pub(super) fn parse<'a>(mut input: &'a str, ours: &str) -> Parsed<'a, Box<Sight>> {
    let mut sight = Box::<Sight>::default();
    while let Ok((rest, (_, _, name, _))) = (open, open, remainder, close).parse(input) {
        let (rest, (numbers, mark, ())) = (numbers, opt(word), close).parse(rest)?;
        add(&mut sight, name, &numbers, mark, ours).ok_or(MISMATCH)?;
        input = rest;
    }
    Ok((input, sight))
}

/// The numbers after an object's name. How many there are tells what they mean.
pub(super) fn numbers(mut input: &str) -> Parsed<'_, ArrayVec<f64, 8>> {
    let mut numbers = ArrayVec::new();
    while let Ok((rest, number)) = real(input) {
        numbers.try_push(number).map_err(|_| MISMATCH)?;
        input = rest;
    }
    Ok((input, numbers))
}

fn add(
    sight: &mut Sight,
    name: &str,
    numbers: &[f64],
    mark: Option<&str>,
    ours: &str,
) -> Option<()> {
    if name.starts_with(['p', 'P']) {
        return sight.players.try_push(player(name, numbers, mark, ours)?).ok();
    }
    let sighting = sighting(numbers).filter(|_| mark.is_none())?;
    let landmark = match name {
        "b" | "B" => {
            sight.ball = Some(sighting);
            return Some(());
        }
        "F" => SeenLandmark::SomeFlag,
        "G" => SeenLandmark::SomeGoal,
        _ if name.starts_with('l') => {
            let &(_, line) = LINES.iter().find(|(known, _)| *known == name)?;
            return sight.lines.try_push((line, sighting.place)).ok();
        }
        _ => SeenLandmark::Known(landmark_named(name)?),
    };
    sight.landmarks.try_push(LandmarkSighting { landmark, sighting }).ok()
}

fn sighting(numbers: &[f64]) -> Option<Sighting> {
    let polar = |pair: &[f64; 2]| Polar { distance: pair[0], direction: pair[1] };
    match numbers.as_chunks() {
        ([place], []) => Some(Sighting { place: polar(place), change: None }),
        ([place, change], []) => {
            Some(Sighting { place: polar(place), change: Some(polar(change)) })
        }
        _ => None,
    }
}

fn player(name: &str, numbers: &[f64], mark: Option<&str>, ours: &str) -> Option<PlayerSighting> {
    let identity = (word, opt(quoted), opt(shirt), opt(keyword("goalie")));
    let (_, team, number, goalie) = entire(identity, name)?;
    let (numbers, pointing) = numbers.split_at(numbers.len() / 2 * 2);
    let (numbers, facing) = match numbers {
        [motion @ .., body, face] if motion.len() == 4 => (motion, Some((*body, *face))),
        _ => (numbers, None),
    };
    Some(PlayerSighting {
        team: team.map(|name| team_named(name, ours)),
        number,
        goalie: goalie.is_some(),
        sighting: sighting(numbers)?,
        facing,
        pointing: pointing.first().copied(),
        tackling: mark == Some("t"),
        kicked: mark == Some("k"),
    })
}

/// Every name fits in eight bytes, so a look-up compares integers.
fn landmark_named(name: &str) -> Option<Landmark> {
    fn key(name: &str) -> Option<u64> {
        (name.len() <= 8).then(|| name.bytes().fold(0, |key, byte| key << 8 | u64::from(byte)))
    }
    static INDEX: LazyLock<Vec<(u64, Landmark)>> = LazyLock::new(|| {
        let mut index: Vec<_> =
            Landmark::all().filter_map(|mark| Some((key(mark.name())?, mark))).collect();
        index.sort_by_key(|entry| entry.0);
        index
    });
    INDEX.binary_search_by_key(&key(name)?, |entry| entry.0).ok().map(|place| INDEX[place].1)
}

/// The message. `felt_within` bounds the reported distance of things outside the view cone,
/// which go by capital letters.
pub fn text(time: u32, sight: &Sight, names: TeamNames, felt_within: f64) -> impl fmt::Display {
    let felt = move |seen: Sighting| seen.change.is_none() && seen.place.distance <= felt_within;
    fmt::from_fn(move |out| {
        write!(out, "(see {time}")?;
        for seen in &sight.landmarks {
            let name = match seen.landmark {
                SeenLandmark::Known(landmark) => landmark.name(),
                SeenLandmark::SomeFlag => "F",
                SeenLandmark::SomeGoal => "G",
            };
            write!(out, " (({name}) {})", Real(seen.sighting))?;
        }
        if let Some(ball) = sight.ball {
            write!(out, " (({}) {})", if felt(ball) { 'B' } else { 'b' }, Real(ball))?;
        }
        for player in &sight.players {
            match player.team {
                Some(team) => write!(out, " ((p \"{}\"", names.of(team))?,
                None => out.write_str(if felt(player.sighting) { " ((P" } else { " ((p" })?,
            }
            write_player(player, out)?;
        }
        for &(line, place) in &sight.lines {
            write!(out, " (({}) {})", LINES[line as usize].0, Real(place))?;
        }
        out.write_str(")")
    })
}

/// All that follows a player's team.
fn write_player(player: &PlayerSighting, out: &mut fmt::Formatter) -> fmt::Result {
    if let Some(number) = player.number {
        write!(out, " {number}{}", if player.goalie { " goalie" } else { "" })?;
    }
    write!(out, ") {}", Real(player.sighting))?;
    if let Some((body, face)) = player.facing {
        write!(out, " {} {}", body as i32, face as i32)?;
    }
    if let Some(direction) = player.pointing {
        write!(out, " {}", direction as i32)?;
    }
    out.write_str(match (player.tackling, player.kicked) {
        (true, _) => " t)",
        (_, true) => " k)",
        _ => ")",
    })
}

impl fmt::Display for Real<Sighting> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Sighting { place, change } = self.0;
        write!(out, "{} {}", Real(place.distance), place.direction as i32)?;
        change.map_or(Ok(()), |change| write!(out, " {}", Real(change)))
    }
}
