//! `lanner coach`

use tracing::Instrument;

use super::agent::{AgentArguments, announce};
use crate::agent::Coach;
use crate::game::CoachPercept;
use crate::net::client::CoachClient;
use crate::recording::{Agent, Recorder};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  lanner coach -h localhost -t Lanner")]
pub struct Arguments {
    /// The server's port for online coaches
    #[arg(short, long, default_value_t = 6002)]
    port: u16,
    #[command(flatten)]
    agent: AgentArguments,
}

pub fn run(Arguments { port, agent }: Arguments) -> anyhow::Result<()> {
    let connection = agent.connection(port)?;
    agent.attend(CoachClient::join(&connection), async |client, stop| {
        let side = client.side();
        announce(&connection.team, "coach", side);
        let mut recorder = Recorder::default();
        let slot = &mut recorder;
        let make = |rules| {
            let recorder = slot;
            *recorder = agent.recorder(Agent::Coach(side), &rules);
            let mut coach = Coach::new(rules, side);
            move |percept: &CoachPercept| recorder.coach(&mut coach, percept)
        };
        let ending = client.play(make, stop).instrument(tracing::warn_span!("coach")).await?;
        Ok(recorder.finish().map(|()| ending)?)
    })
}
