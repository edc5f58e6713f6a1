//! TackleTo: knock the ball in a direction, at the price of lying still afterwards.

use crate::game::{BodyCommand, Vector, touch, vector};
use crate::model::Forecast;
use crate::model::chance::Tackle;
use crate::model::fitted::log_odds;
use crate::model::race::{LANES, Path};
use crate::tasks::Scene;
use crate::tasks::chance::HOPELESS;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TackleTo {
    /// Degrees from the body.
    pub direction: f64,
}

impl TackleTo {
    /// The chance that a tackle reaches the ball.
    pub(in crate::tasks) fn chance(survey: &Survey, scene: &Scene) -> f64 {
        if scene.ball_offset().x > survey.server.tackle_dist {
            return 0.0;
        }
        let (tackle, hand_set) = Self::situation(survey, scene);
        if hand_set < HOPELESS {
            hand_set
        } else {
            survey.models.chance(Forecast::Tackle, &tackle.reading())
        }
    }

    /// With the chance by the server's rule, allowing for the doubt in the ball's place.
    pub(in crate::tasks) fn situation(survey: &Survey, scene: &Scene) -> (Tackle, f64) {
        let (ball, doubt) = (scene.ball_offset(), survey.world.ball.spread.max(0.03));
        let shifts: [Vector; 4] =
            [vector(doubt, 0.0), vector(-doubt, 0.0), vector(0.0, doubt), vector(0.0, -doubt)];
        let chances = shifts.map(|shift| touch::tackle_chance(ball + shift, false, survey.server));
        let chance = chances.iter().sum::<f64>() / 4.0;
        (Tackle { hand_set: log_odds(chance), ball_doubt: doubt }, chance)
    }

    /// Tackles spread evenly over `width` degrees about `centre`, and the paths that they give.
    pub(in crate::tasks) fn fan(
        centre: f64,
        width: f64,
        survey: &Survey,
        scene: &Scene,
    ) -> ([Self; LANES], [Path; LANES]) {
        let tackles: [Self; LANES] = std::array::from_fn(|lane| {
            let direction = centre + width * (lane as f64 / (LANES - 1) as f64 - 0.5);
            Self { direction: direction.clamp(-180.0, 180.0) }
        });
        let path = |tackle: Self| Path {
            velocity: scene.after(tackle.command(), survey).ball.position - scene.ball.position,
            claim: None,
        };
        (tackles, tackles.map(path))
    }

    fn command(self) -> BodyCommand {
        BodyCommand::Tackle { direction: self.direction, foul: false }
    }
}

impl Subtask for TackleTo {
    fn children(&self, _: &Survey, _: &Scene, out: &mut Children) {
        out.push(child(self.command()));
    }
}
