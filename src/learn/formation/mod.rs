//! Any team's formations in open play, from its game logs.

mod grid;

use super::roster::Roster;
use crate::game::{Frame, Plane, PlayMode, PlayerId, Side, TEAM_SIZE, Vector};
use crate::model::Formations;
use crate::model::formation::{Formation, Sample, Situation};
use crate::protocol::log::{GameLogReader, Log, LogError};
use crate::store::{self, At};
use crate::tracking::assign;
use grid::{Grid, Places};
use rayon::prelude::*;
use serde::Serialize;
use std::path::{Path, PathBuf};

const SITUATIONS: [Situation; 2] = [Situation::Attack, Situation::Defense];
const NAMES: [&str; 2] = ["attack_formation", "defense_formation"];
/// One match in so many is held out, counted from the last.
const HOLD_OUT: usize = 5;
/// Cycles of each situation, to fit and held out.
const FEWEST: [usize; 2] = [500, 100];
/// The ball is a side's once only its players are this near, in metres.
const REACH: f64 = 1.2;
/// It bounds the memory.
const LOGS_AT_ONCE: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Log(#[from] LogError),
    #[error("{0}")]
    Team(String),
    #[error(
        "too little data: a formation needs two of the team's matches, one of them to hold out"
    )]
    OneMatch,
    #[error(
        "too little data: a formation needs {} cycles of open play with the ball and as many \
         without, and {} of each held out; the logs have {} and {}",
        FEWEST[0], FEWEST[1], .0[0], .0[1]
    )]
    FewCycles([usize; 2]),
}

/// One team's formations, and how well they predict the matches that were held out.
pub struct FormationFit {
    /// For attack and defence. They are fitted to every match, once they have been scored.
    pub formations: [Formation; 2],
    pub scores: [Score; 2],
    /// For each of our numbers, the player in the logs whose places he takes.
    pub numbers: [u8; TEAM_SIZE],
    /// Those of the logs.
    pub warnings: Vec<String>,
}

/// Losses are mean squared distances of a player from his place, in square metres.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Score {
    pub name: &'static str,
    /// Cycles fitted to, and held out.
    pub samples: usize,
    pub held_out_samples: usize,
    pub held_out_loss: f64,
    /// Of each player's mean place.
    pub baseline_loss: f64,
}

/// A log, and the sides on which the team plays in it.
type Appearance<'a> = (&'a PathBuf, Vec<Side>);

impl FormationFit {
    /// Reads the logs as streams, on rayon's threads, and those held out twice.
    pub fn new(logs: &[PathBuf], team: &str) -> Result<Self, Error> {
        let parts = split(logs, team)?;
        let mut warnings = Vec::new();
        let mut gather = |matches| {
            let add = |grid: &mut Grid, _, ball, places: &Places| grid.add(ball, places);
            accumulate(matches, &add, Grid::merge, &mut warnings)
        };
        let [mut grids, held_out] = [gather(&parts[0])?, gather(&parts[1])?];
        let fewest = [&grids, &held_out].map(|[attack, defence]| attack.cycles.min(defence.cycles));
        if fewest[0] < FEWEST[0] || fewest[1] < FEWEST[1] {
            return Err(Error::FewCycles(fewest));
        }
        let scores = score(&grids, &parts[1])?;
        grids.iter_mut().zip(&held_out).for_each(|(grid, more)| grid.merge(more));

        let samples = grids.each_ref().map(Grid::solve);
        let order = renumber(&samples);
        let formations = samples.map(|samples| {
            let reorder =
                |Sample { ball, players }| Sample { ball, players: order.map(|n| players[n]) };
            formation(samples.into_iter().map(reorder).collect())
        });
        Ok(Self { formations, scores, numbers: order.map(|index| index as u8 + 1), warnings })
    }

    /// As files that [`Formations::load`] reads.
    pub fn save(&self, folder: &Path) -> Result<(), store::Error> {
        std::fs::create_dir_all(folder).at(folder)?;
        SITUATIONS.iter().zip(&self.formations).try_for_each(|(situation, formation)| {
            store::write(&folder.join(situation.file_names()[0]), formation.to_json().as_bytes())
        })
    }
}

/// The team's matches: to fit, and held out.
fn split<'a>(logs: &'a [PathBuf], team: &str) -> Result<[Vec<Appearance<'a>>; 2], Error> {
    let (mut roster, mut parts) = (Roster::new(Some(team)), [Vec::new(), Vec::new()]);
    for log in logs.iter().rev() {
        let Log::Game(reader) = Log::open(log)? else { continue };
        let (sides, count) = (roster.sides(reader.teams()), parts[0].len() + parts[1].len());
        if !sides.is_empty() {
            parts[usize::from(count.is_multiple_of(HOLD_OUT))].push((log, sides));
        }
    }
    roster.check().map_err(Error::Team)?;
    if parts[0].is_empty() { Err(Error::OneMatch) } else { Ok(parts) }
}

