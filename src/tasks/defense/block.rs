//! Block: bar the holder's way to goal, and tackle when that is worth a miss.

use super::FREE_RUN;
use crate::game::{Plane, TEAM_SIZE, Vector};
use crate::model::race::LANES;
use crate::model::{Forecast, RoleKind, Runner};
use crate::tasks::prospect::Ending;
use crate::tasks::skills::{NavTo, TackleTo};
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Prospect, Scene, Task};

/// How many cycles of his dribble are looked at.
const HORIZON: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub place: Vector,
    pub tackle: Option<TackleTo>,
    pub prospect: Prospect,
}

impl Block {
    /// Offers a block if he is the one to make it, and returns the number of whoever is.
    pub(in crate::tasks) fn propose(
        homes: &[Vector; TEAM_SIZE],
        survey: &Survey,
        out: &mut Children,
    ) -> u8 {
        let cost = |runner: &Runner| {
            let (cycles, place) = survey.cut_off(runner);
            let home = homes[usize::from(runner.number) - 1];
            // A back who steps far out of the line leaves a hole that a midfielder does not.
            let hole = if survey.role(runner.number) == RoleKind::Defender {
                survey.parameters.defense.hole * (place.x - home.x - 4.0).max(0.0)
            } else {
                0.0
            };
            cycles + hole + 0.1 * home.distance(place)
        };
        let keen =
            if matches!(survey.last(), Some(Task::Block(_) | Task::Trap(_))) { 1.5 } else { 0.3 };
        let mine = (cost(&survey.me) - keen, survey.me.number);
        let (_, blocker) = survey.teammates.iter().fold(mine, |best, mate| {
            // He and the dribbler close by under two metres a cycle.
            let soonest =
                mate.origin().distance(survey.focus) / 2.0 - survey.opponent_arrival.cycles - 1.0;
            let cost = if soonest < best.0 { cost(mate) } else { f64::INFINITY };
            if cost < best.0 { (cost, mate.number) } else { best }
        });
        if blocker == survey.me.number {
            let (_, place) = survey.cut_off(&survey.me);
            let prospect = survey.containing(1.0, place.distance(survey.focus).min(FREE_RUN));
            out.push(survey.ranked(Self { place, tackle: None, prospect }));
        }
        blocker
    }

    pub(in crate::tasks) fn propose_tackle(survey: &Survey, scene: &Scene, out: &mut Children) {
        let reach = TackleTo::chance(survey, scene);
        if reach < 0.2 || survey.restart().is_some() {
            return;
        }
        let ball = scene.ball.position;
        let (tackles, paths) = TackleTo::fan(0.0, 210.0, survey, scene);
        let receivers = survey.onside_teammates();
        let finishes = survey.race(&receivers).run(ball, &paths);
        let launch = survey.launch();
        let beaten = survey.dribbled(survey.parameters.defense.tackle_miss);
        let safe = |&lane: &usize| {
            !survey.threatens_own_goal(ball, ball.toward(ball + paths[lane].velocity))
        };
        let blocks = (0..LANES).filter(safe).map(|lane| Self {
            place: ball,
            tackle: Some(tackles[lane]),
            prospect: launch
                .prospect(Forecast::Pass, (&paths[lane], &finishes[lane]), 1.0)
                .after_risk(reach, beaten),
        });
        // With the ball about to cross our line, a miss costs nothing more.
        let saving = survey.shot_at_goal().is_some_and(|cycles| cycles <= 4);
        survey.offer_best(
            blocks.map(|block| match saving {
                true => Self {
                    prospect: Prospect {
                        premium: reach,
                        failure: Ending::Theirs(ball),
                        ..block.prospect
                    },
                    ..block
                },
                false => block,
            }),
            out,
        );
    }
}

impl Survey<'_> {
    /// When and where a runner first gets in the dribbler's way.
    fn cut_off(&self, runner: &Runner) -> (f64, Vector) {
        let (runner, speed) = (runner.reaching(0.5), self.parameters.defense.dribble_speed);
        let start = self.opponent_arrival.cycles.clamp(0.0, 30.0);
        let mut step = 1;
        loop {
            let place = self.dribbled(speed * f64::from(step));
            let short = runner.cycles_to(place) - start - f64::from(step);
            if short <= 0.0 || step >= HORIZON {
                return (f64::from(step) + short.max(0.1 * short), place);
            }
            step = (step + 1).saturating_add((short / 2.5) as u32);
        }
    }
}

impl Subtask for Block {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        out.push(self.tackle.map_or_else(
            || {
                let power = survey.cruise_power((0.6 + survey.alarm(self.place)).min(1.0));
                NavTo::new(self.place, 0.4, power).then_face(
                    survey.focus - scene.me.position,
                    survey,
                    scene,
                )
            },
            child,
        ));
    }
}
