//! Episodes of the MDPs.

use rand::RngExt;

use super::episodes::{Dice, Episode, Scores};
use super::{Defaults, Error, Planner, Progress, Rollouts, Run};
use crate::planning::domains::racetrack::{Car, Racetrack};
use crate::planning::domains::sailing::{Boat, Sailing};
use crate::planning::domains::taxi::{Task, Taxi};
use crate::planning::domains::traveller::{Journey, Leg, Snow, Traveller};
use crate::planning::mcts::{Backup, Exploration};
use crate::planning::thread_time;
use crate::planning::{self, Lrtdp, Mdp, Observed, Pomdp, Random, Solution};

const DEFAULTS: Defaults = Defaults {
    steps: 100,
    exploration: Exploration::Relative(1.0),
    spread: 10.0,
    backup: Backup::Return,
};

pub(super) trait Domain: Mdp<State: Sync, Action: Sync> + Sync + Sized {
    /// What an episode fixes at its start and does not tell the planner.
    type Secret: Default;
    /// Turns a return into a score: -1 where the literature gives costs.
    const SIGN: f64 = -1.0;
    const ROLLOUTS: Rollouts = Rollouts::Random;
    /// A heuristic of its own. With one, it also makes its own optimistic rollouts.
    const HEURISTIC: Option<fn(&Self, &Self::State) -> f64> = None;

    /// All equally likely.
    fn first_states(&self) -> Vec<Self::State>;

    fn defaults(&self) -> Defaults {
        DEFAULTS
    }

    fn secret(&self, _: &mut Random) -> Self::Secret {
        Self::Secret::default()
    }

    fn happen(
        &self,
        state: &Self::State,
        action: Self::Action,
        _: &Self::Secret,
        random: &mut Random,
    ) -> Self::State {
        self.sample(state, action, random)
    }
}

impl Domain for Taxi {
    type Secret = ();
    const SIGN: f64 = 1.0;
    const ROLLOUTS: Rollouts = Rollouts::Optimistic;

    fn first_states(&self) -> Vec<Self::State> {
        self.starts().collect()
    }

    fn defaults(&self) -> Defaults {
        Defaults { steps: 20 * self.size(), backup: Backup::Best, ..DEFAULTS }
    }
}

impl Domain for Racetrack {
    type Secret = ();

    fn first_states(&self) -> Vec<Car> {
        vec![Car::Waiting]
    }
}

impl Domain for Sailing {
    type Secret = ();

    fn first_states(&self) -> Vec<Boat> {
        vec![Boat::default()]
    }
}

impl Domain for Traveller {
    type Secret = Snow;
    const HEURISTIC: Option<fn(&Self, &Journey) -> f64> =
        Some(|graph, journey| -graph.hopeful_cost(journey));

    fn first_states(&self) -> Vec<Journey> {
        vec![Journey::default()]
    }

    /// No journey is longer.
    fn defaults(&self) -> Defaults {
        Defaults { steps: self.towns(), ..DEFAULTS }
    }

    fn secret(&self, random: &mut Random) -> Snow {
        self.weather(random)
    }

    fn happen(&self, journey: &Journey, leg: Leg, weather: &Snow, _: &mut Random) -> Journey {
        self.travel(journey, leg, weather)
    }
}

type Policy<'a, M> =
    &'a mut dyn FnMut(&<M as Mdp>::State, &mut Random) -> Option<<M as Mdp>::Action>;

/// Plays a policy in the real problem, and scores it.
struct Judge<'a, M: Mdp> {
    problem: &'a M,
    starts: Vec<M::State>,
    steps: u32,
    /// If regret is wanted.
    optimum: Option<Solution<M>>,
}

impl<'a, M: Domain> Judge<'a, M> {
    fn new(run: &Run, problem: &'a M) -> Result<Self, Error> {
        let starts = problem.first_states();
        let optimum =
            run.regret.then(|| planning::value_iteration(problem, starts.clone())).transpose()?;
        Ok(Self { problem, starts, steps: run.steps(problem.defaults()), optimum })
    }

