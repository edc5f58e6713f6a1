//! Episodes on a server, one after another under a trainer.

use super::episode::{self, Freedom, Ground};
use super::{Drill, Episode, Practice, Start};
use crate::arena::launch::{HOST, LEAGUE_PORT, Network, Stage};
use crate::arena::{Conditions, Error, Failure, Fixture, Pulse, nth_seed};
use crate::game::{
    Angle, Call, CoachPercept, Event, GlobalView, Motion, PlayMode, PlayerId, Side, TEAM_SIZE,
};
use crate::net::client::Connection;
use crate::net::trainer::{Trainer, TrainerError};
use crate::store::At;
use rayon::prelude::*;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};

/// So many episodes in a row share a seed for their server, and so their player types.
const BLOCK: usize = 25;

/// With no substitutions the kick-off gives each number its own type, the same on both sides.
const RULES: [&str; 3] =
    ["server::coach_w_referee=true", "server::kick_off_wait=30", "player::subs_max=0"];

pub fn play(
    drill: &Drill,
    practice: Practice,
    indices: Range<usize>,
) -> Result<Vec<Episode>, Error> {
    let mut conditions = practice.conditions.clone();
    conditions.rules.extend(RULES.map(String::from));
    // The trainer is in this process, and so cannot follow a team into a network of its own.
    if practice.entrants.iter().any(|entrant| entrant.knows_only_port_6000()) {
        conditions.port.get_or_insert(LEAGUE_PORT);
    }
    let play_block = |block: usize| {
        let wanted = indices.start.max(block * BLOCK)..indices.end.min((block + 1) * BLOCK);
        let mut episodes = Vec::new();
        while episodes.len() < wanted.len() {
            let rest = wanted.start + episodes.len()..wanted.end;
            episodes.extend(play_some(drill, practice, &conditions, rest)?);
        }
        Ok(episodes)
    };
    let blocks = indices.start / BLOCK..indices.end.div_ceil(BLOCK);
    let played: Result<Vec<_>, Error> = match conditions.port {
        Some(_) => blocks.map(play_block).collect(),
        None => blocks.into_par_iter().with_max_len(1).map(play_block).collect(),
    };
    Ok(played?.concat())
}

/// Plays on one server until half time is near or someone is sent off: at least one episode.
fn play_some(
    drill: &Drill,
    practice: Practice,
    conditions: &Conditions,
    indices: Range<usize>,
) -> Result<Vec<Episode>, Error> {
    let fixture = Fixture {
        entrants: practice.entrants,
        seed: nth_seed(drill.seed, indices.start / BLOCK * BLOCK),
        conditions,
        program: practice.program,
        out: practice.out,
        name: format!("episodes-{:06}", indices.start),
    };
    let half = conditions.options()?.server.half_cycles().unsigned_abs();
    fixture.on_server(|network, folder| {
        let mut session = Session::open(&fixture, network, folder, practice.pulse)?;
        let mut episodes = Vec::new();
        for index in indices {
            let mut episode =
                episode::play(&mut session, &drill.scene, &drill.start(index), index)?;
            session.stage.check()?;
            episode.log = session.stage.game_log();
            (practice.ended)(&episode);
            episodes.push(episode);
            if session.has_red_card || session.time() + drill.scene.length() >= half {
                break;
            }
        }
        Ok(episodes)
    })
}

struct Session<'a> {
    trainer: Trainer,
    runtime: Runtime,
    stage: Stage<'a>,
    pulse: Pulse<'a>,
    percept: CoachPercept,
    has_red_card: bool,
}

impl<'a> Session<'a> {
    /// Returns at the kick-off.
    fn open(
        fixture: &'a Fixture,
        network: Network,
        folder: &'a Path,
        pulse: Pulse<'a>,
    ) -> Result<Self, Error> {
        let mut stage = Stage::open(fixture, network, folder, pulse)?;
        let runtime = Builder::new_current_thread().enable_all().build().at("the trainer")?;
        let connection = Connection {
            host: HOST.into(),
            port: stage.ports().trainer,
            team: fixture.team_name(Side::Left).parse().expect("our names are lawful"),
            compression: None,
            patience: Duration::from_secs(fixture.conditions.timeout),
        };
        let join = |stage: &mut Stage| {
            runtime.block_on(Trainer::join(&connection)).map_err(|error| blame(stage, error))
        };
        // In lockstep he must be there for the first cycle. Otherwise each would wait for him.
        let early = fixture.is_lockstep().then(|| join(&mut stage)).transpose()?;
        Side::BOTH.into_iter().try_for_each(|side| stage.admit(side))?;
        let trainer = early.map_or_else(|| join(&mut stage), Ok)?;
        let percept = CoachPercept::default();
        let mut session = Self { trainer, runtime, stage, pulse, percept, has_red_card: false };
        session.order(Trainer::side_with_left)?;
        // The first view may have come before he knew the teams apart.
        session.advance()?;
        while session.advance().map(|_| session.time())? == 0 {}
        Ok(session)
    }

    fn order<T>(
        &mut self,
        order: impl AsyncFnOnce(&mut Trainer) -> Result<T, TrainerError>,
    ) -> Result<T, Error> {
        let done = self.runtime.block_on(order(&mut self.trainer));
        done.map_err(|error| blame(&mut self.stage, error))
    }

    fn advance(&mut self) -> Result<Vec<Call>, Error> {
        (self.pulse)(self.percept.time)?;
        self.percept = self.order(Trainer::next_cycle)?;
        let call =
            |event: &Event| if let Event::Referee(call) = *event { Some(call) } else { None };
        Ok(self.percept.events.iter().filter_map(call).collect())
    }
}

/// The stage may know better than the trainer what went wrong.
fn blame(stage: &mut Stage, error: TrainerError) -> Error {
    stage.check().err().unwrap_or_else(|| {
        Failure { culprit: "the drill".into(), cause: format!("failed: {error}"), evidence: None }
            .into()
    })
}

impl Ground for Session<'_> {
    fn time(&self) -> u32 {
        self.percept.time
    }

    fn view(&self) -> &GlobalView {
        &self.percept.view
    }

    fn reach(&self, id: PlayerId) -> f64 {
        let rules = self.trainer.rules();
        rules.player_type(usize::from(id.number) - 1).kick_reach(&rules.server)
    }

    fn set_mode(&mut self, mode: PlayMode) -> Result<(), Error> {
        self.order(async |trainer| trainer.set_mode(mode).await)
    }

    fn place_ball(&mut self, motion: Motion) -> Result<(), Error> {
        self.order(async |trainer| trainer.place_ball(motion).await)
    }

    fn place_player(&mut self, id: PlayerId, motion: Motion, body: Angle) -> Result<(), Error> {
        self.order(async |trainer| trainer.place_player(id, motion, body).await)
    }

    fn refresh(&mut self, _: &Start) -> Result<(), Error> {
        self.order(Trainer::recover)
    }

    fn step(&mut self, _: &[Freedom; 2 * TEAM_SIZE]) -> Result<Vec<Call>, Error> {
        let calls = self.advance()?;
        self.has_red_card |= calls.iter().any(|call| matches!(call, Call::RedCard(_)));
        let is_seen = |id| self.view().players.iter().any(|seen| episode::identify(seen) == id);
        match PlayerId::all().find(|&id| !self.has_red_card && !is_seen(id)) {
            Some(id) => Err(self.stage.loss(id, self.percept.time)),
            None => Ok(calls),
        }
    }
}
