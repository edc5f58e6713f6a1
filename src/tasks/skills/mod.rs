//! The tasks that turn an aim into commands, and the commands themselves.

mod kick_to;
mod nav_to;
mod tackle_to;

pub use kick_to::{KickTo, Leverage};
pub use nav_to::NavTo;
pub(super) use nav_to::turn;
pub use tackle_to::TackleTo;

use super::Scene;
use super::survey::Survey;
use super::task::{Children, Subtask};
use crate::game::BodyCommand;
use crate::planning::Outcome;
use crate::planning::maxq::Status;

impl Subtask for BodyCommand {
    fn children(&self, _: &Survey, _: &Scene, _: &mut Children) {}

    fn status(&self, survey: &Survey, _: &Scene) -> Status {
        Status::Primitive(-survey.parameters.value.effort_price)
    }

    fn outcomes(&self, survey: &Survey, scene: &Scene, out: &mut Vec<Outcome<Scene>>) {
        out.push(Outcome { probability: 1.0, state: scene.after(*self, survey) });
    }
}