    fn play(&self, dice: &mut Dice, policy: Policy<M>) -> Episode {
        let problem = self.problem;
        let mut state = self.starts[dice.world.random_range(0..self.starts.len())].clone();
        let secret = problem.secret(&mut dice.world);
        let (mut score, mut weight) = (0.0, 1.0);
        for _ in 0..self.steps {
            if problem.is_terminal(&state) {
                break;
            }
            let Some(action) = policy(&state, &mut dice.planner) else { break };
            let regret =
                self.optimum.as_ref().and_then(|optimum| optimum.regret(problem, &state, action));
            score += weight
                * regret.map_or_else(
                    || M::SIGN * problem.reward(&state, action),
                    |regret| regret.max(0.0),
                );
            weight *= problem.discount();
            state = problem.happen(&state, action, &secret, &mut dice.world);
        }
        Episode { score, undiscounted: None, iterations: 0 }
    }
}

pub(super) fn measure<M: Domain>(
    run: &Run,
    problem: &M,
    progress: Progress,
) -> Result<Scores, Error> {
    let (judge, start) = (Judge::new(run, problem)?, thread_time());
    let needs_heuristic = match run.planner {
        Planner::Vi => false,
        Planner::Lrtdp | Planner::Aot => true,
        Planner::Uct | Planner::Dng | Planner::Rollout => {
            run.rollouts.unwrap_or(M::ROLLOUTS) == Rollouts::Optimistic
        }
        other => return Err(Error::Planner(other)),
    };
    let guide = if run.planner == Planner::Vi {
        Some(planning::value_iteration(problem, judge.starts.clone())?)
    } else if needs_heuristic && M::HEURISTIC.is_none() {
        Some(planning::min_min(problem, judge.starts.clone())?)
    } else {
        None
    };
    let preparation = thread_time() - start;

    let observed =
        guide.as_ref().map_or(Observed::new(problem), |guide| Observed::guided(problem, guide));
    let heuristic = |state: &M::State| match M::HEURISTIC {
        Some(heuristic) => heuristic(problem, state),
        None => guide.as_ref().and_then(|guide| guide.value(state)).unwrap_or(0.0),
    };
    let (budget, horizon) = (run.budget, run.horizon(problem.defaults()));
    let scores = run.on_all_cores(progress, &|dice| match run.planner {
        Planner::Uct | Planner::Dng => {
            let mut search = run.search(problem.defaults());
            let episode = judge.play(dice, &mut |state, random| {
                search.plan(&observed, std::slice::from_ref(state), budget, random)
            });
            Episode { iterations: search.iterations(), ..episode }
        }
        Planner::Lrtdp => {
            let mut lrtdp = Lrtdp::new(problem, &heuristic, horizon);
            judge.play(dice, &mut |state, random| lrtdp.plan(state, budget, random))
        }
        Planner::Aot => judge.play(dice, &mut |state, random| {
            planning::aot(problem, &heuristic, state, horizon, budget, random)
        }),
        _ => judge.play(dice, &mut |state, random| observed.rollout_action(state, random)),
    });
    Ok(Scores { cpu: scores.cpu + preparation, ..scores })
}

pub(super) fn maxq(run: &Run, taxi: &Taxi, progress: Progress) -> Result<Scores, Error> {
    use planning::maxq::Planner;

    let judge = Judge::new(run, taxi)?;
    let play = |planner: &mut Planner<_, _, _>, dice: &mut Dice| {
        judge.play(dice, &mut |state, random| {
            planner.plan(taxi, Task::Root, state, random).primitive()?.action()
        })
    };
    if run.empty_cache {
        return Ok(run.on_all_cores(progress, &|dice| play(&mut Planner::default(), dice)));
    }
    let mut planner = Planner::default();
    Ok(run.in_order(progress, &mut |dice| play(&mut planner, dice)))
}
