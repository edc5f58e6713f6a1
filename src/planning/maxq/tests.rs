use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::planning::Outcome;

/// One choice among bets. Each has a prior and a chance to win 1; losing pays nothing.
struct Bets {
    bets: Vec<(f64, f64)>,
    search: Search,
    remembered: bool,
}

impl Hierarchy for Bets {
    /// Whether the bet was won, once it is settled.
    type State = Option<bool>;
    /// A bet, or the root.
    type Task = Option<usize>;
    type Context = ();

    fn status(&self, task: &Option<usize>, state: &Option<bool>) -> Status {
        match (task, state) {
            (Some(_), _) => Status::Primitive(0.0),
            (None, Some(won)) => Status::Terminal(f64::from(*won)),
            (None, None) => Status::Active,
        }
    }

    fn search(&self, _: &Option<usize>) -> Search {
        self.search
    }

    fn heuristic(&self, _: &Option<usize>, _: &Option<bool>) -> f64 {
        7.0
    }

    fn children(&self, _: &Option<usize>, _: &Option<bool>, out: &mut Vec<Child<Option<usize>>>) {
        let bets = self.bets.iter().enumerate();
        out.extend(bets.map(|(index, &(prior, _))| Child { task: Some(index), prior }));
    }

    fn outcomes(
        &self,
        task: &Option<usize>,
        _: &Option<bool>,
        out: &mut Vec<Outcome<Option<bool>>>,
    ) {
        let chance = self.bets[task.unwrap()].1;
        out.push(Outcome { probability: chance, state: Some(true) });
        out.push(Outcome { probability: 1.0 - chance, state: Some(false) });
    }

    fn context(&self, _: &Option<usize>, _: &Option<bool>) -> Option<()> {
        self.remembered.then_some(())
    }
}

fn bets(search: Search) -> Bets {
    Bets { bets: vec![(0.5, 0.3), (0.6, 0.2), (0.4, 0.9)], search, remembered: false }
}

fn solve(search: Search) -> (Option<usize>, f64, u64) {
    let mut planner = Planner::default();
    let plan = planner.plan(&bets(search), None, &None, &mut Xoshiro256PlusPlus::seed_from_u64(1));
    (plan.primitive().copied().flatten(), plan.value, planner.evaluations())
}

fn with_breadth(breadth: Breadth) -> Search {
    Search { breadth, ..Search::exhaustive(1) }
}

#[test]
fn listed_outcomes_give_the_exact_value() {
    assert_eq!(solve(Search::exhaustive(1)), (Some(2), 0.9, 3));
}

#[test]
fn sampled_outcomes_approach_it() {
    let search = Search { completion: Completion::Sampled(4000), ..Search::exhaustive(1) };
    let (bet, value, _) = solve(search);
    assert_eq!(bet, Some(2));
    assert!((value - 0.9).abs() < 0.02 && value != 0.9, "{value}");
}

#[test]
fn the_heuristic_takes_over_at_the_depth_limit() {
    assert_eq!(solve(Search::exhaustive(0)), (None, 7.0, 0));
}

#[test]
fn next_action_stops_at_a_count_or_a_value() {
    assert_eq!(solve(with_breadth(Breadth::greedy(2))), (Some(0), 0.3, 2));
    let satisfied = Breadth::Best { count: 3, exploration: 0.0, enough: 0.1 };
    assert_eq!(solve(with_breadth(satisfied)), (Some(1), 0.2, 1));
}

#[test]
fn exploration_reaches_a_child_that_the_prior_neglects() {
    let breadth = Breadth::Best { count: 1, exploration: 1.0, enough: f64::INFINITY };
    let problem = Bets { remembered: true, ..bets(with_breadth(breadth)) };
    let (mut planner, mut random) = (Planner::default(), Xoshiro256PlusPlus::seed_from_u64(1));
    let tried = [(); 3].map(|()| {
        planner.clear_cache();
        planner.plan(&problem, None, &None, &mut random).primitive().unwrap().unwrap()
    });
    assert_eq!(tried, [1, 0, 2]);
}

#[test]
fn the_cache_answers_nine_times_in_ten() {
    let problem = Bets { remembered: true, ..bets(Search::exhaustive(1)) };
    let (mut planner, mut random) = (Planner::default(), Xoshiro256PlusPlus::seed_from_u64(1));
    for _ in 0..2000 {
        assert_eq!(planner.plan(&problem, None, &None, &mut random).value, 0.9);
    }
    let searches = planner.evaluations() / 3;
    assert!((160..240).contains(&searches), "{searches}");
}
