//! One cycle's decision: survey the world, plan from the root, remember the choice.

use super::root::Root;
use super::survey::Survey;
use super::{Scene, Task};
use crate::game::{BodyCommand, Penalty, PlayMode, Random, Rules, World};
use crate::model::Setup;
use crate::planning::maxq::{Plan, Planner};

#[derive(Clone, Debug, Default)]
pub struct Decider {
    planner: Planner<Task, Scene, ()>,
    memory: Memory,
}

/// What one cycle's choice leaves for the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    pub behaviour: Option<Task>,
    /// Cycles in a row in which he has had the ball in reach.
    pub on_ball: u32,
    /// Kicks in a row that only set the ball up for another.
    pub setups: u32,
    /// He is the taker of this shoot-out kick.
    pub taking_penalty: bool,
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub plan: Plan<Task>,
    pub command: BodyCommand,
    /// Himself and the ball in the next cycle, if the command works.
    pub next: Scene,
    /// Whom the ball is for, if this kick sends it on its way.
    pub kicked_to: Option<u8>,
}

impl Decider {
    pub fn decide(
        &mut self,
        world: &World,
        rules: &Rules,
        setup: &Setup,
        random: &mut Random,
    ) -> Decision {
        let survey = Survey::new(world, rules, setup, &self.memory);
        let scene = Scene::of(world);
        let plan = self.planner.plan(&survey, Root.into(), &scene, random);
        let command = match plan.primitive() {
            Some(&Task::Act(command)) if !world.me.frozen => command,
            _ => BodyCommand::REST,
        };
        let behaviour = plan.path().nth(2).map(|step| step.task);
        let kicking = matches!(command, BodyCommand::Kick { .. });
        let setting_up = kicking
            && plan.path().any(
                |step| matches!(step.task, Task::KickTo(kick) if !kick.is_direct(&survey, &scene)),
            );
        let kicked_to = match behaviour {
            Some(Task::Pass(pass)) if !setting_up => pass.receiver,
            _ => Some(world.me.number),
        };
        let next = scene.after(command, &survey);
        self.memory = Memory {
            behaviour,
            on_ball: if survey.kickable { self.memory.on_ball.saturating_add(1) } else { 0 },
            setups: if setting_up { self.memory.setups + 1 } else { 0 },
            taking_penalty: match world.course.mode {
                PlayMode::ShootOut(Penalty::Taken, _) => self.memory.taking_penalty,
                _ => survey.is_penalty_taker(),
            },
        };
        Decision { plan, command, next, kicked_to: kicked_to.filter(|_| kicking) }
    }
}
