//! Root: Attack where that is feasible, Defense where it is not, Restart while the ball is dead.

use super::Scene;
use super::attack::Attack;
use super::defense::Defense;
use super::restart::Restart;
use super::survey::Survey;
use super::task::{Children, Subtask, child};
use crate::game::pitch::{GOAL_AREA_HALF_WIDTH, GOAL_AREA_LENGTH, HALF_LENGTH};
use crate::game::{self, Penalty, PlayMode};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Root;

impl Subtask for Root {
    fn children(&self, survey: &Survey, _: &Scene, out: &mut Children) {
        out.push(if !survey.is_playing() {
            child(Restart)
        } else if survey.can_attack() {
            child(Attack)
        } else {
            child(Defense)
        });
    }
}

impl Survey<'_> {
    /// Whether the ball is live for him.
    pub(super) fn is_playing(&self) -> bool {
        let (course, ball) = (&self.world.course, &self.world.ball);
        match course.mode {
            PlayMode::PlayOn | PlayMode::DropBall => true,
            // The mode lasts until the ball leaves the box, but the race for it has begun.
            PlayMode::Restart(game::Restart::GoalKick, _) => {
                let from_spot = (ball.motion.position.x.abs() - (HALF_LENGTH - GOAL_AREA_LENGTH))
                    .abs()
                    + (ball.motion.position.y.abs() - GOAL_AREA_HALF_WIDTH).abs();
                course.barred || (from_spot > 1.0 + 3.0 * ball.spread && course.mode_age > 3)
            }
            PlayMode::ShootOut(Penalty::Ready, _) => self.kickable && self.is_penalty_taker(),
            PlayMode::ShootOut(Penalty::Taken, side) if side == course.side => {
                self.memory.taking_penalty
            }
            PlayMode::ShootOut(Penalty::Taken, _) => self.world.me.goalie,
            _ => false,
        }
    }

    pub(super) fn can_attack(&self) -> bool {
        if self.memory.taking_penalty {
            true
        } else if self.world.me.goalie {
            self.kickable && self.catch().is_none()
        } else {
            // Within a cycle of them, the ball is still worth running for.
            let theirs = self.opponent_arrival.cycles;
            self.kickable
                || self.teammate_arrival.cycles < theirs + 0.5
                || self.my_arrival.cycles < theirs + 0.5
        }
    }
}
