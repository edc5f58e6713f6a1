//! A POMDP of one's own: a tiger is behind one of two doors, and listening is right 85 times in 100.

use lanner::planning::mcts::{NormalGamma, Rule, Search};
use lanner::planning::{Belief, Budget, Pomdp, Random, Step};
use rand::{RngExt, SeedableRng};

struct Tiger;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Door {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Listen,
    Open(Door),
}

impl Pomdp for Tiger {
    /// Where the tiger is.
    type State = Door;
    type Action = Action;
    /// Where it seemed to be.
    type Observation = Door;

    fn actions(&self, _: &Door) -> impl Iterator<Item = Action> {
        [Action::Listen, Action::Open(Door::Left), Action::Open(Door::Right)].into_iter()
    }

    fn step(&self, tiger: &mut Door, action: Action, random: &mut Random) -> Step<Door> {
        let other = if *tiger == Door::Left { Door::Right } else { Door::Left };
        let observation = if random.random_bool(0.85) { *tiger } else { other };
        let reward = match action {
            Action::Listen => -1.0,
            Action::Open(door) if door == *tiger => -100.0,
            Action::Open(_) => 10.0,
        };
        Step { reward, observation, ended: action != Action::Listen }
    }
}

fn main() {
    let random = &mut Random::seed_from_u64(1);
    let mut tiger = Door::Right;
    let mut belief: Belief<_> = [Door::Left, Door::Right].into_iter().cycle().take(1000).collect();
    let mut d2ng = Search::new(Rule::Thompson(NormalGamma::prior(100.0)), 10);
    let budget = Budget::Iterations(50_000);
    while let Some(action) = d2ng.plan(&Tiger, belief.particles(), budget, random) {
        let Step { reward, observation, ended } = Tiger.step(&mut tiger, action, random);
        if ended {
            return println!("{action:?} pays {reward}");
        }
        println!("{action:?} hears {observation:?}");
        belief.update(&Tiger, action, &observation, random);
        d2ng.advance(action, observation);
    }
}
