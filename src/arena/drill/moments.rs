//! Starts taken from a game log.

use super::{Place, Start};
use crate::arena::Error;
use crate::game::{Frame, Motion, PlayMode, PlayerType, Side, TEAM_SIZE, Vector};
use crate::protocol::log::{GameLogReader, Version};
use std::path::Path;

/// The cycles of the ball's path that are shown before the start: two sights with the widest view.
const RUN_UP: usize = 6;

#[derive(Clone, Debug)]
pub struct Moments {
    /// Never empty.
    starts: Vec<Start>,
    pub(super) types: Vec<PlayerType>,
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
        Ok(Self { starts, types: reader.rules().types.clone() })
    }

    pub(super) fn start(&self, index: usize) -> Start {
        self.starts[index % self.starts.len()].clone()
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
