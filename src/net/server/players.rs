//! Carrying out what players send.

use rand::seq::SliceRandom;

use super::client::{Client, Seat};
use super::{Server, news};
use crate::game::{Attention, Command, Leg, PlayerId, Side, Speech, TEAM_SIZE, Team};
use crate::protocol::message::body;
use crate::protocol::message::global::player_name_text;
use crate::protocol::message::hearing::{self, Sound};
use crate::protocol::request::{ILLEGAL_FORM, PlayerRequest, TeamChoice};
use crate::sim::{Eyes, Foot};

/// A request that touches the pitch.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    Act(Command),
    Legs([Option<Leg>; 2]),
}

impl Server {
    pub(super) fn obey_player(&mut self, at: usize, id: PlayerId, text: &str) {
        for request in PlayerRequest::all(text) {
            match request {
                _ if self.clients[at].port.is_closed() => break,
                Some(request) => self.grant(at, id, request),
                None => self.reply(at, format_args!("(error {ILLEGAL_FORM})")),
            }
        }
    }

    fn grant(&mut self, at: usize, id: PlayerId, request: PlayerRequest) {
        let (eyes, frame) = (self.simulator.eyes(id), self.simulator.frame());
        let client = &mut self.clients[at];
        match request {
            PlayerRequest::Act(command) => self.order(id, Order::Act(command)),
            PlayerRequest::Legs(legs) => self.order(id, Order::Legs(legs)),
            PlayerRequest::Done => client.mark_done(),
            PlayerRequest::AttendTo(team, number) => {
                let team = self.chosen(team, id.side).map(|side| side.seen_by(id.side));
                let attention = team.map(|team| Attention::To(team, number));
                self.order(id, Order::Act(Command { attention, ..Command::default() }));
            }
            PlayerRequest::Ear { on, team, complete, partial } => {
                let only = team.and_then(|team| self.chosen(team, id.side));
                if let (Some(TeamChoice::Named(name)), None) = (team, only) {
                    return self.reply(at, format_args!("(error no team with name {name})"));
                }
                for side in Side::BOTH.into_iter().filter(|&side| only.is_none_or(|s| s == side)) {
                    let ear = self.simulator.ear_mut(id, side);
                    ear.complete = if complete { on } else { ear.complete };
                    ear.partial = if partial { on } else { ear.partial };
                }
            }
            PlayerRequest::Clang { oldest, newest } => {
                client.clang = Some((oldest, newest));
                client.send(format_args!("(ok clang (ver {oldest} {newest}))"));
                if let Some(text) = self.clang_versions(&self.clients[at], id.side) {
                    self.tell(Seat::Coach(id.side), text);
                }
            }
            PlayerRequest::Compression(level) => self.compress(at, level),
            PlayerRequest::SynchSee => {
                self.simulator.set_eyes(id, Eyes { asynchronous: false, ..eyes });
                client.send("(ok synch_see)");
            }
            PlayerRequest::GaussianSee => {
                self.simulator.set_eyes(id, Eyes { gaussian: true, ..eyes });
                client.send("(ok gaussian_see)");
            }
            PlayerRequest::SenseBody => {
                client.send(body::text(
                    frame.time,
                    &self.simulator.percept(id).body,
                    client.version,
                ));
            }
            PlayerRequest::Score => {
                let [ours, theirs] =
                    [id.side, id.side.other()].map(|s| frame.scores[s.index()].goals);
                client.send(format_args!("(score {} {ours} {theirs})", frame.time));
            }
            PlayerRequest::Bye => client.port.close(),
            PlayerRequest::Nothing => {}
        }
    }

    fn chosen(&self, choice: TeamChoice, own: Side) -> Option<Side> {
        match choice {
            TeamChoice::Relative(Team::Ours) => Some(own),
            TeamChoice::Relative(Team::Theirs) => Some(own.other()),
            TeamChoice::Side(side) => Some(side),
            TeamChoice::Named(name) => self.teams.side_of(name),
        }
    }

    /// The answer goes out under the old setting.
    pub(super) fn compress(&mut self, at: usize, level: i32) {
        self.reply(at, format_args!("(ok compression {level})"));
        self.clients[at].set_compression(level);
    }

    fn tell(&mut self, seat: Seat, text: String) {
        if let Some(client) = self.clients.iter_mut().find(|client| client.seat == seat) {
            client.send(text);
        }
    }

    /// What the coach of `side` is told of a client, if that is his player and knows the language.
    pub(super) fn clang_versions(&self, player: &Client, side: Side) -> Option<String> {
        let (Seat::Player(id), (oldest, newest)) = (player.seat, player.clang?) else {
            return None;
        };
        let team = self.teams.known_to(Some(side), &self.rules.server).ours;
        let name = player_name_text(team, id.number, self.simulator.frame().player(id).goalie);
        (id.side == side).then(|| format!("(clang (ver {name} {oldest} {newest}))"))
    }

    /// In synchronous mode an order waits for the step, so that play depends on the seed and not
    /// on which process ran first.
    fn order(&mut self, id: PlayerId, order: Order) {
        if self.rules.server.synch_mode {
            self.orders.push((id, order));
        } else {
            self.carry_out(id, order);
        }
    }

    pub(super) fn carry_out_orders(&mut self) {
        let mut turns: [usize; 2 * TEAM_SIZE] = std::array::from_fn(|index| index);
        turns.shuffle(&mut self.random);
        let mut orders = std::mem::take(&mut self.orders);
        orders.sort_by_cached_key(|(id, _)| turns[id.index()]);
        for (id, order) in orders.drain(..) {
            self.carry_out(id, order);
        }
        self.orders = orders;
    }

    fn carry_out(&mut self, id: PlayerId, order: Order) {
        if !self.simulator.frame().player(id).on_pitch {
            return;
        }
        match order {
            Order::Act(command) => {
                let said = self.simulator.frame().player(id).counts.say;
                if let Some(refusal) = self.simulator.submit(id, &command) {
                    self.tell(Seat::Player(id), news::complaint(refusal));
                }
                let spoke = self.simulator.frame().player(id).counts.say != said;
                if let Some(speech) = command.say.filter(|_| spoke) {
                    self.overhear(id, speech);
                }
            }
            Order::Legs(legs) => {
                for (foot, leg) in [Foot::Left, Foot::Right].into_iter().zip(legs) {
                    leg.into_iter().for_each(|leg| self.simulator.dash_leg(id, foot, leg));
                }
            }
        }
    }

    /// Coaches and the trainer hear every player, at once.
    fn overhear(&mut self, id: PlayerId, speech: Speech) {
        let frame = self.simulator.frame();
        let (number, goalie) = (id.number, frame.player(id).goalie);
        for client in &mut self.clients {
            if matches!(client.seat, Seat::Coach(_)) || client.ear {
                let side = client.seat.side();
                let team = id.side.seen_by(side.unwrap_or(Side::Left));
                let sound = Sound::Named { team, number, goalie, speech: &speech };
                client.send(hearing::text(
                    frame.time,
                    sound,
                    self.teams.known_to(side, &self.rules.server),
                ));
            }
        }
    }
}
