//! Belief, tasks, gaze and radio, put together.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rand::SeedableRng;

use super::gaze::Gaze;
use super::{radio, reflex, scout};
use crate::belief::{Belief, Cloud};
use crate::game::{Command, Course, Percept, PlayMode, PlayerId, Random, Rules, World};
use crate::model::Setup;
use crate::tasks::{Decider, Decision, Explanation, Intention, Whim};

#[derive(Clone, Debug)]
pub struct Player {
    setup: Arc<Setup>,
    rules: Arc<Rules>,
    belief: Belief,
    decider: Decider,
    gaze: Gaze,
    random: Random,
    sent: Command,
    decision: Option<Decision>,
    /// Set while his beliefs are half updated.
    observing: bool,
}

impl Player {
    pub fn new(
        setup: Arc<Setup>,
        rules: Arc<Rules>,
        id: PlayerId,
        goalie: bool,
        seed: u64,
    ) -> Self {
        let mut random = Random::seed_from_u64(seed);
        Self {
            belief: Belief::new(rules.clone(), id, goalie, setup.clone(), &mut random),
            decider: Decider::default(),
            gaze: Gaze::default(),
            sent: Command::default(),
            decision: None,
            observing: false,
            setup,
            rules,
            random,
        }
    }

    pub fn decide(&mut self, percept: &Percept) -> Command {
        self.think(percept, None)
    }

    /// Calls `decide`, which is usually [`Player::decide`]. If that panics he acts on reflex, and
    /// drops the plans, and if need be the beliefs, that it may have left broken.
    pub fn guard(
        &mut self,
        percept: &Percept,
        decide: impl FnOnce(&mut Self, &Percept) -> Command,
    ) -> Command {
        catch_unwind(AssertUnwindSafe(|| decide(self, percept))).unwrap_or_else(|_| {
            (self.decider, self.gaze, self.decision) = Default::default();
            if self.observing || !reflex::is_sound(&self.world()) {
                self.belief.forget(&mut self.random);
            }
            self.sent = reflex::command(&self.outlook(), &self.rules);
            self.sent
        })
    }

    /// [`Player::decide`], with his reasons.
    pub fn explain(&mut self, percept: &Percept) -> (Command, Explanation) {
        let mut explanation = Explanation::default();
        let command = self.think(percept, Some(&mut explanation));
        if is_turned(&self.world().course) {
            explanation.mirror();
        }
        (command, explanation)
    }

    /// Tells him that this was sent in place of what he just decided.
    pub fn overrule(&mut self, sent: Command) {
        self.sent = sent;
    }

    /// Has his next decision, if he has the ball, take this option in place of the best.
    pub fn indulge(&mut self, whim: Whim) {
        self.decider.indulge(whim);
    }

    /// The first part of [`Player::decide`]: updates his beliefs, and no more.
    pub fn observe(&mut self, percept: &Percept) {
        self.observing = true;
        let report = radio::listen(percept);
        self.belief.update(percept, &self.sent, report.as_ref(), &mut self.random);
        for types in percept.events.iter().filter_map(|event| scout::read(event, &self.rules)) {
            self.belief.learn_types(&types);
        }
        self.observing = false;
    }

    fn think(&mut self, percept: &Percept, explanation: Option<&mut Explanation>) -> Command {
        self.observe(percept);
        let mut world = self.outlook();
        // What is not a number would stay in his beliefs for good.
        if !reflex::is_sound(&world) {
            self.belief.forget(&mut self.random);
            world = self.outlook();
        }
        let decision =
            self.decider.decide(&world, &self.rules, &self.setup, &mut self.random, explanation);
        tracing::trace!(time = percept.time, "{:#}", decision.plan);

        let (parameters, server) = (&self.setup.parameters, &self.rules.server);
        let look = self.gaze.choose(&world, &decision.next, parameters, server);
        self.sent = Command {
            body: Some(decision.command).filter(|_| !world.me.frozen),
            turn_neck: Some(look.neck - world.me.neck).filter(|&moment| moment != 0.0),
            change_view: Some(look.width).filter(|&width| width != world.me.view_width),
            change_focus: look.focus_change(&world.me),
            say: radio::speak(&world, &decision, parameters, server),
            attention: radio::attend(&world, percept, parameters, server),
            ..Command::default()
        };
        self.decision = Some(decision);
        self.sent
    }

    /// What he believes, in his team's frame.
    pub fn world(&self) -> World {
        self.belief.world()
    }

    /// His particles, in his team's frame.
    pub fn clouds(&self) -> Vec<Cloud> {
        self.belief.clouds()
    }

    /// His latest decision, with its path through the tasks and their values.
    pub fn decision(&self) -> Option<&Decision> {
        self.decision.as_ref()
    }

    /// What the kick that he has just decided on is meant to do, in his team's frame.
    pub fn intention(&self) -> Option<Intention> {
        let meant = self.decision()?.intention()?;
        let target = if is_turned(&self.world().course) { -meant.target } else { meant.target };
        Some(Intention { target, ..meant })
    }

    /// The world as the tasks expect it. A shoot-out is one against one, with the taker going to +x.
    fn outlook(&self) -> World {
        let mut world = self.world();
        if let (PlayMode::ShootOut(..), Some(_)) = (world.course.mode, world.course.shoot_out_goal)
        {
            world.teammates.clear();
        }
        if is_turned(&world.course) {
            world.mirror();
        }
        world
    }
}

/// Whether this is a shoot-out in which he attacks his own end, or defends the other.
fn is_turned(course: &Course) -> bool {
    let (PlayMode::ShootOut(_, shooter), Some(goal)) = (course.mode, course.shoot_out_goal) else {
        return false;
    };
    (shooter == course.side) == (goal == course.side)
}
