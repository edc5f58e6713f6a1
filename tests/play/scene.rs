//! A match in which only the players named in a scene think; the others stand off the pitch.

use std::sync::Arc;

use lanner::arena::Match;
use lanner::game::{
    Angle, Call, Command, Frame, Motion, ORIGIN, Plane, PlayMode, PlayerId, Side, Vector, vector,
};
use lanner::model::{Budget, Setup, Variant};
use lanner::protocol::options::Options;
use lanner::sim::draw_rules;

pub const fn left(number: u8) -> PlayerId {
    PlayerId { side: Side::Left, number }
}

pub const fn right(number: u8) -> PlayerId {
    PlayerId { side: Side::Right, number }
}

pub struct Scene {
    pub game: Match,
    pub calls: Vec<Call>,
    statues: Vec<PlayerId>,
}

impl Scene {
    /// Eleven a side at the kick-off.
    pub fn full(options: &str, seed: u64) -> Self {
        Self::full_of(Variant::Full, options, seed)
    }

    pub fn full_of(variant: Variant, options: &str, seed: u64) -> Self {
        let arguments: Vec<_> = options.split_whitespace().collect();
        let Options { server, player } = Options::from_arguments(&arguments).unwrap();
        let setup = Arc::new(Setup { budget: Budget::Fast, variant, ..Setup::default() });
        let rules = Arc::new(draw_rules(server, player, seed));
        let mut game = Match::new(rules, [setup.clone(), setup], seed);
        game.warm_up();
        Self { game, calls: Vec::new(), statues: Vec::new() }
    }

    /// Open play among these players, who face the still ball and have had a look round.
    pub fn open(cast: &[(PlayerId, f64, f64)], ball: Vector, seed: u64) -> Self {
        Self::full("", seed).among(cast, ball)
    }

    pub fn among(self, cast: &[(PlayerId, f64, f64)], ball: Vector) -> Self {
        let mut scene = self;
        let simulator = scene.game.simulator_mut();
        let absent = |id: &PlayerId| cast.iter().all(|(player, ..)| player != id);
        PlayerId::all().filter(absent).for_each(|id| simulator.leave(id));
        // Long enough for the cast to forget those who left.
        simulator.set_mode(PlayMode::PlayOn);
        scene.freeze(&PlayerId::all().collect::<Vec<_>>()).play(55);
        let simulator = scene.game.simulator_mut();
        for &(id, x, y) in cast {
            let position = vector(x, y);
            let motion = Motion { position, velocity: ORIGIN };
            simulator.place_player(id, motion, (ball - position).direction());
        }
        scene.roll(ball, ORIGIN);
        scene.play(12);
        scene.statues.clear();
        scene
    }

    /// These players look and talk, but never move.
    pub fn freeze(&mut self, players: &[PlayerId]) -> &mut Self {
        self.statues = players.to_vec();
        self
    }

    pub fn roll(&mut self, position: Vector, velocity: Vector) -> &mut Self {
        self.game.simulator_mut().place_ball(Motion { position, velocity });
        self
    }

    pub fn put(&mut self, id: PlayerId, position: Vector, body: f64) -> &mut Self {
        let motion = Motion { position, velocity: ORIGIN };
        self.game.simulator_mut().place_player(id, motion, Angle::new(body));
        self
    }

    pub fn play(&mut self, cycles: u32) {
        self.until(cycles, |_| false);
    }

    /// Whether `done` came true within so many cycles.
    pub fn until(&mut self, cycles: u32, mut done: impl FnMut(&Self) -> bool) -> bool {
        (0..cycles).any(|_| {
            Side::BOTH.into_iter().for_each(|side| self.game.decide(side));
            for &id in &self.statues {
                let command = Command { body: None, ..*self.game.command(id) };
                *self.game.command_mut(id) = command;
                self.game.player_mut(id).overrule(command);
            }
            self.game.advance();
            self.calls.extend(self.game.simulator().calls());
            done(self)
        })
    }

    pub fn frame(&self) -> &Frame {
        self.game.frame()
    }

    pub fn has_ball(&self, id: PlayerId) -> bool {
        let (rules, player) = (self.game.simulator().rules(), self.frame().player(id));
        player.motion.position.distance(self.frame().ball.position)
            <= rules.player_type(player.player_type).kick_reach(&rules.server)
    }

    pub fn scored(&self, side: Side) -> bool {
        self.frame().scores[side.index()].goals > 0
    }
}

/// In how many of ten seeds the scene comes out right.
pub fn out_of_ten(mut scene: impl FnMut(u64) -> bool) -> usize {
    (0..10).filter(|&seed| scene(seed)).count()
}
