//! Where an opponent who is not watched tends to be, and to go.

use super::fitted::{Forecast, Models, Reading, features};
use crate::game::{Motion, ORIGIN, Plane, Team, Vector, pitch, vector};

features! {
    /// One axis of his situation.
    Stride {
        /// The mean step of the other players.
        crowd: -0.6..0.6 Either,
        /// From him to where the ball is going.
        to_ball: -40.0..40.0 Either,
        /// The same, as a unit vector that fades with distance.
        pull: -0.8..0.8 Either,
        /// His place on the pitch.
        place: -48.0..48.0 Either,
        /// How much nearer to the ball the nearest of ours is than the nearest of theirs.
        possession: -8.0..8.0 Either,
    }
}

/// What everyone's movement answers to.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    /// The mean step of those lately seen.
    pub crowd: Vector,
    /// Where the ball is going.
    pub ball: Vector,
    /// How far from there the nearest of ours and the nearest of theirs are.
    pub nearest: [f64; 2],
}

/// A step is this many times the velocity that it leaves.
pub const STEP_PER_VELOCITY: f64 = 2.5;
/// How many times its velocity the ball rolls before it is played, typically.
const BALL_LEAD: f64 = 4.0;
/// The distance at which the ball's pull has halved.
const PULL_RANGE: f64 = 10.0;

impl Flow {
    /// Each player comes with the cycles since the last news of him.
    pub fn new(ball: Motion, players: impl Iterator<Item = (Team, Motion, u32)>) -> Self {
        let ball = pitch::clamp_inside(ball.position + ball.velocity * BALL_LEAD, 0.0);
        let (mut nearest, mut velocities, mut weights) = ([f64::INFINITY; 2], ORIGIN, 1.0);
        for (team, motion, age) in players {
            let weight = 1.0 / f64::from(1 + age * age);
            (velocities, weights) = (velocities + motion.velocity * weight, weights + weight);
            nearest[team as usize] = nearest[team as usize].min(motion.position.distance(ball));
        }
        Self { crowd: velocities * (STEP_PER_VELOCITY / weights), ball, nearest }
    }

    /// Whether a player there is the nearest of his team to the ball.
    pub fn is_chaser(&self, team: Team, place: Vector) -> bool {
        place.distance(self.ball) <= self.nearest[team as usize]
    }

    /// Along the pitch, then across it.
    pub fn readings(&self, place: Vector) -> [Reading; 2] {
        let (to_ball, distance) = (self.ball - place, self.ball.distance(place));
        [0, 1].map(|axis| {
            let stride = Stride {
                crowd: self.crowd[axis],
                to_ball: to_ball[axis],
                pull: to_ball[axis] * PULL_RANGE / (distance.max(1.0) * (PULL_RANGE + distance)),
                place: place[axis],
                possession: self.nearest[1] - self.nearest[0],
            };
            stride.reading()
        })
    }

    /// The step that an opponent there settles into.
    pub fn step(&self, place: Vector, models: &Models) -> Vector {
        let [along, across] = self.readings(place);
        vector(
            models[Forecast::StepAlong].model.sum(&along),
            models[Forecast::StepAcross].model.sum(&across),
        )
    }
}
