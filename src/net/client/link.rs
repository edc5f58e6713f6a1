//! One client's socket: joining a server, then datagrams both ways.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use tokio::net::UdpSocket;
use tokio::time::{sleep, timeout};

use super::{ClientError, Connection};
use crate::protocol::datagram::{self, Decoder, Encoder, MAX_BYTES};
use crate::protocol::message::Message;

/// The pause between requests to a port that is known to be closed.
const RETRY_CLOSED: Duration = Duration::from_millis(100);
/// The wait for an answer to a request that may have arrived.
const RETRY_SILENT: Duration = Duration::from_secs(5);

pub(in crate::net) struct Link {
    socket: UdpSocket,
    buffer: Box<[u8]>,
    decoder: Decoder,
    pub encoder: Encoder,
}

impl Link {
    /// Sends `init` until the server gives the answer that `welcome` knows, or refuses.
    ///
    /// A request is repeated quickly only when it is known not to have arrived. Otherwise it is
    /// repeated from the same port, which the server takes for the same client.
    pub async fn join<T>(
        connection: &Connection,
        init: &str,
        welcome: impl Fn(&Message) -> Option<T>,
    ) -> Result<(Self, T), ClientError> {
        let server = resolve(connection)?;
        let attempts = async {
            loop {
                let mut link = Self::open(server).await?;
                match link.ask(server, init, connection, &welcome).await {
                    Err(ClientError::Network(cause)) if is_unreachable(&cause) => {
                        tracing::debug!("no server at {server} yet");
                        sleep(RETRY_CLOSED).await;
                    }
                    answer => return answer.map(|answer| (link, answer)),
                }
            }
        };
        tracing::info!("joining the server at {server}");
        let patience = connection.patience;
        let (mut link, answer) = timeout(patience, attempts)
            .await
            .map_err(|_| ClientError::NoServer { server, patience })??;
        if let Some(level) = connection.compression {
            link.send(&format!("(compression {level})")).await?;
            link.encoder.set_compression(Some(level));
        }
        Ok((link, answer))
    }

    async fn open(server: SocketAddr) -> io::Result<Self> {
        let socket = match server {
            SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).await?,
            SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)).await?,
        };
        report_closed_ports(&socket, true)?;
        let buffer = vec![0; MAX_BYTES].into();
        Ok(Self { socket, buffer, decoder: Decoder::default(), encoder: Encoder::default() })
    }

    async fn ask<T>(
        &mut self,
        server: SocketAddr,
        init: &str,
        connection: &Connection,
        welcome: impl Fn(&Message) -> Option<T>,
    ) -> Result<T, ClientError> {
        let team = connection.team.as_str();
        loop {
            self.socket.send_to(self.encoder.encode(init), server).await?;
            while let Ok(received) =
                timeout(RETRY_SILENT, self.socket.recv_from(&mut self.buffer)).await
            {
                let (length, sender) = received?;
                let text = datagram::text(&self.buffer[..length]);
                let Some(message) = Message::parse(&text, team) else { continue };
                if let Message::Error(reason) = message {
                    return Err(ClientError::Refused { team: team.into(), reason: reason.into() });
                }
                if let Some(answer) = welcome(&message) {
                    // The answer comes from a port that the server keeps for this client alone.
                    self.socket.connect(sender).await?;
                    report_closed_ports(&self.socket, false)?;
                    return Ok(answer);
                }
            }
        }
    }

    pub async fn send(&mut self, text: &str) -> io::Result<()> {
        self.socket.send(self.encoder.encode(text)).await.map(drop)
    }

    /// Waits for a datagram.
    pub async fn receive(&mut self) -> io::Result<&[u8]> {
        let length = self.socket.recv(&mut self.buffer).await?;
        Ok(self.decoder.unpack(&self.buffer[..length]))
    }

    /// A datagram that has already arrived.
    pub fn pending(&mut self) -> io::Result<Option<&[u8]>> {
        match self.socket.try_recv(&mut self.buffer) {
            Ok(length) => Ok(Some(self.decoder.unpack(&self.buffer[..length]))),
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(cause) => Err(cause),
        }
    }
}

/// Whether an error means that nothing listens at the other end.
pub(super) fn is_unreachable(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::ConnectionRefused | ErrorKind::HostUnreachable)
}

fn resolve(connection: &Connection) -> Result<SocketAddr, ClientError> {
    let Connection { host, port, .. } = connection;
    // rcssserver listens on IPv4 only, and `localhost` often lists IPv6 first.
    (host.as_str(), *port)
        .to_socket_addrs()
        .and_then(|found| found.min_by_key(SocketAddr::is_ipv6).ok_or(ErrorKind::NotFound.into()))
        .map_err(|cause| ClientError::UnknownHost { host: host.clone(), cause })
}

/// Asks to be told of a closed port. Until it joins, the socket cannot be connected, and an
/// unconnected socket is not told by default.
#[cfg(target_os = "linux")]
fn report_closed_ports(socket: &UdpSocket, wanted: bool) -> io::Result<()> {
    use nix::sys::socket::{setsockopt, sockopt};
    Ok(match socket.local_addr()? {
        SocketAddr::V4(_) => setsockopt(socket, sockopt::Ipv4RecvErr, &wanted),
        SocketAddr::V6(_) => setsockopt(socket, sockopt::Ipv6RecvErr, &wanted),
    }?)
}

#[cfg(not(target_os = "linux"))]
fn report_closed_ports(_: &UdpSocket, _: bool) -> io::Result<()> {
    Ok(())
}
