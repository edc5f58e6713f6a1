//! Markov decision processes.

use std::hash::Hash;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::Random;

/// One way that an action or a task can end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome<State> {
    pub probability: f64,
    pub state: State,
}

/// A problem whose state is seen, and whose outcomes can be listed. A cost is a negative reward.
pub trait Mdp {
    type State: Clone + Hash + Eq;
    type Action: Copy + PartialEq;

    fn is_terminal(&self, state: &Self::State) -> bool;
    fn actions(&self, state: &Self::State) -> impl Iterator<Item = Self::Action>;
    fn reward(&self, state: &Self::State, action: Self::Action) -> f64;
    /// Appends the successors, whose probabilities sum to one.
    fn successors(
        &self,
        state: &Self::State,
        action: Self::Action,
        outcomes: &mut Vec<Outcome<Self::State>>,
    );

    fn discount(&self) -> f64 {
        1.0
    }

    /// Draws one successor. Tree search spends its time here, so override it to skip the list.
    fn sample(
        &self,
        state: &Self::State,
        action: Self::Action,
        random: &mut Random,
    ) -> Self::State {
        let mut outcomes = Vec::new();
        self.successors(state, action, &mut outcomes);
        draw_outcome(&outcomes, random).unwrap_or(state).clone()
    }

    /// What a rollout does here: any action, unless the problem knows better.
    fn rollout_action(&self, state: &Self::State, random: &mut Random) -> Option<Self::Action> {
        self.actions(state).choose(random)
    }

    /// An estimate of the return over the next `steps`, which values a new leaf of a tree search.
    fn rollout(&self, state: Self::State, steps: u32, random: &mut Random) -> f64 {
        run_episode(self, state, steps, random, |state, random| self.rollout_action(state, random))
    }
}

/// One of the outcomes, drawn by probability; `None` if there are none.
pub fn draw_outcome<'a, State>(
    outcomes: &'a [Outcome<State>],
    random: &mut impl Rng,
) -> Option<&'a State> {
    let mut left: f64 = random.random();
    let drawn = outcomes.iter().find(|outcome| {
        left -= outcome.probability;
        left < 0.0
    });
    drawn.or(outcomes.last()).map(|outcome| &outcome.state)
}

/// The discounted return from following `policy` until the end, `step_limit`, or it has no action.
pub fn run_episode<M: Mdp + ?Sized>(
    problem: &M,
    mut state: M::State,
    step_limit: u32,
    random: &mut Random,
    mut policy: impl FnMut(&M::State, &mut Random) -> Option<M::Action>,
) -> f64 {
    let (mut total, mut weight) = (0.0, 1.0);
    for _ in 0..step_limit {
        if problem.is_terminal(&state) {
            break;
        }
        let Some(action) = policy(&state, random) else { break };
        total += weight * problem.reward(&state, action);
        weight *= problem.discount();
        state = problem.sample(&state, action, random);
    }
    total
}
