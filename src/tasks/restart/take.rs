//! Take: walk up to our restart, look round while the team gets ready, and play it in time.

use super::LineUp;
use crate::game::pitch::{HALF_LENGTH, PENALTY_AREA_LENGTH};
use crate::game::{Plane, PlayMode, Restart, Team, Vector, vector};
use crate::planning::maxq::Child;
use crate::tasks::attack::{Pass, Shoot};
use crate::tasks::skills::NavTo;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Scene, Task};

/// Cycles at the ball that it takes to see everyone.
const LOOK_ROUND: u32 = 8;
/// Cycles that the team is given to take up its places.
const SETTLE: u32 = 25;
/// Where the goalie carries a caught ball.
const GOALIE_SPOT: Vector = vector(PENALTY_AREA_LENGTH - HALF_LENGTH - 2.5, 0.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Take;

impl Take {
    pub(in crate::tasks) fn propose(
        restart: Restart,
        survey: &Survey,
        scene: &Scene,
        out: &mut Children,
    ) {
        let (course, me) = (&survey.world.course, &survey.world.me);
        let carrying = course.caught_by == Some(Team::Ours)
            && me.moves_since_catch == 0
            && survey.server.goalie_max_moves != 0;
        if carrying
            && course.mode_age > SETTLE / 2
            && !survey.is_overdue()
            && scene.me.position.distance(GOALIE_SPOT) > 1.0
        {
            return out.push(child(LineUp { place: GOALIE_SPOT }));
        }
        let settled = course.mode_age > if restart == Restart::KickOff { 0 } else { SETTLE };
        let ready =
            settled && survey.memory.on_ball >= LOOK_ROUND && scene.me.velocity.norm() < 0.1;
        if matches!(course.mode, PlayMode::Restart(..))
            && survey.kickable
            && (ready || survey.is_overdue())
        {
            Pass::propose(survey, scene, out);
            if restart == Restart::FreeKick {
                Shoot::propose(survey, scene, out);
            }
            // Waiting on stays as the last resort, should no kick be possible from here.
            return out.push(Child { task: Self.into(), prior: -1.0 });
        }
        out.push(child(Self));
    }
}

impl Survey<'_> {
    /// Whether half the time to a drop ball has gone.
    fn is_overdue(&self) -> bool {
        self.world.course.mode_age > self.drop_ball_time() / 2
    }

    /// The nearest field player takes it. If he is slow to, the next nearest comes as well.
    pub(in crate::tasks) fn is_taker(&self) -> bool {
        let (world, ball) = (self.world, self.world.ball.motion.position);
        if world.course.caught_by == Some(Team::Ours) {
            return world.me.goalie;
        }
        let keen = if matches!(self.last(), Some(Task::Take(_))) { 1.0 } else { 0.0 };
        let mine = world.me.motion.position.distance(ball);
        let rivals = || {
            world
                .teammates
                .iter()
                .filter(|mate| !mate.goalie)
                .map(|mate| (mate, mate.motion.position.distance(ball) + 0.5 * mate.spread))
        };
        // Two at the ball cannot both be nearer, so there the higher number has it.
        let nearer = rivals().filter(|&(mate, theirs)| {
            if mine < 2.0 && theirs < 2.0 {
                mate.number > world.me.number
            } else {
                theirs < mine - keen
            }
        });
        let unattended = world.course.mode_age > SETTLE && rivals().all(|(_, theirs)| theirs > 5.0);
        let rank = nearer.count();
        if world.me.goalie {
            return rank == 0 && unattended && self.is_overdue();
        }
        rank == 0 || (rank == 1 && unattended) || (self.kickable && self.is_overdue())
    }
}

impl Subtask for Take {
    fn heuristic(&self, _: &Survey, _: &Scene) -> f64 {
        -1.0
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let ball = scene.ball.position;
        // Behind the ball, facing most of the pitch. At a kick-off that is across it, from our half.
        let aim = if ball.norm() < 1.0 {
            vector(0.6, 0.8)
        } else {
            ball.toward(vector((ball.x + 15.0).min(40.0), 0.0))
        };
        let place = if survey.world.course.caught_by.is_some() {
            scene.me.position
        } else {
            ball - aim * 0.65
        };
        let power = survey.cruise_power(
            if survey.is_overdue() || ball.distance(scene.me.position) > 15.0 { 1.0 } else { 0.7 },
        );
        out.push(NavTo::new(place, 0.2, power).then_face(aim, survey, scene));
    }
}
