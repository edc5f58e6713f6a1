//! The command line. Each command is one file with its `Arguments` and a `run`.

mod agent;
mod arena;
mod bench;
mod coach;
mod completions;
mod drill;
mod fit;
mod improve;
mod matches;
mod output;
mod package;
mod parameters;
mod player;
mod replay;
pub mod rules;
mod running;
mod serve;
mod setup;
mod sides;
mod stats;
mod team;
mod track;
mod tune;
mod view;

use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::tasks::OwnTask;

#[derive(Parser)]
#[command(version, about)]
struct CommandLine<C: clap::Subcommand> {
    /// Log more on standard error; repeat for more still. RUST_LOG overrides it
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    verbose: u8,
    #[command(subcommand)]
    command: C,
}

const EXAMPLES: &str = "\
Examples:
  lanner match --view                     watch Lanner play itself
  lanner match --games 20 --right helios  count a series against the team in that folder
  lanner package Falcons -t Falcons       write the team for a tournament";

#[derive(clap::Subcommand)]
#[command(after_help = EXAMPLES)]
enum Command {
    /// Play a match, or a series of them
    Match(Box<matches::Arguments>),
    /// Play many short episodes of one scene
    Drill(Box<drill::Arguments>),
    #[command(flatten)]
    Agent(AgentCommand),
    /// Rerun recorded agents without a server, explain a decision, or score their beliefs
    Replay(replay::Arguments),
    /// Learn the team's chances and values from matches
    Fit(Box<fit::Arguments>),
    /// Print the team's parameters, with their meanings and ranges
    Parameters(parameters::Arguments),
    /// Put the simulator on UDP, for teams and monitors written for rcssserver
    Serve(serve::Arguments),
    /// Statistics and the loss ledger of match logs
    Stats(stats::Arguments),
    /// Follow people through detections, from a file or live
    Track(Box<track::Arguments>),
    /// Search for better parameters of a subtask, on drills, on scenes from logs or on matches
    Tune(Box<tune::Arguments>),
    /// Run the planners on the benchmarks of the planning literature
    Bench(Box<bench::Arguments>),
    /// Play, fit, and keep the new team if it is no worse, round after round
    Improve(Box<improve::Arguments>),
    /// Watch a match in the browser, draw one moment of it, or edit formations
    View(view::Arguments),
    /// Write the team as a folder for the league's tournament manager
    Package(package::Arguments),
    /// Print a script with which a shell completes these commands
    Completions(completions::Arguments),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Match(arguments) => matches::run(*arguments),
            Self::Drill(arguments) => drill::run(*arguments),
            Self::Agent(command) => command.run(),
            Self::Replay(arguments) => replay::run(arguments),
            Self::Fit(arguments) => fit::run(*arguments),
            Self::Parameters(arguments) => parameters::run(arguments),
            Self::Serve(arguments) => serve::run(arguments),
            Self::Stats(arguments) => stats::run(arguments),
            Self::Track(arguments) => track::run(*arguments),
            Self::Tune(arguments) => tune::run(*arguments),
            Self::Bench(arguments) => bench::run(*arguments),
            Self::Improve(arguments) => improve::run(*arguments),
            Self::View(arguments) => view::run(arguments),
            Self::Package(arguments) => package::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
        }
    }
}

#[derive(clap::Subcommand)]
enum AgentCommand {
    /// Join a server as a whole team, one process an agent
    Team(team::Arguments),
    /// Join a server as one player
    Player(player::Arguments),
    /// Join a server as the online coach
    Coach(coach::Arguments),
}

impl AgentCommand {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Team(arguments) => team::run(arguments),
            Self::Player(arguments) => player::run(arguments),
            Self::Coach(arguments) => coach::run(arguments),
        }
    }
}

/// Every command with its arguments and help, as clap describes them.
pub fn command() -> clap::Command {
    CommandLine::<Command>::command()
}

/// Runs the command that the process was given. An error becomes one line and a failing status.
pub fn main() -> ExitCode {
    execute(Command::run)
}

/// [`main`], for a team that has these tasks as well as Lanner's.
pub fn main_with(tasks: &'static [OwnTask]) -> ExitCode {
    OwnTask::adopt(tasks);
    main()
}

/// [`main`], with only `team`, `player` and `coach`.
pub fn agent_main() -> ExitCode {
    execute(AgentCommand::run)
}

/// A failure whose cause has been printed already.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
struct Reported;

fn execute<C: clap::Subcommand>(run: fn(C) -> anyhow::Result<()>) -> ExitCode {
    let line = CommandLine::parse_from(std::env::args_os().map(rules::undash));
    match start_logging(line.verbose).and_then(|()| run(line.command)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<Reported>() => ExitCode::FAILURE,
        // Whoever read the output, such as `head`, has seen enough.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("lanner: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &std::io::Error) -> bool {
    error.kind() == std::io::ErrorKind::BrokenPipe
}

fn start_logging(verbosity: u8) -> anyhow::Result<()> {
    let level = match verbosity {
        0 => LevelFilter::WARN,
        1 => LevelFilter::INFO,
        2 => LevelFilter::DEBUG,
        _ => LevelFilter::TRACE,
    };
    let filter = match std::env::var("RUST_LOG") {
        Ok(text) if !text.is_empty() => text.parse().context("RUST_LOG")?,
        _ => Targets::new().with_default(level),
    };
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false);
    tracing_subscriber::registry().with(filter).with(lines).init();
    Ok(())
}