fn score(grids: &[Grid; 2], held_out: &[Appearance]) -> Result<[Score; 2], Error> {
    let fitted = grids.each_ref().map(|grid| (formation(grid.solve()), grid.mean_places()));
    let add = |sums: &mut [f64; 3], situation: usize, ball, places: &Places| {
        let miss = |guess: &Places| {
            guess
                .iter()
                .zip(places)
                .map(|(guess, place)| (guess - place).norm_squared())
                .sum::<f64>()
        };
        let (formation, constant) = &fitted[situation];
        *sums =
            [sums[0] + 1.0, sums[1] + miss(&formation.positions(ball)), sums[2] + miss(constant)];
    };
    let merge = |sums: &mut [f64; 3], more: &[f64; 3]| (0..3).for_each(|at| sums[at] += more[at]);
    let sums = accumulate(held_out, &add, merge, &mut Vec::new())?;
    Ok([0, 1].map(|situation| {
        let [cycles, loss, baseline] = sums[situation];
        Score {
            name: NAMES[situation],
            samples: grids[situation].cycles,
            held_out_samples: cycles as usize,
            held_out_loss: loss / cycles / TEAM_SIZE as f64,
            baseline_loss: baseline / cycles / TEAM_SIZE as f64,
        }
    }))
}

/// Shows `add` each cycle of open play, in the team's frame, with the sum for its situation.
fn accumulate<T: Default + Send>(
    matches: &[Appearance],
    add: &(dyn Fn(&mut T, usize, Vector, &Places) + Sync),
    merge: fn(&mut T, &T),
    warnings: &mut Vec<String>,
) -> Result<[T; 2], Error> {
    let read = |(log, sides): &Appearance| {
        let (mut reader, mut sums) = (GameLogReader::open(log)?, <[T; 2]>::default());
        let mut owner = None;
        while let Some(frame) = reader.next_frame()? {
            owner = holder(frame).or(owner);
            for &side in sides.iter().filter(|_| frame.mode == PlayMode::PlayOn) {
                if let Some((owner, places)) = owner.zip(places(frame, side)) {
                    let situation = usize::from(owner != side);
                    add(
                        &mut sums[situation],
                        situation,
                        frame.ball.position * side.sign(),
                        &places,
                    );
                }
            }
        }
        Ok::<_, Error>((sums, reader.warnings()))
    };
    let mut totals = <[T; 2]>::default();
    for some in matches.chunks(LOGS_AT_ONCE) {
        for outcome in some.par_iter().with_max_len(1).map(read).collect::<Vec<_>>() {
            let (sums, more) = outcome?;
            totals.iter_mut().zip(&sums).for_each(|(total, sum)| merge(total, sum));
            warnings.extend(more);
        }
    }
    Ok(totals)
}

fn holder(frame: &Frame) -> Option<Side> {
    if let PlayMode::Restart(_, side) = frame.mode {
        return Some(side);
    }
    let is_near = |&id: &PlayerId| {
        let player = frame.player(id);
        player.on_pitch && player.motion.position.distance(frame.ball.position) < REACH
    };
    let mut sides = PlayerId::all().filter(is_near).map(|id| id.side);
    sides.next().filter(|&first| sides.all(|side| side == first))
}

/// None with a player missing, as the others then stand elsewhere.
fn places(frame: &Frame, side: Side) -> Option<Places> {
    let team = &frame.players[side.index() * TEAM_SIZE..][..TEAM_SIZE];
    let places: Places = std::array::from_fn(|index| team[index].motion.position * side.sign());
    let is_sound = |at: &Vector| at.iter().all(|coordinate| coordinate.abs() < 100.0);
    let is_whole = team.iter().all(|player| player.on_pitch);
    (is_whole && places.iter().chain([&frame.ball.position]).all(is_sound)).then_some(places)
}

fn formation(samples: Vec<Sample>) -> Formation {
    let roles = Formations::default().get(Situation::Defense).roles().clone();
    Formation::new(roles, samples).expect("the grid's nodes are distinct, and all is on the pitch")
}

/// Gives each of our numbers the player who plays most like him. The goalie is then number 1, and
/// the roles and set plays of our own formations still fit.
fn renumber(fitted: &[Vec<Sample>; 2]) -> [usize; TEAM_SIZE] {
    let (own, mut gaps) = (Formations::default(), [[0.0; TEAM_SIZE]; TEAM_SIZE]);
    for (&situation, samples) in SITUATIONS.iter().zip(fitted) {
        for sample in samples {
            for (gaps, ours) in gaps.iter_mut().zip(own.get(situation).positions(sample.ball)) {
                for (gap, theirs) in gaps.iter_mut().zip(sample.players) {
                    *gap += (ours - theirs).norm_squared();
                }
            }
        }
    }
    let never = 1.0 + gaps.as_flattened().iter().sum::<f64>();
    let chosen = assign(TEAM_SIZE, TEAM_SIZE, never, |ours, theirs| gaps[ours][theirs]);
    std::array::from_fn(|ours| chosen[ours].expect("leaving one out costs more than any pairing"))
}
