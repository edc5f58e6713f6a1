//! The CPU time of every decision in a match, at each budget.
//!
//! Run it with `cargo run --release --example decision_times -- [SEED]`.

use std::sync::Arc;

use lanner::arena::Match;
use lanner::game::PlayerId;
use lanner::model::{Budget, Setup};
use lanner::planning::thread_time;
use lanner::sim::draw_rules;

fn main() -> anyhow::Result<()> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |text| text.parse())?;
    for budget in [Budget::Fast, Budget::Full] {
        let setup = Arc::new(Setup { budget, ..Setup::default() });
        let rules = Arc::new(draw_rules(Default::default(), Default::default(), seed));
        let (mut game, mut times) = (Match::new(rules, [setup.clone(), setup], seed), Vec::new());
        // A copy of each player takes the same decisions as he does, against the clock.
        let mut copies: Vec<_> = PlayerId::all().map(|id| game.player(id).clone()).collect();
        while game.frame().time < 6000 && !game.is_over() {
            for id in PlayerId::all().filter(|&id| game.frame().player(id).on_pitch) {
                let start = thread_time();
                copies[id.index()].decide(game.simulator().percept(id));
                times.push(thread_time() - start);
            }
            game.step();
        }
        times.sort();
        let [median, tail, longest] =
            [0.5, 0.999, 1.0].map(|share| times[(share * (times.len() - 1) as f64) as usize]);
        println!(
            "{budget:?}: {} decisions, median {median:.0?}, 99.9% within {tail:.0?}, longest {longest:.0?}",
            times.len()
        );
    }
    Ok(())
}
