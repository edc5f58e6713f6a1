//! The domains against their rules, and the planners on problems of a user's own.

use lanner::estimate::Mean;
use lanner::planning::domains::maze::{Heuristic, Maze};
use lanner::planning::domains::racetrack::{Car, Racetrack};
use lanner::planning::domains::rock_sample::{CHECK, RockSample, SAMPLE};
use lanner::planning::domains::sailing::{Boat, Sailing};
use lanner::planning::domains::traveller::{Journey, Traveller};
use lanner::planning::domains::{pocman::PocMan, taxi::Taxi};
use lanner::planning::lrta::{Habits, Lrta};
use lanner::planning::mcts::{Exploration, NormalGamma, Rule, Search};
use lanner::planning::{Belief, Budget, Mdp, Pomdp, Random, Step};
use lanner::planning::{min_min, run_episode, value_iteration};
use rand::{RngExt, SeedableRng};

const WEB: &str = "p 6 10\ne 1 2 .9 4\ne 1 3 .6 7\ne 2 3 .5 2\ne 2 4 .3 5\ne 3 4 .7 6\n\
                   e 3 5 .8 9\ne 4 5 .5 3\ne 4 6 .4 5\ne 5 6 .7 8\ne 1 6 .9 61";

fn random() -> Random {
    Random::seed_from_u64(1)
}

#[track_caller]
fn assert_near(samples: impl Iterator<Item = f64>, expected: f64) {
    let estimate = samples.collect::<Mean>().estimate();
    let error = (estimate.mean.unwrap() - expected).abs();
    assert!(error < 4.0 * estimate.stderr.unwrap(), "{estimate:?}, not {expected}");
}

/// Playing the optimal policy on samples must give the value found from the listed successors.
#[track_caller]
fn assert_consistent<M: Mdp>(problem: &M, start: M::State) {
    let (exact, random) = (value_iteration(problem, [start.clone()]).unwrap(), &mut random());
    let play = |_| run_episode(problem, start.clone(), 500, random, |state, _| exact.action(state));
    assert_near((0..20_000).map(play), exact.value(&start).unwrap());
    assert!(min_min(problem, [start.clone()]).unwrap().value(&start) > exact.value(&start));
}

#[test]
fn each_mdp_samples_what_it_lists() {
    assert_consistent(&Taxi::new(5), Taxi::new(5).starts().last().unwrap());
    assert_consistent(&Sailing::new(12), Boat::default());
    assert_consistent(
        &"dim: 3 7\ns......\nsxxxx..\ng......".parse::<Racetrack>().unwrap(),
        Car::Waiting,
    );
    assert_consistent(&WEB.parse::<Traveller>().unwrap(), Journey::default());
}

#[test]
fn the_published_lake_has_the_published_optimum() {
    let exact = value_iteration(&Sailing::new(100), [Boat::default()]).unwrap();
    assert!((exact.value(&Boat::default()).unwrap() + 26.08).abs() < 0.005);
}

#[test]
fn a_car_stops_before_a_wall_and_finishes_on_crossing_the_line() {
    let track: Racetrack = "dim: 3 6\ns...x.\n......\n..g...".parse().unwrap();
    let coast = |at, velocity| track.sample(&Car::Racing { at, velocity }, (0, 0), &mut random());
    assert_eq!(coast((1, 0), (4, 0)), Car::Racing { at: (3, 0), velocity: (0, 0) });
    assert_eq!(coast((0, 2), (4, 0)), Car::Finished);
    assert_eq!(coast((5, 0), (-3, 2)), Car::Finished);
    assert_eq!(coast((0, 0), (3, 2)), Car::Racing { at: (3, 2), velocity: (3, 2) });
}

#[test]
fn the_quick_optimistic_rollout_is_the_optimistic_policy() {
    let (graph, random) = (WEB.parse::<Traveller>().unwrap(), &mut random());
    let home = graph.actions(&Journey::default()).next().unwrap();
    let difference = |_| {
        let start = graph.sample(&Journey::default(), home, random);
        let slow =
            run_episode(&graph, start, 6, random, |at, random| graph.rollout_action(at, random));
        graph.rollout(start, 6, random) - slow
    };
    assert_near((0..40_000).map(difference), 0.0);
}

