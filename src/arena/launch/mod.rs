//! Servers and teams as processes of their own. This needs Linux.
//!
//! A [`Stage`] is a server with the teams admitted to it. Dropping it ends them all.

mod group;
mod network;
mod server;
mod stage;
mod team;
mod watch;

pub use group::Group;
pub use network::{HOST, LEAGUE_PORT, Network, Ports};
pub(super) use server::log_in;
pub use stage::Stage;

use super::{Error, Pulse};
use std::time::Duration;

/// How often a wait looks again.
const POLL: Duration = Duration::from_millis(25);

fn wait_until(pulse: Pulse, mut is_done: impl FnMut() -> Result<bool, Error>) -> Result<(), Error> {
    while !is_done()? {
        pulse(0)?;
        std::thread::sleep(POLL);
    }
    Ok(())
}
