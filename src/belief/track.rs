//! The particle set for one other player.

use super::cell::{self, Cell, Eye};
use super::{Cloud, Object};
use crate::game::{
    Angle, Mobility, NEVER, ORIGIN, Other, Plane, PlayerSighting, Random, Vector, vector,
};
use crate::model::parameters::MotionParameters;
use crate::tracking::{Gaussian, Lattice, Particles};

/// A player's typical speed along one axis, after decay.
const TYPICAL_SPEED: f64 = 0.2;
/// After this many cycles without news, a set says nothing useful.
const LOST_AFTER: u32 = 50;
const HEADING_LASTS: u32 = 3;
const NUMBER_LASTS: u32 = 10;

#[derive(Clone, Debug)]
pub(super) struct Track {
    particles: Particles<4>,
    age: u32,
    number_age: u32,
    heading: (Vector, u32),
    /// Cycles for which he is taken to lie in a tackle.
    frozen_for: u32,
    /// Whether the latest sight showed him kicking or tackling.
    pub striking: bool,
}

impl Track {
    pub(super) fn new(lattice: Lattice<4>) -> Self {
        let moments = Gaussian::independent(
            cell::state(ORIGIN, ORIGIN),
            cell::deviations(25.0, TYPICAL_SPEED),
        );
        Self {
            particles: Particles::new(lattice, &moments),
            age: NEVER,
            number_age: NEVER,
            heading: (ORIGIN, NEVER),
            frozen_for: 0,
            striking: false,
        }
    }

    pub(super) fn is_lost(&self) -> bool {
        self.age > LOST_AFTER
    }

    pub(super) fn lose(&mut self) {
        (self.age, self.number_age) = (NEVER, NEVER);
    }

    pub(super) fn age(&self) -> u32 {
        self.age
    }

    pub(super) fn position(&self) -> Vector {
        self.particles.moments().mean.xy()
    }

    pub(super) fn is_identified(&self) -> bool {
        self.number_age <= NUMBER_LASTS
    }

    pub(super) fn velocity(&self) -> Vector {
        cell::motion(&self.particles.moments().mean).velocity
    }

    /// `wish` is the step that he is thought to be settling into.
    pub(super) fn predict(
        &mut self,
        wish: Vector,
        mobility: Mobility,
        parameters: &MotionParameters,
        random: &mut Random,
    ) {
        for age in [&mut self.age, &mut self.number_age, &mut self.heading.1] {
            *age = (*age + 1).min(NEVER);
        }
        self.frozen_for = self.frozen_for.saturating_sub(1);
        self.striking = false;
        if self.is_lost() {
            return;
        }
        let pace = parameters.persistence / mobility.decay.max(0.05);
        let pull = wish * (1.0 - parameters.persistence);
        // He dashes mostly the way that he faces.
        let (heading, stretch) = if self.heading.1 <= 2 {
            (self.heading.0, parameters.stretch)
        } else {
            (vector(1.0, 0.0), 1.0)
        };
        let swerve = vector(stretch, 1.0 / stretch) * parameters.swerve;
        self.particles.advance(
            random,
            #[inline(always)]
            move |state, noise| {
                let motion = cell::motion(&state);
                let push = pull + vector(noise.x * swerve.x, noise.y * swerve.y).rotated(heading);
                let step = (motion.velocity * pace + push).capped(mobility.speed_max);
                let next = mobility.travel(motion.position, step);
                cell::state(next.position, next.velocity)
            },
        );
    }

    /// How unlikely it is that this player is the one in `cell`.
    pub(super) fn surprise(&self, cell: &Cell) -> f64 {
        cell.surprise(self.particles.moments())
    }

    pub(super) fn see(
        &mut self,
        seen: &PlayerSighting,
        cell: &Cell,
        eye: &Eye,
        parameters: &MotionParameters,
    ) {
        let mut belief = self.within(cell);
        if let Some((body, _)) = seen.facing {
            let heading = (eye.face + Angle::new(body)).unit();
            // A runner moves the way that he faces, which tells his speed along the line of sight
            // far better than the sight does.
            belief = belief.observed(
                &cell::state(ORIGIN, vector(-heading.y, heading.x)),
                0.0,
                parameters.sidestep,
            );
            self.heading = (heading, 0);
        }
        self.particles.redraw(&belief);
        self.age = 0;
        if seen.number.is_some() {
            self.number_age = 0;
        }
        self.striking = seen.kicked || (seen.tackling && self.frozen_for == 0);
        self.frozen_for = if seen.tackling { 3 } else { 0 };
    }

    pub(super) fn hear(&mut self, cell: &Cell) {
        self.particles.redraw(&self.within(cell));
        (self.age, self.number_age) = (self.age.min(1), 0);
    }

    fn within(&self, cell: &Cell) -> Gaussian<4> {
        let known = Some(*self.particles.moments()).filter(|_| !self.is_lost());
        // More doubt mends a set that is only slightly off, and keeps what it knew.
        let mended =
            |known: Gaussian<4>| cell.confine(known.widened(cell::deviations(0.4, TYPICAL_SPEED)));
        let continued = known.and_then(|known| cell.confine(known).or_else(|| mended(known)));
        continued.unwrap_or_else(|| cell.alone(TYPICAL_SPEED))
    }

    /// He was not in the sight, so he is not where it looked.
    pub(super) fn miss(&mut self, eye: &Eye) {
        if !self.is_lost()
            && self.particles.retain(
                #[inline(always)]
                move |state| !eye.covers(state.xy()),
            ) == 0.0
        {
            self.lose();
        }
    }

    pub(super) fn cloud(&self, object: Object) -> Cloud {
        Cloud::new(object, self.particles.states())
    }

    /// All but what goes with the shirt.
    pub(super) fn estimate(&self) -> Other {
        Other {
            identified: self.is_identified(),
            motion: cell::motion(&self.particles.moments().mean),
            heading: (self.heading.1 <= HEADING_LASTS).then_some(self.heading.0),
            spread: cell::spread(self.particles.moments()),
            age: self.age,
            frozen: self.frozen_for > 0,
            ..Other::default()
        }
    }
}
