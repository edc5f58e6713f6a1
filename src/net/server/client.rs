//! What the server keeps about one connected program.

use std::fmt::Display;
use std::net::SocketAddr;

use super::port::Port;
use crate::game::{PlayerId, Side};
use crate::protocol::datagram::Encoder;
use crate::protocol::log::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Player(PlayerId),
    Coach(Side),
    Trainer,
    Monitor(Format),
}

impl Seat {
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Player(id) => Some(id.side),
            Self::Coach(side) => Some(side),
            Self::Trainer | Self::Monitor(_) => None,
        }
    }
}

pub struct Client {
    pub seat: Seat,
    pub port: Port,
    pub address: SocketAddr,
    pub version: u32,
    /// Whether a coach or the trainer gets a view each cycle.
    pub eye: bool,
    /// Whether the trainer hears.
    pub ear: bool,
    /// The oldest and newest versions of the coach language that a player has declared.
    pub clang: Option<(i32, i32)>,
    /// How many tiles of the teams' logos a monitor has had.
    pub graphics_sent: usize,
    encoder: Encoder,
    /// He was sent `(think)`, and has not said `(done)`.
    thinking: bool,
    misses: u32,
}

impl Client {
    pub fn new(seat: Seat, port: Port, address: SocketAddr, version: u32) -> Self {
        Self {
            seat,
            port,
            address,
            version,
            eye: false,
            ear: false,
            clang: None,
            graphics_sent: 0,
            encoder: Encoder::default(),
            thinking: false,
            misses: 0,
        }
    }

    pub fn send(&mut self, text: impl Display) {
        self.port.send(self.encoder.encode(text));
    }

    /// A negative level turns it off.
    pub fn set_compression(&mut self, level: i32) {
        self.encoder.set_compression(level.try_into().ok());
    }

    pub fn ask_to_think(&mut self) {
        self.send("(think)");
        self.thinking = true;
    }

    pub fn mark_done(&mut self) {
        (self.thinking, self.misses) = (false, 0);
    }

    /// One who has used up his share of the cycle is not: his answer would not be read.
    pub fn is_awaited(&self, most_misses: u32) -> bool {
        self.thinking && self.misses < most_misses && !self.port.is_spent()
    }

    /// Returns how many cycles in a row he has now missed, if this is one of them, and else 0.
    pub fn close_cycle(&mut self) -> u32 {
        self.port.renew();
        if !std::mem::take(&mut self.thinking) {
            return 0;
        }
        self.misses = self.misses.saturating_add(1);
        self.misses
    }
}
