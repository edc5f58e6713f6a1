//! Lanner against Lanner in this process, one cycle at a time.

use super::{Count, Signature, Tally};
use crate::agent::{Coach, Player};
use crate::game::{
    BodyCommand, Command, Frame, PlayMode, PlayerId, Random, Rules, Side, TEAM_SIZE,
};
use crate::model::Setup;
use crate::recording::Recorder;
use crate::sim::Simulator;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use std::sync::Arc;

/// Cycles before each half's kick-off, in which agents take their places and look around.
const WARM_UP: u32 = 20;

/// A whole match, agents included. A clone goes on exactly as the original would.
///
/// [`Match::step`] plays a cycle. To overrule an agent, call its parts instead: [`Match::decide`]
/// for each side, [`Match::command_mut`], then [`Match::advance`].
#[derive(Clone)]
pub struct Match {
    simulator: Simulator,
    /// In the order of [`PlayerId::all`].
    players: Vec<Player>,
    seeds: [u64; 2 * TEAM_SIZE],
    coaches: [Coach; 2],
    commands: [Command; 2 * TEAM_SIZE],
    warmed_up: u32,
    random: Random,
    signature: Signature,
    tally: Tally,
    refusals: u32,
}

impl Match {
    /// Both teams, left then right, before the kick-off. Number 1 is the goalie.
    pub fn new(rules: Arc<Rules>, setups: [Arc<Setup>; 2], seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let mut simulator = Simulator::new(rules.clone(), random.random());
        let seeds = std::array::from_fn(|_| random.random());
        let players = PlayerId::all().map(|id| {
            let goalie = id.number == 1;
            simulator.join(id.side, goalie).expect("there is room for eleven");
            Player::new(
                setups[id.side.index()].clone(),
                rules.clone(),
                id,
                goalie,
                seeds[id.index()],
            )
        });
        Self {
            players: players.collect(),
            seeds,
            coaches: Side::BOTH.map(|side| Coach::new(rules.clone(), side)),
            simulator,
            commands: Default::default(),
            warmed_up: 0,
            random,
            signature: Signature::default(),
            tally: Tally::default(),
            refusals: 0,
        }
    }

    /// Plays one cycle.
    pub fn step(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.decide(side));
        self.advance();
    }

    /// Plays on to the coming kick-off: a good start for a scene, with types dealt.
    pub fn warm_up(&mut self) {
        while self.frame().mode == PlayMode::BeforeKickOff {
            self.step();
        }
    }

    /// Lets this side's agents think. Call it once a cycle. The coach's commands act at once.
    pub fn decide(&mut self, side: Side) {
        self.decide_recorded(side, &mut Default::default());
    }

    /// [`Match::decide`], through a recorder for each player and then one for the coach.
    pub fn decide_recorded(&mut self, side: Side, recorders: &mut [Recorder; TEAM_SIZE + 1]) {
        let [players @ .., coach] = recorders;
        for (id, recorder) in PlayerId::all().filter(|id| id.side == side).zip(players) {
            self.decide_player(id, recorder);
        }
        self.decide_coach(side, coach);
    }

    /// The part of [`Match::decide_recorded`] that is the coach's.
    pub fn decide_coach(&mut self, side: Side, recorder: &mut Recorder) {
        let percept = self.simulator.coach_percept(side);
        for command in recorder.coach(&mut self.coaches[side.index()], percept) {
            if let Err(refusal) = self.simulator.submit_coach(side, &command) {
                self.refusals += 1;
                tracing::warn!("the {side:?} coach's {command:?} is refused: {refusal}");
            }
        }
    }

    /// The part of [`Match::decide_recorded`] that is one player's.
    pub fn decide_player(&mut self, id: PlayerId, recorder: &mut Recorder) {
        self.commands[id.index()] = if self.frame().player(id).on_pitch {
            recorder.player(&mut self.players[id.index()], self.simulator.percept(id))
        } else {
            Command::default()
        };
    }

    /// Carries out the players' commands and moves the world on by a cycle.
    pub fn advance(&mut self) {
        // Kicks and catches are judged on arrival, so as on the server nobody is always first.
        let mut order: [_; 2 * TEAM_SIZE] = std::array::from_fn(PlayerId::from_index);
        order.shuffle(&mut self.random);
        order.into_iter().for_each(|id| self.submit(id));
        let is_waiting = self.frame().mode == PlayMode::BeforeKickOff;
        self.warmed_up = if is_waiting { self.warmed_up + 1 } else { 0 };
        if self.warmed_up >= WARM_UP {
            self.simulator.kick_off();
        }
        self.simulator.step();
        self.simulator.calls().for_each(|call| self.tally.hear(call));
        self.signature.add_frame(self.simulator.frame());
    }

    fn submit(&mut self, id: PlayerId) {
        let command = &self.commands[id.index()];
        match command.body {
            Some(BodyCommand::Kick { .. }) => self.tally.add(Count::Kicks),
            Some(BodyCommand::Tackle { .. }) => self.tally.add(Count::Tackles),
            _ => {}
        }
        if self.frame().player(id).on_pitch
            && let Some(refusal) = self.simulator.submit(id, command)
        {
            self.refusals += 1;
            tracing::warn!("{id:?} is refused at cycle {}: {refusal}", self.frame().time);
        }
    }

    /// The truth, in the server's frame.
    pub fn frame(&self) -> &Frame {
        self.simulator.frame()
    }

    pub fn is_over(&self) -> bool {
        self.simulator.is_over()
    }

    pub fn simulator(&self) -> &Simulator {
        &self.simulator
    }

    /// For the trainer's powers. Agents learn of a change only through their senses.
    pub fn simulator_mut(&mut self) -> &mut Simulator {
        &mut self.simulator
    }

    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    /// What he was made with.
    pub fn seed(&self, id: PlayerId) -> u64 {
        self.seeds[id.index()]
    }

    pub fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[id.index()]
    }

    pub fn coach(&self, side: Side) -> &Coach {
        &self.coaches[side.index()]
    }

    /// What he last decided.
    pub fn command(&self, id: PlayerId) -> &Command {
        &self.commands[id.index()]
    }

    pub fn command_mut(&mut self, id: PlayerId) -> &mut Command {
        &mut self.commands[id.index()]
    }

    /// Hashes every frame so far.
    pub fn signature(&self) -> Signature {
        self.signature
    }

    /// How many commands a server would have complained of. Each is also logged.
    pub fn refusals(&self) -> u32 {
        self.refusals
    }

    /// The kicks, tackles and referee's calls so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}
