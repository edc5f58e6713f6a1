//! The statistics of UCT and POMCP: mean returns, and upper confidence bounds on them.

use std::ops::Range;

use super::statistics::{Statistics, Visit};
use crate::planning::{Random, best};

/// The weight of the bonus √(ln visits / the action's visits).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exploration {
    /// In the units of a return. The range of the rewards is the usual choice.
    Fixed(f64),
    /// This multiple of the size of the action's own mean return.
    Relative(f64),
}

#[derive(Clone, Debug)]
pub(super) struct Ucb {
    exploration: Exploration,
    /// By node.
    visits: Vec<u32>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    visits: u32,
    mean: f64,
    /// The bonus, but for the factor that all of a node's edges share.
    doubt: f64,
}

impl Ucb {
    pub fn new(exploration: Exploration) -> Self {
        Self { exploration, visits: Vec::new(), edges: Vec::new() }
    }
}

impl Statistics for Ucb {
    fn clear(&mut self) {
        self.visits.clear();
        self.edges.clear();
    }

    fn add_node(&mut self, _: Option<(u64, f64)>) {
        self.visits.push(0);
    }

    fn add_edges(&mut self, count: usize) {
        self.edges.resize(self.edges.len() + count, Edge::default());
    }

    fn select(&self, node: usize, edges: Range<usize>, _: f64, _: &mut Random) -> usize {
        let urge = libm::log(self.visits[node].into()).sqrt();
        let bound = |&edge: &usize| self.edges[edge].mean + urge * self.edges[edge].doubt;
        best(edges.clone(), bound).map_or(edges.start, |(edge, _)| edge)
    }

    fn record_node(&mut self, visit: &Visit, _: f64) {
        self.visits[visit.node] += 1;
    }

    fn record_edge(&mut self, visit: &Visit, value: f64, _: f64) {
        let edge = &mut self.edges[visit.edge];
        edge.visits += 1;
        edge.mean += (value - edge.mean) / f64::from(edge.visits);
        let weight = match self.exploration {
            Exploration::Fixed(weight) => weight,
            Exploration::Relative(multiple) => multiple * edge.mean.abs(),
        };
        edge.doubt = weight / f64::from(edge.visits).sqrt();
    }

    fn value(&self, edge: usize, _: f64) -> f64 {
        self.edges[edge].mean
    }
}
