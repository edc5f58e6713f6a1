//! Attack: score, or keep the ball where it is worth most. It ends when they have it.

mod dribble;
mod intercept;
mod pass;
mod position;
mod shoot;

pub use dribble::Dribble;
pub use intercept::Intercept;
pub use pass::Pass;
pub(super) use pass::Passer;
pub use position::Position;
pub use shoot::Shoot;

use super::prospect::Ending;
use super::survey::Survey;
use super::task::{Children, Subtask};
use super::{IntentionKind, Scene};
use crate::game::{Angle, Penalty, Plane, PlayMode, Vector};
use crate::model::Situation;
use crate::planning::maxq::{Breadth, Search, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack;

/// Cycles before a shoot-out kick runs out at which only a shot is left.
const LAST_CHANCE: i32 = 25;

impl Subtask for Attack {
    fn status(&self, survey: &Survey, scene: &Scene) -> Status {
        match scene.ending {
            Some(ending @ (Ending::Goal | Ending::Theirs(_))) => {
                Status::Terminal(survey.worth(ending))
            }
            _ => Status::Active,
        }
    }

    fn search(&self, survey: &Survey) -> Search {
        survey.behaviour_search()
    }

    fn heuristic(&self, survey: &Survey, scene: &Scene) -> f64 {
        survey.worth_of(scene)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let (course, first) = (&survey.world.course, out.len());
        if !course.barred {
            Shoot::propose(survey, scene, out);
            let late = i64::from(course.mode_age)
                > i64::from(survey.server.pen_taken_wait.saturating_sub(LAST_CHANCE));
            let shooting_out = [Penalty::Ready, Penalty::Taken]
                .into_iter()
                .any(|stage| course.mode == PlayMode::ShootOut(stage, course.side));
            if survey.kickable
                && shooting_out
                && (late || !survey.server.pen_allow_mult_kicks)
                && out.len() > first
            {
                return;
            }
            let bound_to = survey.memory.bound_to.filter(|_| survey.kickable);
            let must_pass = survey.world.me.goalie || bound_to == Some(IntentionKind::Pass);
            if survey.kickable && !shooting_out && (must_pass || bound_to.is_none()) {
                Pass::propose(survey, scene, out);
            }
            if survey.kickable && (shooting_out || !must_pass) {
                Dribble::propose(survey, scene, out);
            }
            let in_play = !matches!(course.mode, PlayMode::ShootOut(Penalty::Ready, _));
            if in_play && (survey.kickable || survey.is_first_to_ball()) {
                // Letting the ball run is dribbling.
                if bound_to != Some(IntentionKind::Pass) || out.len() == first {
                    Intercept::propose(survey, scene, out);
                }
                survey.memory.whim.iter().for_each(|whim| whim.narrow(first, out));
                return;
            }
        }
        if out.len() == first || !survey.kickable {
            Position::propose(survey.home(Situation::Attack), survey, scene, out);
        }
    }
}

impl Survey<'_> {
    /// One behaviour deep, and only the most promising few.
    pub(super) fn behaviour_search(&self) -> Search {
        Search { breadth: Breadth::greedy(self.budget.breadth()), ..Search::exhaustive(1) }
    }

    /// The worth of the way that a scene ended.
    pub(super) fn worth_of(&self, scene: &Scene) -> f64 {
        scene.ending.map_or(0.0, |ending| self.worth(ending))
    }
}

/// Unit vectors spread evenly round the circle, starting from `first`.
pub(super) fn compass(first: Vector, count: usize) -> impl Iterator<Item = Vector> {
    let step = Angle::new(360.0 / count as f64).unit();
    std::iter::successors(Some(first), move |way| Some(way.rotated(step))).take(count)
}
