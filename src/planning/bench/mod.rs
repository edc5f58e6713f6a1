//! Seeded episodes of a planner in a benchmark domain, on all cores.

mod episodes;
mod hidden;
mod seen;

pub use episodes::Scores;

use std::fmt;

use clap::ValueEnum;
use rand::RngExt;

use super::bandit::{self, Bandit};
use super::domains::{pocman::PocMan, racetrack::Racetrack, rock_sample::RockSample};
use super::domains::{sailing::Sailing, taxi::Taxi, traveller::Traveller};
use super::mcts::{Backup, Exploration, NormalGamma, Rule, Search};
use super::{Budget, Unsolved};
use episodes::Episode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Planner {
    /// MAXQ-OP, for taxi
    MaxqOp,
    /// Tree search with upper confidence bounds, for an MDP
    Uct,
    /// DNG-MCTS: tree search with Thompson sampling, for an MDP
    Dng,
    /// UCT on histories, for a POMDP
    Pomcp,
    /// D²NG-POMCP: Thompson sampling on histories, for a POMDP
    D2ng,
    /// LRTA*, for a maze
    Lrta,
    /// Value iteration: the optimal policy of a small MDP
    Vi,
    /// Labelled RTDP, for an MDP; an iteration is a trial
    Lrtdp,
    /// Anytime AO*, for an MDP; an iteration is an expansion
    Aot,
    /// The rollout policy with no search, for an MDP or a POMDP
    Rollout,
    /// For a bandit, like the next five; an iteration is a pull
    Thompson,
    Ucb1,
    UcbRoot,
    Greedy,
    RoundRobin,
    Uniform,
}

impl fmt::Display for Planner {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| out.write_str(value.get_name()))
    }
}

impl Planner {
    pub fn has_budget(self) -> bool {
        !matches!(self, Self::MaxqOp | Self::Lrta | Self::Vi | Self::Rollout)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Rollouts {
    Random,
    /// Greedy on the min-min heuristic; in ctp, as if unseen roads were open
    Optimistic,
}

pub enum Problem {
    Taxi(Taxi),
    /// With this many arms.
    Bandit(usize),
    Traveller(Traveller),
    Racetrack(Racetrack),
    Sailing(Sailing),
    RockSample(RockSample),
    PocMan(PocMan),
}

/// What is `None` is left to the domain.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub planner: Planner,
    pub budget: Budget,
    pub episodes: u32,
    pub seed: u64,
    /// The longest episode, and the depth of a search.
    pub steps: Option<u32>,
    pub horizon: Option<u32>,
    pub rollouts: Option<Rollouts>,
    pub exploration: Option<f64>,
    /// Of the NormalGamma prior.
    pub spread: Option<f64>,
    pub backup: Option<Backup>,
    pub particles: Option<u32>,
    /// MAXQ-OP starts each episode knowing nothing. If not, its episodes run in order on one core.
    pub empty_cache: bool,
    /// A POMDP's search starts a new tree at each move.
    pub fresh_tree: bool,
    /// An MDP's episode scores what its actions lose against optimal ones, in expectation.
    pub regret: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} does not plan in this domain")]
    Planner(Planner),
    #[error("a bandit's budget is a number of pulls, not a time")]
    TimedBandit,
    #[error("value iteration failed")]
    Unsolved(#[from] Unsolved),
}

/// A domain's own settings, for what a [`Run`] leaves open.
#[derive(Clone, Copy)]
struct Defaults {
    steps: u32,
    exploration: Exploration,
    spread: f64,
    backup: Backup,
}

/// Is told how many more episodes have ended.
pub type Progress<'a> = &'a (dyn Fn(u32) + Sync);

impl Run {
    /// Episodes of the same seed and number meet the same starts and luck, whatever the planner.
    pub fn measure(&self, problem: &Problem, progress: Progress) -> Result<Scores, Error> {
        match problem {
            Problem::Taxi(taxi) if self.planner == Planner::MaxqOp => {
                seen::maxq(self, taxi, progress)
            }
            Problem::Taxi(taxi) => seen::measure(self, taxi, progress),
            Problem::Bandit(arms) => self.pull(*arms, progress),
            Problem::Traveller(graph) => {
                let mut graph = graph.clone();
                graph.optimistic_rollouts = self.rollouts != Some(Rollouts::Random);
                seen::measure(self, &graph, progress)
            }
            Problem::Racetrack(track) => seen::measure(self, track, progress),
            Problem::Sailing(lake) => seen::measure(self, lake, progress),
            Problem::RockSample(field) => hidden::measure(self, field, progress),
            Problem::PocMan(maze) => hidden::measure(self, maze, progress),
        }
    }

    fn steps(&self, defaults: Defaults) -> u32 {
        self.steps.unwrap_or(defaults.steps)
    }

    fn horizon(&self, defaults: Defaults) -> u32 {
        self.horizon.unwrap_or(defaults.steps)
    }

    fn search<A: Copy + PartialEq, O: std::hash::Hash + Eq>(
        &self,
        defaults: Defaults,
    ) -> Search<A, O> {
        let rule = if matches!(self.planner, Planner::Dng | Planner::D2ng) {
            Rule::Thompson(NormalGamma::prior(self.spread.unwrap_or(defaults.spread)))
        } else {
            Rule::Ucb(self.exploration.map_or(defaults.exploration, Exploration::Fixed))
        };
        Search::new(rule, self.horizon(defaults))
            .with_backup(self.backup.unwrap_or(defaults.backup))
    }

    /// Simple regret: the best arm's chance less that of the arm which did best.
    fn pull(&self, arms: usize, progress: Progress) -> Result<Scores, Error> {
        let Budget::Iterations(pulls) = self.budget else { return Err(Error::TimedBandit) };
        let rule = match self.planner {
            Planner::Thompson => bandit::Rule::Thompson,
            Planner::Ucb1 => bandit::Rule::Ucb1,
            Planner::UcbRoot => bandit::Rule::UcbRoot,
            Planner::Greedy => bandit::Rule::Greedy,
            Planner::RoundRobin => bandit::Rule::RoundRobin,
            Planner::Uniform => bandit::Rule::Uniform,
            other => return Err(Error::Planner(other)),
        };
        Ok(self.on_all_cores(progress, &|dice| {
            let chances: Vec<f64> = (0..arms).map(|_| dice.world.random()).collect();
            let mut bandit = Bandit::new(rule, arms);
            for _ in 0..pulls {
                let arm = bandit.choose(&mut dice.planner);
                bandit.record(arm, dice.world.random_bool(chances[arm]));
            }
            let score = chances.iter().copied().fold(0.0, f64::max) - chances[bandit.recommend()];
            Episode { score, undiscounted: None, iterations: pulls.into() }
        }))
    }
}