#[test]
fn a_belief_follows_bayes_rule_for_a_rock() {
    let (field, random) = (RockSample::published(7).unwrap(), &mut random());
    let mut belief: Belief<_> = (0..20_000).map(|_| field.start(random)).collect();
    assert!(belief.update(&field, CHECK + 3, &true, random));
    // Rock 3 is six cells east.
    let mut worth = |&(mut rover)| {
        [1, 1, 1, 1, 1, 1, SAMPLE].map(|action| field.step(&mut rover, action, random))[6].reward
    };
    assert_near(belief.particles().iter().map(&mut worth), 10.0 * libm::exp2(-6.0 / 20.0));
    assert!(!belief.update(&field, 1, &true, random), "a move reads no rock");
    assert!(belief.particles().len() >= 20_000);
}

#[test]
fn pocman_senses_his_ways_and_dies_only_by_a_ghost_that_he_hears() {
    let (maze, random) = (PocMan::default(), &mut random());
    let mut deaths = 0;
    for _ in 0..200 {
        let (mut board, mut last) = (maze.start(random), 0);
        assert!(maze.actions(&board).eq([1, 3]));
        while let Some(way) = maze.rollout_action(&board, random) {
            let step = maze.step(&mut board, way, random);
            if step.ended {
                // A ghost can also come unheard through the tunnel.
                deaths += usize::from(step.reward == -101.0 && last >> 9 == 1);
                break;
            }
            assert!([-1.0, 9.0, 24.0, 34.0].contains(&step.reward));
            assert_eq!(
                step.observation >> 4 & 15,
                maze.actions(&board).map(|way| 1 << way).sum::<u16>()
            );
            last = step.observation;
        }
    }
    assert!(deaths > 190, "{deaths}");
}

/// Shoot now, or first run nearer at the risk of losing the ball. Its state is not discrete.
struct Breakaway;

impl Pomdp for Breakaway {
    type State = f64;
    type Action = &'static str;
    type Observation = ();

    fn actions(&self, _: &f64) -> impl Iterator<Item = &'static str> {
        ["shoot", "run"].into_iter()
    }

    fn step(&self, chance: &mut f64, action: &str, random: &mut Random) -> Step<()> {
        let reward = f64::from(action == "shoot" && random.random_bool(*chance));
        *chance = (*chance + random.random_range(0.3..0.4)).min(0.9);
        Step { reward, observation: (), ended: action == "shoot" || random.random_bool(0.25) }
    }
}

#[test]
fn a_simulator_alone_is_enough_and_one_early_failure_is_forgiven() {
    for rule in [Rule::Ucb(Exploration::Fixed(1.0)), Rule::Thompson(NormalGamma::prior(1.0))] {
        let (mut search, random) = (Search::new(rule, 4), &mut random());
        for (chance, action) in [(0.1, "run"), (0.85, "shoot")].repeat(20) {
            let planned = search.plan(&Breakaway, &[chance], Budget::Iterations(2000), random);
            assert_eq!(planned, Some(action), "{rule:?}");
        }
        assert_eq!(search.plan(&Breakaway, &[], Budget::Iterations(9), random), None);
    }
}

#[test]
fn lrta_converges_to_the_shortest_path_of_random_mazes() {
    let random = &mut random();
    for number in 0..120 {
        let mut maze = Maze::random(random.random_range(2..24), random);
        maze.heuristic =
            [Heuristic::Constant, Heuristic::Manhattan, Heuristic::Euclidean][number % 3];
        let mut learner = Lrta::new(Habits {
            assume_reversible: number & 1 == 1,
            untried_first: number & 2 == 2,
        });
        let mut trials = (0..100_000).map(|_| learner.trial(&maze, maze.start, u64::MAX, |_| {}));
        let last = trials.find(|trial| !trial.learned).unwrap();
        assert_eq!(Some(last.moves as u32), maze.shortest(), "maze {number}");
    }
}
