//! Defense: win the ball back, or leave it where it is worth least to them.

mod block;
mod formation;
mod keep_goal;
mod mark;
mod trap;

pub use block::Block;
pub use formation::Formation;
pub use keep_goal::KeepGoal;
pub use mark::Mark;
pub use trap::Trap;

use super::prospect::Ending;
use super::survey::Survey;
use super::task::{Children, Subtask};
use super::{Prospect, Scene};
use crate::game::pitch::HALF_LENGTH;
use crate::game::{Plane, Vector, vector};
use crate::model::Situation;
use crate::planning::maxq::{Search, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Defense;

/// How far an unchallenged holder gets.
const FREE_RUN: f64 = 8.0;

impl Subtask for Defense {
    fn status(&self, survey: &Survey, scene: &Scene) -> Status {
        match scene.ending {
            Some(ending @ (Ending::Goal | Ending::Ours(_) | Ending::Held(..))) => {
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
        if survey.world.me.goalie {
            KeepGoal::propose(survey, out);
            // A held ball is a free kick, and worth more than any tackle.
            if survey.catch().is_none() {
                Block::propose_tackle(survey, scene, out);
            }
            return;
        }
        let homes = survey.homes(Situation::Defense);
        let blocker = Block::propose(&homes, survey, out);
        if !survey.world.course.barred {
            Block::propose_tackle(survey, scene, out);
            Trap::propose(survey, scene, out);
        }
        Mark::propose(&homes, blocker, survey, out);
        Formation::propose(&homes, survey, out);
    }
}

impl Survey<'_> {
    /// Where their holder is after dribbling this far at our goal.
    pub fn dribbled(&self, distance: f64) -> Vector {
        let aim = vector(3.0 - HALF_LENGTH, (0.25 * self.focus.y).clamp(-5.0, 5.0));
        self.focus + (aim - self.focus).capped(distance)
    }

    /// The bet of a defender who has this share of a challenge's chance, and stops the holder
    /// after `conceded` metres.
    fn containing(&self, share: f64, conceded: f64) -> Prospect {
        let place = self.dribbled(conceded);
        Prospect::new(
            share * self.parameters.defense.challenge,
            Ending::Ours(place),
            Ending::Theirs(place),
        )
    }

    /// How much a run to `place` can not wait: more near our goal, and most when the ball is past him.
    fn alarm(&self, place: Vector) -> f64 {
        let beaten = self.focus.x < self.world.me.motion.position.x + 5.0
            && place.x < self.world.me.motion.position.x;
        let deep = (-place.x / 35.0).clamp(0.0, 1.0);
        if self.restart().is_some() {
            0.5 * deep
        } else {
            (0.7 * deep + if beaten { 0.3 } else { 0.0 }).min(1.0)
        }
    }
}
