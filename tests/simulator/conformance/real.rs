//! rcssserver in synchronous mode, with a socket for everyone at the match.

use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use lanner::game::{Card, PlayerId, PlayerType, Side};
use lanner::net::client::Connection;
use lanner::net::trainer::Trainer;
use lanner::protocol::message::Message;
use lanner::protocol::options::Options;
use lanner::protocol::{command, datagram};
use lanner::sim::Foot;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use super::stage::{Act, Cycle, Server, TEAMS, VETERAN};

const HOST: &str = "127.0.0.1";
const PATIENCE: Duration = Duration::from_secs(20);

const SETUP: &str = "server::synch_mode=true server::coach_w_referee=true \
    server::game_log_fixed=true server::text_log_fixed=true";

struct Client {
    socket: UdpSocket,
    server: SocketAddr,
}

impl Client {
    fn join(port: u16, init: &str) -> Self {
        let socket = UdpSocket::bind((HOST, 0)).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.send_to(format!("{init}\0").as_bytes(), (HOST, port)).unwrap();
        let (_, server) = socket.recv_from(&mut [0; 8192]).unwrap();
        Self { socket, server }
    }

    fn send(&self, text: &str) {
        self.socket.send_to(format!("{text}\0").as_bytes(), self.server).unwrap();
    }

    fn messages(&self) -> impl Iterator<Item = String> {
        let mut buffer = [0; datagram::MAX_BYTES];
        std::iter::repeat_with(move || {
            let length = self.socket.recv(&mut buffer).unwrap();
            datagram::text(&buffer[..length]).trim_end().to_owned()
        })
    }

