//! NavTo and KickTo against slow reference searches, from random starts and without noise.
//!
//! Run it with `cargo run --release --example feet -- [TRIALS [SEED]]`.

mod kicking;
mod running;
mod trial;

use lanner::estimate::Mean;
use lanner::game::Random;
use lanner::model::Setup;
use lanner::sim::draw_rules;
use rand::{RngExt, SeedableRng};
use trial::{Trial, draw};

fn main() -> anyhow::Result<()> {
    let argument =
        |place, default| std::env::args().nth(place).map_or(Ok(default), |text| text.parse());
    let (trials, seed) = (argument(1, 200)?, argument(2, 1)?);
    let (setup, mut random) = (Setup::default(), Random::seed_from_u64(seed));
    let mut means = [Mean::default(); 5];
    for _ in 0..trials {
        let rules = draw_rules(Default::default(), Default::default(), random.random());
        let trial = Trial::new(&rules, &setup, &mut random);
        let (target, tolerance) = (draw(&mut random, 1.5, 15.0), random.random_range(0.3..1.0));
        let cycles = trial.run(target, tolerance) as f64;
        means[0].add(cycles);
        means[1].add(cycles - trial.beam(target, tolerance) as f64);
        means[2].add(cycles - trial.turn_and_dash(target, tolerance) as f64);
        let (target, speed) = (draw(&mut random, 15.0, 30.0), random.random_range(1.5..3.0));
        if let Some(fewest) = trial.fewest_kicks(target, speed) {
            let kicks = trial.kick(target, speed) as f64;
            means[3].add(kicks);
            means[4].add(kicks - fewest as f64);
        }
    }
    let names = [
        "NavTo, cycles",
        "  less the beam's",
        "  less turn-and-dash's",
        "KickTo, kicks",
        "  less the fewest",
    ];
    for (name, estimate) in names.iter().zip(means.map(|mean| mean.estimate())) {
        if let Some((mean, [low, high])) = estimate.mean.zip(estimate.interval) {
            println!("{name:24}{mean:7.3}  ({low:.3} to {high:.3}, n = {})", estimate.count);
        }
    }
    Ok(())
}
