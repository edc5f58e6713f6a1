//! What a problem tells the planner about its tasks.

use std::hash::Hash;

use rand::Rng;

use crate::planning::{Outcome, draw_outcome};

/// Tasks that form a graph without cycles, with primitive actions as its leaves.
pub trait Hierarchy {
    type State: Clone;
    /// A task with its parameters.
    type Task: Clone;
    /// A task together with the part of a state that matters to it.
    type Context: Hash + Eq + Clone;

    fn status(&self, task: &Self::Task, state: &Self::State) -> Status;

    fn search(&self, task: &Self::Task) -> Search;

    /// The value of finishing `task` from a state where its search has reached the depth limit.
    fn heuristic(&self, task: &Self::Task, state: &Self::State) -> f64;

    /// Appends the subtasks that an active task may choose from.
    fn children(&self, task: &Self::Task, state: &Self::State, out: &mut Vec<Child<Self::Task>>);

    /// Appends the states that `task` can end in: all of them, or one for each class of result.
    fn outcomes(&self, task: &Self::Task, state: &Self::State, out: &mut Vec<Outcome<Self::State>>);

    /// Draws one state that `task` ends in, for [`Completion::Sampled`]. Override it where the
    /// outcomes are too many to list.
    fn sample(&self, task: &Self::Task, state: &Self::State, random: &mut impl Rng) -> Self::State {
        let mut outcomes = Vec::new();
        self.outcomes(task, state, &mut outcomes);
        draw_outcome(&outcomes, random).unwrap_or(state).clone()
    }

    /// The key under which the planner remembers results and visit counts; `None` remembers nothing.
    fn context(&self, _task: &Self::Task, _state: &Self::State) -> Option<Self::Context> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// An action, with its immediate reward.
    Primitive(f64),
    /// Over, with the value of ending this way: zero unless some endings are better than others.
    Terminal(f64),
    /// Cannot be chosen here.
    Inactive,
    Active,
}

/// A subtask, and a cheap guess at its value for [`Breadth::Best`] to rank it by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Child<Task> {
    pub task: Task,
    pub prior: f64,
}

impl<Task> From<Task> for Child<Task> {
    fn from(task: Task) -> Self {
        Self { task, prior: 0.0 }
    }
}

/// How hard to search within one task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    /// How many subtasks are chained before the heuristic takes over.
    pub depth: u32,
    pub breadth: Breadth,
    pub completion: Completion,
}

impl Search {
    /// Every child and every listed outcome, to this depth.
    pub fn exhaustive(depth: u32) -> Self {
        Self { depth, breadth: Breadth::All, completion: Completion::Listed }
    }
}

/// Which children are evaluated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breadth {
    All,
    /// NextAction: in order of prior plus `exploration` × √(ln visits / the child's visits), until
    /// `count` are evaluated or one is worth `enough`. Visits are counted by the child's place in
    /// the list, and last from step to step if the task has a context.
    Best {
        count: usize,
        exploration: f64,
        enough: f64,
    },
}

impl Breadth {
    /// The `count` children of greatest prior.
    pub fn greedy(count: usize) -> Self {
        Self::Best { count, exploration: 0.0, enough: f64::INFINITY }
    }
}

/// How the value of going on after a child is estimated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completion {
    /// The weighted sum over [`Hierarchy::outcomes`].
    Listed,
    /// The mean over this many draws of [`Hierarchy::sample`].
    Sampled(u32),
}
