//! Dribble: one touch, then a run to the next. The shortest is holding the ball, and the longest a
//! pass to himself. The run itself is an [`Intercept`](super::Intercept).

use super::compass;
use crate::game::{Motion, Plane, Vector};
use crate::model::race::{LANES, Path};
use crate::tasks::skills::{KickTo, Leverage};
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Prospect, Scene};

/// Cycles of running between touches.
const RUNS: [u32; LANES] = [0, 1, 2, 3, 4, 6, 9, 13];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dribble {
    pub velocity: Vector,
    pub prospect: Prospect,
}

impl Dribble {
    pub(in crate::tasks) fn propose(survey: &Survey, scene: &Scene, out: &mut Children) {
        let (ball, parameters) = (scene.ball.position, &survey.parameters.dribble);
        let leverage = Leverage::new(survey, scene);
        let runner = survey.runner(scene.me, scene.heading, survey.cruise_power(0.8));
        let body = survey.kind.player_size + survey.server.ball_size;
        let hold = survey.kind.kick_reach(survey.server) - 0.25;
        let carries = RUNS.map(|run| survey.ball_mobility.carry(run + 1));

        for direction in compass(scene.heading, survey.budget.dribble_directions()) {
            // Where he is after the kick and this many cycles of running.
            let place = |run: u32| match run {
                0 => scene.me.position + scene.me.velocity,
                _ => {
                    runner.origin()
                        + direction
                            * (parameters.pace * runner.distance_in(f64::from(run), direction))
                }
            };
            let paths: [Path; LANES] = std::array::from_fn(|lane| {
                let run = RUNS[lane];
                let touch = place(run) + direction * if run == 0 { hold } else { parameters.lead };
                Path { velocity: (touch - ball) / carries[lane], claim: Some(run + 1) }
            });
            let finishes = survey.race(&[]).run(ball, &paths);
            let dribbles =
                paths.iter().zip(&finishes).filter_map(|(&Path { velocity, claim }, finish)| {
                    let second = survey
                        .ball_mobility
                        .coast(survey.ball_mobility.coast(Motion { position: ball, velocity }));
                    let trips = claim > Some(2) && second.position.distance(place(1)) < body;
                    (leverage.allows(velocity) && !trips)
                        .then(|| Self { velocity, prospect: survey.pass_prospect(ball, finish) })
                });
            survey.offer_best(dribbles, out);
        }
    }
}

impl Subtask for Dribble {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        out.push(child(KickTo::with_velocity(self.velocity, survey, scene)));
    }
}
