//! What a sighting says about a moving object's state: x, y and their velocities.

use arrayvec::ArrayVec;

use crate::game::vision::{Intervals, change_cell, distance_cells};
use crate::game::{
    Angle, Motion, Myself, ORIGIN, Polar, ServerParameters, Sighting, Vector, vector,
};
use crate::tracking::{Gaussian, Point, Slab};

#[inline(always)]
pub(super) fn state(position: Vector, velocity: Vector) -> Point<4> {
    Point::<4>::new(position.x, position.y, velocity.x, velocity.y)
}

#[inline(always)]
pub(super) fn motion(state: &Point<4>) -> Motion {
    Motion { position: state.xy(), velocity: vector(state.z, state.w) }
}

pub(super) fn deviations(position: f64, velocity: f64) -> Point<4> {
    Point::<4>::new(position, position, velocity, velocity)
}

/// The root mean square distance from the mean position.
pub(super) fn spread(belief: &Gaussian<4>) -> f64 {
    (belief.covariance.m11 + belief.covariance.m22).max(0.0).sqrt()
}

/// The observer at the moment of a sight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    pub motion: Motion,
    pub face: Angle,
    gaze: Vector,
    focus: Polar,
    /// The cosine of half the view cone, less a margin for the doubt in the face.
    cone: f64,
    /// The distance within which he feels what he does not face, less a margin.
    touch: f64,
    position_doubt: f64,
    face_doubt: f64,
    distance_step: f64,
}

/// One sighting as bounds on the object's state.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// Distance, direction, and their rates if they were given.
    pub slabs: ArrayVec<Slab<4>, 4>,
    /// The parts of the first slab that are possible.
    parts: Intervals,
    pub centre: Vector,
}

impl Eye {
    pub(super) fn new(
        me: &Myself,
        position_doubt: f64,
        face_doubt: f64,
        server: &ServerParameters,
    ) -> Self {
        let face = me.body + Angle::new(me.neck);
        Self {
            motion: me.motion,
            face,
            gaze: face.unit(),
            focus: me.focus,
            cone: Angle::new(
                me.view_width.degrees(server) / 2.0 - 1.0 - 2.0 * face_doubt.min(10.0),
            )
            .unit()
            .x,
            touch: server.visible_distance - 0.1,
            position_doubt,
            face_doubt,
            distance_step: server.quantize_step,
        }
    }

    /// Whether something here would surely have been in the sight.
    #[inline(always)]
    pub(super) fn covers(&self, point: Vector) -> bool {
        let offset = point - self.motion.position;
        let distance = offset.norm_squared().sqrt();
        (distance < self.touch) | (offset.dot(&self.gaze) > self.cone * distance)
    }

    pub(super) fn cell(&self, sighting: &Sighting) -> Cell {
        let Motion { position, velocity } = self.motion;
        let along = (self.face + Angle::new(sighting.place.direction)).unit();
        let across = vector(-along.y, along.x);
        let mut parts = distance_cells(sighting.place, self.focus, self.distance_step);
        let (near, far) = (parts[0].0, parts[parts.len() - 1].1);
        let (distance, half_angle) = ((near + far) / 2.0, (0.5 + self.face_doubt).to_radians());
        // His own error mostly carries over from one cycle to the next, so only part of it counts.
        let slack = 0.004 + 0.4 * self.position_doubt;
        for (low, high) in &mut parts {
            (*low, *high) =
                (along.dot(&position) + *low - slack, along.dot(&position) + *high + slack);
        }
        let mut slabs = ArrayVec::new();
        slabs.push(Slab::around(
            state(along, ORIGIN),
            along.dot(&position) + distance,
            (far - near) / 2.0 + slack,
        ));
        slabs.push(Slab::around(
            state(across, ORIGIN),
            across.dot(&position),
            far * half_angle + slack,
        ));
        if let Some(change) = sighting.change {
            // The rates are velocities over the true distance, which ties velocity to position.
            let (rates, half_widths) = change_cell(change, sighting.place.distance);
            let slack = 0.006 + rates.norm() * (far * half_angle + self.position_doubt);
            for (axis, rate, half_width) in
                [(along, rates.x, half_widths.x), (across, rates.y, half_widths.y)]
            {
                let normal = state(along * -rate, axis);
                slabs.push(Slab::around(
                    normal,
                    normal.dot(&state(position, velocity)),
                    half_width * far + slack,
                ));
            }
        }
        Cell { slabs, parts, centre: position + along * distance }
    }
}

impl Cell {
    /// A square around a reported position, and one around a velocity if that was given too.
    pub(super) fn reported(position: Vector, doubt: f64, velocity: Option<(Vector, f64)>) -> Self {
        let axes = [vector(1.0, 0.0), vector(0.0, 1.0)];
        let mut slabs: ArrayVec<Slab<4>, 4> = axes
            .iter()
            .map(|axis| Slab::around(state(*axis, ORIGIN), axis.dot(&position), doubt))
            .collect();
        if let Some((velocity, doubt)) = velocity {
            slabs.extend(
                axes.map(|axis| Slab::around(state(ORIGIN, axis), axis.dot(&velocity), doubt)),
            );
        }
        Self {
            parts: Intervals::from_iter([(slabs[0].low, slabs[0].high)]),
            slabs,
            centre: position,
        }
    }

    /// The part of `belief` that lies in the cell, unless the cell rules it out.
    pub(super) fn confine(&self, belief: Gaussian<4>) -> Option<Gaussian<4>> {
        // The distance goes last, when the other readings have made it easier to tell its parts apart.
        belief.confined(&self.slabs[1..])?.confined_to_any(&self.slabs[0].normal, &self.parts)
    }

    /// The belief from this cell alone, for an object whose speed is typically `speed`.
    pub(super) fn alone(&self, speed: f64) -> Gaussian<4> {
        let vague = Gaussian::independent(state(self.centre, ORIGIN), deviations(10.0, speed));
        vague.confined(&self.slabs).or_else(|| vague.confined(&self.slabs[..2])).unwrap_or(vague)
    }

    /// Minus the log density, but for a constant, of seeing this cell's position under `belief`.
    pub(super) fn surprise(&self, belief: &Gaussian<4>) -> f64 {
        let (mut squares, mut volume) = (0.0, 1.0);
        // Most pairs are far apart.
        let doubt = belief.covariance.m11 + belief.covariance.m22 + 1.0;
        if (self.centre - belief.mean.xy()).norm_squared() > 50.0 * doubt {
            return f64::INFINITY;
        }
        for slab in &self.slabs[..2] {
            let (axis, width) = (slab.normal.xy(), slab.high - slab.low);
            let variance = belief.variance_along(&slab.normal) + width * width / 12.0 + 0.05;
            let miss = axis.dot(&(self.centre - belief.mean.xy()));
            squares += miss * miss / variance;
            volume *= variance;
        }
        if squares > 50.0 { f64::INFINITY } else { (squares + libm::log(volume)) / 2.0 }
    }
}
