//! The part of an MDP that has been listed so far, with its states numbered.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Mdp, Outcome, best};

/// The most outcomes that a planner lists, which with their states is under 2 GB.
const OUTCOME_LIMIT: usize = 1 << 23;

pub(super) struct Graph<M: Mdp> {
    pub states: Vec<M::State>,
    indices: FxHashMap<M::State, usize>,
    /// By state: its choices, once it is expanded. An ending has none.
    rows: Vec<Option<Range<usize>>>,
    choices: Vec<Choice<M::Action>>,
    outcomes: Vec<Outcome<usize>>,
    discount: f64,
}

pub(super) struct Choice<Action> {
    pub action: Action,
    pub reward: f64,
    outcomes: Range<usize>,
}

impl<M: Mdp> Graph<M> {
    pub fn new(problem: &M) -> Self {
        Self {
            states: Vec::new(),
            indices: FxHashMap::default(),
            rows: Vec::new(),
            choices: Vec::new(),
            outcomes: Vec::new(),
            discount: problem.discount(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.outcomes.len() >= OUTCOME_LIMIT
    }

    pub fn index(&mut self, state: M::State) -> usize {
        *self.indices.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.rows.push(None);
            self.states.len() - 1
        })
    }

    /// Lists a state's choices, unless that has been done.
    pub fn expand(&mut self, problem: &M, index: usize) {
        if self.rows[index].is_some() {
            return;
        }
        let (state, first) = (self.states[index].clone(), self.choices.len());
        let mut successors = Vec::new();
        for action in problem.actions(&state).take_while(|_| !problem.is_terminal(&state)) {
            let start = self.outcomes.len();
            problem.successors(&state, action, &mut successors);
            for Outcome { probability, state } in successors.drain(..) {
                if probability > 0.0 {
                    let state = self.index(state);
                    self.outcomes.push(Outcome { probability, state });
                }
            }
            let reward = problem.reward(&state, action);
            self.choices.push(Choice { action, reward, outcomes: start..self.outcomes.len() });
        }
        self.rows[index] = Some(first..self.choices.len());
    }

    pub fn choices(&self, index: usize) -> &[Choice<M::Action>] {
        &self.choices[self.rows[index].clone().unwrap_or_default()]
    }

    pub fn outcomes(&self, choice: &Choice<M::Action>) -> &[Outcome<usize>] {
        &self.outcomes[choice.outcomes.clone()]
    }

    /// The expected return of a choice, given the value of each state.
    pub fn expected(&self, choice: &Choice<M::Action>, value: impl Fn(usize) -> f64) -> f64 {
        let later = self.outcomes(choice).iter().map(|next| next.probability * value(next.state));
        choice.reward + self.discount * later.sum::<f64>()
    }

    /// The best choice by these values of the states, and its expected return.
    pub fn greedy(&self, index: usize, values: &[f64]) -> Option<(&Choice<M::Action>, f64)> {
        best(self.choices(index), |choice| self.expected(choice, |next| values[next]))
    }
}
