//! `lanner serve`

use std::hash::BuildHasher;
use std::io::Write;
use std::net::IpAddr;
use std::time::Duration;

use super::rules::RuleArguments;
use crate::net::server::{Outcome, Server, Settings, Waits};
use crate::net::{Interrupt, block_on};

const EXAMPLES: &str = "\
Examples:
  lanner serve server::auto_mode=true
  lanner serve --seed 7 include=server.conf server::synch_mode=true";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Seeds the player types and all noise [default: drawn, and printed]
    #[arg(long)]
    seed: Option<u64>,
    /// The address to listen on; 0.0.0.0 opens the server to the network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: IpAddr,
    /// Synchronous mode: the longest wait for a client's (done)
    #[arg(long, value_name = "MS", default_value_t = 1250)]
    answer_wait: u32,
    /// Synchronous mode: stop waiting for a client who misses this many cycles in a row
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    misses: u32,
    /// Synchronous mode: once anyone has missed a cycle, the pause after the last (done)
    #[arg(long, value_name = "MS", default_value_t = 1)]
    settle: u32,
    /// Synchronous mode: the least length of a cycle at time 0
    #[arg(long, value_name = "MS", default_value_t = 50)]
    lobby_wait: u32,
    /// Synchronous mode: the least length of every cycle, for watching
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pace: u32,
    /// Synchronous mode: start once 22 players and 2 coaches are in, so that a seed repeats a match
    #[arg(long)]
    lockstep: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArguments,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let seed = arguments.seed.unwrap_or_else(|| std::hash::RandomState::new().hash_one(()) >> 32);
    let [answer, settle, lobby, pace] =
        [arguments.answer_wait, arguments.settle, arguments.lobby_wait, arguments.pace]
            .map(|wait| Duration::from_millis(wait.into()));
    let waits = Waits {
        answer,
        misses: arguments.misses,
        settle,
        lobby,
        pace,
        lockstep: arguments.lockstep,
    };
    let address = arguments.listen;
    let settings = Settings { options: arguments.rules.read()?, seed, address, waits };
    let outcome = block_on(async {
        let mut interrupt = Interrupt::catch()?;
        let server = Server::open(settings)?;
        let ports = &server.rules().server;
        eprintln!(
            "Listening on {address}: players {}, trainer {}, coaches {}; seed {seed}",
            ports.port, ports.coach_port, ports.olcoach_port
        );
        anyhow::Ok(server.run(interrupt.received()).await)
    })??;
    let report = if arguments.json { json(&outcome, seed) } else { text(&outcome) };
    writeln!(std::io::stdout(), "{report}")?;
    outcome.logs?;
    Ok(())
}

/// In the form that scripts written for rcssserver look for.
fn text(Outcome { teams, frame, .. }: &Outcome) -> String {
    let [left, right] = teams
        .each_ref()
        .map(|team| team.as_ref().map_or("null".into(), |name| format!("'{name}'")));
    let mut report = format!("Game Results:\n\t{left} vs {right}\n");
    if frame.scores.iter().any(|score| score.penalties_taken() > 0) {
        let [left, right] = frame
            .scores
            .map(|score| format!("{} ({})", score.penalties_scored, score.penalties_taken()));
        report += &format!("\tPenalties: {left} - {right}\n");
    }
    report + &format!("\tScore: {} - {}", frame.scores[0].goals, frame.scores[1].goals)
}

fn json(Outcome { teams, frame, logs }: &Outcome, seed: u64) -> String {
    let logs: Vec<_> = logs.iter().flatten().map(|path| path.to_string_lossy()).collect();
    serde_json::json!({
        "teams": teams,
        "goals": frame.scores.map(|score| score.goals),
        "penalties": frame.scores.map(|score| score.penalties_scored),
        "cycles": frame.time,
        "finished": frame.mode == crate::game::PlayMode::TimeOver,
        "seed": seed,
        "logs": logs,
    })
    .to_string()
}
