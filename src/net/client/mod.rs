//! The client that puts a deciding agent on a server.
//!
//! [`PlayerClient`] and [`CoachClient`] turn messages into percepts and know when a decision is
//! due. They share `join`, `link`, which carries datagrams, and `session`, the loop.

pub(super) mod briefing;
mod calls;
mod coach;
mod identity;
mod join;
pub(super) mod link;
mod losses;
mod player;
mod role;
mod session;

use std::time::Duration;

pub use calls::Calls;
pub use coach::CoachClient;
pub use player::PlayerClient;

use crate::protocol::command::TeamName;

/// Where to play, and as whom.
#[derive(Clone, Debug)]
pub struct Connection {
    pub host: String,
    pub port: u16,
    pub team: TeamName,
    /// A zlib level from 0 to 9.
    pub compression: Option<u32>,
    /// How long to wait for a server that is not up yet.
    pub patience: Duration,
}

/// Why a client left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    TimeOver,
    ServerGone,
    Stopped,
}

/// Why a client could not join, or go on.
#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("cannot find the host {host:?}: {cause}")]
    UnknownHost { host: String, cause: std::io::Error },
    #[error("no server answered at {server} within {} s", patience.as_secs_f64())]
    NoServer { server: std::net::SocketAddr, patience: Duration },
    #[error("there is no server at {server} to reconnect to")]
    Closed { server: std::net::SocketAddr },
    #[error("the server gave us a seat, but its answer was lost")]
    WelcomeLost,
    #[error("port {0} is the server's port for coaches, not for players")]
    CoachPort(u16),
    #[error("the server refused {team}: {} ({})", explain(reason), reason.escape_debug())]
    Refused { team: String, reason: String },
    #[error("the network failed: {0}")]
    Network(std::io::Error),
}

impl From<std::io::Error> for ClientError {
    fn from(cause: std::io::Error) -> Self {
        Self::Network(cause)
    }
}

fn explain(reason: &str) -> &'static str {
    match reason {
        "no_more_team" => "two other teams are playing",
        "no_more_player_or_goalie_or_illegal_client_version" => {
            "the team is full or has its goalie, or the server is older than version 18"
        }
        "illegal_client_version" => "the server is older than version 18",
        "no_such_team" => "a player must join before the coach",
        "already_have_coach" => "the team has its coach",
        "no_such_team_or_player" => "no such player has joined",
        "red_carded_player" => "he was sent off",
        _ if reason.contains("teamname") => "the name is not allowed",
        _ => "check the port and the team name",
    }
}
