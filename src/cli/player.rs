//! `lanner player`

use std::sync::Arc;

use tracing::Instrument;

use super::team::{AgentArguments, announce, attend};
use crate::agent::Player;
use crate::game::Percept;
use crate::net::client::PlayerClient;
use crate::recording::{Agent, Recorder};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  lanner player -h localhost -t Lanner --goalie")]
pub struct Arguments {
    /// The server's port for players
    #[arg(short, long, default_value_t = 6000)]
    port: u16,
    /// Play in goal
    #[arg(short, long)]
    goalie: bool,
    #[command(flatten)]
    agent: AgentArguments,
}

pub fn run(Arguments { port, goalie, agent }: Arguments) -> anyhow::Result<()> {
    let (connection, setup) = (agent.connection(port)?, Arc::new(agent.setup.load()?));
    attend(PlayerClient::join(&connection, goalie), async |client, interrupt| {
        let id = client.id();
        announce(&connection.team, id.number, id.side);
        // A whole team is given one seed, and no two players should draw alike.
        let seed = agent.seed.rotate_left(8) ^ id.index() as u64;
        let mut recorder = Recorder::default();
        let slot = &mut recorder;
        let make = |rules| {
            let recorder = slot;
            *recorder =
                agent.recorder(Agent::Player { id, goalie, seed, setup: setup.clone() }, &rules);
            let mut player = Player::new(setup, rules, id, goalie, seed);
            move |percept: &Percept| recorder.player(&mut player, percept)
        };
        let span = tracing::warn_span!("player", number = id.number);
        client.play(make, interrupt.received()).instrument(span).await?;
        Ok(recorder.finish()?)
    })
}
