//! The simulator on UDP, for programs that were written for rcssserver.
//!
//! One task owns everything and sleeps whenever no socket has anything to read. Each submodule
//! adds the methods for one part of the conversation.

mod admission;
mod client;
mod cycle;
mod logs;
mod monitors;
mod news;
mod options;
mod players;
mod port;
mod senses;
mod staff;
mod teams;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::task::Context;

use rand::SeedableRng;

use crate::game::{Frame, PlayerId, Random, Rules, Side, TEAM_SIZE};
use crate::protocol::datagram::{self, Decoder};
use crate::protocol::log::Board;
use crate::protocol::options::Options;
use crate::protocol::request::Tile;
use crate::sim::{self, Simulator};
use crate::store;
use admission::Door;
use client::{Client, Seat};
use logs::Logs;
use players::Order;
use teams::Teams;

pub use cycle::Waits;
pub use news::complaint;
pub use options::UnsupportedOption;

/// All that [`Server::open`] needs.
#[derive(Clone, Debug)]
pub struct Settings {
    pub options: Options,
    pub seed: u64,
    pub address: IpAddr,
    pub waits: Waits,
}

/// Why a server could not open, or finish its logs.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error(transparent)]
    Rule(#[from] sim::OptionError),
    #[error(transparent)]
    Unsupported(#[from] UnsupportedOption),
    #[error("cannot listen on {address} (`server::{option}`): {cause}")]
    Listen { option: &'static str, address: SocketAddr, cause: std::io::Error },
    #[error("cannot write a log: {0}")]
    Log(store::Error),
}

/// How a match stood when the server closed.
#[derive(Debug)]
pub struct Outcome {
    /// Left, then right.
    pub teams: [Option<String>; 2],
    pub frame: Frame,
    /// The logs that were written. A failure to write does not stop the match.
    pub logs: Result<Vec<std::path::PathBuf>, ServerError>,
}

/// One match, served on the ports for players, a trainer and coaches.
pub struct Server {
    simulator: Simulator,
    rules: Arc<Rules>,
    address: IpAddr,
    waits: Waits,
    doors: [Door; 3],
    clients: Vec<Client>,
    teams: Teams,
    /// A player who reconnects keeps his protocol version.
    versions: [u32; 2 * TEAM_SIZE],
    /// In synchronous mode, the commands that wait for the step.
    orders: Vec<(PlayerId, Order)>,
    /// Whether any client has ever missed a cycle.
    missed: bool,
    /// Draws the order in which commands are carried out.
    random: Random,
    /// How many of the simulator's pending notices have been passed on.
    relayed: usize,
    /// What the trainer has said in this cycle.
    announcements: Vec<String>,
    graphics: Vec<(Side, Tile)>,
    logs: Logs,
}

/// Room for one datagram, apart from the server so that handlers may borrow both.
struct Inbox {
    buffer: Box<[u8]>,
    decoder: Decoder,
}

impl Server {
    /// Checks the options, opens the ports and starts the logs. It needs a tokio runtime.
    pub fn open(settings: Settings) -> Result<Self, ServerError> {
        let Settings { options: Options { mut server, player }, seed, address, waits } = settings;
        sim::check_options(&server, &player)?;
        options::check(&server)?;
        let doors = admission::open_doors(address, &mut server)?;
        let rules = Arc::new(sim::draw_rules(server, player, seed));
        Ok(Self {
            simulator: Simulator::new(rules.clone(), seed),
            logs: Logs::open(&rules).map_err(ServerError::Log)?,
            teams: Teams::default(),
            rules,
            address,
            waits,
            doors,
            clients: Vec::new(),
            versions: Default::default(),
            orders: Vec::new(),
            random: Random::seed_from_u64(!seed),
            missed: false,
            relayed: 0,
            announcements: Vec::new(),
            graphics: Vec::new(),
        })
    }

    /// The ports in them are the real ones, where 0 asked for any.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Serves until `auto_mode` ends the match or `stop` completes.
    pub async fn run(mut self, stop: impl Future<Output = ()>) -> Outcome {
        tokio::select! {
            biased;
            () = stop => {}
            () = self.play() => {}
        }
        let frame = self.simulator.frame().clone();
        let logs = self.logs.close(&frame, self.teams.all()).map_err(ServerError::Log);
        let teams = self.teams.all().map(|team| team.map(|name| name.as_str().to_owned()));
        Outcome { teams, frame, logs }
    }

    fn read_sockets(&mut self, inbox: &mut Inbox, context: &mut Context) {
        for door in 0..self.doors.len() {
            while let Some((bytes, sender)) = self.doors[door].port.receive(inbox, context) {
                self.admit(door, sender, &datagram::text(bytes));
                self.relay_news();
            }
        }
        for at in 0..self.clients.len() {
            while let Some((bytes, _)) = self.clients[at].port.receive(inbox, context) {
                self.handle(at, bytes);
                self.relay_news_between_steps();
            }
        }
        self.sweep();
    }

    fn handle(&mut self, at: usize, bytes: &[u8]) {
        let (text, seat) = (datagram::text(bytes), self.clients[at].seat);
        if bytes.last() != Some(&0) {
            self.reply(at, "(warning message_not_null_terminated)");
        }
        self.log_received(seat, &text);
        match seat {
            Seat::Player(id) => self.obey_player(at, id, &text),
            Seat::Coach(side) => self.obey_coach(at, side, &text),
            Seat::Trainer => self.obey_trainer(at, &text),
            Seat::Monitor(_) => self.obey_monitor(at, &text),
        }
    }

    fn reply(&mut self, at: usize, text: impl std::fmt::Display) {
        let client = &mut self.clients[at];
        match client.seat {
            Seat::Monitor(format) => {
                let frame = self.simulator.frame();
                client.send(format.message(frame, Board::Message, &text.to_string()));
            }
            _ => client.send(text),
        }
    }

    fn log_received(&mut self, seat: Seat, text: &str) {
        if !matches!(seat, Seat::Monitor(_)) {
            self.logs.received(self.simulator.frame(), self.teams.label(seat), text);
        }
    }

    /// Forgets the clients who have said goodbye, or whose ports have closed.
    fn sweep(&mut self) {
        for client in self.clients.extract_if(.., |client| client.port.is_closed()) {
            tracing::info!("{} left", self.teams.label(client.seat));
            if let Seat::Player(id) = client.seat {
                self.simulator.leave(id);
            }
        }
    }

    fn step(&mut self) {
        self.carry_out_orders();
        self.relay_news();
        let time = self.simulator.frame().time;
        for client in &mut self.clients {
            let (misses, label) = (client.close_cycle(), self.teams.label(client.seat));
            self.missed |= misses > 0;
            if misses == self.waits.misses {
                tracing::warn!("at cycle {time}, no longer waiting for {label} to answer");
            } else if (1..self.waits.misses).contains(&misses) {
                tracing::info!("{label} missed cycle {time}");
            }
        }
        self.doors.iter_mut().for_each(|door| door.port.renew());

        self.simulator.step();
        self.relay_step();
        self.send_senses();
        self.send_shows();
        self.logs.frame(self.simulator.frame(), self.teams.all());
        self.sweep();
    }
}
