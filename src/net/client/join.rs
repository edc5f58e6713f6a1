//! Getting a seat on a server.
//!
//! A request is repeated from a new port only when it is known to have failed. Otherwise it is
//! repeated from the same port, which the server takes for the same client.

use std::io::ErrorKind;
use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout_at};

use super::link::{Link, is_closed, is_outage};
use super::{ClientError, Connection};
use crate::protocol::datagram;
use crate::protocol::message::{Message, VERSION};

/// The oldest protocol that our agents fall back to.
const OLDEST_VERSION: u32 = 18;
/// The pause before a request that the server could not take, or not yet.
const RETRY_SOON: Duration = Duration::from_millis(50);
/// The wait for an answer to a request that may have arrived.
pub(super) const RETRY_SILENT: Duration = Duration::from_secs(1);

/// What the server says to a request from a client who has his seat already.
pub(super) const ALREADY_SEATED: &str = "only_init_allowed_on_init_port";
const IN_PLAY: &str = "cannot_reconnect_while_playon";

/// Each way to join takes `welcome`, which picks out the server's answer, and returns what that
/// made of it: `None` if the answer was lost, but the server goes on to treat us as seated.
impl Link {
    /// Joins as a player or a coach, in the newest protocol that the server takes. `mark` follows
    /// the version in the request. Also returns that version.
    pub(super) async fn enrol<T>(
        connection: &Connection,
        mark: &str,
        welcome: impl Fn(&Message) -> Option<T>,
    ) -> Result<(Self, Option<T>, u32), ClientError> {
        let mut version = VERSION;
        loop {
            let init = format!("(init {} (version {version}){mark})", connection.team.as_str());
            match Self::wait_and_ask(connection, &init, &welcome).await {
                Err(ClientError::Refused { reason, .. })
                    if reason.ends_with("illegal_client_version") && version > OLDEST_VERSION =>
                {
                    version -= 1;
                }
                joined => return joined.map(|(link, answer)| (link, answer, version)),
            }
        }
    }

    /// Takes a player's seat again, at the next stoppage. The server must be up.
    pub(super) async fn rejoin<T>(
        connection: &Connection,
        number: u8,
        welcome: impl Fn(&Message) -> Option<T>,
    ) -> Result<(Self, Option<T>), ClientError> {
        let server = resolve(connection)?;
        let request = format!("(reconnect {} {number})", connection.team.as_str());
        let deadline = Instant::now() + connection.patience;
        match Self::ask(connection, (server, deadline), &request, &welcome).await {
            Err(ClientError::Network(cause)) if is_closed(&cause) => {
                Err(ClientError::Closed { server })
            }
            joined => joined,
        }
    }

    /// For those who cannot do without the answer.
    pub async fn join<T>(
        connection: &Connection,
        init: &str,
        welcome: impl Fn(&Message) -> Option<T>,
    ) -> Result<(Self, T), ClientError> {
        let (link, answer) = Self::wait_and_ask(connection, init, &welcome).await?;
        Ok((link, answer.ok_or(ClientError::WelcomeLost)?))
    }

    async fn wait_and_ask<T>(
        connection: &Connection,
        request: &str,
        welcome: impl Fn(&Message) -> Option<T>,
    ) -> Result<(Self, Option<T>), ClientError> {
        let server = resolve(connection)?;
        tracing::info!("joining the server at {server}");
        let deadline = Instant::now() + connection.patience;
        loop {
            match Self::ask(connection, (server, deadline), request, &welcome).await {
                Err(ClientError::Network(cause)) if is_closed(&cause) || is_outage(&cause) => {
                    tracing::debug!("no server at {server} yet");
                    sleep(RETRY_SOON).await;
                }
                joined => return joined,
            }
        }
    }

    async fn ask<T>(
        connection: &Connection,
        (server, mut deadline): (SocketAddr, Instant),
        request: &str,
        welcome: impl Fn(&Message) -> Option<T>,
    ) -> Result<(Self, Option<T>), ClientError> {
        let (team, patience) = (connection.team.as_str(), connection.patience);
        let mut link = Self::open(server).await?;
        let mut is_waiting = false;
        while Instant::now() < deadline {
            link.send_to(request, server).await?;
            let mut again = deadline.min(Instant::now() + RETRY_SILENT);
            while let Ok(received) = timeout_at(again, link.receive_from()).await {
                let (bytes, sender) = received?;
                let text = datagram::text(&bytes);
                let Some(message) = Message::parse(&text, team) else { continue };
                let answer = welcome(&message);
                match message {
                    _ if answer.is_some() => {}
                    Message::Error(ALREADY_SEATED) | Message::Body { .. } => {}
                    // The server would send no more until it had this.
                    Message::Think => {
                        link.send_to("(done)", sender).await?;
                        continue;
                    }
                    Message::Error(IN_PLAY) => {
                        if !std::mem::replace(&mut is_waiting, true) {
                            tracing::info!("waiting for a stoppage, to reconnect");
                        }
                        (again, deadline) =
                            (Instant::now() + RETRY_SOON, Instant::now() + patience);
                        continue;
                    }
                    Message::Error(reason) => {
                        let (team, reason) = (team.into(), reason.into());
                        return Err(ClientError::Refused { team, reason });
                    }
                    // It may have overtaken the answer.
                    _ => {
                        link.keep(bytes.clone());
                        continue;
                    }
                }
                link.settle(sender).await?;
                return Ok((link, answer));
            }
        }
        Err(ClientError::NoServer { server, patience })
    }
}

fn resolve(connection: &Connection) -> Result<SocketAddr, ClientError> {
    let Connection { host, port, .. } = connection;
    // rcssserver listens on IPv4 only, and `localhost` often lists IPv6 first.
    (host.as_str(), *port)
        .to_socket_addrs()
        .and_then(|found| found.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::NotFound.into()))
        .map_err(|cause| ClientError::UnknownHost { host: host.clone(), cause })
}
