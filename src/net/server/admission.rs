//! The three public ports, and who is let in through them.

use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;

use super::client::{Client, Seat};
use super::port::Port;
use super::{Server, ServerError, news};
use crate::game::{PlayMode, PlayerId, ServerParameters};
use crate::protocol::command::TeamName;
use crate::protocol::log::Format;
use crate::protocol::message::body::FOCUS_VERSION;
use crate::protocol::message::{VERSION, parameters};
use crate::protocol::names::mode_name;
use crate::protocol::request::{Join, Reason};
use crate::sim::{Eyes, Refusal};

const VERSIONS: RangeInclusive<u32> = 15..=VERSION;
/// The limit when `server::max_monitors` sets none.
const MAX_MONITORS: usize = 32;

const BAD_VERSION: Reason = "illegal_client_version";
const NO_PLACE: Reason = "no_more_player_or_goalie_or_illegal_client_version";

type ReadJoin = fn(&str) -> Result<Join, Reason>;

pub struct Door {
    pub port: Port,
    read: ReadJoin,
}

/// Opens the ports, and writes the numbers that they got into the parameters.
pub fn open_doors(ip: IpAddr, server: &mut ServerParameters) -> Result<[Door; 3], ServerError> {
    let open = |option, number: &mut i32, read: ReadJoin| {
        let address = SocketAddr::new(ip, *number as u16);
        let failure = |cause| ServerError::Listen { option, address, cause };
        let port = Port::open(address).map_err(failure)?;
        *number = port.socket().local_addr().map_err(failure)?.port().into();
        Ok::<_, ServerError>(Door { port, read })
    };
    Ok([
        open("port", &mut server.port, Join::player_or_monitor)?,
        open("coach_port", &mut server.coach_port, Join::trainer)?,
        open("olcoach_port", &mut server.olcoach_port, Join::coach)?,
    ])
}

impl Server {
    pub(super) fn admit(&mut self, door: usize, sender: SocketAddr, text: &str) {
        if let Some(at) = self.clients.iter().position(|client| client.address == sender) {
            return self.reply(at, "(error only_init_allowed_on_init_port)");
        }
        // Answering an error with an error could go on for ever.
        if text.starts_with("(error") {
            return;
        }
        match (self.doors[door].read)(text).and_then(|join| self.seat(join, sender)) {
            Ok(seat) => {
                tracing::info!("{} joined", self.teams.label(seat));
                self.log_received(seat, text);
            }
            Err(reason) => {
                tracing::info!("refused {sender}: {reason}");
                let refusal = format!("(error {reason})\0");
                self.doors[door].port.socket().send_to(refusal.as_bytes(), sender).ok();
            }
        }
    }

    fn seat(&mut self, join: Join, address: SocketAddr) -> Result<Seat, Reason> {
        let port =
            Port::open(SocketAddr::new(self.address, 0)).map_err(|_| "socket_open_failed")?;
        port.socket().connect(address).map_err(|_| "connection_failed")?;
        let mode = mode_name(self.simulator.frame().mode);
        let is_new = !matches!(join, Join::Reconnect { .. });
        let (seat, version, welcome) = match join {
            Join::Player { team, version, goalie } => {
                let id = self.enrol(team, version, goalie)?;
                (
                    Seat::Player(id),
                    version,
                    format!("(init {} {} {mode})", id.side.letter(), id.number),
                )
            }
            Join::Reconnect { team, number } => {
                let id = self.readmit(&team, number)?;
                let welcome = format!("(reconnect {} {mode})", id.side.letter());
                (Seat::Player(id), self.versions[id.index()], welcome)
            }
            Join::Coach { team, version } => {
                let side = self.teams.side_of(team.as_str()).ok_or("no_such_team")?;
                self.check_free(Seat::Coach(side), version, "already_have_coach")?;
                (Seat::Coach(side), version, format!("(init {} ok)", side.letter()))
            }
            Join::Trainer { version } => {
                if !(self.rules.server.coach || self.rules.server.coach_w_referee) {
                    return Err("connected_offline_coach_without_coach_mode");
                }
                self.check_free(Seat::Trainer, version, "already_have_offline_coach")?;
                (Seat::Trainer, version, "(init ok)".to_owned())
            }
            Join::Monitor { version } => {
                let format = self.check_monitor(version)?;
                let mut client = Client::new(Seat::Monitor(format), port, address, VERSION);
                format.parameters(&self.rules).iter().for_each(|text| client.send(text));
                self.clients.push(client);
                return Ok(Seat::Monitor(format));
            }
        };
        let mut client = Client::new(seat, port, address, version);
        client.send(welcome);
        self.brief(&mut client);
        if is_new && matches!(seat, Seat::Player(_)) && version >= FOCUS_VERSION {
            client.send("(ok synch_see)");
        }
        self.clients.push(client);
        Ok(seat)
    }

