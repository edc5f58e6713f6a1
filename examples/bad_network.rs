//! Runs a team behind a network that loses, doubles, delays and reorders its datagrams.
//!
//! lanner match --games 10 --server rcssserver --budget fast --left \
//!     'target/release/examples/bad_network -p {port} --seed {seed} -- ./start.sh --budget fast'

use std::process::{Command, ExitCode};

use clap::Parser;
use lanner::game::Random;
use lanner::net::block_on;
use lanner::net::relay::{Relay, Weather};
use rand::SeedableRng;

#[derive(Parser)]
struct Arguments {
    /// The port for players of a server on this machine; that for coaches is 2 above it
    #[arg(short, long, default_value_t = 6000, value_parser = clap::value_parser!(u16).range(1..=65533))]
    port: u16,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    weather: Weather,
    /// A command that takes -h, -p and -P, and runs until the match is over
    #[arg(last = true, required = true)]
    team: Vec<String>,
}

fn main() -> anyhow::Result<ExitCode> {
    let Arguments { port, seed, weather, team } = Arguments::parse();
    block_on(async {
        let mut command = Command::new(&team[0]);
        command.args(&team[1..]).args(["-h", "127.0.0.1"]);
        for (option, port) in [("-p", port), ("-P", port + 2)] {
            let relay = Relay::open(port).await?;
            command.args([option, &relay.port()?.to_string()]);
            let mut random = Random::seed_from_u64(seed.rotate_left(1) ^ u64::from(option == "-P"));
            tokio::spawn(relay.run(move |_, text| weather.draw(text, &mut random)));
        }
        let status = tokio::task::spawn_blocking(move || command.status()).await??;
        Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    })?
}
