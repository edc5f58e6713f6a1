//! Mark: cover one opponent.
//!
//! Marks are dealt to all defenders at once, mostly by their places in the formation, so that
//! teammates who see different worlds still deal them alike.

use arrayvec::ArrayVec;

use super::FREE_RUN;
use crate::game::{Other, Plane, TEAM_SIZE, Vector, vector};
use crate::model::RoleKind;
use crate::model::movement::STEP_PER_VELOCITY;
use crate::model::value::OUR_GOAL;
use crate::tasks::skills::NavTo;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask};
use crate::tasks::{Prospect, Scene};
use crate::tracking::assign;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub opponent: u8,
    pub place: Vector,
    pub prospect: Prospect,
}

impl Mark {
    /// `busy` is the teammate who is dealing with the ball.
    pub(in crate::tasks) fn propose(
        homes: &[Vector; TEAM_SIZE],
        busy: u8,
        survey: &Survey,
        out: &mut Children,
    ) {
        let (world, parameters) = (survey.world, &survey.parameters.defense);
        let marks = |number: u8| {
            number != busy
                && match survey.role(number) {
                    RoleKind::Goalie => false,
                    RoleKind::Forward => survey.restart().is_some(),
                    _ => true,
                }
        };
        if !marks(world.me.number) {
            return;
        }
        let markers: ArrayVec<u8, TEAM_SIZE> =
            (1..=TEAM_SIZE as u8).filter(|&number| marks(number)).collect();
        let free = |other: &&Other| {
            !other.goalie && other.age < 20 && other.number != survey.opponent_arrival.number
        };
        let attackers: ArrayVec<&Other, TEAM_SIZE> = world.opponents.iter().filter(free).collect();
        let marked =
            assign(markers.len(), attackers.len(), parameters.mark_range, |row, column| {
                let (number, attacker) = (markers[row], attackers[column].motion.position);
                let home = homes[usize::from(number) - 1];
                let known = std::iter::once(&survey.me)
                    .chain(&survey.teammates)
                    .find(|runner| runner.number == number);
                let danger = parameters.danger * (25.0 - attacker.distance(OUR_GOAL)).max(0.0);
                parameters.anchor * home.distance(attacker)
                    + (1.0 - parameters.anchor)
                        * known.map_or(home, |runner| runner.origin()).distance(attacker)
                    - danger
            });
        let mine = markers.iter().zip(marked).find(|&(&number, _)| number == world.me.number);
        if let Some((_, Some(column))) = mine {
            let place = survey.cover(attackers[column], homes[usize::from(world.me.number) - 1]);
            let prospect = survey.containing(0.2, FREE_RUN);
            out.push(survey.ranked(Self {
                opponent: attackers[column].number,
                place: survey.lawful(place),
                prospect,
            }));
        }
    }
}

impl Survey<'_> {
    /// Goal-side of an opponent and shaded toward the ball. A back keeps near the line.
    fn cover(&self, opponent: &Other, home: Vector) -> Vector {
        let parameters = &self.parameters.defense;
        let at = opponent.motion.position
            + opponent.motion.velocity * (STEP_PER_VELOCITY * parameters.mark_lead);
        if self.role(self.world.me.number) != RoleKind::Defender
            || at.distance(OUR_GOAL) < parameters.tight
        {
            let way = at.toward(OUR_GOAL).lerp(&at.toward(self.focus), parameters.shade);
            return at + way * parameters.mark_gap;
        }
        let place = at + at.toward(OUR_GOAL) * parameters.cushion;
        vector(place.x.max(home.x - parameters.line_drop).min(home.x + 1.0), place.y)
    }
}

impl Subtask for Mark {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let tolerance =
            (survey.parameters.defense.mark_slack * self.place.distance(survey.focus)).max(0.5);
        let outrun = self.place.x < scene.me.position.x - 1.0
            && self.place.x < 0.0
            && survey.role(survey.world.me.number) != RoleKind::Forward;
        let tracking = if outrun { survey.parameters.defense.tracking } else { 0.0 };
        let power = survey.cruise_power(survey.alarm(self.place).max(tracking));
        let nav = NavTo::new(self.place, tolerance, power);
        out.push(nav.then_face(survey.watchful(vector(-1.0, 0.0)), survey, scene));
    }
}
