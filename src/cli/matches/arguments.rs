//! What `lanner match` takes, and the plan that it amounts to.

use crate::arena::Conditions;
use crate::arena::series::{Plan, Shard};
use crate::cli::arena::{ClusterArguments, ServerArguments};
use crate::cli::rules::RuleArguments;
use crate::cli::sides;
use crate::estimate::Sprt;
use crate::model::Budget;
use crate::recording::Recorder;
use anyhow::{Context, Result, anyhow, ensure};
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// Where a sequential test gives up, unless --games says otherwise.
const SPRT_GAMES: usize = 2000;
/// Fixed, so that shards agree without being told.
const SERIES_SEED: u64 = 1;

const EXAMPLES: &str = "\
Examples:
  lanner match
  lanner match --seed 7 --budget fast server::half_time=30 --view
  lanner match --games 40 --right 'helios/start.sh -h {host} -p {port}' --server rcssserver
  lanner match --left lanner:parameters=new.toml --sprt 0,0.5
  lanner match --resume logs/series --games 200";

/// What a stored plan has settled already.
const PLANNED: [&str; 10] =
    ["left", "right", "seed", "budget", "server", "rules", "out", "port", "logs", "sprt"];

#[derive(clap::Args)]
#[command(after_help = sides::help(EXAMPLES))]
#[command(group = clap::ArgGroup::new("series").args(["games", "sprt", "resume"]).multiple(true))]
#[command(mut_arg("slurm", |slurm| slurm.requires("series").conflicts_with_all(["shard", "jobs"])))]
#[command(group = clap::ArgGroup::new("folder").args(["out", "resume"]))]
pub struct Arguments {
    /// The team under test. In a series, give two to compare them on the same seeds
    #[arg(long, value_name = "SIDE", default_value = "lanner")]
    left: Vec<String>,
    /// Its opponent. In a series, give as many as you like
    #[arg(long, value_name = "SIDE", default_value = "lanner")]
    right: Vec<String>,
    /// Repeat a match or a series exactly [default: random for a match, 1 for a series]
    #[arg(long)]
    seed: Option<u64>,
    /// How hard each Lanner side thinks, unless it says otherwise
    #[arg(long, value_enum, default_value_t)]
    budget: Budget,
    /// The folder for logs and results. A series already there is resumed [default: logs]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Save the input and commands of Lanner's agents in this folder, for `lanner replay`
    #[arg(long, value_name = "DIR", conflicts_with_all = ["resume", "merge"])]
    record: Option<PathBuf>,
    /// Show the match in a browser, on this port or any that is free, until Ctrl-C
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "0", conflicts_with_all = ["series", "merge"])]
    pub view: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    rules: RuleArguments,

    #[command(flatten)]
    server: ServerArguments,

    /// Play a series of N games for each pairing, swapping sides
    #[arg(long, value_name = "N", help_heading = "Series")]
    games: Option<NonZeroUsize>,
    /// Stop once it is known whether the advantage is H0 or H1 goals a match, such as 0,0.5
    #[arg(long, value_name = "H0,H1", value_parser = hypotheses, allow_hyphen_values = true, help_heading = "Series")]
    sprt: Option<[f64; 2]>,
    /// The chance of each wrong answer from --sprt
    #[arg(
        long,
        value_name = "P",
        default_value_t = 0.05,
        requires = "sprt",
        help_heading = "Series"
    )]
    sprt_error: f64,
    /// Keep the logs of every match, not only of those that fail
    #[arg(long, help_heading = "Series")]
    logs: bool,
    /// Go on with the series in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = PLANNED, help_heading = "Series")]
    pub resume: Option<PathBuf>,
    /// Play the matches that failed again
    #[arg(long, requires = "series", help_heading = "Series")]
    pub retry: bool,

    #[command(flatten)]
    pub cluster: ClusterArguments,
    /// Play only part I of N, counting from 1
    #[arg(long, value_name = "I/N", requires_all = ["series", "folder"], help_heading = "Running")]
    pub shard: Option<Shard>,
    /// Play nothing, and report on the shards in these folders as one series
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = PLANNED, conflicts_with = "series", help_heading = "Running")]
    pub merge: Vec<PathBuf>,
}

impl Arguments {
    pub fn is_series(&self) -> bool {
        self.games.is_some() || self.sprt.is_some() || self.resume.is_some()
    }

    /// A single match is a plan of one game.
    pub fn plan(&self) -> Result<Plan> {
        let is_series = self.is_series();
        ensure!(
            is_series || self.left.len() + self.right.len() == 2,
            "more than two sides need --games"
        );
        let sprt =
            self.sprt.map(|[null, alternative]| Sprt::new(null, alternative, self.sprt_error));
        let any_seed = || {
            u64::from(std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) as u32)
        };
        let (candidates, opponents) =
            (sides::entrants(&self.left, self.budget)?, sides::entrants(&self.right, self.budget)?);
        if let Some(folder) = &self.record {
            let ours = candidates.iter().chain(&opponents).any(|side| side.lineup().is_some());
            ensure!(ours, "--record needs a `lanner` side; a command can pass it to start.sh");
            Recorder::prepare(folder)?;
        }
        Ok(self.amend(Plan {
            candidates,
            opponents,
            games: if is_series { SPRT_GAMES } else { 1 },
            seed: self.seed.unwrap_or_else(|| if is_series { SERIES_SEED } else { any_seed() }),
            sprt: sprt.transpose().map_err(|cause| anyhow!("--sprt: {cause}"))?,
            conditions: Conditions {
                keep_logs: self.logs || !is_series || self.record.is_some(),
                record: self.record.as_ref().map(std::path::absolute).transpose()?,
                ..self.server.conditions(&self.rules)?
            },
        }))
    }

    /// Applies what may change when a series is resumed.
    pub fn amend(&self, mut plan: Plan) -> Plan {
        plan.games = self.games.map_or(plan.games, NonZeroUsize::get);
        plan.conditions.timeout = self.server.timeout.unwrap_or(plan.conditions.timeout);
        plan
    }

    pub fn jobs(&self, plan: &Plan) -> Result<usize> {
        if plan.conditions.port.is_some() {
            ensure!(
                self.cluster.jobs.is_none_or(|jobs| jobs.get() == 1),
                "--port allows only one job"
            );
            return Ok(1);
        }
        Ok(self.cluster.jobs.map_or_else(std::thread::available_parallelism, Ok)?.get())
    }
}

fn hypotheses(text: &str) -> Result<[f64; 2]> {
    let (null, alternative) =
        text.split_once(',').context("expected two numbers, such as 0,0.5")?;
    Ok([null.trim().parse()?, alternative.trim().parse()?])
}
