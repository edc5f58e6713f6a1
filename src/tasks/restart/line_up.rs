//! LineUp: jump to a place, while the rules allow `move`.

use crate::game::{BodyCommand, Plane, Vector, vector};
use crate::model::Situation;
use crate::tasks::Scene;
use crate::tasks::skills::turn;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineUp {
    pub place: Vector,
}

impl LineUp {
    pub(in crate::tasks) fn for_kick_off(survey: &Survey) -> Self {
        let places = survey.formations.get(Situation::KickOff).positions(vector(0.0, 0.0));
        let place = places[usize::from(survey.world.me.number) - 1];
        // The server objects to a move over the halfway line, whatever a formation says.
        Self { place: vector(place.x.min(-2.0 * survey.kind.player_size), place.y) }
    }
}

impl Subtask for LineUp {
    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        out.push(child(if scene.me.position.distance(self.place) > 1.0 {
            BodyCommand::Move(self.place)
        } else {
            turn(-scene.me.position, survey, scene)
        }));
    }
}
