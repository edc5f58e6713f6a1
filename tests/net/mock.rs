//! One end of a conversation on loopback, played by a test.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use lanner::protocol::datagram::{self, Decoder, Encoder, MAX_BYTES};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub const GREETING: &str = "(ear (off opp))(clang (ver 7 8))";

pub struct Peer {
    socket: UdpSocket,
    /// Whom it sends to: whoever it last heard from.
    pub other: Option<SocketAddr>,
    pub encoder: Encoder,
    pub last_was_compressed: bool,
}

impl Peer {
    /// Port 0 is any free one.
    pub fn on(port: u16) -> Self {
        let socket = UdpSocket::bind(("127.0.0.1", port)).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self { socket, other: None, encoder: Encoder::default(), last_was_compressed: false }
    }

    pub fn port(&self) -> u16 {
        self.socket.local_addr().unwrap().port()
    }

    pub fn send(&mut self, text: &str) {
        self.socket.send_to(self.encoder.encode(text), self.other.unwrap()).unwrap();
    }

    /// The next message, passing over those that a client sends again when he has had no answer.
    pub fn receive(&mut self) -> String {
        let is_routine =
            |text: &str| [GREETING, "(eye on)", "(score)", "(team_names)"].contains(&text);
        std::iter::repeat_with(|| self.receive_any()).find(|text| !is_routine(text)).unwrap()
    }

    pub fn receive_any(&mut self) -> String {
        let mut buffer = vec![0; MAX_BYTES];
        let (length, sender) = self.socket.recv_from(&mut buffer).unwrap();
        self.other = Some(sender);
        self.last_was_compressed = buffer[0] != b'(';
        datagram::text(Decoder::default().unpack(&buffer[..length])).into_owned()
    }

    /// Answers the last request from a port of its own, as rcssserver does.
    pub fn welcome(&self, answer: &str) -> Self {
        let mut dedicated = Self { other: self.other, ..Self::on(0) };
        dedicated.send(answer);
        dedicated
    }
}

/// A port that was free a moment ago.
pub fn free_port() -> u16 {
    Peer::on(0).port()
}

/// A process that ends with the test.
pub struct Process(pub std::process::Child);

impl Process {
    pub fn signal(&self, name: &str) {
        let id = self.0.id().to_string();
        assert!(std::process::Command::new("kill").args([name, &id]).status().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().unwrap().is_none() {
            self.signal("-TERM");
            self.0.wait().unwrap();
        }
    }
}
