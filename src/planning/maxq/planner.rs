//! The search: EvaluateState, EvaluateCompletion and the cache.

use std::hash::Hash;

use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;

use super::next_action::{Visits, next_action};
use super::{Breadth, Child, Completion, Hierarchy, Plan, Search, Status, Trial};
use crate::planning::Outcome;

/// The chance that a task that is just starting takes its result from the cache. Recomputing the
/// rest lets sampled estimates mend.
const REUSE_CHANCE: f64 = 0.9;

/// What lasts from one step to the next. Use one planner for one problem.
#[derive(Clone, Debug)]
pub struct Planner<Task, State, Context> {
    /// Each result, with the depth already spent when it was computed.
    cache: FxHashMap<Context, (u32, Plan<Task>)>,
    visits: FxHashMap<Context, Visits>,
    // Stacks shared by all levels of the recursion, so that a warm search allocates nothing.
    children: Vec<Child<Task>>,
    outcomes: Vec<Outcome<State>>,
    evaluations: u64,
}

impl<Task, State, Context> Default for Planner<Task, State, Context> {
    fn default() -> Self {
        Self {
            cache: FxHashMap::default(),
            visits: FxHashMap::default(),
            children: Vec::new(),
            outcomes: Vec::new(),
            evaluations: 0,
        }
    }
}

impl<Task: Clone, State: Clone, Context: Hash + Eq + Clone> Planner<Task, State, Context> {
    /// The best way to do `root` from `state`.
    pub fn plan<H>(
        &mut self,
        tasks: &H,
        root: Task,
        state: &State,
        random: &mut impl Rng,
    ) -> Plan<Task>
    where
        H: Hierarchy<Task = Task, State = State, Context = Context>,
    {
        Descent { planner: self, tasks, random, trials: None }.evaluate_state(&root, state, 0)
    }

    /// The same plan as [`Planner::plan`], with every child of the root that was evaluated.
    pub fn explain<H>(
        &mut self,
        tasks: &H,
        root: Task,
        state: &State,
        random: &mut impl Rng,
    ) -> (Plan<Task>, Vec<Trial<Task>>)
    where
        H: Hierarchy<Task = Task, State = State, Context = Context>,
    {
        let mut descent = Descent { planner: self, tasks, random, trials: Some(Vec::new()) };
        (descent.evaluate_state(&root, state, 0), descent.trials.unwrap_or_default())
    }

    /// How many children have been evaluated so far: the work done, whatever the machine.
    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    /// Forgets the cached results, as one must when the problem changes.
    pub fn clear_cache(&mut self) {
        self.cache.clear();
    }
}

/// One search in progress.
struct Descent<'a, H: Hierarchy, R> {
    planner: &'a mut Planner<H::Task, H::State, H::Context>,
    tasks: &'a H,
    random: &'a mut R,
    /// The children evaluated so far at this level, if they are wanted.
    trials: Option<Vec<Trial<H::Task>>>,
}

impl<H: Hierarchy, R: Rng> Descent<'_, H, R> {
    /// `depth` counts the children already chained inside `task`. The paper keeps a count for every
    /// task, but in a graph without cycles those below the current task are always zero.
    fn evaluate_state(&mut self, task: &H::Task, state: &H::State, depth: u32) -> Plan<H::Task> {
        match self.tasks.status(task, state) {
            Status::Primitive(reward) => Plan::idle(reward).under(task.clone(), reward),
            Status::Terminal(value) => Plan::idle(value),
            Status::Inactive => Plan::idle(f64::NEG_INFINITY),
            Status::Active => {
                let search = self.tasks.search(task);
                if depth >= search.depth {
                    return Plan::idle(self.tasks.heuristic(task, state));
                }
                let context = self.tasks.context(task, state);
                if let Some(plan) = context.as_ref().and_then(|context| self.recall(context, depth))
                {
                    return plan;
                }
                let plan = self.choose_child(task, state, depth, search, context.as_ref());
                if let Some(context) = context {
                    self.planner.cache.insert(context, (depth, plan.clone()));
                }
                plan
            }
        }
    }

    /// A cached result that looked at least as far ahead as this search would.
    fn recall(&mut self, context: &H::Context, depth: u32) -> Option<Plan<H::Task>> {
        let (spent, plan) = self.planner.cache.get(context)?;
        let usable = *spent <= depth && (depth > 0 || self.random.random_bool(REUSE_CHANCE));
        usable.then(|| plan.clone())
    }

    fn choose_child(
        &mut self,
        task: &H::Task,
        state: &H::State,
        depth: u32,
        search: Search,
        context: Option<&H::Context>,
    ) -> Plan<H::Task> {
        let first = self.planner.children.len();
        self.tasks.children(task, state, &mut self.planner.children);
        let listed = self.planner.children.len() - first;

        let (mut best, mut best_value) = (None, f64::NEG_INFINITY);
        let mut evaluated = 0;
        for turn in 0..listed {
            let index = match search.breadth {
                Breadth::All => Some(turn),
                Breadth::Best { count, enough, .. }
                    if evaluated >= count || best_value >= enough =>
                {
                    None
                }
                Breadth::Best { exploration, .. } => self.next_action(first, context, exploration),
            };
            let Some(index) = index else { break };
            let child = self.planner.children[first + index].task.clone();
            let siblings = self.trials.as_mut().map(std::mem::take);
            let plan = self.evaluate_state(&child, state, 0);
            let below = std::mem::replace(&mut self.trials, siblings);
            // A child that is over, or cannot start, offers no action.
            if plan.primitive().is_none() {
                continue;
            }
            evaluated += 1;
            self.planner.evaluations += 1;
            let siblings = self.trials.take();
            let value = plan.value + self.evaluate_completion(task, state, &child, depth, search);
            self.trials = siblings;
            if let Some((trials, children)) = self.trials.as_mut().zip(below) {
                trials.push(Trial { task: child, value, children });
            }
            if value > best_value {
                (best, best_value) = (Some(plan), value);
            }
        }
        self.planner.children.truncate(first);
        best.map_or(Plan::idle(best_value), |plan| plan.under(task.clone(), best_value))
    }

    fn next_action(
        &mut self,
        first: usize,
        context: Option<&H::Context>,
        exploration: f64,
    ) -> Option<usize> {
        let Planner { children, visits, .. } = &mut *self.planner;
        let visits = context.map(|context| visits.entry(context.clone()).or_default());
        let index = next_action(&mut children[first..], visits.as_deref(), exploration)?;
        if let Some(visits) = visits {
            visits.record(index);
        }
        Some(index)
    }

    /// The expected value of finishing `task` once `child` has ended.
    fn evaluate_completion(
        &mut self,
        task: &H::Task,
        state: &H::State,
        child: &H::Task,
        depth: u32,
        search: Search,
    ) -> f64 {
        let first = self.planner.outcomes.len();
        match search.completion {
            Completion::Listed => self.tasks.outcomes(child, state, &mut self.planner.outcomes),
            Completion::Sampled(count) => {
                self.planner.outcomes.extend((0..count).map(|_| Outcome {
                    probability: 1.0 / f64::from(count),
                    state: self.tasks.sample(child, state, self.random),
                }))
            }
        }
        let mut value = 0.0;
        for index in first..self.planner.outcomes.len() {
            let Outcome { probability, state } = self.planner.outcomes[index].clone();
            // Zero times minus infinity would spoil the sum.
            if probability > 0.0 {
                value += probability * self.evaluate_state(task, &state, depth + 1).value;
            }
        }
        self.planner.outcomes.truncate(first);
        value
    }
}
