//! The particle set for one other player.

use rand::RngExt;

use super::cell::{self, Cell, Eye};
use super::{Cloud, Object};
use crate::game::{
    Angle, Mobility, NEVER, ORIGIN, Other, Plane, PlayerSighting, Random, Vector, vector,
};
use crate::tracking::{Gaussian, Lattice, Particles};

/// The share of his present run that a player keeps up by dashing on.
const PERSISTENCE: f64 = 0.8;
/// The greatest unforeseen acceleration along one axis.
const SWERVE: f64 = 0.42;
/// A player's typical speed along one axis, after decay.
const TYPICAL_SPEED: f64 = 0.2;
/// After this many cycles without news, a set says nothing useful.
const LOST_AFTER: u32 = 50;
const HEADING_LASTS: u32 = 3;
const NUMBER_LASTS: u32 = 10;

#[derive(Clone, Debug)]
pub(super) struct Track {
    particles: Particles<4>,
    moments: Gaussian<4>,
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
            moments,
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
        self.moments.mean.xy()
    }

    pub(super) fn is_identified(&self) -> bool {
        self.number_age <= NUMBER_LASTS
    }

    pub(super) fn predict(&mut self, mobility: &Mobility, random: &mut Random) {
        for age in [&mut self.age, &mut self.number_age, &mut self.heading.1] {
            *age = (*age + 1).min(NEVER);
        }
        self.frozen_for = self.frozen_for.saturating_sub(1);
        self.striking = false;
        if self.is_lost() {
            return;
        }
        let pace = 1.0 + PERSISTENCE * (1.0 - mobility.decay) / mobility.decay.max(0.05);
        // Swerves come in opposite pairs, so that they widen the set without moving its mean.
        let mut spare = None;
        let mut draw =
            || vector(random.random::<f64>() - 0.5, random.random::<f64>() - 0.5) * (2.0 * SWERVE);
        self.particles.advance(|state| {
            let swerve = spare.take().unwrap_or_else(|| -*spare.insert(draw()));
            let motion = cell::motion(state);
            let next = mobility.travel(
                motion.position,
                (motion.velocity * pace + swerve).capped(mobility.speed_max),
            );
            cell::state(next.position, next.velocity)
        });
        self.moments = self.particles.moments();
    }

    /// How unlikely it is that this player is the one in `cell`.
    pub(super) fn surprise(&self, cell: &Cell) -> f64 {
        cell.surprise(&self.moments)
    }

    pub(super) fn see(&mut self, seen: &PlayerSighting, cell: &Cell, eye: &Eye) {
        self.confine(cell, seen.number.is_some());
        if let Some((body, _)) = seen.facing {
            self.heading = ((eye.face + Angle::new(body)).unit(), 0);
        }
        self.striking = seen.kicked || (seen.tackling && self.frozen_for == 0);
        self.frozen_for = if seen.tackling { 3 } else { 0 };
    }

    pub(super) fn confine(&mut self, cell: &Cell, numbered: bool) {
        let known = Some(self.moments).filter(|_| !self.is_lost());
        self.moments = known
            .and_then(|known| known.confined(&cell.slabs))
            .unwrap_or_else(|| cell.alone(TYPICAL_SPEED));
        self.particles.redraw(&self.moments);
        self.age = 0;
        if numbered {
            self.number_age = 0;
        }
    }

    /// He was not in the sight, so he is not where it looked.
    pub(super) fn miss(&mut self, eye: &Eye) {
        if self.is_lost() {
            return;
        }
        match self.particles.retain(|state| !eye.covers(state.xy())) {
            0.0 => self.lose(),
            1.0 => {}
            _ => self.moments = self.particles.moments(),
        }
    }

    pub(super) fn cloud(&self, object: Object) -> Cloud {
        Cloud::new(object, self.particles.states())
    }

    /// All but what goes with the shirt.
    pub(super) fn estimate(&self) -> Other {
        Other {
            identified: self.is_identified(),
            motion: cell::motion(&self.moments.mean),
            heading: (self.heading.1 <= HEADING_LASTS).then_some(self.heading.0),
            spread: cell::spread(&self.moments),
            age: self.age,
            frozen: self.frozen_for > 0,
            ..Other::default()
        }
    }
}
