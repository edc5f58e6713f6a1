//! One client's socket: datagrams both ways.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use tokio::net::UdpSocket;

use crate::protocol::datagram::{Decoder, Encoder, MAX_BYTES};

/// More than a server sends on joining, with the most player types that ours allows.
const MAX_BACKLOG: usize = 512;

pub(in crate::net) struct Link {
    socket: UdpSocket,
    buffer: Box<[u8]>,
    /// Datagrams that came while we were joining, to be read first.
    backlog: VecDeque<Box<[u8]>>,
    decoder: Decoder,
    encoder: Encoder,
    level: Option<u32>,
    /// Whether the server has ever sent a compressed datagram.
    was_compressed: bool,
}

impl Link {
    pub(super) async fn open(server: SocketAddr) -> io::Result<Self> {
        let socket = match server {
            SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).await?,
            SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)).await?,
        };
        report_closed_ports(&socket, true)?;
        Ok(Self {
            socket,
            buffer: vec![0; MAX_BYTES].into(),
            backlog: VecDeque::new(),
            decoder: Decoder::default(),
            encoder: Encoder::default(),
            level: None,
            was_compressed: false,
        })
    }

    pub(super) async fn send_to(&mut self, text: &str, to: SocketAddr) -> io::Result<()> {
        self.socket.send_to(self.encoder.encode(text), to).await.map(drop)
    }

    /// Waits for a datagram from anyone, and passes over the backlog.
    pub(super) async fn receive_from(&mut self) -> io::Result<(Box<[u8]>, SocketAddr)> {
        let (length, sender) = self.socket.recv_from(&mut self.buffer).await?;
        Ok((self.buffer[..length].into(), sender))
    }

    /// Keeps a datagram for [`Link::receive`].
    pub(super) fn keep(&mut self, datagram: Box<[u8]>) {
        if self.backlog.len() < MAX_BACKLOG {
            self.backlog.push_back(datagram);
        }
    }

    /// From now on talks only to the port that the server keeps for this client.
    pub(super) async fn settle(&mut self, port: SocketAddr) -> io::Result<()> {
        self.socket.connect(port).await?;
        report_closed_ports(&self.socket, false)
    }

    pub(super) fn set_compression(&mut self, level: Option<u32>) {
        if std::mem::replace(&mut self.level, level) != level {
            self.encoder.set_compression(level);
        }
    }

    pub(super) fn server_compresses(&self) -> bool {
        self.was_compressed
    }

    pub async fn send(&mut self, text: &str) -> io::Result<()> {
        match self.socket.send(self.encoder.encode(text)).await {
            Err(cause) if is_outage(&cause) => Ok(()),
            sent => sent.map(drop),
        }
    }

    /// Waits for a datagram.
    pub async fn receive(&mut self) -> io::Result<&[u8]> {
        let length = match self.take_backlog() {
            Some(length) => length,
            None => loop {
                match self.socket.recv(&mut self.buffer).await {
                    Err(cause) if is_outage(&cause) => {}
                    received => break received?,
                }
            },
        };
        Ok(self.unpack(length))
    }

    /// A datagram that has already arrived.
    pub fn pending(&mut self) -> io::Result<Option<&[u8]>> {
        match self.take_backlog().map_or_else(|| self.socket.try_recv(&mut self.buffer), Ok) {
            Ok(length) => Ok(Some(self.unpack(length))),
            Err(cause) if cause.kind() == ErrorKind::WouldBlock || is_outage(&cause) => Ok(None),
            Err(cause) => Err(cause),
        }
    }

    fn take_backlog(&mut self) -> Option<usize> {
        let datagram = self.backlog.pop_front()?;
        self.buffer[..datagram.len()].copy_from_slice(&datagram);
        Some(datagram.len())
    }

    fn unpack(&mut self, length: usize) -> &[u8] {
        let (datagram, decoder) = (&self.buffer[..length], &mut self.decoder);
        let plain = decoder.unpack(datagram);
        self.was_compressed |= !std::ptr::eq(plain, datagram);
        plain
    }
}

/// Whether an error means that nothing listens at the other end.
pub(super) fn is_closed(cause: &io::Error) -> bool {
    cause.kind() == ErrorKind::ConnectionRefused
}

/// Whether an error may pass, as when a cable is pulled. It then only costs a datagram.
pub(super) fn is_outage(cause: &io::Error) -> bool {
    use ErrorKind::{HostUnreachable, NetworkDown, NetworkUnreachable};
    matches!(cause.kind(), HostUnreachable | NetworkUnreachable | NetworkDown)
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
