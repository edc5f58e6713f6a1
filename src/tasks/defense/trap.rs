//! Trap: go straight at the ball, to press the holder or to contest his first touch.

use super::FREE_RUN;
use crate::game::{Plane, Vector};
use crate::tasks::skills::NavTo;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask};
use crate::tasks::{Prospect, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trap {
    pub place: Vector,
    pub prospect: Prospect,
}

impl Trap {
    pub(in crate::tasks) fn propose(survey: &Survey, scene: &Scene, out: &mut Children) {
        let (mine, theirs) = (survey.my_arrival, survey.opponent_arrival);
        let late = mine.cycles - theirs.cycles.max(0.0);
        let window = survey.parameters.defense.press_window;
        if late > window || mine.cycles > survey.teammate_arrival.cycles.max(2.0) + 0.5 {
            return;
        }
        // From behind or beside him, a rush at the ball opens the way to goal.
        let goal_side = survey
            .focus
            .toward(scene.me.position)
            .dot(&survey.focus.toward(survey.dribbled(1.0)))
            .max(0.0);
        let contest = (1.0 - late / window.max(0.1)).clamp(0.0, 1.0);
        let place =
            if late < 1.5 && theirs.cycles > 0.5 { mine.place } else { survey.dribbled(0.5) };
        let prospect =
            survey.containing(0.5 + 1.5 * contest, FREE_RUN * (1.0 - goal_side) * (1.0 - contest));
        out.push(survey.ranked(Self { place, prospect }));
    }
}

impl Subtask for Trap {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let nav = NavTo::sprint(self.place, 0.4, survey, scene);
        out.push(nav.then_face(survey.focus - scene.me.position, survey, scene));
    }
}
