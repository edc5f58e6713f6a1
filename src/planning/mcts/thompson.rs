//! The statistics of DNG-MCTS and D²NG-POMCP: a NormalGamma for each state at a node, and for each
//! edge a Dirichlet over its children and another over its rewards.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::dirichlet::{Dirichlet, Tallies, Tally};
use super::posterior::{Mixture, NormalGamma, normal};
use super::statistics::{Statistics, Visit};
use crate::planning::{Random, best};

/// After this many visits an edge's posterior is close to normal, and it is drawn as one normal of
/// the same mean and variance rather than part by part.
const EXACT_VISITS: u32 = 4;

#[derive(Clone, Debug)]
pub(super) struct Thompson {
    prior: NormalGamma,
    nodes: Vec<Node>,
    /// The posteriors of states that were not the first at their node.
    later_states: FxHashMap<(u32, u64), NormalGamma>,
    edges: Vec<Edge>,
    children: Tallies<Option<u32>>,
    rewards: Tallies<f64>,
}

#[derive(Clone, Debug)]
struct Node {
    /// The first state to come here, which in an MDP is the only one.
    fingerprint: Option<u64>,
    posterior: NormalGamma,
    /// Of all the states, once there are two.
    mixture: Option<Mixture>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Edge {
    children: Dirichlet,
    rewards: Dirichlet,
    visits: u32,
    /// Of its posterior at the last visit, once that is taken to be normal.
    mean: f64,
    deviation: f64,
}

impl Thompson {
    pub fn new(prior: NormalGamma) -> Self {
        Self {
            prior,
            nodes: Vec::new(),
            later_states: FxHashMap::default(),
            edges: Vec::new(),
            children: Tallies::new(),
            rewards: Tallies::new(),
        }
    }

    fn add_return(&mut self, index: usize, fingerprint: u64, value: f64) {
        let node = &mut self.nodes[index];
        let is_first = *node.fingerprint.get_or_insert(fingerprint) == fingerprint;
        if is_first && node.mixture.is_none() {
            return node.posterior.add(value);
        }
        let mixture = node.mixture.get_or_insert_with(|| {
            let mut mixture = Mixture::default();
            mixture.count(&node.posterior, 1.0);
            mixture
        });
        let posterior = if is_first {
            &mut node.posterior
        } else {
            self.later_states.entry((index as u32, fingerprint)).or_insert(self.prior)
        };
        if posterior.weight > self.prior.weight {
            mixture.count(posterior, -1.0);
        }
        posterior.add(value);
        mixture.count(posterior, 1.0);
    }

    /// What is believed of a child's value. An ending is worth zero, but is doubted like any other
    /// child, or an action that once ended badly would never be tried again.
    fn belief(&self, child: Tally<Option<u32>>) -> (NormalGamma, Option<Mixture>) {
        match child.item.map(|node| &self.nodes[node as usize]) {
            Some(node) => (node.posterior, node.mixture),
            None => (self.prior.after_zeros(child.count.into()), None),
        }
    }

    fn draw_child(&self, child: Tally<Option<u32>>, random: &mut Random) -> f64 {
        let (posterior, mixture) = self.belief(child);
        match mixture.map(|mixture| mixture.moments()) {
            Some((mean, variance)) => normal(mean, variance.sqrt(), random),
            None => posterior.draw(random),
        }
    }

    /// The mean and variance of a child's value.
    fn child_moments(&self, child: Tally<Option<u32>>) -> (f64, f64) {
        let (posterior, mixture) = self.belief(child);
        mixture.map_or_else(|| (posterior.mean, posterior.variance()), |all| all.moments())
    }

    fn draw(&self, edge: &Edge, discount: f64, random: &mut Random) -> f64 {
        if edge.visits > EXACT_VISITS {
            return normal(edge.mean, edge.deviation, random);
        }
        let later = self
            .children
            .draw(edge.children, random, |child, random| self.draw_child(child, random));
        self.rewards.draw(edge.rewards, random, |reward, _| reward.item) + discount * later
    }
}

impl Statistics for Thompson {
    fn clear(&mut self) {
        self.nodes.clear();
        self.later_states.clear();
        self.edges.clear();
        self.children.clear();
        self.rewards.clear();
    }

    fn add_node(&mut self, rollout: Option<(u64, f64)>) {
        self.nodes.push(Node { fingerprint: None, posterior: self.prior, mixture: None });
        if let Some((fingerprint, value)) = rollout {
            self.add_return(self.nodes.len() - 1, fingerprint, value);
        }
    }

    fn add_edges(&mut self, count: usize) {
        self.edges.resize(self.edges.len() + count, Edge::default());
    }

    fn select(&self, _: usize, edges: Range<usize>, discount: f64, random: &mut Random) -> usize {
        let draw = |&edge: &usize| self.draw(&self.edges[edge], discount, random);
        best(edges.clone(), draw).map_or(edges.start, |(edge, _)| edge)
    }

    fn record_node(&mut self, visit: &Visit, value: f64) {
        self.add_return(visit.node, visit.fingerprint, value);
    }

    fn record_edge(&mut self, visit: &Visit, _: f64, discount: f64) {
        let mut edge = self.edges[visit.edge];
        edge.visits += 1;
        self.rewards.add_number(&mut edge.rewards, visit.reward);
        self.children.add(&mut edge.children, visit.child);
        if edge.visits > EXACT_VISITS {
            let now = self.rewards.moments(edge.rewards, |reward| (reward.item, 0.0));
            let later = self.children.moments(edge.children, |child| self.child_moments(child));
            edge.mean = now.0 + discount * later.0;
            edge.deviation = (now.1 + discount * discount * later.1).sqrt();
        }
        self.edges[visit.edge] = edge;
    }

    fn value(&self, edge: usize, discount: f64) -> f64 {
        let Edge { children, rewards, .. } = self.edges[edge];
        let later = self.children.mean(children, |child| self.child_moments(child).0);
        self.rewards.mean(rewards, |reward| reward.item) + discount * later
    }
}
