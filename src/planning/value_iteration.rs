//! Exact values, for problems small enough to list.

use rustc_hash::FxHashMap;

use super::Mdp;
use super::graph::Graph;

/// Sweeps stop when no value moves by this much.
const TOLERANCE: f64 = 1e-7;
const SWEEP_LIMIT: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsolved {
    #[error("the problem has too many states to list")]
    TooLarge,
    #[error("the problem is undiscounted, and from some state no ending can be reached")]
    Endless,
    #[error("the values did not settle in {SWEEP_LIMIT} sweeps")]
    Unsettled,
}

/// A value for every state that can be reached, and the action that is greedy on those values.
pub struct Solution<M: Mdp>(FxHashMap<M::State, (f64, Option<M::Action>)>);

impl<M: Mdp> Solution<M> {
    pub fn value(&self, state: &M::State) -> Option<f64> {
        Some(self.0.get(state)?.0)
    }

    pub fn action(&self, state: &M::State) -> Option<M::Action> {
        self.0.get(state)?.1
    }

    /// How much less `action` is expected to return than the state is worth.
    pub fn regret(&self, problem: &M, state: &M::State, action: M::Action) -> Option<f64> {
        let mut outcomes = Vec::new();
        problem.successors(state, action, &mut outcomes);
        let possible = outcomes.iter().filter(|next| next.probability > 0.0);
        let later: Option<f64> =
            possible.map(|next| Some(next.probability * self.value(&next.state)?)).sum();
        Some(self.value(state)? - problem.reward(state, action) - problem.discount() * later?)
    }
}

/// The optimal values and actions.
pub fn value_iteration<M: Mdp>(
    problem: &M,
    starts: impl IntoIterator<Item = M::State>,
) -> Result<Solution<M>, Unsolved> {
    solve(&list(problem, starts)?, |graph, index, values| {
        graph.greedy(index, values).map(|(_, value)| value)
    })
}

/// The values if one could choose each outcome too: a heuristic that never underestimates.
pub fn min_min<M: Mdp>(
    problem: &M,
    starts: impl IntoIterator<Item = M::State>,
) -> Result<Solution<M>, Unsolved> {
    solve(&list(problem, starts)?, |graph, index, values| {
        let returns = graph.choices(index).iter().flat_map(|choice| {
            graph
                .outcomes(choice)
                .iter()
                .map(|next| choice.reward + problem.discount() * values[next.state])
        });
        returns.reduce(f64::max)
    })
}

fn list<M: Mdp>(
    problem: &M,
    starts: impl IntoIterator<Item = M::State>,
) -> Result<Graph<M>, Unsolved> {
    let mut graph = Graph::new(problem);
    for start in starts {
        graph.index(start);
    }
    let mut listed = 0;
    while listed < graph.states.len() {
        if graph.is_full() {
            return Err(Unsolved::TooLarge);
        }
        graph.expand(problem, listed);
        listed += 1;
    }
    if problem.discount() < 1.0 || can_always_end(&graph) {
        Ok(graph)
    } else {
        Err(Unsolved::Endless)
    }
}

fn can_always_end<M: Mdp>(graph: &Graph<M>) -> bool {
    let mut can_end = vec![false; graph.states.len()];
    let mut doubtful: Vec<_> = (0..graph.states.len()).rev().collect();
    loop {
        let before = doubtful.len();
        doubtful.retain(|&index| {
            let choices = graph.choices(index);
            let mut outcomes = choices.iter().flat_map(|choice| graph.outcomes(choice));
            can_end[index] = choices.is_empty() || outcomes.any(|next| can_end[next.state]);
            !can_end[index]
        });
        if doubtful.len() == before {
            return doubtful.is_empty();
        }
    }
}

fn solve<M: Mdp>(
    graph: &Graph<M>,
    backup: impl Fn(&Graph<M>, usize, &[f64]) -> Option<f64>,
) -> Result<Solution<M>, Unsolved> {
    let mut values = vec![0.0; graph.states.len()];
    for _ in 0..SWEEP_LIMIT {
        let mut change: f64 = 0.0;
        // Endings tend to be listed last, and values flow back from them.
        for index in (0..values.len()).rev() {
            let value = backup(graph, index, &values).unwrap_or(0.0);
            change = change.max((value - values[index]).abs());
            values[index] = value;
        }
        if change < TOLERANCE {
            let action = |index| graph.greedy(index, &values).map(|(choice, _)| choice.action);
            let entries = (0..values.len()).map(|index| (values[index], action(index)));
            return Ok(Solution(graph.states.iter().cloned().zip(entries).collect()));
        }
    }
    Err(Unsolved::Unsettled)
}
