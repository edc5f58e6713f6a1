//! Shoot: send the ball between the posts and past everyone, by a kick or a tackle.

use crate::game::pitch::HALF_LENGTH;
use crate::game::{Plane, Vector, vector};
use crate::model::race::{LANES, Path};
use crate::model::value::THEIR_GOAL;
use crate::tasks::skills::{KickTo, Leverage, TackleTo};
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Prospect, Scene};

/// How far inside a post the aims are, as a share of half the goal's width.
const INSETS: [f64; LANES] = [0.06, 0.11, 0.17, 0.25, 0.35, 0.5, 0.7, 0.92];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shoot {
    strike: Strike,
    pub prospect: Prospect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Strike {
    Kick(KickTo),
    Tackle(TackleTo),
}

impl Shoot {
    pub fn target(&self) -> Vector {
        match self.strike {
            Strike::Kick(kick) => kick.target,
            Strike::Tackle(_) => THEIR_GOAL,
        }
    }

    pub(in crate::tasks) fn propose(survey: &Survey, scene: &Scene, out: &mut Children) {
        let forced = survey.memory.taking_penalty;
        if !forced && scene.ball.position.distance(THEIR_GOAL) > survey.parameters.shoot.range {
            return;
        }
        if survey.kickable {
            Self::propose_kicks(survey, scene, out);
        }
        let reach = TackleTo::chance(survey, scene);
        if reach > 0.3 && survey.restart().is_none() && !forced {
            let (tackles, paths) =
                TackleTo::fan(scene.bearing(THEIR_GOAL - scene.ball.position), 56.0, survey, scene);
            let finishes = survey.race(&[]).run(scene.ball.position, &paths);
            let error = survey.server.tackle_rand_factor * survey.kick_error(scene);
            let shots = (0..LANES).map(|lane| {
                let chance =
                    reach * survey.launch().scoring_chance((&paths[lane], &finishes[lane]), error);
                Self {
                    strike: Strike::Tackle(tackles[lane]),
                    prospect: Prospect::of_shot(chance, &finishes[lane]),
                }
            });
            survey.offer_best(shots.filter(|shot| shot.prospect.chance > 0.2), out);
        }
    }

    fn propose_kicks(survey: &Survey, scene: &Scene, out: &mut Children) {
        let (ball, leverage) = (scene.ball.position, Leverage::new(survey, scene));
        let setup_chance = if survey.restart().is_some() { 0.0 } else { survey.setup_chance() };
        let (error, launch) = (survey.kick_error(scene), survey.launch());
        let set_up_speed = 0.95 * survey.server.ball_speed_max;
        for post in [-0.5, 0.5].map(|side| side * survey.server.goal_width) {
            let targets = INSETS.map(|inset| vector(HALF_LENGTH, post * (1.0 - inset)));
            for at_once in [true, false] {
                let kicks = targets.map(|target| KickTo {
                    target,
                    speed: if at_once {
                        leverage.top_speed(ball.toward(target))
                    } else {
                        set_up_speed
                    },
                });
                let paths = kicks.map(|kick| Path {
                    velocity: ball.toward(kick.target) * kick.speed,
                    claim: None,
                });
                let finishes = survey.race(&[]).run(ball, &paths);
                let shots = (0..LANES).map(|lane| {
                    let struck =
                        if leverage.allows(paths[lane].velocity) { 1.0 } else { setup_chance };
                    let chance =
                        struck * launch.scoring_chance((&paths[lane], &finishes[lane]), error);
                    Self {
                        strike: Strike::Kick(kicks[lane]),
                        prospect: Prospect::of_shot(chance, &finishes[lane]),
                    }
                });
                survey.offer_best(
                    shots
                        .filter(|shot| shot.prospect.chance > 0.03 || survey.memory.taking_penalty),
                    out,
                );
            }
        }
    }
}

impl Subtask for Shoot {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, _: &Survey, _: &Scene, out: &mut Children) {
        out.push(match self.strike {
            Strike::Kick(kick) => child(kick),
            Strike::Tackle(tackle) => child(tackle),
        });
    }
}
