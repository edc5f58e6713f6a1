//! The CPU time of every decision in a match, at each budget.
//!
//! Run it with `cargo run --release --example decision_times -- [SEED]`.

use std::sync::Arc;
use std::time::Duration;

use lanner::arena::Match;
use lanner::game::PlayerId;
use lanner::model::{Budget, Setup};
use lanner::sim::draw_rules;
use rustix::time::{ClockId, clock_gettime};

fn main() -> anyhow::Result<()> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |text| text.parse())?;
    let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime));
    for budget in [Budget::Fast, Budget::Full] {
        let setup = Arc::new(Setup { budget, ..Setup::default() });
        let rules = Arc::new(draw_rules(Default::default(), Default::default(), seed));
        let (mut game, mut times) = (Match::new(rules, [setup.clone(), setup], seed), Vec::new());
        // A copy of each player takes the same decisions as he does, against the clock.
        let mut copies: Vec<_> = PlayerId::all().map(|id| game.player(id).clone()).collect();
        while game.frame().time < 6000 && !game.is_over() {
            for id in PlayerId::all().filter(|&id| game.frame().player(id).on_pitch) {
                let start = now()?;
                copies[id.index()].decide(game.simulator().percept(id));
                times.push(now()? - start);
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
