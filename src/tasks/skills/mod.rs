//! The tasks that turn an aim into commands, and the commands themselves.

mod kick_to;
mod leverage;
mod nav_to;
mod tackle_to;

pub use kick_to::KickTo;
pub use leverage::Leverage;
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

    /// A cycle's work. A kick that had to wait for a set-up also bears the risk of that wait, and
    /// gentler kicks are preferred for their smaller noise.
    fn status(&self, survey: &Survey, scene: &Scene) -> Status {
        let extra = match *self {
            Self::Kick { power, .. } if scene.elapsed > 0 => {
                kick_to::LOSS * (1.0 - survey.safety(scene.ball.position))
                    + 0.3 * power / survey.server.maxpower
            }
            _ => 0.0,
        };
        Status::Primitive(-survey.parameters.value.effort_price * (1.0 + extra))
    }

    fn outcomes(&self, survey: &Survey, scene: &Scene, out: &mut Vec<Outcome<Scene>>) {
        out.push(Outcome { probability: 1.0, state: scene.after(*self, survey) });
    }
}
