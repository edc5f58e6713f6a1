//! Dribble: one touch, then a run to the next. The longest is a pass to himself, and the shortest
//! holds the ball. The run itself is an [`Intercept`](super::Intercept).

use super::compass;
use crate::game::{Motion, Plane};
use crate::model::Forecast;
use crate::model::race::{LANES, Path};
use crate::model::value::THEIR_GOAL;
use crate::tasks::skills::{KickTo, Leverage};
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Prospect, Scene};

/// Cycles of running between touches.
const RUNS: [u32; LANES] = [1, 2, 3, 4, 5, 7, 10, 14];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dribble {
    pub kick: KickTo,
    pub prospect: Prospect,
}

impl Dribble {
    pub(in crate::tasks) fn propose(survey: &Survey, scene: &Scene, out: &mut Children) {
        let (ball, parameters) = (scene.ball.position, &survey.parameters.dribble);
        let (leverage, launch) = (Leverage::new(survey, scene), survey.launch());
        let runner = survey.runner(scene.me, scene.heading, survey.cruise_power(0.8));
        let body = survey.kind.player_size + survey.server.ball_size;
        let carries = RUNS.map(|run| survey.ball_mobility.carry(run + 1));

        if let Some((place, mut prospect)) = survey.hold() {
            prospect.premium = -survey.impatience(place);
            out.push(survey.ranked(Self { kick: KickTo::hold(THEIR_GOAL), prospect }));
        }
        for direction in compass(scene.heading, survey.budget.dribble_directions()) {
            // Where he is after the kick and this many cycles of running.
            let place = |run: u32| {
                runner.origin()
                    + direction * (parameters.pace * runner.distance_in(f64::from(run), direction))
            };
            let paths: [Path; LANES] = std::array::from_fn(|lane| {
                let run = RUNS[lane];
                let touch = place(run) + direction * parameters.lead;
                Path { velocity: (touch - ball) / carries[lane], claim: Some(run + 1) }
            });
            let finishes = survey.race(&[]).run(ball, &paths);
            let dribbles = paths.iter().zip(&finishes).filter_map(|(path, finish)| {
                let Path { velocity, claim } = *path;
                let second = survey
                    .ball_mobility
                    .coast(survey.ball_mobility.coast(Motion { position: ball, velocity }));
                let trips = claim > Some(2) && second.position.distance(place(1)) < body;
                (leverage.allows(velocity) && !trips).then(|| Self {
                    kick: KickTo::with_velocity(velocity, scene),
                    prospect: Prospect {
                        premium: -survey.impatience(finish.won_at),
                        ..launch.prospect(Forecast::Dribble, (path, finish), 1.0)
                    },
                })
            });
            survey.offer_best(dribbles, out);
        }
    }
}

impl Subtask for Dribble {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, _: &Survey, _: &Scene, out: &mut Children) {
        out.push(child(self.kick));
    }
}
