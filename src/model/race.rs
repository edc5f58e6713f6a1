//! Who wins a rolling ball, and where: the hot loop behind passes, dribbles, shots and runs.
//!
//! At each cycle of the ball's path a runner has a margin, in cycles, which a logistic curve turns
//! into a chance of having got there. The two teams' chances then race. Several paths go through
//! at once, one in each vector lane, and lanes never mix, so every processor gives the same bits.

use fearless_simd::{Level, dispatch};

use super::Runner;
use super::runner::{greater, lesser};
use crate::game::pitch::{HALF_LENGTH, HALF_WIDTH};
use crate::game::{Plane, Vector};

pub const LANES: usize = 8;
const HORIZON: u32 = 45;
/// The log odds below which a runner is left out.
const HOPELESS: f32 = -7.0;

type Lanes = [f32; LANES];
/// A cycle for each runner of one team.
type Entries = [f32; 16];

/// One way for the ball to roll.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Path {
    /// Its first step.
    pub velocity: Vector,
    /// The cycle at which it is ours for certain, if nobody has it by then.
    pub claim: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Finish {
    /// The chance that we get it.
    pub won: f64,
    pub won_at: Vector,
    pub won_after: f64,
    pub receiver: Option<u8>,
    /// The chance that it leaves the pitch untouched.
    pub out: f64,
    /// Where it is theirs otherwise, leaning to the nearer places.
    pub lost_at: Vector,
}

/// The runners of both teams, and the ball's behaviour.
#[derive(Clone, Copy, Debug)]
pub struct Race<'a> {
    pub ours: &'a [Runner],
    pub theirs: &'a [Runner],
    pub ball_decay: f64,
    pub softness_per_cycle: f64,
}

/// A logistic curve from multiplications alone, whose lower tail reaches zero.
#[inline(always)]
fn odds_to_chance(log_odds: f32) -> f32 {
    let mut odds = greater(1.0 + lesser(log_odds, 30.0) / 16.0, 0.0);
    for _ in 0..4 {
        odds *= odds;
    }
    odds / (1.0 + odds)
}

/// The chance that goes with these log odds.
pub fn logistic(log_odds: f64) -> f64 {
    f64::from(odds_to_chance(log_odds as f32))
}

/// How far a ball rolls from `start` along a unit vector before it leaves the pitch.
pub fn distance_to_line(start: Vector, direction: Vector) -> f64 {
    let until = |place: f64, way: f64, half: f64| {
        ((half + 0.1).copysign(way) - place) / way.abs().max(1e-9).copysign(way)
    };
    until(start.x, direction.x, HALF_LENGTH).min(until(start.y, direction.y, HALF_WIDTH)).max(0.0)
}

/// The paths, and their running totals.
#[derive(Default)]
struct Batch {
    start: [f32; 2],
    way: [Lanes; 2],
    speed: Lanes,
    exit: Lanes,
    claim: Lanes,
    /// Each team's chance of having reached the ball so far.
    ours: Lanes,
    theirs: Lanes,
    receiver: Lanes,
    won: Lanes,
    won_distance: Lanes,
    won_time: Lanes,
    /// The chance of each loss over its distance plus [`NEARNESS`].
    lost_nearness: Lanes,
}

/// Losses are averaged harmonically beyond this distance, since an early one costs the most.
const NEARNESS: f32 = 5.0;

