//! The skills as other crates name them, and one of them on its own, to measure it.

use super::Task;
use super::decide::Memory;
use super::skills::{KickTo, NavTo};
use super::survey::Survey;
use crate::game::{BodyCommand, Random, Rules, Vector, World};
use crate::model::Setup;
use crate::planning::maxq::Planner;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skill {
    /// Get within `tolerance` of a point as soon as stamina allows.
    Run { target: Vector, tolerance: f64 },
    /// Send the ball, which is in reach, toward a point.
    Kick { target: Vector, speed: f64 },
    /// Just this command.
    Act(BodyCommand),
}

impl Skill {
    /// This cycle's command, unless there is nothing left that he can do.
    pub fn command(
        self,
        world: &World,
        rules: &Rules,
        setup: &Setup,
        random: &mut Random,
    ) -> Option<BodyCommand> {
        let memory = Memory::default();
        let survey = Survey::new(world, rules, setup, &memory);
        let scene = survey.now;
        let task = match self {
            Self::Run { target, tolerance } => {
                NavTo::sprint(target, tolerance, &survey, &scene).into()
            }
            Self::Kick { target, speed } => KickTo { target, speed }.into(),
            Self::Act(command) => command.into(),
        };
        match Planner::default().plan(&survey, task, &scene, random).primitive()? {
            &Task::Act(command) => Some(command),
            _ => None,
        }
    }
}
