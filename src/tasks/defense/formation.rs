//! Formation: keep his place in the defensive shape.

use super::FREE_RUN;
use crate::game::{Plane, TEAM_SIZE, Vector, vector};
use crate::model::RoleKind;
use crate::tasks::skills::NavTo;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask};
use crate::tasks::{Prospect, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formation {
    pub place: Vector,
    pub prospect: Prospect,
}

impl Formation {
    pub(in crate::tasks) fn propose(
        homes: &[Vector; TEAM_SIZE],
        survey: &Survey,
        out: &mut Children,
    ) {
        let home = homes[usize::from(survey.world.me.number) - 1];
        // The forwards stay onside, ready for the ball to be won.
        let place = survey.lawful(vector(home.x.min(survey.offside_line - 1.0), home.y));
        out.push(survey.ranked(Self { place, prospect: survey.containing(0.0, FREE_RUN) }));
    }
}

impl Subtask for Formation {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let (urgency, ready) = match survey.role(survey.world.me.number) {
            RoleKind::Forward => (0.0, 1.0),
            _ => (survey.alarm(self.place), -1.0),
        };
        let tolerance =
            (survey.parameters.stamina.slack * self.place.distance(survey.focus)).max(0.8);
        let nav = NavTo::new(self.place, tolerance, survey.cruise_power(urgency));
        out.push(nav.then_face(survey.watchful(vector(ready, 0.0)), survey, scene));
    }
}
