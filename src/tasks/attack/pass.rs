//! Pass: roll the ball where a teammate wins the race for it.
//!
//! Direct, lead and through passes, crosses and clearances are all one fan of directions and speeds.

use super::compass;
use crate::game::pitch::{self, HALF_LENGTH};
use crate::game::{Plane, PlayMode, Restart, Vector, vector};
use crate::model::race::{Finish, LANES, Path, distance_to_line};
use crate::model::{Forecast, Runner};
use crate::tasks::chance::Launch;
use crate::tasks::skills::{KickTo, Leverage};
use crate::tasks::survey::{Runners, Survey};
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Prospect, Scene, Task};

const SLOWEST: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    /// Nobody, for a clearance.
    pub receiver: Option<u8>,
    pub velocity: Vector,
    pub prospect: Prospect,
}

impl Pass {
    pub(in crate::tasks) fn propose(survey: &Survey, scene: &Scene, out: &mut Children) {
        let ball = scene.ball.position;
        let receivers = survey.onside_teammates();
        let passer = Passer::new(survey, scene);
        let is_goal_kick =
            matches!(survey.world.course.mode, PlayMode::Restart(Restart::GoalKick, _));
        let intended =
            if let Some(Task::Pass(last)) = survey.last() { last.receiver } else { None };

        let aimed = receivers.iter().map(|receiver| ball.toward(receiver.origin()));
        for direction in aimed.chain(compass(vector(1.0, 0.0), survey.budget.pass_directions())) {
            if survey.threatens_own_goal(ball, direction) {
                continue;
            }
            let one_kick = passer.leverage.top_speed(direction);
            let speeds = speeds(survey.parameters.pass.top_speed, one_kick);
            let paths = speeds.map(|speed| Path { velocity: direction * speed, claim: None });
            let finishes = survey.race(&receivers).run(ball, &paths);
            let passes = paths.iter().zip(&finishes).filter_map(|(path, finish)| {
                let velocity = path.velocity;
                let mut prospect = passer.prospect(path, finish)?;
                let stays_in_box = || {
                    pitch::in_near_penalty_area(
                        ball + velocity * survey.ball_mobility.carry(10),
                        1.0,
                    ) || pitch::in_near_penalty_area(finish.won_at, 1.0)
                };
                if is_goal_kick && stays_in_box() {
                    return None;
                }
                let receiver = finish.receiver.filter(|_| finish.won > 0.1);
                prospect.premium = survey.loyalty(survey.memory.setups > 0 && receiver == intended);
                Some(Self { receiver, velocity, prospect })
            });
            survey.offer_best(passes, out);
        }
    }
}

/// Rates passes from the ball as it lies.
pub(in crate::tasks) struct Passer<'a> {
    launch: Launch<'a>,
    leverage: Leverage,
    ball: Vector,
    setup_chance: f64,
}

impl<'a> Passer<'a> {
    pub fn new(survey: &'a Survey, scene: &Scene) -> Self {
        // A restart is one kick: a second would risk a fault.
        let is_restart = matches!(survey.world.course.mode, PlayMode::Restart(..));
        Self {
            launch: survey.launch(),
            leverage: Leverage::new(survey, scene),
            ball: scene.ball.position,
            setup_chance: if is_restart { 0.0 } else { survey.setup_chance() },
        }
    }

    /// `None` if it needs a second kick, which he has no hope of.
    #[inline]
    pub fn prospect(&self, path: &Path, finish: &Finish) -> Option<Prospect> {
        let prospect = self.launch.prospect(Forecast::Pass, (path, finish), 1.0);
        if self.leverage.allows(path.velocity) {
            return Some(prospect);
        }
        (self.setup_chance > 0.05).then(|| prospect.after_risk(self.setup_chance, self.ball))
    }
}

/// An even ladder down from `top`, with the rung just beyond one kick moved to what one kick gives.
fn speeds(top: f64, one_kick: f64) -> [f64; LANES] {
    let step = (top - SLOWEST) / (LANES - 1) as f64;
    std::array::from_fn(|lane| {
        let speed = top - step * lane as f64;
        if (one_kick..one_kick + step).contains(&speed) { one_kick } else { speed }
    })
}

impl Survey<'_> {
    pub(in crate::tasks) fn onside_teammates(&self) -> Runners {
        let free = matches!(
            self.restart(),
            Some((Restart::KickIn | Restart::CornerKick | Restart::GoalKick, _))
        );
        let line = self.offside_line - self.parameters.pass.offside_margin;
        let level = self.world.ball.motion.position.x.max(0.0);
        let onside = |runner: &&Runner| {
            let mate = self.world.teammates.iter().find(|mate| mate.number == runner.number);
            free || mate.is_some_and(|mate| mate.motion.position.x <= line.max(level))
        };
        self.teammates.iter().filter(onside).copied().collect()
    }

    /// Whether a ball sent this way would cross our goal line at or near the goal.
    pub(in crate::tasks) fn threatens_own_goal(&self, ball: Vector, direction: Vector) -> bool {
        let distance = distance_to_line(ball, direction);
        let exit = ball + direction * distance;
        distance < 25.0
            && exit.x < -HALF_LENGTH
            && exit.y.abs() < self.server.goal_width / 2.0 + 2.0
    }
}

impl Subtask for Pass {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, _: &Survey, scene: &Scene, out: &mut Children) {
        out.push(child(KickTo::with_velocity(self.velocity, scene)));
    }
}
