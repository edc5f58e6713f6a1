//! An MDP of one's own: how much should a shop order each day? One trait serves every planner.

use lanner::planning::mcts::{NormalGamma, Rule, Search};
use lanner::planning::{Budget, Mdp, Observed, Outcome, Random, value_iteration};
use rand::SeedableRng;

const SHELF: u32 = 6;
/// The chances that 0, 1, 2 and 3 customers come.
const DEMAND: [f64; 4] = [0.1, 0.3, 0.4, 0.2];

struct Shop;

impl Mdp for Shop {
    /// The stock in the morning.
    type State = u32;
    /// The order, which comes at once.
    type Action = u32;

    fn is_terminal(&self, _: &u32) -> bool {
        false
    }

    fn actions(&self, stock: &u32) -> impl Iterator<Item = u32> {
        0..=SHELF - stock
    }

    /// A sale brings 5. A delivery costs 4, and each item on the shelf 1.
    fn reward(&self, stock: &u32, order: u32) -> f64 {
        let held = stock + order;
        let sales = (0..).zip(DEMAND).map(|(wanted, chance)| chance * f64::from(held.min(wanted)));
        5.0 * sales.sum::<f64>() - f64::from(held + 4 * order.min(1))
    }

    fn successors(&self, stock: &u32, order: u32, outcomes: &mut Vec<Outcome<u32>>) {
        for (wanted, probability) in (0..).zip(DEMAND) {
            outcomes.push(Outcome { probability, state: (stock + order).saturating_sub(wanted) });
        }
    }

    fn discount(&self) -> f64 {
        0.9
    }
}

fn main() -> anyhow::Result<()> {
    let exact = value_iteration(&Shop, [0])?;
    let mut dng = Search::new(Rule::Thompson(NormalGamma::prior(10.0)), 20);
    let random = &mut Random::seed_from_u64(1);
    for stock in 0..=SHELF {
        let order = dng.plan(&Observed::new(&Shop), &[stock], Budget::Iterations(20_000), random);
        if let Some((order, best)) = order.zip(exact.action(&stock)) {
            println!("With {stock} in stock DNG-MCTS orders {order}, and value iteration {best}");
        }
    }
    Ok(())
}
