//! What the fitted models are shown of an action that was taken, for `learn` to set against what
//! came of it. The tasks show them the same of every action that they weigh.

use super::decide::Memory;
use super::prospect::Ending;
use super::skills::TackleTo;
use super::survey::Survey;
use super::{Intention, IntentionKind, Prospect, Scene};
use crate::game::pitch::HALF_LENGTH;
use crate::game::{BodyCommand, Motion, Plane, Rules, Vector, World};
use crate::model::fitted::Reading;
use crate::model::race::{Path, distance_to_line};
use crate::model::value::{Ground, THEIR_GOAL};
use crate::model::{Forecast, Setup};

/// The longest run after his own touch, in cycles.
const LONGEST_RUN: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// One of ours, with what he meant by it; nothing, if it only set the ball up.
    Kick(BodyCommand, Option<Intention>),
    /// Anyone's kick, of which only the ball's first step is known.
    Seen(Vector),
    Tackle,
    /// A run for a loose ball.
    Chase,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Appraisal {
    /// Which chance it is.
    pub forecast: Forecast,
    pub reading: Reading,
    pub hand_set: f64,
    /// For a kick, how it may end.
    pub endings: Option<Endings>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Endings {
    /// Among the players, and as a place alone. None for a shot, whose success is a goal.
    pub held: Option<[Reading; 2]>,
    /// Where it is lost, seen from their side.
    pub lost: Reading,
    /// If he plays the ball again in fewer cycles than this, he has given the plan up.
    pub patience: u32,
}

impl Appraisal {
    /// None for a chase that is not his to make.
    pub fn of(action: Action, world: &World, rules: &Rules, setup: &Setup) -> Option<Self> {
        let memory = Memory::default();
        let survey = Survey::new(world, rules, setup, &memory);
        let scene = survey.now;
        let (velocity, kind, claim) = match action {
            Action::Tackle => {
                let (tackle, hand_set) = TackleTo::situation(&survey, &scene);
                let (forecast, reading) = (Forecast::Tackle, tackle.reading());
                return Some(Self { forecast, reading, hand_set, endings: None });
            }
            Action::Chase => return survey.appraise_chase(&scene),
            Action::Seen(velocity) => {
                let (kind, claim) = survey.guess_purpose(velocity, &scene);
                (velocity, kind, claim)
            }
            Action::Kick(command, intention) => {
                let velocity = scene.after(command, &survey).ball.position - scene.ball.position;
                let Some(Intention { kind, target, .. }) = intention else {
                    return Some(survey.appraise_kick(IntentionKind::Dribble, velocity, 1, &scene));
                };
                let reach = scene.ball.position.distance(target) - 0.5 * velocity.norm();
                let rolled =
                    |&cycles: &u32| velocity.norm() * survey.ball_mobility.carry(cycles) > reach;
                (velocity, kind, (2..LONGEST_RUN).find(rolled).unwrap_or(LONGEST_RUN))
            }
        };
        Some(survey.appraise_kick(kind, velocity, claim, &scene))
    }
}

impl Survey<'_> {
    /// `claim` is the cycle of a dribbler's next touch.
    fn appraise_kick(
        &self,
        kind: IntentionKind,
        velocity: Vector,
        claim: u32,
        scene: &Scene,
    ) -> Appraisal {
        let path = Path { velocity, claim: (kind == IntentionKind::Dribble).then_some(claim) };
        let (finish, launch) = (self.finish(kind == IntentionKind::Pass, path), self.launch());
        let (forecast, reading, prospect) = if kind == IntentionKind::Shoot {
            let (shot, chance) = launch.shot((&path, &finish), self.kick_error(scene));
            (Forecast::Shot, shot.reading(), Prospect::of_shot(chance, &finish))
        } else {
            let forecast = if path.claim.is_some() { Forecast::Dribble } else { Forecast::Pass };
            let prospect = launch.hand_set(&finish, 1.0);
            (forecast, launch.roll((&path, &finish), prospect.chance).reading(), prospect)
        };
        let held = match prospect.success {
            Ending::Held(place, cycles) => Some([
                self.company().held(place, cycles).reading(),
                Ground { fresh: 0.0, ..Ground::at(place) }.reading(),
            ]),
            _ => None,
        };
        let lost =
            if let Ending::Theirs(place) = prospect.failure { place } else { finish.lost_at };
        let patience = match kind {
            IntentionKind::Dribble => claim.saturating_sub(1),
            IntentionKind::Pass => u32::MAX,
            IntentionKind::Shoot => 0,
        };
        let endings = Endings { held, lost: Ground::at(-lost).reading(), patience };
        Appraisal { forecast, reading, hand_set: prospect.chance, endings: Some(endings) }
    }

    fn appraise_chase(&self, scene: &Scene) -> Option<Appraisal> {
        if self.kickable || !self.is_first_to_ball() || !self.can_attack() {
            return None;
        }
        let (cycle, met) = self.meetings(scene)[0];
        let path = Path { velocity: scene.ball.velocity, claim: Some(cycle) };
        let (finish, launch) = (self.finish(false, path), self.launch());
        let hand_set = launch.hand_set(&finish, met).chance;
        let reading = launch.roll((&path, &finish), hand_set).reading();
        Some(Appraisal { forecast: Forecast::Interception, reading, hand_set, endings: None })
    }

    /// What a kick was for, judged without knowing how it ended, and the cycle of his next touch.
    fn guess_purpose(&self, velocity: Vector, scene: &Scene) -> (IntentionKind, u32) {
        let (start, decay) = (scene.ball.position, self.server.ball_decay);
        let direction = start.toward(start + velocity);
        let to_line = distance_to_line(start, direction);
        let exit = start + direction * to_line;
        let in_goal = exit.x > HALF_LENGTH && exit.y.abs() < self.server.goal_width / 2.0 + 1.0;
        let arrives_fast = velocity.norm() - to_line * (1.0 - decay) > 1.0;
        if in_goal && arrives_fast && start.distance(THEIR_GOAL) < self.parameters.shoot.range {
            return (IntentionKind::Shoot, 0);
        }
        let mut ball = Motion { position: start, velocity };
        for cycle in 1..=LONGEST_RUN {
            ball = self.ball_mobility.coast(ball);
            let gets_there = |cycles: f64| cycles <= f64::from(cycle - 1);
            if gets_there(self.me.cycles_to(ball.position)) && velocity.norm() < 1.8 {
                return (IntentionKind::Dribble, cycle);
            }
            if self.teammates.iter().any(|mate| gets_there(mate.cycles_to(ball.position))) {
                break;
            }
        }
        (IntentionKind::Pass, 0)
    }
}
