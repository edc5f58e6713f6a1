//! What `lanner bench` takes.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ValueEnum, value_parser};

use crate::planning::bench::{Planner, Rollouts};
use crate::planning::domains::maze::{Cell, Heuristic};
use crate::planning::mcts::Backup;

const EPISODE_LIMIT: i64 = 10_000_000;
const STEP_LIMIT: i64 = 100_000;
const PARTICLE_LIMIT: i64 = 1 << 20;
const TUNING: &str = "Tuning";
const MAZE: &str = "Maze";

const EXAMPLES: &str = "\
Every planner is run at every budget on every size or instance, on the same starts.

Examples:
  lanner bench taxi --planner maxq-op,vi --size 5,10,15 --episodes 10000
  lanner bench racetrack --instance barto-big.track --planner uct,dng --iterations 128,1024 --plot race.svg
  lanner bench rocksample --size 11 --planner d2ng --seconds 0.01 --episodes 100 --json
  lanner bench bandit --size 32 --planner thompson,ucb1,greedy --iterations 4096
  lanner bench maze --planner lrta --heuristic euclidean";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Domain {
    /// Fetch a passenger on a slippery grid; --size 5 to 50
    Taxi,
    /// Find the best of --size arms
    Bandit,
    /// The Canadian traveller; needs --instance
    Ctp,
    /// Needs --instance
    Racetrack,
    /// Cross a lake of --size 100 in a shifting wind
    Sailing,
    /// A POMDP; --size 7, 11 or 15
    Rocksample,
    /// A POMDP
    Pocman,
    /// The small maze, an --instance, or a random one of some --size
    Maze,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[arg(value_enum, ignore_case = true)]
    pub domain: Domain,
    /// The planners [default: maxq-op, thompson, dng, d2ng or lrta, as fits the domain]
    #[arg(long, value_enum, value_name = "P,...", value_delimiter = ',', ignore_case = true)]
    pub planner: Vec<Planner>,
    /// The sizes of the problem
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    pub size: Vec<u32>,
    /// The files that hold the problems
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "size")]
    pub instance: Vec<PathBuf>,
    /// The budgets for each move [default: 1024; taxi, lrtdp and aot 100; ctp 10000]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = value_parser!(u32).range(1..))]
    pub iterations: Vec<u32>,
    /// Budgets of CPU time instead
    #[arg(long, value_name = "S,...", value_delimiter = ',', value_parser = positive, conflicts_with = "iterations")]
    pub seconds: Vec<f64>,
    /// Episodes for each row; in a maze, trials [default: 100; maze: until it has converged]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=EPISODE_LIMIT))]
    pub episodes: Option<u32>,
    /// Chooses the starts and the luck
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Episodes at a time [default: one a core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Score what an MDP's actions lose against value iteration's, which has far less noise
    #[arg(long)]
    pub regret: bool,
    /// Draw the means and their 95% intervals in this SVG file
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "plot")]
    pub force: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    /// The longest episode [default: 100; taxi 20 × size; ctp its towns; POMDPs 134]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=STEP_LIMIT), help_heading = TUNING)]
    pub steps: Option<u32>,
    /// How many steps a search looks ahead [default: as for --steps]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=STEP_LIMIT), help_heading = TUNING)]
    pub horizon: Option<u32>,
    /// An MDP's rollout policy [default: optimistic for taxi and ctp, else random]
    #[arg(long, value_enum, ignore_case = true, help_heading = TUNING)]
    pub rollouts: Option<Rollouts>,
    /// The constant of uct and pomcp
    #[arg(long, value_name = "C", value_parser = positive, help_heading = TUNING)]
    pub exploration: Option<f64>,
    /// How far the prior of dng and d2ng expects returns to stray: the root of β
    #[arg(long, value_name = "S", value_parser = positive, help_heading = TUNING)]
    pub spread: Option<f64>,
    /// What a node of a tree search passes up [default: best for taxi, else return]
    #[arg(long, value_enum, ignore_case = true, help_heading = TUNING)]
    pub backup: Option<Backup>,
    /// The size of a POMDP's belief [default: the iterations, from 1024 to 65536]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=PARTICLE_LIMIT), help_heading = TUNING)]
    pub particles: Option<u32>,
    /// Have maxq-op start each episode with an empty cache
    #[arg(long, help_heading = TUNING)]
    pub empty_cache: bool,
    /// Have pomcp and d2ng start each move with a new tree
    #[arg(long, help_heading = TUNING)]
    pub fresh_tree: bool,

    #[command(flatten)]
    pub maze: MazeArguments,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = MAZE)]
pub struct MazeArguments {
    /// The guess at the moves left [default: manhattan]
    #[arg(long, value_enum, ignore_case = true)]
    pub heuristic: Option<Heuristic>,
    /// Assume that every move can be undone
    #[arg(long)]
    pub reversible: bool,
    /// Take untried moves first
    #[arg(long)]
    pub untried_first: bool,
    /// Column and row from the top left, from 0 [default: S, or the first open cell]
    #[arg(long, value_name = "X,Y", value_parser = cell, requires = "instance")]
    pub start: Option<Cell>,
    /// [default: G, or the cell farthest from the start]
    #[arg(long, value_name = "X,Y", value_parser = cell, requires = "instance")]
    pub goal: Option<Cell>,
    /// Stop after this many moves in all [default: 100000000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub moves: Option<u64>,
    /// Draw the walk and the values of this many trials [default: 20; none if over 32 cells a side]
    #[arg(long, value_name = "N")]
    pub show: Option<usize>,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|number| (1e-9..=1e9).contains(number));
    number.ok_or("expected a number from 1e-9 to 1e9")
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let cell =
        text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    cell.ok_or("expected a column and a row, such as 3,0")
}
