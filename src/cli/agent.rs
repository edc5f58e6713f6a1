//! The arguments that `lanner player` and `lanner coach` share, and what they do with them.

use std::io::Write;
use std::path::PathBuf;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use super::setup::SetupArguments;
use crate::game::{Rules, Side};
use crate::net::client::{ClientError, Connection, Ending};
use crate::net::team::dismissal;
use crate::net::{Interrupt, block_on};
use crate::protocol::command::TeamName;
use crate::recording::{Agent, Header, Recorder};

/// The status with which shells report SIGTERM.
const TERMINATED: i32 = 143;

/// The league gives `-h` to the host, so help has only its long form.
#[derive(Clone, Debug, clap::Args)]
#[command(disable_help_flag = true)]
pub struct AgentArguments {
    /// The server
    #[arg(short, long, default_value = "localhost")]
    host: String,
    /// The team's name
    #[arg(short, long, value_name = "NAME", default_value = "Lanner")]
    teamname: String,
    /// Compress the traffic with zlib, at a level from 0 to 9
    #[arg(long, value_name = "LEVEL", value_parser = clap::value_parser!(u32).range(0..=9))]
    compression: Option<u32>,
    /// How long to wait for a server that is not up yet
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    wait: u32,
    /// Seeds the agent's random draws
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Save the agent's input and commands in this folder, for `lanner replay`
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    #[command(flatten)]
    pub setup: SetupArguments,
    /// Started by `lanner team`: leave when standard input closes
    #[arg(long, hide = true)]
    supervised: bool,
    /// Print help
    #[arg(long, action = clap::ArgAction::Help)]
    help: (),
}

impl AgentArguments {
    pub fn connection(&self, port: u16) -> anyhow::Result<Connection> {
        self.record.as_deref().map(Recorder::prepare).transpose()?;
        Ok(Connection {
            host: self.host.clone(),
            port,
            team: self.teamname.parse::<TeamName>()?,
            compression: self.compression,
            patience: Duration::from_secs(self.wait.into()),
        })
    }

    /// One that writes nothing, without `--record`.
    pub fn recorder(&self, agent: Agent, rules: &Arc<Rules>) -> Recorder {
        let header = Header { team: self.teamname.clone(), agent, rules: rules.clone() };
        self.record.as_ref().map(|folder| Recorder::start(folder, &header)).unwrap_or_default()
    }

    /// Joins and then plays until the future that `play` is given completes. A signal ends either.
    pub fn attend<Client>(
        &self,
        join: impl Future<Output = Result<Client, ClientError>>,
        play: impl AsyncFnOnce(Client, Pin<&mut dyn Future<Output = ()>>) -> anyhow::Result<Ending>,
    ) -> anyhow::Result<()> {
        let ending = block_on(async {
            let mut interrupt = Interrupt::catch()?;
            let mut stop = pin!(async {
                tokio::select! {
                    () = interrupt.received() => {}
                    _ = dismissal(), if self.supervised => {}
                }
            });
            tokio::select! {
                () = &mut stop => Ok(Ending::Stopped),
                client = join => play(client?, stop).await,
            }
        })??;
        if self.supervised && ending == Ending::Stopped {
            // Unless the whole team is stopping, he is wanted back.
            std::process::exit(TERMINATED);
        }
        Ok(())
    }
}

/// The one line on standard output. `lanner team` waits for it before it starts the next agent.
pub fn announce(team: &TeamName, who: impl std::fmt::Display, side: Side) {
    let side = ["left", "right"][side.index()];
    // Nobody need be reading.
    writeln!(std::io::stdout(), "{} {who} joined on the {side}", team.as_str()).ok();
}
