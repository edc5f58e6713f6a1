//! What `fuzz/` runs: each parser, and then whatever takes its values. A target tells whether it
//! accepted its input, and panics at a fault. `tests/logs/damage.rs` gives each a short run.

mod files;
mod samples;
mod wire;

use std::sync::{Arc, LazyLock};

pub use files::{detections, formation, log, options, recording, settings};
use lanner::game::{Angle, Motion, ORIGIN, PlayMode, PlayerId, Random, Rules, Side, vector};
use lanner::model::{Budget, Setup};
use lanner::sim::Simulator;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
pub use samples::samples;
pub use wire::{message, request};

const EXTREMES: &str = "0 -0 1 -1 2 12 255 -180 1000 1e-6 1e-300 0.999999 1e6 -1e6 1e7 -1e7 \
    1000000000 -1000000000 2147483647 -2147483648 4294967295 18446744073709551615 1e39 1.7e308 \
    -1.7e308 nan inf null";

static SETUP: LazyLock<Arc<Setup>> =
    LazyLock::new(|| Setup { budget: Budget::Fast, ..Setup::default() }.into());

/// The same bytes, with one of their numbers made extreme.
pub fn exaggerate(bytes: &[u8], seed: u64) -> Vec<u8> {
    let random = &mut Random::seed_from_u64(seed);
    let is_numeral = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let mut runs: Vec<_> = bytes.chunk_by(|a, b| is_numeral(a) == is_numeral(b)).collect();
    let numbers = runs.iter_mut().filter(|run| run.iter().any(u8::is_ascii_digit));
    let mut numbers: Vec<_> = numbers.collect();
    if !numbers.is_empty() {
        let (at, extremes) =
            (random.random_range(0..numbers.len()), Vec::from_iter(EXTREMES.split(' ')));
        *numbers[at] = extremes.choose(random).unwrap().as_bytes();
    }
    runs.concat()
}

/// Picks the inputs that go on through work that is far slower than reading them.
pub fn is_one_in_eight(bytes: &[u8]) -> bool {
    bytes.len().is_multiple_of(8)
}

/// Open play before the right goal, with the ball at the feet of the first of these.
fn goal_mouth(rules: Arc<Rules>) -> (Simulator, [PlayerId; 3]) {
    let mut simulator = Simulator::new(rules, 1);
    let cast = [(Side::Left, false, 46.5), (Side::Right, true, 48.0), (Side::Right, false, 44.0)];
    let ids = cast.map(|(side, goalie, _)| simulator.join(side, goalie).unwrap());
    simulator.set_mode(PlayMode::PlayOn);
    let at = |x| Motion { position: vector(x, 1.0), velocity: ORIGIN };
    for (id, (_, goalie, x)) in ids.into_iter().zip(cast) {
        simulator.place_player(id, at(x), if goalie { Angle::HALF_TURN } else { Angle::ZERO });
    }
    simulator.place_ball(at(47.0));
    (simulator, ids)
}

fn step(simulator: &mut Simulator) {
    simulator.step();
    let frame = simulator.frame();
    let motions = frame.players.iter().map(|player| player.motion).chain([frame.ball]);
    for Motion { position, velocity } in motions {
        assert!((position + velocity).sum().is_finite(), "{position:?} {velocity:?}");
    }
}
