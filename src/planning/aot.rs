//! Anytime AO* (Bonet and Geffner, 2012): AO* that also expands tips outside its best graph.

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::graph::{Choice, Graph};
use super::{Budget, Mdp, Random, best};

/// The chance that the next tip is taken from outside the best graph.
const OUTSIDE_CHANCE: f64 = 0.5;
/// Ranking the tips is a pass over the graph, so it is done when that has grown by one part in this.
const RANKINGS: u32 = 10;
/// A tie leaves no slack. This much keeps the likelier tips below it ahead of the others.
const LEAST_SLACK: f64 = 1e-3;
/// A search stops early at this many nodes.
const NODE_LIMIT: usize = 1 << 22;

/// The best action after expanding one tip for each iteration of the budget. The heuristic need
/// not be admissible, and nothing counts past `horizon` steps.
pub fn aot<M: Mdp>(
    problem: &M,
    heuristic: &dyn Fn(&M::State) -> f64,
    state: &M::State,
    horizon: u32,
    budget: Budget,
    random: &mut Random,
) -> Option<M::Action> {
    let mut search = Aot {
        problem,
        heuristic,
        horizon,
        graph: Graph::new(problem),
        layers: Vec::new(),
        estimates: Vec::new(),
        listed: 0,
    };
    let root = search.graph.index(state.clone());
    search.reach(0, root);
    search.expand(0, root);
    let (mut tips, mut next_ranking) = ([Vec::new(), Vec::new()], 0);
    for done in budget.iterations().skip(1) {
        if done >= next_ranking || tips.iter().all(Vec::is_empty) {
            search.back_up();
            (tips, next_ranking) = (search.rank_tips(root), done + done.div_ceil(RANKINGS));
        }
        let side = usize::from(random.random_bool(OUTSIDE_CHANCE));
        let Some((depth, index)) = tips[side].pop().or_else(|| tips[1 - side].pop()) else { break };
        search.expand(depth, index);
        if search.graph.is_full() || search.listed > NODE_LIMIT {
            break;
        }
    }
    search.back_up();
    best(search.graph.choices(root), |choice| search.expected(0, choice))
        .map(|(choice, _)| choice.action)
}

struct Aot<'a, M: Mdp> {
    problem: &'a M,
    heuristic: &'a dyn Fn(&M::State) -> f64,
    horizon: u32,
    graph: Graph<M>,
    /// The nodes at each depth.
    layers: Vec<Layer>,
    /// By state, for its tips: its value at the least depth where it is expanded, or its heuristic.
    /// With the bare heuristic, any action that wastes a step would look hopeful.
    estimates: Vec<f64>,
    listed: usize,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// By a state's index.
    places: FxHashMap<usize, usize>,
}

#[derive(Clone, Copy)]
struct Node {
    index: usize,
    value: f64,
    stage: Stage,
    /// The least change in its value that would change the best graph, if it is outside that and
    /// if it is inside: Δ. The second is `None` unless it is inside.
    slack: (f64, Option<f64>),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Tip,
    Expanded,
    Final,
}

impl<M: Mdp> Aot<'_, M> {
    fn reach(&mut self, depth: usize, index: usize) {
        self.layers.resize_with(self.layers.len().max(depth + 1), Layer::default);
        let Layer { nodes, places } = &mut self.layers[depth];
        places.entry(index).or_insert_with(|| {
            let is_final = depth >= self.horizon as usize
                || self.problem.is_terminal(&self.graph.states[index]);
            let stage = if is_final { Stage::Final } else { Stage::Tip };
            nodes.push(Node { index, value: 0.0, stage, slack: (f64::INFINITY, None) });
            self.listed += 1;
            nodes.len() - 1
        });
    }

    fn node(&mut self, depth: usize, index: usize) -> &mut Node {
        let layer = &mut self.layers[depth];
        &mut layer.nodes[layer.places[&index]]
    }

    fn expand(&mut self, depth: usize, index: usize) {
        self.graph.expand(self.problem, index);
        self.node(depth, index).stage = Stage::Expanded;
        let outcomes =
            self.graph.choices(index).iter().flat_map(|choice| self.graph.outcomes(choice));
        for next in outcomes.map(|next| next.state).collect::<Vec<_>>() {
            self.reach(depth + 1, next);
        }
    }

    fn expected(&self, depth: usize, choice: &Choice<M::Action>) -> f64 {
        let below = &self.layers[depth + 1];
        self.graph.expected(choice, |next| below.nodes[below.places[&next]].value)
    }

    fn back_up(&mut self) {
        self.estimates.extend(self.graph.states[self.estimates.len()..].iter().map(self.heuristic));
        for depth in (0..self.layers.len()).rev() {
            for place in 0..self.layers[depth].nodes.len() {
                let mut node = self.layers[depth].nodes[place];
                if node.stage == Stage::Expanded {
                    let values = self
                        .graph
                        .choices(node.index)
                        .iter()
                        .map(|choice| self.expected(depth, choice));
                    node.value = values.reduce(f64::max).unwrap_or(0.0);
                    self.estimates[node.index] = node.value;
                } else if node.stage == Stage::Tip {
                    node.value = self.estimates[node.index];
                }
                self.layers[depth].nodes[place] = Node { slack: (f64::INFINITY, None), ..node };
            }
        }
    }

    /// The tips inside the best graph and outside it, each with the least slack last.
    fn rank_tips(&mut self, root: usize) -> [Vec<(usize, usize)>; 2] {
        self.node(0, root).slack.1 = Some(f64::INFINITY);
        let mut tips = [Vec::new(), Vec::new()];
        for depth in 0..self.layers.len() {
            for place in 0..self.layers[depth].nodes.len() {
                let node @ Node { index, slack: (outside, inside), .. } =
                    self.layers[depth].nodes[place];
                match node.stage {
                    Stage::Tip => tips[usize::from(inside.is_none())].push((
                        inside.unwrap_or(outside),
                        depth,
                        index,
                    )),
                    Stage::Expanded => self.pass_slack_down(depth, node),
                    Stage::Final => {}
                }
            }
        }
        tips.map(|mut tips| {
            tips.sort_by(|a, b| b.0.total_cmp(&a.0));
            tips.into_iter().map(|(_, depth, index)| (depth, index)).collect()
        })
    }

    fn pass_slack_down(&mut self, depth: usize, node: Node) {
        let choices = self.graph.choices(node.index);
        let gaps: Vec<_> =
            choices.iter().map(|choice| node.value - self.expected(depth, choice)).collect();
        let chosen = gaps.iter().position(|&gap| gap <= 0.0);
        let rivals = gaps.iter().enumerate().filter(|&(place, _)| Some(place) != chosen);
        let lead = rivals.map(|(_, &gap)| gap).fold(f64::INFINITY, f64::min);
        for (place, choice) in choices.iter().enumerate() {
            let (is_inside, slack) = match node.slack {
                (_, Some(slack)) if Some(place) == chosen => (true, slack.min(lead)),
                (_, Some(_)) => (false, gaps[place]),
                (slack, None) => (false, slack + gaps[place]),
            };
            for next in self.graph.outcomes(choice) {
                let slack = slack.max(LEAST_SLACK) / (self.problem.discount() * next.probability);
                let below = &mut self.layers[depth + 1];
                let (outside, inside) = &mut below.nodes[below.places[&next.state]].slack;
                let least = if is_inside { inside.get_or_insert(slack) } else { outside };
                *least = least.min(slack);
            }
        }
    }
}