    /// Asks a question, and returns all that came before its answer.
    fn drain(&self, question: &str, answer: &str) -> Vec<String> {
        self.send(question);
        self.messages().take_while(|message| !message.starts_with(answer)).collect()
    }
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

pub struct Real {
    process: Process,
    folder: TempDir,
    trainer: Trainer,
    runtime: Runtime,
    players: Vec<(PlayerId, Client)>,
    coach: Client,
    coach_replies: Vec<String>,
    monitor: Client,
    types: Vec<PlayerType>,
}

impl Real {
    pub fn start(players: u8, options: &str) -> Self {
        let free = [(); 3].map(|()| UdpSocket::bind((HOST, 0)).unwrap());
        let [port, trainer_port, coach_port] =
            free.map(|socket| socket.local_addr().unwrap().port());
        let ports = format!(
            "server::port={port} server::coach_port={trainer_port} server::olcoach_port={coach_port}"
        );
        let logged = options.contains("game_log_version");
        let logs = format!("server::game_logging={logged} server::text_logging={logged}");
        let arguments: Vec<_> =
            [SETUP, &ports, &logs, options].into_iter().flat_map(str::split_whitespace).collect();
        let folder = tempfile::tempdir().unwrap();
        let process = Command::new(std::env::var_os("RCSSSERVER").unwrap())
            .args(&arguments)
            .current_dir(&folder)
            .env("HOME", folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let process = Process(process.unwrap());

        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let (host, team) = (HOST.into(), TEAMS[0].parse().unwrap());
        let connection =
            Connection { host, port: trainer_port, team, compression: None, patience: PATIENCE };
        let mut trainer = runtime.block_on(Trainer::join(&connection)).unwrap();
        // The server now waits for the trainer, so everyone joins in the same cycle.
        runtime.block_on(trainer.next_cycle()).unwrap();
        let ids = PlayerId::all().filter(|id| id.number <= players);
        let players = ids.map(|id| (id, join_player(id, port))).collect();
        let coach = Client::join(coach_port, &format!("(init {} (version 19))", TEAMS[0]));
        let types = coach
            .drain("(team_names)", "(ok team_names")
            .into_iter()
            .filter_map(player_type)
            .collect();
        let version = match Options::from_arguments(&arguments).unwrap().server.game_log_version {
            -1 => -1,
            log => log - 1,
        };
        let monitor = Client::join(port, &format!("(dispinit version {version})"));
        Self {
            process,
            folder,
            trainer,
            runtime,
            players,
            coach,
            coach_replies: Vec::new(),
            monitor,
            types,
        }
    }

    fn tell(&self, id: PlayerId, text: &str) {
        self.players.iter().find(|(known, _)| *known == id).unwrap().1.send(text);
    }
}

fn join_player(id: PlayerId, port: u16) -> Client {
    let version = if id == VETERAN { 17 } else { 19 };
    let goalie = if id.number == 1 { " (goalie)" } else { "" };
    let client = Client::join(
        port,
        &format!("(init {} (version {version}){goalie})", TEAMS[id.side.index()]),
    );
    client.drain("(clang (ver 7 8))", "(ok clang");
    client
}

fn player_type(text: String) -> Option<PlayerType> {
    let Message::PlayerType(assignments) = Message::parse(&text, "")? else { return None };
    let mut kind = PlayerType::default();
    assert_eq!(assignments.apply(&mut kind), []);
    Some(kind)
}

impl Server for Real {
    fn perform(&mut self, act: Act) {
        let (runtime, trainer) = (&self.runtime, &mut self.trainer);
        match act {
            Act::Ball(motion) => runtime.block_on(trainer.place_ball(motion)).unwrap(),
            Act::Player(id, motion, body) => {
                runtime.block_on(trainer.place_player(id, motion, body)).unwrap()
            }
            Act::Mode(mode) => runtime.block_on(trainer.set_mode(mode)).unwrap(),
            Act::KickOff => runtime.block_on(trainer.kick_off()).unwrap(),
            Act::Recover => runtime.block_on(trainer.recover()).unwrap(),
            Act::Substitute(id, kind) => runtime.block_on(trainer.substitute(id, kind)).unwrap(),
            Act::Command(id, command) => self.tell(id, &command::text(&command).to_string()),
            Act::Leg(id, foot, leg) => {
                let foot = if foot == Foot::Left { 'l' } else { 'r' };
                self.tell(id, &format!("(dash ({foot} {} {}))", leg.power, leg.direction));
            }
            Act::SynchSee(id) => self.tell(id, "(synch_see)"),
            Act::GaussianSee(id) => self.tell(id, "(gaussian_see)"),
            Act::Ear { id, side, partial, on } => {
                let (switch, kind) =
                    (if on { "on" } else { "off" }, if partial { "partial" } else { "complete" });
                self.tell(id, &format!("(ear ({switch} {} {kind}))", side.letter()));
            }
            Act::Bye(id) => self.tell(id, "(bye)"),
            Act::Coach(command) => self.coach.send(&command::coach_text(&command).unwrap()),
            Act::Foul(side, spot) => {
                let (spot, side) = (spot * 16.0, side.map_or(0.0, Side::sign));
                self.monitor.send(&format!("(dispfoul {} {} {side})", spot.x, spot.y));
            }
            Act::Card(id, card) => {
                let card = if card == Card::Red { "red" } else { "yellow" };
                self.monitor.send(&format!("(dispcard {} {} {card})", id.side.sign(), id.number));
            }
        }
        // The server reads its sockets in rounds: players, monitors, coaches, then the trainer. An
        // answer to the trainer and then one to the coach prove that a round has begun since.
        self.runtime.block_on(self.trainer.team_names()).unwrap();
        self.coach_replies.extend(self.coach.drain("(team_names)", "(ok team_names"));
    }

    fn step(&mut self) -> Cycle {
        let mut coach = std::mem::take(&mut self.coach_replies);
        coach.retain(|line| !line.starts_with("(hear") && !line.starts_with("(change"));
        self.players.iter().for_each(|(_, client)| client.send("(done)"));
        let percept = self.runtime.block_on(self.trainer.next_cycle()).unwrap();
        let is_show = |text: &String| text.starts_with("(show") || text.starts_with("{\"show");
        let show = self.monitor.messages().find(is_show).unwrap();
        let present: Vec<_> =
            percept.view.players.iter().map(|seen| (seen.team, seen.number)).collect();
        self.players.retain(|(id, _)| present.contains(&(id.side.seen_by(Side::Left), id.number)));
        let inbox = |(id, client): &(PlayerId, Client)| {
            let messages = client.messages().take_while(|message| message != "(think)");
            (*id, messages.filter(|message| !message.starts_with("(ok")).collect())
        };
        Cycle { percept, show, coach, players: self.players.iter().map(inbox).collect() }
    }

    fn types(&self) -> Vec<PlayerType> {
        self.types.clone()
    }

    fn close(&mut self) -> Vec<String> {
        kill_process(Pid::from_child(&self.process.0), Signal::INT).unwrap();
        self.process.0.wait().unwrap();
        let logs = ["rcssserver.rcg", "rcssserver.rcl"].map(|name| self.folder.path().join(name));
        let text: String = logs.iter().flat_map(std::fs::read_to_string).collect();
        text.lines().map(String::from).collect()
    }
}
