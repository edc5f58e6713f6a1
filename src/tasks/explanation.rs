//! Why he chose as he did: the tasks that the planner tried, and the options that it was offered.

use std::fmt;

use serde::Serialize;

use super::root::Root;
use super::survey::Survey;
use super::{Scene, Task};
use crate::game::Command;
use crate::planning::maxq::{Hierarchy, Trial};
use crate::protocol::command;

/// Places are in his team's frame, and values in expected goals.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Explanation {
    pub tree: Branch,
    /// Every behaviour on offer. Only the best few are in the tree.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Branch {
    pub task: String,
    /// What its parent is worth if it is chosen.
    pub value: f64,
    pub chance: Option<f64>,
    pub target: Option<[f64; 2]>,
    /// For a primitive, as the server would get it.
    pub command: Option<String>,
    pub chosen: bool,
    /// The best first.
    pub children: Vec<Branch>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Candidate {
    pub task: &'static str,
    pub target: [f64; 2],
    pub chance: f64,
    pub value: f64,
}

impl Explanation {
    pub(super) fn new(
        value: f64,
        trials: Vec<Trial<Task>>,
        survey: &Survey,
        scene: &Scene,
    ) -> Self {
        let mut offered = Vec::new();
        trials.iter().for_each(|trial| survey.children(&trial.task, scene, &mut offered));
        let candidates = offered.iter().filter_map(|child| {
            let (target, chance) = (child.task.target()?.into(), child.task.prospect()?.chance);
            Some(Candidate { task: child.task.name(), target, chance, value: child.prior })
        });
        Self {
            candidates: candidates.collect(),
            tree: Branch::new(Trial { task: Root.into(), value, children: trials }, true),
        }
    }

    /// Turns every place half round, as from the right team's frame to the server's.
    pub fn mirror(&mut self) {
        self.candidates.iter_mut().for_each(|option| option.target = option.target.map(|at| -at));
        self.tree.mirror();
    }
}

impl Branch {
    fn new(Trial { task, value, mut children }: Trial<Task>, chosen: bool) -> Self {
        children.sort_by(|a, b| b.value.total_cmp(&a.value));
        let children = children.into_iter().enumerate();
        Self {
            task: task.to_string(),
            value,
            chance: task.prospect().map(|prospect| prospect.chance),
            target: task.target().map(Into::into),
            command: match task {
                Task::Act(body) => Some(
                    command::text(&Command { body: Some(body), ..Command::default() }).to_string(),
                ),
                _ => None,
            },
            chosen,
            children: children.map(|(rank, child)| Self::new(child, chosen && rank == 0)).collect(),
        }
    }

    fn mirror(&mut self) {
        self.target = self.target.map(|target| target.map(|at| -at));
        self.children.iter_mut().for_each(Self::mirror);
    }

    fn write(&self, level: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format!("{}{}", "  ".repeat(level), self.task);
        write!(out, "{} {name:<22} value {:+.5}", if self.chosen { '>' } else { ' ' }, self.value)?;
        if let Some(chance) = self.chance {
            write!(out, "  probability {chance:.2}")?;
        }
        if let Some([x, y]) = self.target {
            write!(out, "  to ({x:.1}, {y:.1})")?;
        }
        if let Some(command) = &self.command {
            write!(out, "  {command}")?;
        }
        writeln!(out)?;
        // Of a behaviour that lost, only the command that it would have led to is of interest.
        let shown = if self.chosen { self.children.len() } else { 1 };
        self.children.iter().take(shown).try_for_each(|child| child.write(level + 1, out))
    }
}

/// One task a line, with the chosen path marked.
impl fmt::Display for Explanation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tree.write(0, out)
    }
}
