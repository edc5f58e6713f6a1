//! What `lanner tune` takes, and the plan that it amounts to.

use crate::analysis::{Cause, find_logs};
use crate::arena::series::Shard;
use crate::arena::{Entrant, Lineup};
use crate::cli::arena::{ClusterArguments, ServerArguments};
use crate::cli::rules::RuleArguments;
use crate::cli::sides;
use crate::learn::tune::{Finish, Ground, Half, Moment, Plan, Selection};
use crate::model::Budget;
use crate::store::At;
use anyhow::{Result, ensure};
use clap::value_parser;
use std::path::PathBuf;

const GENERATIONS: usize = 20;
/// A candidate's episodes and the check's: in drills, and in matches.
const DRILL_SIZES: [usize; 2] = [36, 1200];
const MATCH_SIZES: [usize; 2] = [2, 100];

const EXAMPLES: &str = "\
Examples:
  lanner tune --task pass
  lanner tune --task pass,race --from logs --team Lanner --half ours --out pass.toml
  lanner tune --task goalie --drill goalkeeping --right 'helios/start.sh -h {host} -p {port}'
  lanner tune --task stamina --matches --slurm 16
  lanner tune --resume logs/tune --generations 40";

#[derive(clap::Args)]
#[command(after_help = sides::help(EXAMPLES))]
pub struct Arguments {
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    rules: RuleArguments,
    /// The parameter file to write, which must be new [default: tuned.toml, or tuned-2.toml, ...]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// How long the search goes on [default: 20]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000), help_heading = "Search")]
    generations: Option<u32>,
    /// Episodes on fresh seeds, for the start and for the result [default: 1200, or 100 matches]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=1_000_000), help_heading = "Search")]
    check: Option<u32>,

    /// The folder for the run's scores. A run already there is resumed [default: a new logs/tune]
    #[arg(long, value_name = "DIR", help_heading = "Running")]
    pub work: Option<PathBuf>,
    /// Go on with the run in this folder. Only --generations, --check and --out may change
    #[arg(long, value_name = "DIR", conflicts_with_all = ["Request", "ServerArguments", "rules", "work"], help_heading = "Running")]
    pub resume: Option<PathBuf>,
    #[command(flatten)]
    pub cluster: ClusterArguments,
    /// Play only part I of N of the next generation, as a Slurm task does
    #[arg(
        long,
        value_name = "I/N",
        requires = "resume",
        conflicts_with_all = ["Request", "slurm"],
        help_heading = "Running"
    )]
    pub shard: Option<Shard>,
    #[command(flatten)]
    server: ServerArguments,
}

/// What a stored plan has settled already.
#[derive(clap::Args)]
struct Request {
    /// Sections of `lanner parameters`, single parameters as SECTION.KEY, or all
    #[arg(
        long,
        value_name = "NAME,...",
        value_delimiter = ',',
        required_unless_present = "resume"
    )]
    task: Vec<String>,
    /// The parameters to start from [default: those compiled in]
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,
    /// The team to tune
    #[arg(long, value_name = "SIDE", default_value = "lanner")]
    left: String,
    /// Its opponent. Give as many as you like
    #[arg(long, value_name = "SIDE", default_value = "lanner")]
    right: Vec<String>,
    /// How hard each Lanner side thinks, unless it says otherwise
    #[arg(long, value_enum, default_value = "fast")]
    budget: Budget,
    /// Chooses the candidates, the starts and the noise
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Built-in scenes, or scene files [default: those that suit the task]
    #[arg(long, value_name = "NAME|FILE,...", value_delimiter = ',')]
    drill: Vec<String>,
    /// Tune on whole matches
    #[arg(long, conflicts_with_all = ["drill", "from"])]
    matches: bool,

    /// Cut the scenes from these game logs, or folders of them
    #[arg(long, value_name = "LOG", num_args = 1.., help_heading = "From logs")]
    from: Vec<PathBuf>,
    /// Which moments to play again [default: lost, or what --cause implies]
    #[arg(long, value_enum, ignore_case = true, requires = "from", help_heading = "From logs")]
    moments: Option<Moment>,
    /// Only this team's [default: both teams']
    #[arg(long, value_name = "NAME", requires = "from", help_heading = "From logs")]
    team: Option<String>,
    /// Only those in this half of the pitch, as the team that lost sees it
    #[arg(long, value_enum, ignore_case = true, requires = "from", help_heading = "From logs")]
    half: Option<Half>,
    /// Only those with these causes, as `lanner stats` names them
    #[arg(
        long,
        value_delimiter = ',',
        hide_possible_values = true,
        requires = "from",
        help_heading = "From logs"
    )]
    cause: Vec<Cause>,

    /// Candidates in a generation
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(4..=1000), help_heading = "Search")]
    population: u32,
    /// For each candidate, shared among drills and opponents [default: 36, or 2 matches]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000), help_heading = "Search")]
    episodes: Option<u32>,
    /// The least spread of the candidates, as a share of each parameter's range
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, help_heading = "Search")]
    step: f64,
}

impl Arguments {
    pub fn plan(&self) -> Result<Plan> {
        let request = &self.request;
        ensure!((0.001..=1.0).contains(&request.step), "--step goes from 0.001 to 1");
        let opponents = sides::entrants(&request.right, request.budget)?;
        let parameters = request.parameters.as_ref().map(|file| file.canonicalize().at(file));
        let base = Lineup {
            parameters: parameters.transpose()?,
            budget: request.budget,
            ..Lineup::default()
        };
        let tasks: Vec<_> = request.task.iter().map(|task| task.trim().to_lowercase()).collect();
        let [episodes, check] = if request.matches { MATCH_SIZES } else { DRILL_SIZES };
        let out = std::path::absolute("tuned.toml")?;
        self.amend(Plan {
            start: Entrant::parse(&request.left, &base)?,
            opponents,
            conditions: self.server.conditions(&self.rules)?,
            seed: request.seed,
            population: request.population as usize,
            episodes: request.episodes.map_or(episodes, |count| count as usize),
            step: request.step,
            finish: Finish { generations: GENERATIONS, check, out },
            ground: request.ground(&tasks)?,
            tasks,
        })
    }

    /// Applies what may change when a run is resumed.
    pub fn amend(&self, mut plan: Plan) -> Result<Plan> {
        let Finish { generations, check, out } = &mut plan.finish;
        *generations = self.generations.map_or(*generations, |count| count as usize);
        *check = self.check.map_or(*check, |count| count as usize);
        *out = std::path::absolute(self.out.as_ref().unwrap_or(out))?;
        Ok(plan)
    }
}

impl Request {
    fn ground(&self, tasks: &[String]) -> Result<Ground> {
        if self.matches {
            return Ok(Ground::Matches);
        }
        let mut cuts = None;
        if !self.from.is_empty() {
            let of_goals = self.cause.iter().any(|cause| cause.is_goal());
            let moment =
                self.moments.unwrap_or(if of_goals { Moment::Conceded } else { Moment::Lost });
            let (team, half) = (self.team.as_deref(), self.half);
            let selection = Selection { moment, team, half, causes: &self.cause };
            cuts = Some((moment, selection.cut(&find_logs(&self.from)?)?));
        }
        Ok(Ground::drills(&self.drill, tasks, cuts)?)
    }
}
