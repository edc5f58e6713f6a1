//! Restart: everything between a whistle and the next live ball.

mod line_up;
mod take;
mod wait;

pub use line_up::LineUp;
pub use take::Take;
pub use wait::Wait;

use super::Scene;
use super::attack::Position;
use super::defense::{Formation, KeepGoal, Mark};
use super::survey::Survey;
use super::task::{Children, Subtask, child};
use crate::game::{self, PlayMode, Team};
use crate::model::Situation;
use crate::planning::maxq::Search;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Restart;

impl Subtask for Restart {
    fn search(&self, survey: &Survey) -> Search {
        survey.behaviour_search()
    }

    fn heuristic(&self, survey: &Survey, scene: &Scene) -> f64 {
        survey.worth_of(scene)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let course = &survey.world.course;
        let Some((restart, team)) = survey.restart() else {
            return out.push(match course.mode {
                PlayMode::ShootOut(..) => child(Wait::in_shoot_out(survey)),
                mode if mode.allows_move() => child(LineUp::for_kick_off(survey)),
                _ => child(Wait::here(scene)),
            });
        };
        let homes = survey.homes(situation(restart, team, course.caught_by.is_some()));
        if team == Team::Ours && survey.is_taker() {
            Take::propose(restart, survey, scene, out);
        } else if survey.world.me.goalie {
            KeepGoal::propose(survey, out);
        } else if team == Team::Ours {
            Position::propose(homes[usize::from(survey.world.me.number) - 1], survey, scene, out);
        } else {
            if restart != game::Restart::KickOff {
                Mark::propose(&homes, 0, survey, out);
            }
            Formation::propose(&homes, survey, out);
        }
    }
}

fn situation(restart: game::Restart, team: Team, caught: bool) -> Situation {
    let (ours, theirs) = match restart {
        game::Restart::KickOff => (Situation::KickOff, Situation::KickOff),
        game::Restart::KickIn => (Situation::OurKickIn, Situation::TheirKickIn),
        game::Restart::CornerKick => (Situation::OurCorner, Situation::TheirCorner),
        game::Restart::GoalKick => (Situation::OurGoalKick, Situation::TheirGoalKick),
        _ if caught => (Situation::OurCatch, Situation::TheirCatch),
        _ => (Situation::OurFreeKick, Situation::TheirFreeKick),
    };
    if team == Team::Ours { ours } else { theirs }
}
