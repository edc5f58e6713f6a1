//! `lanner improve`: rounds of playing, fitting and testing.

use super::arena::{ClusterArguments, ServerArguments};
use super::output::{print, with_interval};
use super::rules::RuleArguments;
use super::running::{catch_interrupts, progress_bar, this_program, threads};
use super::sides;
use crate::learn::improve::{Crew, Outcome, Plan, Progress, Report, Round};
use crate::model::Budget;
use crate::store;
use anyhow::{Context, Result};
use clap::value_parser;
use std::path::{Path, PathBuf};

const ROUNDS: u32 = 3;

const EXAMPLES: &str = "\
Examples:
  lanner improve --rounds 3 --out better
  lanner improve --right 'helios/start.sh -h {host} -p {port}' --slurm 20
  lanner improve --resume better --rounds 6";

#[derive(clap::Args)]
#[command(after_help = sides::help(EXAMPLES))]
pub struct Arguments {
    /// How often to play, fit and test [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1000))]
    rounds: Option<u32>,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    rules: RuleArguments,
    /// Go on with the run in this folder. Only --rounds may change
    #[arg(long, value_name = "DIR", conflicts_with_all = ["Request", "ServerArguments", "rules"])]
    resume: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cluster: ClusterArguments,
    #[command(flatten)]
    server: ServerArguments,
}

/// What a stored plan has settled already.
#[derive(clap::Args)]
struct Request {
    /// The team to start from
    #[arg(long, value_name = "SIDE", default_value = "lanner")]
    left: String,
    /// Another team to play, besides ourselves. Give as many as you like
    #[arg(long, value_name = "SIDE")]
    right: Vec<String>,
    /// Matches recorded against each opponent in a round
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    games: u32,
    /// Further matches against ourselves in a round, forked to try other kicks
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(..=10_000))]
    simulate: u32,
    /// Matches of the test between the new team and the old
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=10_000))]
    check: u32,
    /// Matches of the test that each of them plays against each other team [default: as --check]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=10_000))]
    check_others: Option<u32>,
    /// How hard each Lanner side thinks, unless it says otherwise
    #[arg(long, value_enum, default_value = "fast")]
    budget: Budget,
    /// Chooses every match's seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A new or empty folder. The same run there is resumed [default: a new logs/improve]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut plan = match &arguments.resume {
        Some(folder) => Plan::stored(folder)?,
        None => arguments.plan()?,
    };
    plan.rounds = arguments.rounds.map_or(plan.rounds, |rounds| rounds as usize);
    plan.lineup()?;
    let folder = match arguments.resume.as_ref().or(arguments.request.out.as_ref()) {
        Some(folder) => folder.clone(),
        None => store::create_unused_folder(Path::new("logs"), "improve")?,
    };

    let bar = progress_bar(0, "matches")?;
    let progress = |progress: Progress| match progress {
        Progress::Step { round, name, matches } => {
            bar.reset();
            bar.set_length(matches as u64);
            bar.suspend(|| eprintln!("round {round}: {name}, {matches} matches"));
        }
        Progress::MatchEnded => bar.inc(1),
        Progress::Verdict(round) => bar.suspend(|| eprintln!("{}", line(round))),
    };
    let pool = threads(arguments.cluster.jobs)?;
    let (pulse, program) = (catch_interrupts()?, this_program());
    let crew = Crew {
        program: &program,
        jobs: if plan.conditions.port.is_some() { 1 } else { pool.current_num_threads() },
        cluster: arguments.cluster.cluster(),
        pulse: &pulse,
        progress: &progress,
    };
    let report = pool.install(|| plan.run(&folder, crew));
    drop(bar);
    let report = report.with_context(|| format!("the run in {} stopped", folder.display()))?;
    print(arguments.json, &report, text(&report))
}

impl Arguments {
    fn plan(&self) -> Result<Plan> {
        let request = &self.request;
        Ok(Plan {
            start: sides::entrant(&request.left, request.budget)?,
            others: sides::entrants(&request.right, request.budget)?,
            games: request.games as usize,
            forked: request.simulate as usize,
            test_games: request.check as usize,
            tour_games: request.check_others.unwrap_or(request.check) as usize,
            seed: request.seed,
            conditions: self.server.conditions(&self.rules)?,
            rounds: ROUNDS as usize,
        })
    }
}

fn line(Round { round, outcome, fitted, advantage, verdict }: &Round) -> String {
    let tested = |fate: &str| {
        let (names, goals, count) = (fitted.join(", "), with_interval(advantage), advantage.count);
        format!("{fate} {names}: {goals} goals a match over {count}, {}", verdict.words())
    };
    let words = match outcome {
        Outcome::Kept => tested("kept"),
        Outcome::Dropped => tested("dropped"),
        Outcome::NoBetterFit => "no model predicted the held-out matches better".into(),
        Outcome::TooLittleData => "too little data to fit; its matches count in the next".into(),
    };
    format!("round {round}: {words}")
}

fn text(Report { rounds, kept, file }: &Report) -> String {
    let (lines, file) = (Vec::from_iter(rounds.iter().map(line)).join("\n"), file.display());
    match kept {
        0 => format!("{lines}\n\nNo round was kept, so {file} holds the start's models."),
        _ => format!("{lines}\n\nKept {kept} of {}. Play with --models {file}", rounds.len()),
    }
}
