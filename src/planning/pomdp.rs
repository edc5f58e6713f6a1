//! Problems given by a simulator, whose state may be hidden.

use std::hash::Hash;

use rand::seq::IteratorRandom;

use super::{Mdp, Random, Solution, run_episode};

/// What came of one action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step<Observation> {
    pub reward: f64,
    pub observation: Observation,
    pub ended: bool,
}

/// All that tree search needs. The state need not be discrete: only the observations must be, since
/// the tree branches on them.
pub trait Pomdp {
    type State: Clone;
    type Action: Copy + PartialEq;
    type Observation: Clone + Hash + Eq;

    /// Whether an observation tells the whole state, so that paths which meet can share a node.
    const REVEALS_STATE: bool = false;

    /// The legal actions. They must be the same in all states that one history can lead to.
    fn actions(&self, state: &Self::State) -> impl Iterator<Item = Self::Action>;

    fn step(
        &self,
        state: &mut Self::State,
        action: Self::Action,
        random: &mut Random,
    ) -> Step<Self::Observation>;

    fn discount(&self) -> f64 {
        1.0
    }

    /// What a rollout does here: any action, unless the problem knows better. It must not peek at
    /// what is hidden.
    fn rollout_action(&self, state: &Self::State, random: &mut Random) -> Option<Self::Action> {
        self.actions(state).choose(random)
    }

    /// An estimate of the return over the next `steps`, which values a new leaf. Override it to use
    /// a value function instead.
    fn rollout(&self, mut state: Self::State, steps: u32, random: &mut Random) -> f64 {
        let (mut total, mut weight) = (0.0, 1.0);
        for _ in 0..steps {
            let Some(action) = self.rollout_action(&state, random) else { break };
            let step = self.step(&mut state, action, random);
            total += weight * step.reward;
            weight *= self.discount();
            if step.ended {
                break;
            }
        }
        total
    }

    /// D²NG-POMCP keeps a posterior for each fingerprint that reaches a history. By default all
    /// states share one.
    fn fingerprint(&self, _state: &Self::State) -> u64 {
        0
    }

    /// Changes a little of what is hidden, so that a [`Belief`](super::Belief) can regain a
    /// possibility that it has lost.
    fn perturb(&self, _state: &mut Self::State, _random: &mut Random) {}
}

/// An MDP as tree search sees it: each observation is the state.
pub struct Observed<'a, M: Mdp> {
    problem: &'a M,
    guide: Option<&'a Solution<M>>,
}

impl<'a, M: Mdp> Observed<'a, M> {
    pub fn new(problem: &'a M) -> Self {
        Self { problem, guide: None }
    }

    /// Rollouts follow `guide`, such as [`min_min`](super::min_min), in place of the problem's own.
    pub fn guided(problem: &'a M, guide: &'a Solution<M>) -> Self {
        Self { problem, guide: Some(guide) }
    }
}

impl<M: Mdp> Pomdp for Observed<'_, M> {
    type State = M::State;
    type Action = M::Action;
    type Observation = M::State;

    const REVEALS_STATE: bool = true;

    fn actions(&self, state: &M::State) -> impl Iterator<Item = M::Action> {
        self.problem.actions(state)
    }

    fn step(&self, state: &mut M::State, action: M::Action, random: &mut Random) -> Step<M::State> {
        let reward = self.problem.reward(state, action);
        *state = self.problem.sample(state, action, random);
        Step { reward, observation: state.clone(), ended: self.problem.is_terminal(state) }
    }

    fn discount(&self) -> f64 {
        self.problem.discount()
    }

    fn rollout_action(&self, state: &M::State, random: &mut Random) -> Option<M::Action> {
        match self.guide {
            Some(guide) => guide.action(state),
            None => self.problem.rollout_action(state, random),
        }
    }

    fn rollout(&self, state: M::State, steps: u32, random: &mut Random) -> f64 {
        match self.guide {
            Some(guide) => {
                run_episode(self.problem, state, steps, random, |state, _| guide.action(state))
            }
            None => self.problem.rollout(state, steps, random),
        }
    }
}
