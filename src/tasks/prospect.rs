//! The one currency: what a behaviour stands to win and to lose.

use super::survey::Survey;
use super::task::Children;
use super::{Scene, Task};
use crate::game::{Plane, Vector};
use crate::model::race::Finish;
use crate::planning::Outcome;
use crate::planning::maxq::Child;

/// How far beyond the referee's range a ball still counts as lingering.
const STALL_MARGIN: f64 = 1.0;

/// How things stand when a behaviour is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Goal,
    /// We have the ball there, this many cycles from now.
    Ours(Vector, f64),
    Theirs(Vector),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    pub chance: f64,
    pub success: Ending,
    pub failure: Ending,
    /// What it is worth apart from the ball: keeping to a plan, or to the team's shape.
    pub premium: f64,
}

impl Prospect {
    pub(super) fn new(chance: f64, success: Ending, failure: Ending) -> Self {
        Self { chance, success, failure, premium: 0.0 }
    }

    /// The bet that we win this race.
    pub(super) fn of_race(finish: &Finish) -> Self {
        Self::new(
            finish.won,
            Ending::Ours(finish.won_at, finish.won_after),
            Ending::Theirs(finish.lost_at),
        )
    }

    /// The same bet, if it must first survive a risk of losing the ball at `place`.
    pub(super) fn after_risk(self, survival: f64, place: Vector) -> Self {
        let chance = self.chance * survival;
        let share = (1.0 - survival) / (1.0 - chance).max(1e-9);
        let failure = match self.failure {
            Ending::Theirs(later) => Ending::Theirs(later + (place - later) * share),
            other => other,
        };
        Self { chance, failure, ..self }
    }

    pub(super) fn outcomes(&self, scene: &Scene) -> [Outcome<Scene>; 2] {
        [(self.chance, self.success), (1.0 - self.chance, self.failure)].map(
            |(probability, ending)| Outcome {
                probability,
                state: Scene { ending: Some(ending), ..*scene },
            },
        )
    }
}

impl Survey<'_> {
    pub(super) fn worth(&self, ending: Ending) -> f64 {
        let value = &self.parameters.value;
        match ending {
            Ending::Goal => 1.0,
            Ending::Ours(place, cycles) => {
                value.held(place, cycles, &self.opponents) - value.cycle_price * cycles
            }
            Ending::Theirs(place) => value.theirs(place),
        }
    }

    /// Where the ball has lingered, and for how long. The referee drops a ball that stays near
    /// one spot.
    pub(super) fn stall(&self) -> (Vector, u32) {
        let ((spot, cycles), ball) = (self.memory.stall, self.world.ball.motion.position);
        let lingers = self.is_playing() && self.is_at_stall(ball);
        if lingers { (spot, cycles + 1) } else { (ball, 0) }
    }

    fn is_at_stall(&self, place: Vector) -> bool {
        place.distance(self.memory.stall.0) < self.server.ball_stuck_area + STALL_MARGIN
    }

    /// What is lost by keeping the ball where it has lingered.
    pub(super) fn impatience(&self, place: Vector) -> f64 {
        let waited = if self.is_at_stall(place) { f64::from(self.memory.stall.1) } else { 0.0 };
        self.parameters.value.impatience * waited * self.stake
    }

    /// A behaviour, ranked by its prospect before any command has been worked out for it.
    pub(super) fn ranked(&self, task: impl Into<Task>) -> Child<Task> {
        let task = task.into();
        let prior =
            task.prospect().map_or(0.0, |&Prospect { chance, success, failure, premium }| {
                // A long shot is ranked without the cost of looking at the players round it.
                let won = chance
                    * match success {
                        Ending::Ours(place, _) if chance < 0.2 => self.parameters.value.ours(place),
                        _ => self.worth(success),
                    };
                won + (1.0 - chance) * self.worth(failure) + premium
            });
        Child { task, prior }
    }

    /// Offers only the best of several variants, so that the planner's few descents differ.
    pub(super) fn offer_best<T: Into<Task>>(
        &self,
        variants: impl IntoIterator<Item = T>,
        out: &mut Children,
    ) {
        out.extend(
            variants
                .into_iter()
                .map(|task| self.ranked(task))
                .max_by(|a, b| a.prior.total_cmp(&b.prior)),
        );
    }

    /// The premium for going on with last cycle's choice.
    pub(super) fn loyalty(&self, same: bool) -> f64 {
        if same { self.parameters.value.switching * self.stake } else { 0.0 }
    }
}
