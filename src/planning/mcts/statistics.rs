//! What the search leaves to its rule. Nodes and edges are numbered in the order of their making.

use std::ops::Range;

use super::thompson::Thompson;
use super::ucb::Ucb;
use super::{Exploration, NormalGamma};
use crate::planning::Random;

/// How a node chooses among actions that it has tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// The best mean return plus a bonus for doubt.
    Ucb(Exploration),
    /// The best draw from the posteriors, which start from this prior.
    Thompson(NormalGamma),
}

/// What a node passes up after an iteration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Backup {
    /// The return that followed, as in the papers
    #[default]
    Return,
    /// Its best action's value, so that exploring below it does not count against it
    Best,
}

/// One step of an iteration's way down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub node: usize,
    pub fingerprint: u64,
    pub edge: usize,
    pub reward: f64,
    /// None at the end or the horizon.
    pub child: Option<u32>,
}

pub(super) trait Statistics {
    fn clear(&mut self);
    /// The next node, with its rollout if it has one: the fingerprint and the return.
    fn add_node(&mut self, rollout: Option<(u64, f64)>);
    fn add_edges(&mut self, count: usize);
    /// One of a node's edges, all of which have been tried.
    fn select(&self, node: usize, edges: Range<usize>, discount: f64, random: &mut Random)
    -> usize;
    /// `value` is the return from the visit's action on. Deeper visits are recorded first.
    fn record_edge(&mut self, visit: &Visit, value: f64, discount: f64);
    /// `value` is what the visit's node passes up.
    fn record_node(&mut self, visit: &Visit, value: f64);
    /// The expected return of an edge that has been tried.
    fn value(&self, edge: usize, discount: f64) -> f64;
}

/// Not a box, so that a search can be cloned.
#[derive(Clone, Debug)]
pub(super) enum Tables {
    Ucb(Ucb),
    Thompson(Thompson),
}

impl Tables {
    pub fn new(rule: Rule) -> Self {
        match rule {
            Rule::Ucb(exploration) => Self::Ucb(Ucb::new(exploration)),
            Rule::Thompson(prior) => Self::Thompson(Thompson::new(prior)),
        }
    }

    pub fn get(&self) -> &dyn Statistics {
        match self {
            Self::Ucb(tables) => tables,
            Self::Thompson(tables) => tables,
        }
    }

    pub fn get_mut(&mut self) -> &mut dyn Statistics {
        match self {
            Self::Ucb(tables) => tables,
            Self::Thompson(tables) => tables,
        }
    }
}
