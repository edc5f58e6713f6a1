//! The tasks as one type, and their link to the planner.

use std::fmt;

use super::attack::{Attack, Dribble, Intercept, Pass, Position, Shoot};
use super::defense::{Block, Defense, Formation, KeepGoal, Mark, Trap};
use super::own::Own;
use super::prospect::Ending;
use super::restart::{LineUp, Restart, Take, Wait};
use super::root::Root;
use super::skills::{KickTo, NavTo, TackleTo};
use super::survey::Survey;
use super::{Offer, Prospect, Scene, Skill};
use crate::game::{BodyCommand, Vector};
use crate::model::value::THEIR_GOAL;
use crate::planning::Outcome;
use crate::planning::maxq::{Child, Hierarchy, Search, Status};

pub(super) type Children = Vec<Child<Task>>;

/// [`Hierarchy`], for one task. The defaults suit a behaviour: it is done in one subtask, and ends
/// as its prospect says.
pub(super) trait Subtask {
    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children);

    fn prospect(&self) -> Option<&Prospect> {
        None
    }

    fn status(&self, _survey: &Survey, _scene: &Scene) -> Status {
        Status::Active
    }

    fn search(&self, _survey: &Survey) -> Search {
        Search::exhaustive(1)
    }

    fn heuristic(&self, _survey: &Survey, _scene: &Scene) -> f64 {
        self.prospect().map_or(0.0, |prospect| prospect.premium)
    }

    fn outcomes(&self, _survey: &Survey, scene: &Scene, out: &mut Vec<Outcome<Scene>>) {
        match self.prospect() {
            Some(prospect) => out.extend(prospect.outcomes(scene)),
            None => out.push(Outcome { probability: 1.0, state: *scene }),
        }
    }
}

macro_rules! tasks {
    ($($task:ident),*) => {
        /// A node of the graph, with its parameters.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Task {
            $($task($task),)*
            Own(Own),
            Act(BodyCommand),
        }

        $(impl From<$task> for Task {
            fn from(task: $task) -> Self {
                Self::$task(task)
            }
        })*

        impl Task {
            pub(super) fn subtask(&self) -> &dyn Subtask {
                match self {
                    $(Self::$task(task) => task,)*
                    Self::Own(task) => task,
                    Self::Act(command) => command,
                }
            }

            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$task(_) => stringify!($task),)*
                    Self::Own(task) => task.name(),
                    Self::Act(BodyCommand::Dash { .. }) => "dash",
                    Self::Act(BodyCommand::Turn { .. }) => "turn",
                    Self::Act(BodyCommand::Kick { .. }) => "kick",
                    Self::Act(BodyCommand::Tackle { .. }) => "tackle",
                    Self::Act(BodyCommand::Catch { .. }) => "catch",
                    Self::Act(BodyCommand::Move(_)) => "move",
                }
            }
        }
    };
}

tasks!(
    Root, Attack, Defense, Restart, Shoot, Dribble, Pass, Intercept, Position, Block, Trap, Mark,
    Formation, KeepGoal, LineUp, Take, Wait, KickTo, TackleTo, NavTo
);

impl Task {
    /// What a behaviour is betting on.
    pub fn prospect(&self) -> Option<&Prospect> {
        self.subtask().prospect()
    }

    /// Where it sends him or the ball.
    pub fn target(&self) -> Option<Vector> {
        match self {
            Self::Shoot(shot) => Some(shot.target()),
            Self::KickTo(KickTo { target, .. }) | Self::NavTo(NavTo { target, .. }) => {
                Some(*target)
            }
            Self::Mark(Mark { place, .. })
            | Self::Formation(Formation { place, .. })
            | Self::Block(Block { place, .. })
            | Self::Trap(Trap { place, .. }) => Some(*place),
            Self::Own(Own { offer: Offer { skill: Skill::Run { target, .. }, .. }, .. }) => {
                Some(*target)
            }
            _ => match self.prospect()?.success {
                Ending::Goal => Some(THEIR_GOAL),
                Ending::Held(place, _) | Ending::Ours(place) => Some(place),
                Ending::Theirs(_) => None,
            },
        }
    }

    /// Whom a pass is for.
    pub fn receiver(&self) -> Option<u8> {
        match self {
            Self::Pass(pass) => pass.receiver,
            Self::Own(task) => task.offer.receiver,
            _ => None,
        }
    }
}

impl From<Own> for Task {
    fn from(task: Own) -> Self {
        Self::Own(task)
    }
}

impl From<BodyCommand> for Task {
    fn from(command: BodyCommand) -> Self {
        Self::Act(command)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass(Pass { receiver: Some(number), .. })
            | Self::Mark(Mark { opponent: number, .. }) => {
                write!(out, "{}({number})", self.name())
            }
            _ => out.write_str(self.name()),
        }
    }
}

/// A child that needs no ranking.
pub(super) fn child(task: impl Into<Task>) -> Child<Task> {
    Child::from(task.into())
}

impl Hierarchy for Survey<'_> {
    type State = Scene;
    type Task = Task;
    /// No two scenes are alike, so nothing is worth remembering.
    type Context = ();

    fn status(&self, task: &Task, scene: &Scene) -> Status {
        task.subtask().status(self, scene)
    }

    fn search(&self, task: &Task) -> Search {
        task.subtask().search(self)
    }

    fn heuristic(&self, task: &Task, scene: &Scene) -> f64 {
        task.subtask().heuristic(self, scene)
    }

    fn children(&self, task: &Task, scene: &Scene, out: &mut Children) {
        task.subtask().children(self, scene, out);
        Own::propose(task, self, out);
    }

    fn outcomes(&self, task: &Task, scene: &Scene, out: &mut Vec<Outcome<Scene>>) {
        task.subtask().outcomes(self, scene, out);
    }
}
