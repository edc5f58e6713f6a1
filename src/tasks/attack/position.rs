//! Position: stand, near his place in the formation, where a pass to him would be worth most.

use super::compass;
use crate::game::pitch;
use crate::game::{Angle, Plane, Restart, Vector, vector};
use crate::model::RoleKind;
use crate::model::race::{LANES, Path};
use crate::tasks::prospect::Ending;
use crate::tasks::skills::NavTo;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Prospect, Scene, Task};

/// Beyond this distance from the ball he is no receiver, and simply keeps his place.
const PASSING_RANGE: f64 = 32.0;
/// Nearer than this to a teammate or the ball, he offers nothing new.
const ELBOW_ROOM: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub place: Vector,
    pub prospect: Prospect,
}

impl Position {
    pub(in crate::tasks) fn propose(
        home: Vector,
        survey: &Survey,
        scene: &Scene,
        out: &mut Children,
    ) {
        let parameters = &survey.parameters.position;
        let line = match survey.restart() {
            Some((Restart::KickOff, _)) => 0.0,
            _ => survey
                .offside_line
                .max(survey.focus.x.min(survey.world.ball.motion.position.x + 3.0)),
        };
        let onside = |place: Vector| {
            pitch::clamp_inside(vector(place.x.min(line - parameters.offside_margin), place.y), 1.0)
        };
        let home = onside(home);
        let me = &survey.world.me;
        let covering =
            survey.role(me.number) == RoleKind::Defender && survey.focus.x > home.x + 10.0;
        let keep = |place: Vector, out: &mut Children| {
            let prospect =
                Prospect::new(1.0, Ending::Ours(survey.focus), Ending::Theirs(survey.focus));
            out.push(child(Self { place, prospect }));
        };
        if covering || me.goalie || home.distance(survey.focus) > PASSING_RANGE {
            return keep(home, out);
        }

        let last = match survey.last() {
            Some(Task::Position(last)) => {
                onside(home + (last.place - home).capped(parameters.roam))
            }
            _ => home,
        };
        let turn = survey.world.course.mode_age + u32::from(me.number);
        if !turn.is_multiple_of(survey.budget.positioning_interval()) {
            return keep(last, out);
        }
        // Each time he weighs his last choice and his place against one of four rings.
        let ring = turn / survey.budget.positioning_interval() % 4;
        let first = Angle::new(30.0 * f64::from(ring / 2)).unit();
        let radius = parameters.roam / f64::from(1 + ring % 2);
        let mut places = [home; LANES];
        for (place, way) in places.iter_mut().zip(compass(first, LANES - 2)) {
            *place = onside(home + way * radius);
        }
        places[LANES - 1] = last;

        let paths = places.map(|place| survey.likely_pass(place));
        let finishes = survey.race(&[]).run(survey.focus, &paths);
        let positions = places.iter().zip(&finishes).map(|(&place, finish)| {
            let nearest = survey
                .teammates
                .iter()
                .map(|mate| mate.origin().distance(place))
                .fold(place.distance(survey.focus), f64::min);
            let strayed = place.distance(home)
                + 0.5 * place.distance(scene.me.position)
                + 3.0 * (ELBOW_ROOM - nearest).max(0.0);
            let premium = survey.loyalty(place.distance(last) < 1.0)
                - parameters.roam_price * survey.stake * strayed;
            // A pass that is not on is not played, so its failure costs only part of the stake.
            let prospect = Prospect::new(
                1.0 - parameters.availability * (1.0 - finish.won),
                Ending::Held(place, finish.won_after),
                Ending::Theirs(place),
            );
            Self { place, prospect: Prospect { premium, ..prospect } }
        });
        survey.offer_best(positions, out);
    }
}

impl Survey<'_> {
    /// A firm pass from the holder, which the receiver takes a step short of `place`.
    fn likely_pass(&self, place: Vector) -> Path {
        let (distance, decay) = (self.focus.distance(place), self.server.ball_decay);
        let speed = (1.4 + distance * (1.0 - decay)).min(2.6);
        let (mut cycles, mut rolled, mut step) = (0, 0.0, speed);
        while rolled < distance - 2.0 && cycles < 30 {
            (cycles, rolled, step) = (cycles + 1, rolled + step, step * decay);
        }
        Path { velocity: self.focus.toward(place) * speed, claim: Some(cycles.max(1)) }
    }

    /// The heading nearest to `wanted` from which his neck can still bring the ball into view.
    pub(in crate::tasks) fn watchful(&self, wanted: Vector) -> Vector {
        let to_ball = self.world.me.motion.position.toward(self.focus);
        let along = wanted.unrotated(to_ball);
        if along.x > 0.25 {
            wanted
        } else {
            vector(0.25, 0.97_f64.copysign(along.y)).rotated(to_ball)
        }
    }
}

impl Subtask for Position {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let from_ball = scene.me.position.distance(survey.focus);
        let offside = scene.me.position.x > survey.offside_line;
        let urgency = if survey.restart().is_some() {
            0.0
        } else if offside
            || survey.focus.x > survey.parameters.position.urgent_from
                && from_ball < 25.0
                && self.place.x > survey.focus.x - 12.0
        {
            survey.parameters.position.urgency
        } else {
            0.1
        };
        let tolerance =
            if offside { 0.4 } else { (survey.parameters.stamina.slack * from_ball).max(0.6) };
        let nav = NavTo::new(self.place, tolerance, survey.cruise_power(urgency));
        out.push(nav.then_face(survey.watchful(vector(1.0, 0.0)), survey, scene));
    }
}
