//! Carrying out what coaches and the trainer send.

use super::client::Seat;
use super::{Server, news};
use crate::game::pitch::{self, HALF_LENGTH};
use crate::game::{Angle, CoachCommand, Motion, PlayMode, PlayerId, Side, Vector};
use crate::protocol::log::Board;
use crate::protocol::message::global::{self, Occasion};
use crate::protocol::message::hearing;
use crate::protocol::request::{CoachRequest, StaffRequest, Tile, TrainerRequest, TypeChange};
use crate::sim::{AdviceKind, Refusal};

const ADVICE_KINDS: [(&str, AdviceKind); 7] = [
    ("freeform", AdviceKind::Freeform),
    ("meta", AdviceKind::Meta),
    ("info", AdviceKind::Info),
    ("advice", AdviceKind::Advice),
    ("define", AdviceKind::Define),
    ("delete", AdviceKind::Delete),
    ("rule", AdviceKind::Rule),
];

/// With the words around it, a message must fit the 8192 bytes that players read.
const MAX_CLANG_BYTES: usize = 8000;
/// A logo is this many tiles wide and high, and a tile this many pixels.
const LOGO_TILES: (u8, u8) = (32, 8);
const TILE_PIXELS: (u8, u8) = (8, 8);
const GOAL_DEPTH: f64 = 2.44;

impl Server {
    pub(super) fn obey_coach(&mut self, at: usize, side: Side, text: &str) {
        let answer = match CoachRequest::parse(text) {
            Ok(CoachRequest::Staff(request)) => return self.obey_staff(at, request),
            Ok(CoachRequest::Say { kind, clang }) => {
                self.advise(side, kind, clang).map(|()| "(ok say)".to_owned())
            }
            Ok(CoachRequest::Change(number, change)) => match change {
                TypeChange::To(player_type) => {
                    let command = CoachCommand::ChangePlayerType { number, player_type };
                    self.simulator.submit_coach(side, &command)
                }
                TypeChange::Goalie => self.simulator.request_goalie(PlayerId { side, number }),
            }
            .map(|()| format!("(ok change_player_type {number} {change})")),
            Ok(CoachRequest::Graphic(tile)) => Ok(self.add_tile(side, tile)),
            Err(reason) => Ok(format!("(error {reason})")),
        };
        self.relay_news_between_steps();
        self.reply(at, answer.unwrap_or_else(news::complaint));
    }

    fn advise(&mut self, side: Side, kind: &str, clang: &str) -> Result<(), Refusal> {
        let known =
            ADVICE_KINDS.iter().find(|known| known.0 == kind && clang.len() <= MAX_CLANG_BYTES);
        let &(_, kind) = known.ok_or(Refusal::MalformedFreeform)?;
        let words =
            if kind == AdviceKind::Freeform { hearing::freeform(clang) } else { Some(clang) };
        self.simulator.advise(side, kind, words.ok_or(Refusal::MalformedFreeform)?)
    }

    /// Returns the reply.
    fn add_tile(&mut self, side: Side, tile: Tile) -> String {
        let frame = self.simulator.frame();
        let complaint = match tile.size() {
            _ if frame.mode != PlayMode::BeforeKickOff => "(warning only_before_kick_off)",
            _ if tile.x >= LOGO_TILES.0 || tile.y >= LOGO_TILES.1 => {
                "(warning invalid_tile_location)"
            }
            None => "(error invalid_xpm_data)",
            Some(size) if size != TILE_PIXELS => "(warning invalid_tile_size)",
            Some(_) => {
                let (x, y) = (tile.x, tile.y);
                if !self.graphics.iter().any(|(of, old)| (*of, old.x, old.y) == (side, x, y)) {
                    self.logs.message(frame, Board::Message, &tile.text(side));
                    self.graphics.push((side, tile));
                }
                return format!("(ok team_graphic {x} {y})");
            }
        };
        complaint.to_owned()
    }

