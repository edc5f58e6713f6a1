//! A socket that is read only so much in a cycle, so that a flood on it starves no other.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::task::{Context, Poll};

use tokio::io::ReadBuf;

use super::Inbox;

/// The bytes read from one socket in a cycle. The rest wait, or are dropped by the system.
const BYTES_PER_CYCLE: usize = 64 * 1024;
/// What the shortest datagram counts for.
const LEAST_COST: usize = 256;

pub struct Port {
    reader: tokio::net::UdpSocket,
    /// The same socket, for sending without waiting to be told that it is ready.
    writer: UdpSocket,
    spent: usize,
    closed: bool,
}

impl Port {
    pub fn open(address: SocketAddr) -> io::Result<Self> {
        let writer = UdpSocket::bind(address)?;
        writer.set_nonblocking(true)?;
        Ok(Self { reader: writer.try_clone()?.try_into()?, writer, spent: 0, closed: false })
    }

    pub fn socket(&self) -> &UdpSocket {
        &self.writer
    }

    /// The next datagram, decompressed. With `None`, the task will be woken when there is one.
    pub fn receive<'a>(
        &mut self,
        inbox: &'a mut Inbox,
        context: &mut Context,
    ) -> Option<(&'a [u8], SocketAddr)> {
        while !self.closed && !self.is_spent() {
            let mut buffer = ReadBuf::new(&mut inbox.buffer);
            match self.reader.poll_recv_from(context, &mut buffer) {
                Poll::Ready(Ok(sender)) => {
                    let length = buffer.filled().len();
                    let bytes = inbox.decoder.unpack(&inbox.buffer[..length]);
                    self.spent += bytes.len().max(length).max(LEAST_COST);
                    return Some((bytes, sender));
                }
                Poll::Ready(Err(cause)) => self.fail(&cause),
                Poll::Pending => break,
            }
        }
        None
    }

    /// Sends to the address that the socket is connected to. A full buffer loses the datagram.
    pub fn send(&mut self, datagram: &[u8]) {
        if !self.closed
            && let Err(cause) = self.writer.send(datagram)
        {
            self.fail(&cause);
        }
    }

    fn fail(&mut self, cause: &io::Error) {
        self.spent += LEAST_COST;
        self.closed |= cause.kind() == ErrorKind::ConnectionRefused;
    }

    pub fn is_spent(&self) -> bool {
        self.spent >= BYTES_PER_CYCLE
    }

    pub fn renew(&mut self) {
        self.spent = 0;
    }

    pub fn close(&mut self) {
        self.closed = true;
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }
}