impl Race<'_> {
    pub fn run(&self, start: Vector, paths: &[Path; LANES]) -> [Finish; LANES] {
        let mut batch = Batch { start: start.cast().into(), ..Batch::default() };
        let ways = paths.map(|path| start.toward(start + path.velocity));
        for (lane, (path, way)) in paths.iter().zip(ways).enumerate() {
            (batch.way[0][lane], batch.way[1][lane]) = (way.x as f32, way.y as f32);
            batch.speed[lane] = path.velocity.dot(&way) as f32;
            batch.exit[lane] = distance_to_line(start, way) as f32;
            batch.claim[lane] = path.claim.unwrap_or(u32::MAX) as f32;
        }
        dispatch!(Level::new(), _ => self.roll(&mut batch));
        std::array::from_fn(|lane| {
            let along = |distance: f32| start + ways[lane] * f64::from(distance);
            let won = batch.won[lane].max(1e-9);
            let untouched = (1.0 - batch.ours[lane]) * (1.0 - batch.theirs[lane]);
            let range = batch.speed[lane] / (1.0 - self.ball_decay as f32).max(1e-3);
            let end = range.min(batch.exit[lane]);
            let nearness = batch.lost_nearness[lane] + (untouched + 1e-6) / (end + NEARNESS);
            let lost_distance = ((1.0 - won + 1e-6) / nearness - NEARNESS).max(0.0).min(end);
            Finish {
                won: f64::from(won.min(1.0)),
                won_at: along(batch.won_distance[lane] / won),
                won_after: f64::from(batch.won_time[lane] / won),
                receiver: Some(batch.receiver[lane] as u8).filter(|&number| number > 0),
                out: if range > end { f64::from(untouched) } else { 0.0 },
                lost_at: along(lost_distance),
            }
        })
    }

    #[inline(always)]
    fn roll(&self, batch: &mut Batch) {
        let (our_entries, their_entries) =
            (self.entries(self.ours, batch), self.entries(self.theirs, batch));
        let (mut carry, mut step) = (0.0_f32, 1.0_f32);
        for cycle in 1..=HORIZON {
            let time = cycle as f32;
            carry += step;
            step *= self.ball_decay as f32;
            let (mut distance, mut x, mut y) =
                (Lanes::default(), Lanes::default(), Lanes::default());
            for lane in 0..LANES {
                distance[lane] = batch.speed[lane] * carry;
                x[lane] = batch.start[0] + batch.way[0][lane] * distance[lane];
                y[lane] = batch.start[1] + batch.way[1][lane] * distance[lane];
            }
            let (our_odds, receiver) = self.best_odds(self.ours, &our_entries, time, &x, &y);
            let (their_odds, _) = self.best_odds(self.theirs, &their_entries, time, &x, &y);

            let mut open = Lanes::default();
            for lane in 0..LANES {
                let in_play = if distance[lane] <= batch.exit[lane] { 1.0 } else { 0.0 };
                let claimed = if time >= batch.claim[lane] { 1.0 } else { 0.0 };
                let (our_before, their_before) = (batch.ours[lane], batch.theirs[lane]);
                let ours =
                    greater(our_before, in_play * greater(claimed, odds_to_chance(our_odds[lane])));
                let theirs = greater(their_before, in_play * odds_to_chance(their_odds[lane]));
                // Arriving in the same cycle is an even contest.
                let won = (ours - our_before) * (1.0 - 0.5 * (theirs + their_before));
                let lost = (theirs - their_before) * (1.0 - 0.5 * (ours + our_before));
                let leading = (our_before < 0.5) & (ours > our_before);
                batch.receiver[lane] = if leading { receiver[lane] } else { batch.receiver[lane] };
                batch.won[lane] += won;
                batch.won_distance[lane] += won * distance[lane];
                batch.won_time[lane] += won * time;
                batch.lost_nearness[lane] += lost / (distance[lane] + NEARNESS);
                (batch.ours[lane], batch.theirs[lane]) = (ours, theirs);
                open[lane] = in_play * (1.0 - ours) * (1.0 - theirs);
            }
            if open.iter().all(|&chance| chance < 0.003) {
                break;
            }
        }
    }

    /// For each runner, the first cycle at which he has any hope of any path.
    #[inline(always)]
    fn entries(&self, runners: &[Runner], batch: &Batch) -> Entries {
        let mut entries = [f32::MAX; _];
        for (entry, runner) in entries.iter_mut().zip(runners) {
            let origin = runner.origin();
            let (dx, dy) = (origin.x as f32 - batch.start[0], origin.y as f32 - batch.start[1]);
            let mut cycles = Lanes::default();
            for (lane, cycles) in cycles.iter_mut().enumerate() {
                let (way_x, way_y) = (batch.way[0][lane], batch.way[1][lane]);
                let along = greater(dx * way_x + dy * way_y, 0.0);
                *cycles = runner
                    .cycles_at(batch.start[0] + way_x * along, batch.start[1] + way_y * along);
            }
            let soonest = cycles.into_iter().fold(f32::MAX, lesser);
            *entry = soonest
                + HOPELESS * (runner.softness + self.softness_per_cycle as f32 * soonest.min(10.0));
        }
        entries
    }

    /// The greatest log odds of any of the runners being at the ball, and his number.
    #[inline(always)]
    fn best_odds(
        &self,
        runners: &[Runner],
        entries: &Entries,
        time: f32,
        x: &Lanes,
        y: &Lanes,
    ) -> (Lanes, Lanes) {
        let (mut best, mut numbers) = ([-16.0; LANES], Lanes::default());
        for (runner, &entry) in runners.iter().zip(entries) {
            if time < entry {
                continue;
            }
            let running = greater(time - runner.delay, 0.0);
            let sharpness = 1.0 / (runner.softness + self.softness_per_cycle as f32 * time);
            for lane in 0..LANES {
                let log_odds = (running - runner.cycles_at(x[lane], y[lane])) * sharpness;
                numbers[lane] =
                    if log_odds > best[lane] { f32::from(runner.number) } else { numbers[lane] };
                best[lane] = greater(log_odds, best[lane]);
            }
        }
        (best, numbers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Motion, ORIGIN, PlayerType, ServerParameters, vector};

    fn standing(number: u8, x: f64, y: f64) -> Runner {
        let motion = Motion { position: vector(x, y), velocity: ORIGIN };
        let mut runner =
            Runner::new(motion, None, 1.0, &PlayerType::default(), &ServerParameters::default());
        (runner.number, runner.delay, runner.softness) = (number, 1.0, 0.3);
        runner
    }

    fn finish(ours: &[Runner], theirs: &[Runner], velocity: Vector) -> Finish {
        let race = Race { ours, theirs, ball_decay: 0.94, softness_per_cycle: 0.025 };
        race.run(vector(0.0, 20.0), &[Path { velocity, claim: None }; LANES])[0]
    }

    #[test]
    fn the_chance_of_a_pass_grows_with_the_opponents_distance_from_it() {
        let receiver = [standing(7, 18.0, 20.0)];
        let chances = [0.0, 3.0, 8.0]
            .map(|gap| finish(&receiver, &[standing(2, 9.0, 20.0 + gap)], vector(2.4, 0.0)));
        assert!(chances[0].won < 0.02 && chances[2].won > 0.97, "{chances:?}");
        assert!((0.1..0.9).contains(&chances[1].won), "{chances:?}");
        assert_eq!(chances[2].receiver, Some(7));
        assert!(chances[0].lost_at.x < 10.0 && (10.0..18.0).contains(&chances[2].won_at.x));
    }

    #[test]
    fn a_ball_that_nobody_reaches_is_lost_on_the_line() {
        let out = finish(&[standing(7, -20.0, 0.0)], &[], vector(0.0, 2.5));
        assert!(out.out > 0.99 && (out.lost_at.y - 34.1).abs() < 0.1, "{out:?}");
    }
}
