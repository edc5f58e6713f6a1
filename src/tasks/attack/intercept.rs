//! Intercept: meet the rolling ball, at the point where that is worth most.

use arrayvec::ArrayVec;

use crate::game::{Mobility, Motion, Plane, Vector};
use crate::model::Forecast;
use crate::model::race::{LANES, Path, logistic};
use crate::model::value::THEIR_GOAL;
use crate::tasks::skills::NavTo;
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask};
use crate::tasks::{Prospect, Scene, Task};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intercept {
    pub place: Vector,
    pub cycles: u32,
    pub prospect: Prospect,
}

impl Intercept {
    pub(in crate::tasks) fn propose(survey: &Survey, scene: &Scene, out: &mut Children) {
        let ball = scene.ball;
        // With the ball at his feet this is the run between two touches of a dribble.
        if survey.kickable && ball.velocity.norm() < 0.2 {
            return;
        }
        let (meetings, launch) = (survey.meetings(scene), survey.launch());
        let paths = std::array::from_fn(|lane| Path {
            velocity: ball.velocity,
            claim: Some(meetings.get(lane).map_or(1, |&(cycle, _)| cycle)),
        });
        let finishes = survey.race(&[]).run(ball.position, &paths);
        // The fit knows how a chase ends, not how each point would have. So it rates the first
        // point, and the others keep their order round that.
        let anchor = meetings.first().filter(|_| !survey.kickable).map(|&(_, met)| {
            let fitted = launch.prospect(Forecast::Interception, (&paths[0], &finishes[0]), met);
            (launch.hand_set(&finishes[0], met).chance, fitted.chance)
        });
        let corrected = |chance: f64, (first, fitted): (f64, f64)| match chance <= first {
            true => fitted * chance / first.max(1e-9),
            false => fitted + (1.0 - fitted) * (chance - first) / (1.0 - first),
        };
        let running = matches!(survey.last(), Some(Task::Dribble(_)))
            || (survey.memory.on_ball > 0 && matches!(survey.last(), Some(Task::Intercept(_))));
        let intercepts =
            meetings.iter().zip(&finishes).enumerate().map(|(order, (&(cycle, met), finish))| {
                let place = survey.ball_path[cycle as usize];
                let mut prospect = if let Some(anchor) = anchor {
                    let prospect = launch.hand_set(finish, met);
                    prospect.with_chance(corrected(prospect.chance, anchor), place)
                } else {
                    // Letting the ball run is judged as the touch was that sent it.
                    launch.prospect(Forecast::Dribble, (&paths[order], finish), met)
                };
                // He chooses anew each cycle, so without a price on waiting he puts the meeting off.
                prospect.premium = survey.loyalty(survey.kickable && running && cycle > 1)
                    - if survey.kickable { survey.impatience(place) } else { 0.0 }
                    - survey.parameters.intercept.haste * survey.stake * order as f64;
                Self { place, cycles: cycle, prospect }
            });
        survey.offer_best(intercepts, out);
    }
}

impl Survey<'_> {
    /// Whether the ball is his to go for, of all his team.
    pub(in crate::tasks) fn is_first_to_ball(&self) -> bool {
        let priority = self.parameters.intercept.receiver_priority;
        let head_start = match self.world.course.pass_to {
            Some(number) if number == self.world.me.number => priority,
            Some(number) if number == self.teammate_arrival.number => -priority,
            _ if matches!(self.last(), Some(Task::Intercept(_) | Task::Dribble(_))) => 1.2,
            _ => 0.0,
        };
        let held = self.teammate_arrival.cycles <= 0.0;
        self.my_arrival.cycles <= self.teammate_arrival.cycles + if held { 0.0 } else { head_start }
    }

    /// The first cycles at which he might meet the ball, each with the chance that trying for it
    /// gets him the ball. There is at least one, unless he has it already.
    pub(in crate::tasks) fn meetings(&self, scene: &Scene) -> ArrayVec<(u32, f64), LANES> {
        const SLIGHT: f64 = 0.3;
        // A narrow miss is seldom a loss: there is usually a later point to try for.
        let meeting = |cycle: usize, chance: f64| (cycle as u32, 0.7 + 0.3 * chance);
        let last = self.ball_path.len() - 1;
        let soonest = (self.my_arrival.cycles.max(1.0) as usize).min(last);
        let chances = (soonest..=last)
            .take(3 * LANES)
            .map(|cycle| (cycle, self.meeting_chance(scene, cycle)));
        let likely = chances.filter(|&(_, chance)| chance > SLIGHT).take(LANES);
        let mut meetings: ArrayVec<_, LANES> =
            likely.map(|(cycle, chance)| meeting(cycle, chance)).collect();
        if meetings.is_empty() && !self.kickable {
            meetings.push(meeting(soonest, SLIGHT));
        }
        meetings
    }

    /// The chance that he can have the ball in reach at this cycle.
    fn meeting_chance(&self, scene: &Scene, cycle: usize) -> f64 {
        let coasted = scene.me.position
            + scene.me.velocity * Mobility::of_player(self.server, self.kind).carry(cycle as u32);
        let reach = self.kind.kick_reach(self.server) - self.parameters.intercept.caution;
        let runner = self.runner(
            Motion { position: coasted, ..Motion::default() },
            scene.heading,
            self.sprint_power(),
        );
        let margin = cycle as f64 - runner.reaching(reach).cycles_to(self.ball_path[cycle]);
        logistic((margin + 0.1) / (0.1 + 0.03 * cycle as f64))
    }
}

impl Subtask for Intercept {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let reach = survey.kind.kick_reach(survey.server);
        let coasted = scene.me.position + scene.me.velocity;
        // Short of the ball's point, so that it arrives at his feet and does not hit him.
        let target = self.place
            + self.place.toward(coasted) * if self.cycles <= 2 { 0.6 * reach } else { 0.3 * reach };
        let nav = NavTo {
            deadline: self.cycles,
            ..NavTo::new(target, 0.18 * reach, survey.sprint_power())
        };
        // He waits half-turned between the ball and the goal.
        let facing = coasted.toward(THEIR_GOAL) + coasted.toward(scene.ball.position) * 0.7;
        out.push(nav.then_face(facing, survey, scene));
    }
}
