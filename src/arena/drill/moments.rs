//! Starts taken from game logs.

use super::{Place, Start};
use crate::arena::Error;
use crate::game::{Frame, Motion, PlayMode, PlayerType, Random, Side, TEAM_SIZE, Vector};
use crate::protocol::log::{GameLogReader, Version};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use std::path::Path;
use std::sync::Arc;

/// The cycles of the ball's path that are shown before the start: two sights with the widest view.
const RUN_UP: usize = 6;

/// Never empty, and cheap to clone.
#[derive(Clone, Debug)]
pub struct Moments(Arc<[Moment]>);

#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub start: Start,
    pub types: Arc<[PlayerType]>,
}

impl Moments {
    /// Takes for each of `cycles` the first moment from then on at which the ball may be played.
    /// `side` is the team in the log whose part the drilled side takes.
    pub fn read(log: &Path, cycles: &[u32], side: Side) -> Result<Self, Error> {
        let mut reader = GameLogReader::open(log)?;
        let version = reader.version();
        let mut starts = vec![None; cycles.len()];
        let (mut last, mut trail) = (0, Vec::new());
        while starts.contains(&None)
            && let Some(frame) = reader.next_frame()?
        {
            if matches!(frame.mode, PlayMode::PlayOn | PlayMode::Restart(..)) {
                last = frame.time;
                let due = starts.iter_mut().zip(cycles).filter(|(_, cycle)| **cycle <= last);
                due.for_each(|(start, _)| {
                    _ = start.get_or_insert_with(|| moment(frame, &trail, version))
                });
            }
            match frame.mode {
                PlayMode::PlayOn => trail.push(frame.ball.position),
                _ => trail.clear(),
            }
        }
        let orient = |start: Start| if side == Side::Left { start } else { start.turned() };
        let starts: Option<Vec<_>> = starts.into_iter().map(|start| start.map(orient)).collect();
        let starts = starts.filter(|starts| !starts.is_empty()).ok_or_else(|| {
            Error::Setup(format!(
                "{}: choose a cycle up to {last}, its last of play",
                log.display()
            ))
        })?;
        let types: Arc<[_]> = reader.rules().types.clone().into();
        Ok(Self(starts.into_iter().map(|start| Moment { start, types: types.clone() }).collect()))
    }

    /// Shuffles them all together, and sets one in `parts` aside. None if they are too few for that.
    pub fn deal(all: &[Self], parts: usize, seed: u64) -> Option<[Self; 2]> {
        let mut pool: Vec<_> = all.iter().flat_map(|some| some.0.iter().cloned()).collect();
        pool.shuffle(&mut Random::seed_from_u64(seed));
        let (aside, rest) = pool.split_at(pool.len() / parts);
        (!aside.is_empty() && !rest.is_empty()).then(|| [Self(rest.into()), Self(aside.into())])
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub(super) fn of_episode(&self, index: usize) -> &Moment {
        &self.0[index % self.count()]
    }
}

/// `trail` is where the ball has been since play was last stopped.
fn moment(frame: &Frame, trail: &[Vector], version: Version) -> Start {
    let mut players = frame.players.map(|state| {
        state.on_pitch.then_some(Place {
            motion: state.motion,
            body: Some(state.body),
            player_type: Some(state.player_type),
            // Older logs lack some or all of it.
            stamina: (version >= Version::Five).then_some(state.stamina),
        })
    });
    // In a drill the goalie is number 1.
    for goalie in (0..players.len()).filter(|&index| frame.players[index].goalie) {
        players.swap(goalie, goalie / TEAM_SIZE * TEAM_SIZE);
    }
    let shown = if frame.mode == PlayMode::PlayOn { RUN_UP.min(trail.len()) } else { 0 };
    let path = [&trail[trail.len() - shown..], &[frame.ball.position]].concat();
    let steps =
        path.windows(2).map(|ends| Motion { position: ends[0], velocity: ends[1] - ends[0] });
    Start { mode: frame.mode, ball: frame.ball, run_up: steps.collect(), players }
}
