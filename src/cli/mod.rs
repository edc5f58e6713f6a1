//! The command line. Each command is one file with its `Arguments` and a `run`.

mod coach;
mod drill;
mod matches;
mod parameters;
mod player;
mod replay;
pub mod rules;
mod running;
mod serve;
mod stats;
mod team;
mod view;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;

#[derive(Parser)]
#[command(version, about)]
struct CommandLine {
    /// Log more on standard error; repeat for more still. RUST_LOG overrides it
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    verbose: u8,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play a match, or a series of them
    Match(Box<matches::Arguments>),
    /// Play many short episodes of one scene
    Drill(Box<drill::Arguments>),
    /// Join a server as one player
    Player(player::Arguments),
    /// Join a server as the online coach
    Coach(coach::Arguments),
    /// Rerun recorded agents without a server, explain a decision, or score their beliefs
    Replay(replay::Arguments),
    /// Print the team's parameters, with their meanings and ranges
    Parameters(parameters::Arguments),
    /// Put the simulator on UDP, for teams and monitors written for rcssserver
    Serve(serve::Arguments),
    /// Statistics and the loss ledger of match logs
    Stats(stats::Arguments),
    /// Watch a match in the browser, draw one moment of it, or edit formations
    View(view::Arguments),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Match(arguments) => matches::run(*arguments),
            Self::Drill(arguments) => drill::run(*arguments),
            Self::Player(arguments) => player::run(arguments),
            Self::Coach(arguments) => coach::run(arguments),
            Self::Replay(arguments) => replay::run(arguments),
            Self::Parameters(arguments) => parameters::run(arguments),
            Self::Serve(arguments) => serve::run(arguments),
            Self::Stats(arguments) => stats::run(arguments),
            Self::View(arguments) => view::run(arguments),
        }
    }
}

/// Runs the command that the process was given. An error becomes one line and a failing status.
pub fn main() -> ExitCode {
    let line = CommandLine::try_parse_from(std::env::args_os().map(rules::undash));
    match line.map_or_else(|usage| usage.exit(), CommandLine::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lanner: {error:#}");
            ExitCode::FAILURE
        }
    }
}

impl CommandLine {
    fn run(self) -> anyhow::Result<()> {
        start_logging(self.verbose);
        self.command.run()
    }
}

fn start_logging(verbosity: u8) {
    let level = match verbosity {
        0 => LevelFilter::WARN,
        1 => LevelFilter::INFO,
        2 => LevelFilter::DEBUG,
        _ => LevelFilter::TRACE,
    };
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::builder().with_default_directive(level.into()).from_env_lossy())
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .with_target(false)
        .init();
}