    fn enrol(&mut self, team: TeamName, version: u32, goalie: bool) -> Result<PlayerId, Reason> {
        let server = &self.rules.server;
        if [&server.fixed_teamname_l, &server.fixed_teamname_r].iter().any(|n| *n == team.as_str())
        {
            return Err("conflict_with_fixed_teamname");
        }
        let side = self.teams.side_for(&team).ok_or("no_more_team")?;
        if !VERSIONS.contains(&version) {
            return Err(NO_PLACE);
        }
        let id = self.simulator.join(side, goalie).map_err(|_| NO_PLACE)?;
        self.teams.name(side, team);
        self.versions[id.index()] = version;
        let legacy = version < FOCUS_VERSION;
        self.simulator.set_eyes(id, Eyes { legacy, asynchronous: legacy, gaussian: false });
        Ok(id)
    }

    fn readmit(&mut self, team: &TeamName, number: u8) -> Result<PlayerId, Reason> {
        const UNKNOWN: Reason = "no_such_team_or_player";
        if self.simulator.frame().mode == PlayMode::PlayOn {
            return Err(news::reason(Refusal::ReconnectInPlay));
        }
        let id = PlayerId { side: self.teams.side_of(team.as_str()).ok_or(UNKNOWN)?, number };
        self.simulator.reconnect(id).map_err(|refusal| match refusal {
            Refusal::NoSuchPlayer => UNKNOWN,
            _ => news::reason(refusal),
        })?;
        // He may have crashed so lately that we have not noticed.
        self.clients.retain(|client| client.seat != Seat::Player(id));
        Ok(id)
    }

    fn check_free(&self, seat: Seat, version: u32, taken: Reason) -> Result<(), Reason> {
        if self.clients.iter().any(|client| client.seat == seat) {
            return Err(taken);
        }
        if VERSIONS.contains(&version) { Ok(()) } else { Err(BAD_VERSION) }
    }

    fn check_monitor(&self, version: i32) -> Result<Format, Reason> {
        let limit = usize::try_from(self.rules.server.max_monitors).ok().filter(|&limit| limit > 0);
        let monitors = self.clients.iter().filter(|client| matches!(client.seat, Seat::Monitor(_)));
        if monitors.count() >= limit.unwrap_or(MAX_MONITORS) {
            return Err("no_more_monitor");
        }
        Format::of_monitor(version).ok_or(BAD_VERSION)
    }

    /// Tells a newcomer the rules, and what he has missed.
    fn brief(&self, client: &mut Client) {
        parameters::texts(&self.rules, client.version).iter().for_each(|text| client.send(text));
        let Some(side) = client.seat.side() else { return };
        for (id, player_type) in self.simulator.substitutions().filter(|&(_, kind)| kind != 0) {
            client.send(news::substitution(id, player_type, side));
        }
        if client.seat == Seat::Coach(side) {
            for player in &self.clients {
                self.clang_versions(player, side).into_iter().for_each(|text| client.send(text));
            }
        }
    }
}
