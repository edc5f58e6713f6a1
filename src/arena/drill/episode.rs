//! The course of one episode, the same in this process and on a server.

use super::judge::{Ending, Judge};
use super::{Scene, Start};
use crate::arena::Error;
use crate::game::{
    Angle, Call, GlobalPlayer, GlobalView, Motion, ORIGIN, Plane, PlayMode, PlayerId, Side,
    TEAM_SIZE, Team,
};
use serde::Serialize;
use std::path::PathBuf;

/// How far one who is held may stray before he is put back, in metres: in the scene, and on the bench.
const LEASH: f64 = 0.001;
const BENCH_LEASH: f64 = 1.5;

/// How one play of a scene went.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Episode {
    pub index: usize,
    pub ending: Ending,
    pub score: f64,
    /// Without the look around.
    pub cycles: u32,
    /// The game log, if one was kept, and the cycle at which the episode starts in it.
    pub log: Option<PathBuf>,
    pub first_cycle: u32,
}

/// What a player may do in a cycle. Only in this process can he be stopped beforehand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Freedom {
    Benched,
    Look,
    Turn,
    Play,
}

/// A trainer's powers.
pub(super) trait Ground {
    fn time(&self) -> u32;
    /// As the left side sees it.
    fn view(&self) -> &GlobalView;
    /// The distance at which he can kick.
    fn reach(&self, id: PlayerId) -> f64;
    fn set_mode(&mut self, mode: PlayMode) -> Result<(), Error>;
    fn place_ball(&mut self, motion: Motion) -> Result<(), Error>;
    fn place_player(&mut self, id: PlayerId, motion: Motion, body: Angle) -> Result<(), Error>;
    /// Gives everyone the stamina that he starts with.
    fn refresh(&mut self, start: &Start) -> Result<(), Error>;
    /// Plays a cycle, and returns the referee's calls since the last.
    fn step(&mut self, freedoms: &[Freedom; 2 * TEAM_SIZE]) -> Result<Vec<Call>, Error>;
}

pub(super) fn identify(player: &GlobalPlayer) -> PlayerId {
    let side = if player.team == Team::Ours { Side::Left } else { Side::Right };
    PlayerId { side, number: player.number }
}

pub(super) fn play(
    ground: &mut impl Ground,
    scene: &Scene,
    start: &Start,
    index: usize,
) -> Result<Episode, Error> {
    // A dropped ball makes the referee forget who touched it last, and who was offside.
    ground.set_mode(PlayMode::DropBall)?;
    ground.set_mode(PlayMode::PlayOn)?;
    let mut freedoms = start.players.map(|place| place.map_or(Freedom::Benched, |_| Freedom::Turn));
    for cycle in 0..scene.look {
        if cycle == scene.look / 2 {
            // Whoever must start facing one way has had his look behind him.
            for (freedom, place) in freedoms.iter_mut().zip(&start.players) {
                if place.is_some_and(|place| place.body.is_some()) {
                    *freedom = Freedom::Look;
                }
            }
        }
        // The ball first, or a player who is set down on it would be pushed aside.
        ground.place_ball(start.ball_before(scene.look - cycle))?;
        arrange(ground, start, &freedoms, if cycle == 0 { Act::SetUp } else { Act::Hold })?;
        if !ground.step(&freedoms)?.is_empty() && cycle > 0 {
            ground.set_mode(PlayMode::PlayOn)?;
        }
    }
    ground.place_ball(start.ball)?;
    arrange(ground, start, &freedoms, Act::Release)?;
    if start.mode != PlayMode::PlayOn {
        ground.set_mode(start.mode)?;
    }
    ground.refresh(start)?;

    let freedoms = start.players.map(|place| place.map_or(Freedom::Benched, |_| Freedom::Play));
    let (mut judge, first_cycle) = (Judge::new(scene, start), ground.time());
    loop {
        let calls = ground.step(&freedoms)?;
        let reach = |player: &GlobalPlayer| ground.reach(identify(player));
        if let Some(ending) = judge.watch(ground.view(), &calls, reach) {
            let (score, cycles) = (judge.score(ending), judge.cycles);
            return Ok(Episode { index, ending, score, cycles, log: None, first_cycle });
        }
        arrange(ground, start, &freedoms, Act::Play)?;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Act {
    SetUp,
    Hold,
    Release,
    Play,
}

/// Puts back everyone who should be in his place and is not.
fn arrange(
    ground: &mut impl Ground,
    start: &Start,
    freedoms: &[Freedom; 2 * TEAM_SIZE],
    act: Act,
) -> Result<(), Error> {
    let at_rest = |position| Motion { position, velocity: ORIGIN };
    let due = |motion: Motion| if act == Act::Release { motion } else { at_rest(motion.position) };
    for player in ground.view().players.clone() {
        let id = identify(&player);
        let (place, freedom) = (start.players[id.index()], freedoms[id.index()]);
        let motion = place.map_or_else(|| at_rest(start.bench(id)), |place| due(place.motion));
        let facing_ball = (start.ball.position - motion.position).direction();
        let body = match place.and_then(|place| place.body) {
            Some(body) if act == Act::SetUp || freedom == Freedom::Look => body,
            _ if act == Act::SetUp => facing_ball,
            _ => player.body,
        };
        let strayed = player.motion.position.distance(motion.position);
        let is_astray = match freedom {
            Freedom::Benched => strayed > BENCH_LEASH,
            Freedom::Play => false,
            // The view gives whole degrees.
            _ => {
                strayed.max(player.motion.velocity.distance(motion.velocity)) > LEASH
                    || (player.body - body).abs() > 1.0
            }
        };
        if is_astray || act == Act::SetUp {
            ground.place_player(id, motion, body)?;
        }
    }
    Ok(())
}
