//! KickTo: send the ball toward a point at a speed, setting it up first if one kick is too weak.
//!
//! A set-up moves the ball to a point on two rings round him. Holding the ball is a set-up for no
//! kick at all.

use arrayvec::ArrayVec;

use super::Leverage;
use crate::game::{Plane, Vector};
use crate::model::Forecast;
use crate::model::race::{Path, logistic};
use crate::planning::maxq::{Search, Status};
use crate::tasks::attack::compass;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Prospect, Scene};

/// A kick this much slower than asked for is good enough.
const SPEED_TOLERANCE: f64 = 0.03;
/// How far the ball is kept from his body and from the edge of his reach.
const CLEARANCE: f64 = 0.17;
/// A kick is aimed at where the ball gets to in about ten cycles.
const AIM_CARRY: f64 = 7.7;
const RING_POINTS: usize = 18;
/// The cycles of work that a sure loss of the ball counts as.
pub(super) const LOSS: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KickTo {
    pub target: Vector,
    pub speed: f64,
}

impl KickTo {
    /// The kick that gives the ball this velocity from where it is now.
    pub(in crate::tasks) fn with_velocity(velocity: Vector, scene: &Scene) -> Self {
        Self { target: scene.ball.position + velocity * AIM_CARRY, speed: velocity.norm() }
    }

    /// Keeps the ball in reach, ready for a kick toward the target.
    pub(in crate::tasks) fn hold(target: Vector) -> Self {
        Self { target, speed: 0.0 }
    }

    pub(in crate::tasks) fn is_hold(&self) -> bool {
        self.speed == 0.0
    }

    fn direct_velocity(&self, leverage: &Leverage, scene: &Scene) -> Option<Vector> {
        let direction = scene.ball.position.toward(self.target);
        let speed = self.speed.min(leverage.top_speed(direction));
        Some(direction * speed).filter(|&velocity| {
            speed > 0.0 && speed >= self.speed - SPEED_TOLERANCE && leverage.allows(velocity)
        })
    }

    /// Whether one kick is enough.
    pub(in crate::tasks) fn is_direct(&self, survey: &Survey, scene: &Scene) -> bool {
        self.direct_velocity(&Leverage::new(survey, scene), scene).is_some()
    }
}

impl Survey<'_> {
    /// The points round him that one kick can move the ball to.
    pub(in crate::tasks) fn setups(
        &self,
        leverage: Leverage,
        scene: &Scene,
    ) -> impl Iterator<Item = Vector> {
        let radii = [
            leverage.clearance + CLEARANCE / 2.0,
            self.kind.kick_reach(self.server) - CLEARANCE - 0.05,
        ];
        let ball = scene.ball.position;
        compass(scene.heading, RING_POINTS)
            .flat_map(move |way| radii.map(|radius| leverage.body + way * radius))
            .filter(move |&place| leverage.allows(place - ball))
    }

    /// The chance that nobody gets to a ball kept at `place` for one more cycle.
    pub(in crate::tasks) fn safety(&self, place: Vector) -> f64 {
        let margins = self
            .opponents
            .iter()
            .filter(|runner| (runner.origin() - place).norm_squared() < 50.0)
            .map(|runner| (runner.cycles_to(place) - 0.7) / f64::from(runner.softness));
        logistic(margins.fold(f64::INFINITY, f64::min))
    }

    /// The safest place to keep the ball for a cycle, and the bet on doing so.
    pub(in crate::tasks) fn hold(&self) -> Option<(Vector, Prospect)> {
        *self.lazy.hold.get_or_init(|| {
            let places = self.setups(Leverage::new(self, &self.now), &self.now);
            let (_, place) = places
                .map(|place| (self.safety(place), place))
                .max_by(|a, b| a.0.total_cmp(&b.0))?;
            let path = Path { velocity: place - self.now.ball.position, claim: Some(1) };
            let finish = self.finish(false, path);
            Some((place, self.launch().prospect(Forecast::Dribble, (&path, &finish), 1.0)))
        })
    }

    /// The chance that a plan which needs one more kick gets as far as that kick.
    pub(in crate::tasks) fn setup_chance(&self) -> f64 {
        // Each set-up that did not lead to the kick is a sign that the next will not either.
        let doubts = (0..=self.memory.setups.min(5)).map(|_| self.parameters.pass.second_kick);
        doubts.product::<f64>() * self.hold().map_or(0.0, |(_, hold)| hold.chance)
    }
}

impl Subtask for KickTo {
    fn status(&self, survey: &Survey, scene: &Scene) -> Status {
        let wanted = scene.ball.position.toward(self.target) * self.speed;
        let first_step = scene.ball.velocity / survey.server.ball_decay;
        let sent = !self.is_hold()
            && scene.elapsed > 0
            && first_step.distance(wanted) <= 2.0 * SPEED_TOLERANCE;
        if sent { Status::Terminal(0.0) } else { Status::Active }
    }

    fn search(&self, _: &Survey) -> Search {
        Search::exhaustive(if self.is_hold() { 1 } else { 2 })
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let leverage = Leverage::new(survey, scene);
        if let Some(velocity) = self.direct_velocity(&leverage, scene) {
            return out.push(child(leverage.kick(velocity, scene)));
        }
        let kicks: ArrayVec<_, { 2 * RING_POINTS }> = survey
            .setups(leverage, scene)
            .map(|place| (place, leverage.kick(place - scene.ball.position, scene)))
            .collect();
        // If one safe set-up is enough, the longer ways need no search.
        let suffices = |&&(place, kick): &&(Vector, _)| {
            survey.safety(place) > 0.8 && self.is_direct(survey, &scene.after(kick, survey))
        };
        let first = out.len();
        if !self.is_hold() && scene.elapsed == 0 {
            out.extend(kicks.iter().filter(suffices).map(|&(_, kick)| child(kick)));
        }
        if out.len() == first {
            out.extend(kicks.iter().map(|&(_, kick)| child(kick)));
        }
    }

    /// The kicks still needed, and the risk in leaving the ball where it is.
    fn heuristic(&self, survey: &Survey, scene: &Scene) -> f64 {
        let top_speed =
            Leverage::new(survey, scene).top_speed(scene.ball.position.toward(self.target));
        let kicks = if self.is_hold() {
            0.3 * scene.ball.velocity.norm() - 0.1 * top_speed
        } else if top_speed >= self.speed - SPEED_TOLERANCE {
            1.0 + 0.1 * (self.speed - top_speed)
        } else {
            2.0 + 3.0 * (self.speed - top_speed)
        };
        let risk = 1.0 - survey.safety(scene.ball.position);
        -survey.parameters.value.effort_price * (kicks + LOSS * risk)
    }
}
