//! A simulator without noise, and short ways to stage things on it.

use std::sync::Arc;

use lanner::game::{Angle, BodyCommand, Command, Motion, PlayMode, PlayerId, Side, Vector, vector};
use lanner::protocol::names::call_name;
use lanner::protocol::options::Options;
use lanner::sim::{Refusal, Simulator, check_options, draw_rules};

/// Turns off all the noise that options can, and leaves everyone the default body.
pub const QUIET: &str = "server::ball_rand=0 server::player_rand=0 server::kick_rand=0 player::allow_mult_default_type=true";

pub const fn left(number: u8) -> PlayerId {
    PlayerId { side: Side::Left, number }
}

pub const fn right(number: u8) -> PlayerId {
    PlayerId { side: Side::Right, number }
}

pub fn simulator(options: &str, seed: u64) -> Simulator {
    let arguments: Vec<_> = options.split_whitespace().collect();
    let Options { server, player } = Options::from_arguments(&arguments).unwrap();
    check_options(&server, &player).unwrap();
    Simulator::new(Arc::new(draw_rules(server, player, seed)), seed)
}

/// Adds this many players to each side, number 1 as goalie.
pub fn fill(simulator: &mut Simulator, players: u8) {
    for id in PlayerId::all().filter(|id| id.number <= players) {
        assert_eq!(simulator.join(id.side, id.number == 1), Ok(id));
    }
}

pub struct Scene {
    pub simulator: Simulator,
}

impl Scene {
    /// Three a side in open play: goalies in goal, the rest in their seats off the pitch.
    pub fn new(options: &str) -> Self {
        let mut simulator = simulator(&format!("{QUIET} {options}"), 1);
        fill(&mut simulator, 3);
        simulator.kick_off();
        simulator.set_mode(PlayMode::PlayOn);
        let mut scene = Self { simulator };
        scene.put(left(1), -50.0, 0.0, 0.0).put(right(1), 50.0, 0.0, 180.0).simulator.step();
        scene
    }

    pub fn put(&mut self, id: PlayerId, x: f64, y: f64, body: f64) -> &mut Self {
        let motion = Motion { position: vector(x, y), ..Motion::default() };
        self.simulator.place_player(id, motion, Angle::new(body));
        self
    }

    pub fn roll(&mut self, x: f64, y: f64, velocity: Vector) -> &mut Self {
        self.simulator.place_ball(Motion { position: vector(x, y), velocity });
        self
    }

    pub fn order(&mut self, id: PlayerId, body: BodyCommand) -> Option<Refusal> {
        self.simulator.submit(id, &Command { body: Some(body), ..Command::default() })
    }

    /// Plays a cycle with this one command, and returns the calls.
    pub fn play(&mut self, id: PlayerId, body: BodyCommand) -> String {
        self.order(id, body);
        self.step()
    }

    pub fn step(&mut self) -> String {
        self.simulator.step();
        let calls: Vec<_> =
            self.simulator.calls().map(|call| call_name(call).to_string()).collect();
        calls.join(" ")
    }

    /// Plays until the referee speaks. Returns after how many cycles, and what he says.
    pub fn next_call(&mut self) -> (u32, String) {
        (1..1000).map(|cycles| (cycles, self.step())).find(|(_, calls)| !calls.is_empty()).unwrap()
    }

    pub fn ball(&self) -> Vector {
        self.simulator.frame().ball.position
    }
}
