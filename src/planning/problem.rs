//! Undiscounted, goal-directed Markov decision processes.

use rand::{Rng, RngExt};

/// One way that an action or a task can end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome<State> {
    pub probability: f64,
    pub state: State,
}

pub trait Mdp {
    type State: Clone;
    type Action: Copy;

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

/// The sum of rewards from following `policy` until the end, `step_limit`, or it has no action.
pub fn run_episode<M: Mdp, R: Rng>(
    problem: &M,
    mut state: M::State,
    step_limit: usize,
    random: &mut R,
    mut policy: impl FnMut(&M::State, &mut R) -> Option<M::Action>,
) -> f64 {
    let mut total = 0.0;
    let mut outcomes = Vec::new();
    for _ in 0..step_limit {
        if problem.is_terminal(&state) {
            break;
        }
        let Some(action) = policy(&state, random) else { break };
        total += problem.reward(&state, action);
        outcomes.clear();
        problem.successors(&state, action, &mut outcomes);
        let Some(next) = draw_outcome(&outcomes, random) else { break };
        state = next.clone();
    }
    total
}
