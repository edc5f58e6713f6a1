//! Tasks that another crate adds to the graph.

use std::sync::OnceLock;

use super::attack::Passer;
use super::skills::{KickTo, NavTo};
use super::survey::Survey;
use super::task::{Children, Subtask, child};
use super::{Prospect, Scene, Skill, Task};
use crate::game::{Plane, Vector};
use crate::model::race::Path;

/// They belong to the program, as the built-in tasks do, and never change. What a team makes of
/// them is in its [`Setup`](crate::model::Setup).
static ADOPTED: OnceLock<&[OwnTask]> = OnceLock::new();

/// A behaviour of your own. The planner weighs its offers against those of the built-in ones.
#[derive(Clone, Copy, Debug)]
pub struct OwnTask {
    /// Shown in plans, and what `without` calls it.
    pub name: &'static str,
    pub parent: Parent,
    /// Called for each player whose plan passes through `parent`. For a seed to repeat a match, it
    /// must depend on the survey alone.
    pub propose: fn(&Survey) -> Vec<Offer>,
}

/// Where in the graph an [`OwnTask`] hangs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parent {
    /// The ball is live and ours, or will be. For the goalie: it is at his feet.
    Attack,
    /// It is live otherwise.
    Defense,
    /// It is dead.
    Restart,
}

/// One thing that a player could do now, and the bet that it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub skill: Skill,
    pub prospect: Prospect,
    /// The teammate who is told that a kick is for him.
    pub receiver: Option<u8>,
}

/// An offer, as a task in the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Own {
    index: usize,
    pub offer: Offer,
}

impl OwnTask {
    /// Makes these part of every team in this process. [`cli::main_with`](crate::cli::main_with)
    /// calls it for you.
    ///
    /// # Panics
    /// If called twice.
    pub fn adopt(tasks: &'static [Self]) {
        assert!(ADOPTED.set(tasks).is_ok(), "a program adopts its tasks once");
    }

    pub fn adopted() -> &'static [Self] {
        ADOPTED.get().copied().unwrap_or_default()
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

impl Offer {
    /// A sprint to a place, where he turns to the ball.
    pub fn run(target: Vector, prospect: Prospect) -> Self {
        Self { skill: Skill::Run { target, tolerance: 0.4 }, prospect, receiver: None }
    }

    /// A pass with this first step, rated as the built-in ones are. `None` if he cannot play it.
    pub fn pass(velocity: Vector, survey: &Survey) -> Option<Self> {
        let passer = survey.kickable.then(|| Passer::new(survey, &survey.now))?;
        let path = Path { velocity, claim: None };
        let (finish, KickTo { target, speed }) =
            (survey.finish(true, path), KickTo::with_velocity(velocity, &survey.now));
        Some(Self {
            skill: Skill::Kick { target, speed },
            prospect: passer.prospect(&path, &finish)?,
            receiver: finish.receiver,
        })
    }
}

impl Own {
    pub(super) fn propose(parent: &Task, survey: &Survey, out: &mut Children) {
        let parent = match parent {
            Task::Attack(_) => Parent::Attack,
            Task::Defense(_) => Parent::Defense,
            Task::Restart(_) => Parent::Restart,
            _ => return,
        };
        for (index, task) in OwnTask::adopted().iter().enumerate() {
            if task.parent == parent && !survey.without.iter().any(|name| task.is_named(name)) {
                let offers = (task.propose)(survey).into_iter();
                let possible =
                    |offer: &Offer| survey.kickable || !matches!(offer.skill, Skill::Kick { .. });
                out.extend(
                    offers.filter(possible).map(|offer| survey.ranked(Self { index, offer })),
                );
            }
        }
    }

    pub fn name(&self) -> &'static str {
        OwnTask::adopted()[self.index].name
    }
}

impl Subtask for Own {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.offer.prospect)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        out.push(match self.offer.skill {
            Skill::Run { target, tolerance } => NavTo::sprint(target, tolerance, survey, scene)
                .then_face(scene.me.position.toward(survey.focus), survey, scene),
            Skill::Kick { target, speed } => child(KickTo { target, speed }),
            Skill::Act(command) => child(command),
        });
    }
}
