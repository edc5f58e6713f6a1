//! Labelled real-time dynamic programming (Bonet and Geffner, 2003).

use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::{Budget, Mdp, Random, draw_outcome};

/// A state is solved when no backup that its greedy policy can reach moves a value by this much.
const TOLERANCE: f64 = 1e-3;
/// Labelling gives up after visiting or listing this many states, so that a trial stays short.
const LABEL_LIMIT: usize = 512;

/// What it learns lasts from move to move.
pub struct Lrtdp<'a, M: Mdp> {
    problem: &'a M,
    heuristic: &'a dyn Fn(&M::State) -> f64,
    horizon: u32,
    graph: Graph<M>,
    values: Vec<f64>,
    solved: Vec<bool>,
}

impl<'a, M: Mdp> Lrtdp<'a, M> {
    /// The heuristic must never underestimate a return. A trial is cut off after `horizon` steps.
    pub fn new(problem: &'a M, heuristic: &'a dyn Fn(&M::State) -> f64, horizon: u32) -> Self {
        Self {
            problem,
            heuristic,
            horizon,
            graph: Graph::new(problem),
            values: Vec::new(),
            solved: Vec::new(),
        }
    }

    /// The best action after the budget's trials, or fewer if the state is solved by then.
    pub fn plan(
        &mut self,
        state: &M::State,
        budget: Budget,
        random: &mut Random,
    ) -> Option<M::Action> {
        if self.graph.is_full() {
            *self = Self::new(self.problem, self.heuristic, self.horizon);
        }
        let root = self.graph.index(state.clone());
        self.expand(root);
        for _ in budget.iterations() {
            if self.solved[root] || self.graph.is_full() {
                break;
            }
            self.trial(root, random);
        }
        self.graph.greedy(root, &self.values).map(|(choice, _)| choice.action)
    }

    fn expand(&mut self, index: usize) {
        self.graph.expand(self.problem, index);
        for state in &self.graph.states[self.values.len()..] {
            let has_ended = self.problem.is_terminal(state);
            self.values.push(if has_ended { 0.0 } else { (self.heuristic)(state) });
            self.solved.push(has_ended);
        }
    }

    fn back_up(&mut self, index: usize) {
        self.values[index] = self.graph.greedy(index, &self.values).map_or(0.0, |(_, value)| value);
    }

    fn trial(&mut self, mut index: usize, random: &mut Random) {
        let mut visited = Vec::new();
        while !self.solved[index] && visited.len() < self.horizon as usize {
            visited.push(index);
            self.expand(index);
            let greedy = self.graph.greedy(index, &self.values);
            self.values[index] = greedy.map_or(0.0, |(_, value)| value);
            let next =
                greedy.and_then(|(choice, _)| draw_outcome(self.graph.outcomes(choice), random));
            let Some(&next) = next else { break };
            index = next;
        }
        while visited.pop().is_some_and(|index| self.label(index)) {}
    }

    /// Marks as solved all that the greedy policy can reach from `start`, or else backs it up.
    fn label(&mut self, start: usize) -> bool {
        let (mut open, mut closed) = (vec![start], Vec::new());
        let mut seen = FxHashSet::from_iter([start]);
        let (mut settled, most_states) = (true, self.graph.states.len() + LABEL_LIMIT);
        while let Some(index) = open.pop() {
            if self.solved[index] {
                continue;
            }
            if closed.len() == LABEL_LIMIT || self.graph.states.len() > most_states {
                settled = false;
                break;
            }
            closed.push(index);
            self.expand(index);
            let greedy = self.graph.greedy(index, &self.values);
            if (greedy.map_or(0.0, |(_, value)| value) - self.values[index]).abs() > TOLERANCE {
                settled = false;
            } else if let Some((choice, _)) = greedy {
                let next = self.graph.outcomes(choice).iter().map(|next| next.state);
                open.extend(next.filter(|&next| seen.insert(next)));
            }
        }
        for index in closed.into_iter().rev() {
            if settled {
                self.solved[index] = true;
            } else {
                self.back_up(index);
            }
        }
        settled
    }
}
