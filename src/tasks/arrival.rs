//! Who reaches the rolling ball first.

use super::survey::{HORIZON, Survey};
use crate::game::{Plane, Vector};
use crate::model::Runner;

/// When a runner first has the rolling ball in reach, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// The whole cycles, less a fraction that grows with his margin and so breaks ties.
    pub cycles: f64,
    pub place: Vector,
    pub number: u8,
}

impl Arrival {
    pub(super) fn never(ball: Vector) -> Self {
        Self { cycles: f64::INFINITY, place: ball, number: 0 }
    }
}

impl Survey<'_> {
    pub(super) fn first_arrival(&self, runners: &[Runner]) -> Arrival {
        // The nearest is likely to be first, and his time spares the search for most others.
        let gap = |runner: &&Runner| (runner.origin() - self.ball_path[5]).norm_squared();
        let nearest = runners.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let others = runners
            .iter()
            .filter(|runner| nearest.is_none_or(|nearest| !std::ptr::eq(*runner, nearest)));
        let sooner = |best: Arrival, runner| self.arrival(runner, best.cycles).unwrap_or(best);
        nearest.into_iter().chain(others).fold(Arrival::never(self.ball_path[0]), sooner)
    }

    /// His arrival, if it is sooner than `limit`.
    ///
    /// Everyone is judged alike here, with plain reach and no delay but a freeze, so that teammates
    /// who ask who is first get the same answer.
    fn arrival(&self, runner: &Runner, limit: f64) -> Option<Arrival> {
        let plain = runner.reaching(
            self.server.player_size + self.server.ball_size + self.server.kickable_margin,
        );
        // Most are too far from all of the ball's path to be worth following it.
        let end = self.ball_path[((limit + 1.0) as usize).min(HORIZON - 1)];
        let gap = runner.origin().distance(runner.origin().nearest_on(self.ball_path[0], end));
        if gap - f64::from(plain.reach)
            > (limit + 1.0).max(0.0) * self.server.player_speed_max.max(1.2)
        {
            return None;
        }
        let frozen = if runner.delay > 4.0 { f64::from(runner.delay) } else { 0.0 };
        // The gap closes by at most his speed and the ball's in a cycle, so far cycles can be skipped.
        let closing = 1.3 + 1.3 * self.world.ball.motion.velocity.norm();
        let mut cycle = 0;
        while (cycle as f64) < limit + 1.0 {
            let place = self.ball_path[cycle];
            let short = plain.cycles_to(place) + frozen - cycle as f64;
            if short <= 0.0 || cycle == HORIZON - 1 {
                let cycles = cycle as f64 + short.max(-4.0) * if short < 0.0 { 0.2 } else { 1.0 };
                return (cycles < limit).then_some(Arrival {
                    cycles,
                    place,
                    number: runner.number,
                });
            }
            cycle = (cycle + 1).saturating_add(((short - 2.0) / closing) as usize).min(HORIZON - 1);
        }
        None
    }
}
