//! Exact values, for problems small enough to list.

use std::collections::HashMap;
use std::hash::Hash;

use super::Mdp;

/// The optimal value of every state reachable from `starts`, swept until no value moves by
/// `tolerance`. The goal must be reachable from all of them.
pub fn value_iteration<M: Mdp<State: Hash + Eq>>(
    problem: &M,
    starts: impl IntoIterator<Item = M::State>,
    tolerance: f64,
) -> HashMap<M::State, f64> {
    let mut states: Vec<M::State> = Vec::new();
    let mut indices = HashMap::new();
    let mut index_of = |state: M::State, states: &mut Vec<M::State>| {
        *indices.entry(state.clone()).or_insert_with(|| {
            states.push(state);
            states.len() - 1
        })
    };
    for start in starts {
        index_of(start, &mut states);
    }

    let mut choices: Vec<Vec<Choice>> = Vec::new();
    let mut outcomes = Vec::new();
    while let Some(state) = states.get(choices.len()).cloned() {
        let actions = problem.actions(&state).filter(|_| !problem.is_terminal(&state));
        let row = actions.map(|action| {
            problem.successors(&state, action, &mut outcomes);
            let successors = outcomes
                .drain(..)
                .map(|outcome| (outcome.probability, index_of(outcome.state, &mut states)));
            Choice { reward: problem.reward(&state, action), successors: successors.collect() }
        });
        choices.push(row.collect());
    }

    let mut values = vec![0.0; states.len()];
    loop {
        let mut change: f64 = 0.0;
        for (index, row) in choices.iter().enumerate() {
            let best =
                row.iter().map(|choice| choice.value(&values)).reduce(f64::max).unwrap_or(0.0);
            change = change.max((best - values[index]).abs());
            values[index] = best;
        }
        if change < tolerance {
            return states.into_iter().zip(values).collect();
        }
    }
}

struct Choice {
    reward: f64,
    /// A probability and a state's index.
    successors: Vec<(f64, usize)>,
}

impl Choice {
    fn value(&self, values: &[f64]) -> f64 {
        let later = self.successors.iter().map(|&(probability, next)| probability * values[next]);
        self.reward + later.sum::<f64>()
    }
}
