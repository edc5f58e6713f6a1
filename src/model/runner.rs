//! How soon a player can be somewhere.

use crate::game::{Motion, ORIGIN, PlayerType, ServerParameters, Vector, vector};

/// A player reduced to what decides a race. Single precision, so that [`Runner::cycles_at`]
/// vectorises widely.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Runner {
    /// Where he would coast to.
    origin: [f32; 2],
    /// Zero if unknown, which charges a middling turn in every direction.
    heading: [f32; 2],
    /// Cycles a metre in his first step, and at top speed.
    first_pace: f32,
    top_pace: f32,
    /// The cycles that getting up to speed costs.
    lag: f32,
    pub reach: f32,
    /// Cycles before he starts.
    pub delay: f32,
    /// The margin, in cycles, that multiplies his odds by e.
    pub softness: f32,
    pub number: u8,
}

/// The cycles that turning right round costs. With a two-leg dash, a turn through any angle costs
/// about this times the sine of its half.
const ABOUT_TURN: f32 = 1.2;

impl Runner {
    /// `vigour` scales his dashes: effort and power, as a share of his best.
    pub fn new(
        motion: Motion,
        heading: Option<Vector>,
        vigour: f64,
        kind: &PlayerType,
        server: &ServerParameters,
    ) -> Self {
        let glide = 1.0 / (1.0 - kind.player_decay).max(0.01);
        let acceleration = (kind.acceleration(server) * vigour).max(0.01);
        Self {
            origin: (motion.position + motion.velocity * glide).cast().into(),
            heading: heading.unwrap_or(ORIGIN).cast().into(),
            first_pace: (1.0 / acceleration) as f32,
            top_pace: (1.0 / (acceleration * glide).min(kind.player_speed_max)) as f32,
            lag: (glide - 1.0) as f32,
            reach: kind.kick_reach(server) as f32,
            ..Self::default()
        }
    }

    #[inline]
    pub fn origin(&self) -> Vector {
        vector(f64::from(self.origin[0]), f64::from(self.origin[1]))
    }

    /// The same player, who must come this near.
    pub fn reaching(self, reach: f64) -> Self {
        Self { reach: reach as f32, ..self }
    }

    /// Cycles of running until the point is in reach; negative if it already is.
    #[inline(always)]
    pub fn cycles_at(&self, x: f32, y: f32) -> f32 {
        let (dx, dy) = (x - self.origin[0], y - self.origin[1]);
        let distance = (dx * dx + dy * dy + 1e-6).sqrt();
        let gap = distance - self.reach;
        let run = lesser(gap * self.first_pace, gap * self.top_pace + self.lag);
        let cosine = (dx * self.heading[0] + dy * self.heading[1]) / distance;
        // A short gap is closed by dashing sideways, without a turn.
        let turn = greater(0.5 - 0.5 * cosine, 0.0).sqrt() * lesser(greater(gap, 0.0), 1.0);
        run + ABOUT_TURN * turn
    }

    #[inline]
    pub fn cycles_to(&self, point: Vector) -> f64 {
        f64::from(self.cycles_at(point.x as f32, point.y as f32))
    }

    /// How far past his origin he gets along a unit vector in this many cycles.
    pub fn distance_in(&self, cycles: f64, direction: Vector) -> f64 {
        let cosine = direction.x as f32 * self.heading[0] + direction.y as f32 * self.heading[1];
        let running = cycles as f32 - ABOUT_TURN * greater(0.5 - 0.5 * cosine, 0.0).sqrt();
        f64::from(greater(running / self.first_pace, (running - self.lag) / self.top_pace).max(0.0))
    }
}

// Unlike `f32::min` and `f32::max`, these are one instruction each on every processor.
#[inline(always)]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Mobility;

    #[test]
    fn a_straight_run_takes_as_long_as_the_physics_says() {
        let (server, kind) = (ServerParameters::default(), PlayerType::default());
        let runner = Runner::new(Motion::default(), Some(vector(1.0, 0.0)), 1.0, &kind, &server)
            .reaching(0.0);
        let mut motion = Motion::default();
        for cycles in 1..20 {
            motion = Mobility::of_player(&server, &kind).step(motion, vector(0.6, 0.0), ORIGIN);
            assert!(
                (runner.cycles_to(motion.position) - f64::from(cycles)).abs() < 0.12,
                "{cycles}"
            );
            assert!(
                (runner.distance_in(f64::from(cycles), vector(1.0, 0.0)) - motion.position.x).abs()
                    < 0.12
            );
        }
    }
}
