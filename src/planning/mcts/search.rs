//! The search that UCT, DNG-MCTS, POMCP and D²NG-POMCP share.

use std::hash::Hash;
use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use super::statistics::{Tables, Visit};
use super::{Backup, Rule};
use crate::planning::{Budget, Pomdp, Random, best};

/// A search stops early when its nodes and edges come to this many, which is under 2 GB.
const SIZE_LIMIT: usize = 1 << 23;
/// What lies above a kept subtree is freed only by starting afresh, which is done at this size.
const KEEP_LIMIT: usize = 1 << 19;

/// Keep one from move to move, and a search allocates nothing.
#[derive(Clone, Debug)]
pub struct Search<Action, Observation> {
    horizon: u32,
    backup: Backup,
    tables: Tables,
    nodes: Vec<Node>,
    /// Each edge's action.
    actions: Vec<Action>,
    /// Nodes by the edge above them and the observation; by depth instead, if it reveals the state.
    children: FxHashMap<(u32, Observation), u32>,
    root: usize,
    /// The root of the next search, if it goes on with this tree.
    kept: Option<usize>,
    discount: f64,
    path: Vec<Visit>,
    iterations: u64,
}

/// Most nodes are visited once, so a node has no edges until its second visit.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    first_edge: u32,
    edges: u32,
    /// Those that have been tried come first.
    tried: u32,
    /// It stands for the untried actions in [`Backup::Best`].
    rollout: f64,
}

impl Node {
    fn tried_edges(self) -> Range<usize> {
        self.first_edge as usize..(self.first_edge + self.tried) as usize
    }
}

impl<Action: Copy + PartialEq, Observation: Hash + Eq> Search<Action, Observation> {
    /// Tree and rollout together look `horizon` steps ahead.
    pub fn new(rule: Rule, horizon: u32) -> Self {
        Self {
            horizon,
            backup: Backup::default(),
            tables: Tables::new(rule),
            nodes: Vec::new(),
            actions: Vec::new(),
            children: FxHashMap::default(),
            root: 0,
            kept: None,
            discount: 1.0,
            path: Vec::new(),
            iterations: 0,
        }
    }

    pub fn with_backup(self, backup: Backup) -> Self {
        Self { backup, ..self }
    }

    /// The best action, if the state is one of `particles`; give just one if it is known. A lone
    /// legal action is returned after one iteration.
    pub fn plan<P>(
        &mut self,
        problem: &P,
        particles: &[P::State],
        budget: Budget,
        random: &mut Random,
    ) -> Option<Action>
    where
        P: Pomdp<Action = Action, Observation = Observation>,
    {
        self.discount = problem.discount();
        self.root = match self.kept.take() {
            Some(node) if !P::REVEALS_STATE && self.size() < KEEP_LIMIT => node,
            _ => self.start_afresh(),
        };
        for _ in budget.iterations() {
            self.iterate(problem, particles.choose(random)?.clone(), random);
            if self.nodes[self.root].edges <= 1 || self.size() >= SIZE_LIMIT {
                break;
            }
        }
        best(self.values(), |&(_, value)| value).map(|((action, _), _)| action)
    }

    /// Has the next plan go on with the subtree of what really happened. This does nothing for an
    /// MDP, whose nodes hold for one depth only.
    pub fn advance(&mut self, action: Action, observation: Observation) {
        let edge = self.root_edges().find(|&edge| self.actions[edge] == action);
        let child = edge.and_then(|edge| self.children.get(&(edge as u32, observation)));
        self.kept = child.map(|&node| node as usize);
    }

    /// The actions that the last plan tried, with their expected returns.
    pub fn values(&self) -> impl Iterator<Item = (Action, f64)> {
        self.root_edges()
            .map(|edge| (self.actions[edge], self.tables.get().value(edge, self.discount)))
    }

    /// How many iterations have been run so far.
    pub fn iterations(&self) -> u64 {
        self.iterations
    }

    fn root_edges(&self) -> Range<usize> {
        self.nodes.get(self.root).map_or(0..0, |root| root.tried_edges())
    }

    fn size(&self) -> usize {
        self.nodes.len() + self.actions.len()
    }

    fn start_afresh(&mut self) -> usize {
        self.nodes.clear();
        self.actions.clear();
        self.children.clear();
        self.tables.get_mut().clear();
        self.nodes.push(Node { rollout: f64::NEG_INFINITY, ..Node::default() });
        self.tables.get_mut().add_node(None);
        0
    }

    fn iterate<P>(&mut self, problem: &P, mut state: P::State, random: &mut Random)
    where
        P: Pomdp<Action = Action, Observation = Observation>,
    {
        self.iterations += 1;
        let (mut node, mut depth) = (self.root, 0);
        let value = loop {
            if self.nodes[node].edges == 0 {
                let first = self.actions.len();
                self.actions.extend(problem.actions(&state));
                let edges = self.actions.len() - first;
                self.nodes[node] =
                    Node { first_edge: first as u32, edges: edges as u32, ..self.nodes[node] };
                self.tables.get_mut().add_edges(edges);
            }
            let Some(edge) = self.choose_edge(node, random) else { break 0.0 };
            let fingerprint = problem.fingerprint(&state);
            let step = problem.step(&mut state, self.actions[edge], random);
            let visit = Visit { node, fingerprint, edge, reward: step.reward, child: None };
            depth += 1;
            if step.ended || depth >= self.horizon {
                self.path.push(visit);
                break 0.0;
            }
            let scope = if P::REVEALS_STATE { depth } else { edge as u32 };
            let child =
                *self.children.entry((scope, step.observation)).or_insert(self.nodes.len() as u32);
            self.path.push(Visit { child: Some(child), ..visit });
            node = child as usize;
            if node == self.nodes.len() {
                let fingerprint = problem.fingerprint(&state);
                let value = problem.rollout(state, self.horizon - depth, random);
                self.nodes.push(Node { rollout: value, ..Node::default() });
                self.tables.get_mut().add_node(Some((fingerprint, value)));
                break value;
            }
        };
        self.back_up(value);
    }

    fn back_up(&mut self, mut value: f64) {
        let statistics = self.tables.get_mut();
        while let Some(visit) = self.path.pop() {
            value = visit.reward + self.discount * value;
            statistics.record_edge(&visit, value, self.discount);
            if self.backup == Backup::Best {
                let node = self.nodes[visit.node];
                let untried =
                    if node.tried < node.edges { node.rollout } else { f64::NEG_INFINITY };
                value = node
                    .tried_edges()
                    .map(|edge| statistics.value(edge, self.discount))
                    .fold(untried, f64::max);
            }
            statistics.record_node(&visit, value);
        }
    }

    /// Untried actions go first, in random order.
    fn choose_edge(&mut self, index: usize, random: &mut Random) -> Option<usize> {
        let node = &mut self.nodes[index];
        let tried = node.tried_edges();
        if node.tried < node.edges {
            let drawn = node.first_edge + random.random_range(node.tried..node.edges);
            self.actions.swap(tried.end, drawn as usize);
            node.tried += 1;
            return Some(tried.end);
        }
        (!tried.is_empty()).then(|| self.tables.get().select(index, tried, self.discount, random))
    }
}