    pub(super) fn obey_trainer(&mut self, at: usize, text: &str) {
        let request = match TrainerRequest::parse(text) {
            Ok(request) => request,
            Err(reason) => return self.reply(at, format_args!("(error {reason})")),
        };
        let done = match request {
            TrainerRequest::Staff(request) => return self.obey_staff(at, request),
            TrainerRequest::Change(team, number, change) => {
                return self.change_player(at, team, number, change);
            }
            TrainerRequest::Start => {
                self.simulator.kick_off();
                "start"
            }
            TrainerRequest::Recover => {
                self.simulator.recover();
                "recover"
            }
            TrainerRequest::Ear(on) => {
                self.clients[at].ear = on;
                if on { "ear on" } else { "ear off" }
            }
            TrainerRequest::Say(words) => {
                self.announce(words);
                "say"
            }
            TrainerRequest::ChangeMode(mode) => {
                self.simulator.set_mode(mode);
                "change_mode"
            }
            TrainerRequest::MoveBall(motion) => {
                self.simulator.place_ball(motion);
                "move"
            }
            TrainerRequest::MovePlayer { team, number, to, body, velocity } => {
                if let Some(side) = self.teams.side_of(team) {
                    self.move_player(PlayerId { side, number }, to, body, velocity);
                }
                "move"
            }
        };
        self.relay_news_between_steps();
        self.reply(at, format_args!("(ok {done})"));
    }

    fn change_player(&mut self, at: usize, team: &str, number: u8, change: TypeChange) {
        let Some(side) = self.teams.side_of(team) else {
            return self.reply(at, "(warning no_team_found)");
        };
        let outcome = match change {
            TypeChange::To(kind) => self.simulator.substitute(PlayerId { side, number }, kind),
            TypeChange::Goalie => self.simulator.appoint_goalie(PlayerId { side, number }),
        };
        let done = |()| format!("(ok change_player_type {team} {number} {change})");
        self.reply(at, outcome.map_or_else(news::complaint, done));
    }

    /// What is not given stays as it is.
    pub(super) fn move_player(
        &mut self,
        id: PlayerId,
        position: Vector,
        body: Option<f64>,
        velocity: Option<Vector>,
    ) {
        let state = self.simulator.frame().player(id);
        let motion = Motion { position, velocity: velocity.unwrap_or(state.motion.velocity) };
        let body = body.map_or(state.body, |degrees| Angle::new(degrees.clamp(-180.0, 180.0)));
        if state.on_pitch {
            self.simulator.place_player(id, motion, body);
        }
    }

    /// Coaches hear the trainer at once, as the referee, and players after the step.
    fn announce(&mut self, words: &str) {
        let longest = usize::try_from(self.rules.server.say_coach_msg_size).unwrap_or(0);
        let (time, words) = (self.simulator.frame().time, &words[..words.len().min(longest)]);
        for client in &mut self.clients {
            match client.seat {
                Seat::Coach(_) => client.send(format_args!("(hear {time} referee {words})")),
                _ if client.ear => client.send(format_args!("(hear {time} referee \"{words}\")")),
                _ => {}
            }
        }
        self.announcements.push(words.to_owned());
    }

    fn obey_staff(&mut self, at: usize, request: StaffRequest) {
        let (client, time) = (&mut self.clients[at], self.simulator.frame().time);
        let side = client.seat.side().unwrap_or(Side::Left);
        let names = self.teams.known_to(client.seat.side(), &self.rules.server);
        match request {
            StaffRequest::Done => client.mark_done(),
            StaffRequest::Look => {
                client.send(global::text(time, &self.simulator.look(side), names, Occasion::Look));
            }
            StaffRequest::TeamNames => {
                let joined =
                    Side::BOTH.into_iter().filter(|of| self.teams.all()[of.index()].is_some());
                let entry =
                    |of: Side| format!(" (team {} {})", of.letter(), names.of(of.seen_by(side)));
                client
                    .send(format_args!("(ok team_names{})", joined.map(entry).collect::<String>()));
            }
            StaffRequest::CheckBall => {
                let place = self.ball_place();
                self.reply(at, format_args!("(ok check_ball {time} {place})"));
            }
            StaffRequest::Eye(on) => {
                client.eye = on;
                client.send(if on { "(ok eye on)" } else { "(ok eye off)" });
            }
            StaffRequest::Compression(level) => self.compress(at, level),
            StaffRequest::Bye => client.port.close(),
        }
    }

    fn ball_place(&self) -> &'static str {
        let (ball, server) = (self.simulator.frame().ball.position, &self.rules.server);
        let in_goal = (0.0..=GOAL_DEPTH).contains(&(ball.x.abs() - HALF_LENGTH - server.ball_size))
            && 2.0 * ball.y.abs() <= server.goal_width + pitch::POST_RADIUS;
        match in_goal {
            true if ball.x < 0.0 => "goal_l",
            true => "goal_r",
            false if pitch::depth_inside(ball) < -server.ball_size => "out_of_field",
            false => "in_field",
        }
    }
}
