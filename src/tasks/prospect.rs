//! The one currency: what a behaviour stands to win and to lose.

use super::survey::Survey;
use super::task::Children;
use super::{Scene, Task};
use crate::game::{Plane, Vector};
use crate::model::race::Finish;
use crate::model::value::Ground;
use crate::planning::Outcome;
use crate::planning::maxq::Child;

/// How far beyond the referee's range a ball still counts as lingering.
const STALL_MARGIN: f64 = 1.0;

/// How things stand when a behaviour is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// We score.
    Goal,
    /// One of us has the ball there this many cycles from now, among the players of the survey.
    Held(Vector, f64),
    /// We have just won it there.
    Ours(Vector),
    /// They have it there.
    Theirs(Vector),
}

/// A bet. It is worth `chance` × `success` + (1 − `chance`) × `failure` + `premium`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    /// From 0 to 1.
    pub chance: f64,
    pub success: Ending,
    pub failure: Ending,
    /// What it is worth apart from the ball: keeping to a plan, or to the team's shape.
    pub premium: f64,
}

impl Prospect {
    pub fn new(chance: f64, success: Ending, failure: Ending) -> Self {
        Self { chance, success, failure, premium: 0.0 }
    }

    /// The bet that we win this race.
    pub(super) fn of_race(finish: &Finish) -> Self {
        Self::new(
            finish.won,
            Ending::Held(finish.won_at, finish.won_after),
            Ending::Theirs(finish.lost_at),
        )
    }

    pub(super) fn of_shot(chance: f64, finish: &Finish) -> Self {
        Self::new(chance, Ending::Goal, Ending::Theirs(finish.lost_at))
    }

    /// The same bet at another chance. Any added risk is of losing the ball at `place`.
    pub(super) fn with_chance(self, chance: f64, place: Vector) -> Self {
        Self { chance, ..self.after_risk((chance / self.chance.max(1e-9)).min(1.0), place) }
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
    /// In expected goals.
    pub fn worth(&self, ending: Ending) -> f64 {
        let value = &self.parameters.value;
        let net = |[scoring, conceding]: [f64; 2]| scoring - value.caution * conceding;
        let won = |place| self.models.won(&Ground::at(place).reading());
        match ending {
            Ending::Goal => 1.0,
            Ending::Held(place, cycles) => {
                let held = self.company().held(place, cycles).reading();
                net(self.models.held(&held)) - value.cycle_price * cycles
            }
            Ending::Ours(place) => net(won(place)),
            Ending::Theirs(place) => {
                let [conceding, scoring] = won(-place);
                net([scoring, conceding])
            }
        }
    }

    /// Where the ball has lingered, and for how long. The referee drops a ball that stays near
    /// one spot.
    pub(super) fn stall(&self) -> (Vector, u32) {
        let ((spot, cycles), ball) = (self.memory.stall, self.world.ball.motion.position);
        let lingers = self.is_playing() && self.is_at_stall(ball);
        if lingers { (spot, cycles + 1) } else { (ball, 0) }
    }

    /// The server's, or a like limit of his own where it has none.
    pub(super) fn drop_ball_time(&self) -> u32 {
        self.server.drop_ball_limit().unwrap_or(100)
    }

    fn is_at_stall(&self, place: Vector) -> bool {
        place.distance(self.memory.stall.0) < self.server.ball_stuck_area + STALL_MARGIN
    }

    /// What is lost by keeping the ball where it has lingered.
    pub(super) fn impatience(&self, place: Vector) -> f64 {
        let waited = if self.is_at_stall(place) { f64::from(self.memory.stall.1) } else { 0.0 };
        // It grows without bound as the drop ball nears, so that it outweighs any fitted value.
        let time_left = (1.0 - waited / f64::from(self.drop_ball_time())).max(0.01);
        self.parameters.value.impatience * waited * self.stake / time_left
    }

    /// A behaviour, ranked by its prospect before any command has been worked out for it.
    pub(super) fn ranked(&self, task: impl Into<Task>) -> Child<Task> {
        let task = task.into();
        let prior =
            task.prospect().map_or(0.0, |&Prospect { chance, success, failure, premium }| {
                // A long shot is ranked without the cost of looking at the players round it.
                let won = chance
                    * match success {
                        Ending::Held(place, _) if chance < 0.2 => self.worth(Ending::Ours(place)),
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
    pub fn loyalty(&self, same: bool) -> f64 {
        if same { self.parameters.value.switching * self.stake } else { 0.0 }
    }
}
