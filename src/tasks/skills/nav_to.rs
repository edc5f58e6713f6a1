//! NavTo: get to a point, by turns, dashes in any direction, and two-leg dashes that steer.

use crate::game::{BodyCommand, Leg, Mobility, Motion, ORIGIN, Plane, Vector, stride};
use crate::planning::maxq::{Child, Search, Status};
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Scene, Task};

/// A deadline this far off is as good as none: he has coasted to a stop by then.
const NO_DEADLINE: u32 = 8;
/// The directions of the outer and the inner leg in a sprint, as shares of the target's bearing.
/// Both legs push flat out, and the inner one turns him by pushing more to the side.
const SPRINTS: [(f64, f64); 6] =
    [(0.0, 0.8), (0.0, 1.6), (0.25, 1.25), (0.3, 2.0), (0.5, 0.5), (0.5, 1.5)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavTo {
    pub target: Vector,
    pub tolerance: f64,
    pub power: f64,
    /// The cycle at which he should be there.
    pub deadline: u32,
    /// Whether to shuffle there without turning.
    pub keep_heading: bool,
}

impl NavTo {
    pub(in crate::tasks) fn new(target: Vector, tolerance: f64, power: f64) -> Self {
        Self { target, tolerance, power, deadline: NO_DEADLINE, keep_heading: false }
    }

    /// To be there as soon as he can, at whatever speed.
    pub(in crate::tasks) fn sprint(
        target: Vector,
        tolerance: f64,
        survey: &Survey,
        scene: &Scene,
    ) -> Self {
        let nav = Self::new(target, tolerance, survey.sprint_power());
        let is_enough =
            |nav: &Self| nav.cycles_needed(survey, scene) <= f64::from(nav.deadline) + 0.3;
        (1..NO_DEADLINE).map(|deadline| Self { deadline, ..nav }).find(is_enough).unwrap_or(nav)
    }

    /// This task, or if he is there already, a turn toward `facing`.
    pub(in crate::tasks) fn then_face(
        self,
        facing: Vector,
        survey: &Survey,
        scene: &Scene,
    ) -> Child<Task> {
        if self.gap(survey, scene).norm() > self.tolerance {
            child(self)
        } else {
            child(turn(facing, survey, scene))
        }
    }

    fn cycles_left(&self, scene: &Scene) -> u32 {
        self.deadline.min(NO_DEADLINE).saturating_sub(scene.elapsed)
    }

    /// How far a unit of velocity carries him by the deadline.
    fn carry(&self, survey: &Survey, scene: &Scene) -> f64 {
        Mobility::of_player(survey.server, survey.kind).carry(self.cycles_left(scene))
    }

    /// From where he would coast to by the deadline, to the target.
    fn gap(&self, survey: &Survey, scene: &Scene) -> Vector {
        self.target - scene.me.position - scene.me.velocity * self.carry(survey, scene)
    }

    fn cycles_needed(&self, survey: &Survey, scene: &Scene) -> f64 {
        let gap = self.gap(survey, scene);
        let heading = if self.cycles_left(scene) == 0 { ORIGIN.toward(gap) } else { scene.heading };
        survey
            .runner(Motion::default(), heading, self.power)
            .reaching(self.tolerance)
            .cycles_to(gap)
    }

    fn is_sprint(&self, survey: &Survey) -> bool {
        !self.keep_heading && self.power > 0.9 * survey.server.max_dash_power
    }
}

/// The turn that brings his body nearest to a direction.
pub(in crate::tasks) fn turn(direction: Vector, survey: &Survey, scene: &Scene) -> BodyCommand {
    stride::turn_by(scene.bearing(direction), scene.me.velocity.norm(), survey.server, survey.kind)
}

/// A dash that turns the body toward `bearing`: the inner leg eases off, or pushes backward.
fn steer(bearing: f64, power: f64, survey: &Survey) -> BodyCommand {
    let (server, kind) = (survey.server, survey.kind);
    let rate = kind.dash_power_rate * survey.world.me.stamina.effort;
    let inner = power - bearing.abs().to_radians() * 2.0 * kind.player_size / rate;
    let outer = Leg { power, direction: 0.0 };
    let inner = if inner >= 0.0 {
        Leg { power: inner, direction: 0.0 }
    } else {
        Leg { power: (-inner / server.back_dash_rate.max(0.01)).min(power), direction: 180.0 }
    };
    veer(bearing, outer, inner)
}

fn veer(bearing: f64, outer: Leg, inner: Leg) -> BodyCommand {
    if bearing > 0.0 {
        BodyCommand::Dash { left: outer, right: inner }
    } else {
        BodyCommand::Dash { left: inner, right: outer }
    }
}

impl Subtask for NavTo {
    fn status(&self, survey: &Survey, scene: &Scene) -> Status {
        let miss = self.gap(survey, scene).norm();
        // Among ways that arrive, the nearer to the point is a little better.
        if miss <= self.tolerance {
            Status::Terminal(-0.01 * survey.parameters.value.effort_price * miss)
        } else {
            Status::Active
        }
    }

    /// The last steps of a race decide it, and are where the heuristic is roughest.
    fn search(&self, survey: &Survey) -> Search {
        Search::exhaustive(if self.is_sprint(survey) && (2..=4).contains(&self.deadline) {
            2
        } else {
            1
        })
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let gap = self.gap(survey, scene);
        let bearing = scene.bearing(gap);
        let rate = survey.kind.dash_power_rate
            * survey.world.me.stamina.effort
            * self.carry(survey, scene);
        let exact = gap.norm() / (rate * stride::dash_efficiency(bearing, survey.server)).max(1e-6);
        out.push(child(BodyCommand::dash(self.power.min(exact), bearing)));
        if !self.keep_heading && bearing.abs() > 1.0 {
            out.push(child(turn(gap, survey, scene)));
            if survey.two_leg_dash {
                out.push(child(steer(bearing, self.power, survey)));
            }
            out.push(child(BodyCommand::dash(self.power.min(exact), 0.0)));
        }
        if self.is_sprint(survey) && bearing.abs() > 8.0 && survey.two_leg_dash {
            let leg = |share: f64| Leg {
                power: self.power,
                direction: (share * bearing).clamp(-180.0, 180.0),
            };
            out.extend(SPRINTS.map(|(outer, inner)| child(veer(bearing, leg(outer), leg(inner)))));
        }
    }

    fn heuristic(&self, survey: &Survey, scene: &Scene) -> f64 {
        let cycles = self.cycles_needed(survey, scene) + 0.01 * self.tolerance;
        -survey.parameters.value.effort_price * cycles
    }
}
