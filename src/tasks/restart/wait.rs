//! Wait: stand where the rules want him while others play.

use crate::game::pitch::{HALF_LENGTH, PENALTY_AREA_HALF_WIDTH};
use crate::game::{Penalty, Plane, PlayMode, TEAM_SIZE, Vector, vector};
use crate::tasks::Scene;
use crate::tasks::skills::NavTo;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wait {
    pub place: Vector,
    tolerance: f64,
}

impl Wait {
    pub(in crate::tasks) fn here(scene: &Scene) -> Self {
        Self { place: scene.me.position, tolerance: 2.0 }
    }

    /// The world is turned so that we shoot at +x and defend -x, whichever goal is in use.
    pub(in crate::tasks) fn in_shoot_out(survey: &Survey) -> Self {
        let (course, me) = (&survey.world.course, &survey.world.me);
        let ours = matches!(course.mode, PlayMode::ShootOut(_, side) if side == course.side);
        let (place, tolerance) = if survey.is_penalty_taker() {
            (vector(HALF_LENGTH - survey.server.pen_dist_x - 0.65, 0.0), 0.2)
        } else if !me.goalie {
            // In the centre circle, on the side away from the goal, in two rows a team.
            let across = 0.9 * f64::from(me.number - 1) * course.side.sign();
            (
                vector(-2.0 - f64::from(me.number % 2), 0.7 * across)
                    * if ours { 1.0 } else { -1.0 },
                1.0,
            )
        } else if ours {
            (
                vector(
                    HALF_LENGTH + 2.0,
                    (PENALTY_AREA_HALF_WIDTH + 4.8).copysign(me.motion.position.y),
                ),
                1.0,
            )
        } else {
            (vector((survey.server.pen_max_goalie_dist_x / 2.0).min(7.0) - HALF_LENGTH, 0.0), 0.5)
        };
        Self { place, tolerance }
    }
}

impl Survey<'_> {
    /// Takers go from the highest number down. If ours is missing the referee puts someone else at
    /// the ball, so once the kick is ready it belongs to whoever stands there.
    pub(in crate::tasks) fn is_penalty_taker(&self) -> bool {
        let (course, me) = (&self.world.course, &self.world.me);
        match course.mode {
            PlayMode::ShootOut(Penalty::Setup, side) if side == course.side => {
                usize::from(me.number) == TEAM_SIZE - course.penalties_taken as usize % TEAM_SIZE
            }
            PlayMode::ShootOut(Penalty::Ready, side) if side == course.side => {
                me.motion.position.distance(vector(HALF_LENGTH - self.server.pen_dist_x, 0.0)) < 2.5
            }
            _ => false,
        }
    }
}

impl Subtask for Wait {
    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let nav = NavTo::new(self.place, self.tolerance, survey.cruise_power(0.8));
        out.push(nav.then_face(scene.ball.position - scene.me.position, survey, scene));
    }
}
