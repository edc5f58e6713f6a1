//! Scripted play on the quiet simulator, kept frame by frame.

use lanner::analysis::{Analysis, Analyst};
use lanner::game::{Angle, BodyCommand, Frame, ORIGIN, Plane, PlayMode, PlayerId, Vector};
use lanner::model::Models;

use crate::scene::{Scene, left, right};

pub struct Play {
    pub scene: Scene,
    pub frames: Vec<Frame>,
}

impl Play {
    /// Left 2 has the ball at his feet at this place. The others stand here or well out of the way.
    pub fn new(x: f64, y: f64, others: &[(PlayerId, f64, f64)]) -> Self {
        Self::under("", x, y, others)
    }

    /// The same with these server options.
    pub fn under(options: &str, x: f64, y: f64, others: &[(PlayerId, f64, f64)]) -> Self {
        let mut play = Self { scene: Scene::new(options), frames: Vec::new() };
        play.scene.put(left(3), -45.0, 30.0, 0.0).put(right(2), 49.0, 32.0, 0.0);
        play.scene.put(right(3), 49.0, -32.0, 0.0).put(left(2), x - 0.6, y, 0.0).roll(x, y, ORIGIN);
        for &(id, x, y) in others {
            play.scene.put(id, x, y, 180.0);
        }
        play.wait(1);
        play
    }

    pub fn frame(&self) -> &Frame {
        self.scene.simulator.frame()
    }

    pub fn wait(&mut self, cycles: u32) -> &mut Self {
        for _ in 0..cycles {
            self.scene.step();
            self.frames.push(self.frame().clone());
        }
        self
    }

    pub fn act(&mut self, id: PlayerId, body: BodyCommand) -> &mut Self {
        self.scene.order(id, body);
        self.wait(1)
    }

    /// Kicks a resting ball toward a place.
    pub fn kick(&mut self, id: PlayerId, power: f64, target: Vector) -> &mut Self {
        let course: Angle = (target - self.frame().ball.position).direction();
        let direction = (course - self.frame().player(id).body).degrees();
        self.act(id, BodyCommand::Kick { power, direction })
    }

    /// Lets the ball roll on, then puts the player beside it.
    pub fn meet(&mut self, id: PlayerId, cycles: u32) -> &mut Self {
        let ball = self.wait(cycles - 1).frame().ball;
        let place = ball.position + ball.velocity;
        self.scene.put(id, place.x, place.y + 0.7, -90.0);
        self.wait(1)
    }

    /// The player meets the ball, and touches it without changing its course.
    pub fn take(&mut self, id: PlayerId, cycles: u32) -> &mut Self {
        self.meet(id, cycles).act(id, BodyCommand::Kick { power: 1.0, direction: 0.0 })
    }

    /// Lets the ball roll until the referee stops play.
    pub fn whistle(&mut self) -> &mut Self {
        (0..100).find(|_| self.wait(1).frame().mode != PlayMode::PlayOn).expect("a call");
        self
    }

    pub fn analysis(&self) -> Analysis {
        let rules = (**self.scene.simulator.rules()).clone();
        let mut analyst = Analyst::new(rules, Models::default());
        self.frames.iter().for_each(|frame| analyst.observe(frame));
        analyst.finish()
    }
}
