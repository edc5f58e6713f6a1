//! One cycle's decision: survey the world, plan from the root, remember the choice.

use super::root::Root;
use super::survey::Survey;
use super::{Explanation, Intention, IntentionKind, Scene, Task, Whim};
use crate::game::{BodyCommand, Penalty, PlayMode, Random, Rules, Vector, World};
use crate::model::Setup;
use crate::planning::maxq::{Plan, Planner};

/// One player's planner, and what he remembers of his last choice.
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
    /// A spot that the live ball has stayed near, and for how many cycles.
    pub stall: (Vector, u32),
    pub whim: Option<Whim>,
    /// Which of passing and dribbling a lesser [`Variant`](crate::model::Variant) leaves him.
    pub bound_to: Option<IntentionKind>,
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub plan: Plan<Task>,
    pub command: BodyCommand,
    /// Himself and the ball in the next cycle, if the command works.
    pub next: Scene,
    /// Whom the ball is for, if he kicks it: himself, for a kick that sets up another.
    pub kicked_to: Option<u8>,
    intention: Option<Intention>,
}

impl Decision {
    /// Set if this cycle's command sends the ball on its way.
    pub fn intention(&self) -> Option<Intention> {
        self.intention
    }

    /// The kind of kick that he is making or setting up.
    pub fn purpose(&self) -> Option<IntentionKind> {
        Some(Intention::of(&self.plan.path().nth(2)?.task)?.kind)
    }
}

impl Decider {
    /// Has his next decision, if he has the ball, take this option in place of the best.
    pub fn indulge(&mut self, whim: Whim) {
        self.memory.whim = Some(whim);
    }

    /// Fills in `explanation` too, if one is given. That does not change the decision.
    pub fn decide(
        &mut self,
        world: &World,
        rules: &Rules,
        setup: &Setup,
        random: &mut Random,
        explanation: Option<&mut Explanation>,
    ) -> Decision {
        // A pass that has been set up is seen through.
        if self.memory.setups == 0 {
            self.memory.bound_to = IntentionKind::bound_by(setup.variant, world, random);
        }
        let survey = Survey::new(world, rules, setup, &self.memory);
        let scene = survey.now;
        let plan = match explanation {
            None => self.planner.plan(&survey, Root.into(), &scene, random),
            Some(explanation) => {
                let (plan, trials) = self.planner.explain(&survey, Root.into(), &scene, random);
                *explanation = Explanation::new(plan.value, trials, &survey, &scene);
                plan
            }
        };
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
        let holding = matches!(behaviour, Some(Task::Dribble(dribble)) if dribble.kick.is_hold());
        let striking = kicking || matches!(command, BodyCommand::Tackle { .. });
        let intention =
            behaviour.as_ref().filter(|_| striking && !setting_up).and_then(Intention::of);
        let kicked_to = match intention {
            Some(Intention { kind: IntentionKind::Pass, receiver, .. }) => receiver,
            _ => Some(world.me.number),
        };
        let next = scene.after(command, &survey);
        self.memory = Memory {
            behaviour,
            on_ball: if survey.kickable { self.memory.on_ball.saturating_add(1) } else { 0 },
            setups: if setting_up && !holding { self.memory.setups + 1 } else { 0 },
            taking_penalty: match world.course.mode {
                PlayMode::ShootOut(Penalty::Taken, _) => self.memory.taking_penalty,
                _ => survey.is_penalty_taker(),
            },
            stall: survey.stall(),
            whim: None,
            bound_to: self.memory.bound_to,
        };
        Decision { plan, command, next, kicked_to: kicked_to.filter(|_| kicking), intention }
    }
}
