//! `lanner player`

use std::sync::Arc;

use tracing::Instrument;

use super::agent::{AgentArguments, announce};
use crate::agent::Player;
use crate::game::{Percept, TEAM_SIZE};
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
    /// Take the place of the player with this number, at the next stoppage
    #[arg(short, long, value_name = "NUMBER", value_parser = clap::value_parser!(u8).range(1..=TEAM_SIZE as i64))]
    reconnect: Option<u8>,
    #[command(flatten)]
    agent: AgentArguments,
}

pub fn run(Arguments { port, goalie, reconnect, agent }: Arguments) -> anyhow::Result<()> {
    let (connection, setup) = (agent.connection(port)?, Arc::new(agent.setup.load()?));
    let join = async {
        match reconnect {
            None => PlayerClient::join(&connection, goalie).await,
            Some(number) => PlayerClient::rejoin(&connection, number).await,
        }
    };
    agent.attend(join, async |client, stop| {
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
            let guarded =
                |player: &mut Player, percept: &Percept| player.guard(percept, Player::decide);
            move |percept: &Percept| recorder.player_by(guarded, &mut player, percept)
        };
        let span = tracing::warn_span!("player", number = id.number);
        let ending = client.play(make, stop).instrument(span).await?;
        Ok(recorder.finish().map(|()| ending)?)
    })
}
