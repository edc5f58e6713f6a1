//! The simulator, with its answers put into the server's words.

use lanner::game::{
    BodyCommand, CoachCommand, CoachPercept, Command, Event, PlayerId, PlayerType, Side,
};
use lanner::net::server::complaint;
use lanner::protocol::command::TeamName;
use lanner::protocol::log::{Audience, Format, GameLogWriter, TextLogWriter};
use lanner::protocol::message::global::{self, Occasion};
use lanner::protocol::message::hearing::{self, Sound};
use lanner::protocol::message::{Message, body, sight};
use lanner::sim::{Eyes, Foot, News, Refusal, Simulator, Voice};

use super::stage::{Act, Cycle, Server, TEAMS, VETERAN, names};
use crate::scene::{fill, simulator};

type Logs = (GameLogWriter<Vec<u8>>, TextLogWriter<Vec<u8>>);

pub struct Simulated {
    simulator: Simulator,
    teams: [TeamName; 2],
    format: Format,
    logs: Option<Logs>,
    coach_replies: Vec<String>,
    complaints: Vec<(PlayerId, Refusal)>,
}

impl Simulated {
    pub fn start(players: u8, options: &str, seed: u64) -> Self {
        let mut simulator = simulator(options, seed);
        fill(&mut simulator, players);
        simulator.set_eyes(VETERAN, Eyes { legacy: true, asynchronous: true, gaussian: false });
        let rules = simulator.rules();
        let format = Format::of_log(rules.server.game_log_version).unwrap();
        let logs = options.contains("game_log_version").then(|| {
            (GameLogWriter::new(Vec::new(), format, rules).unwrap(), TextLogWriter::new(Vec::new()))
        });
        let teams = TEAMS.map(|name| name.parse().unwrap());
        Self { simulator, teams, format, logs, coach_replies: Vec::new(), complaints: Vec::new() }
    }

    fn command(&mut self, id: PlayerId, mut command: Command) {
        // Unequal legs go out as two leg dashes.
        if let Some(BodyCommand::Dash { left, right }) = command.body
            && left != right
        {
            self.simulator.dash_leg(id, Foot::Left, left);
            self.simulator.dash_leg(id, Foot::Right, right);
            command.body = None;
        }
        self.complaints.extend(self.simulator.submit(id, &command).map(|refusal| (id, refusal)));
    }

    fn coach(&mut self, command: &CoachCommand) {
        self.coach_replies.push(
            match (self.simulator.submit_coach(Side::Left, command), command) {
                (Err(refusal), _) => complaint(refusal),
                (Ok(()), CoachCommand::SayFreeform(_)) => "(ok say)".into(),
                (Ok(()), CoachCommand::ChangePlayerType { number, player_type }) => {
                    format!("(ok change_player_type {number} {player_type})")
                }
            },
        );
    }

    fn inbox(&self, id: PlayerId) -> Vec<String> {
        let (percept, names) = (self.simulator.percept(id), names(id.side));
        let hear = |time, sound: Sound| hearing::text(time, sound, names).to_string();
        let mut lines: Vec<_> = self
            .simulator
            .notices()
            .iter()
            .map(|notice| match notice.news {
                News::Call(call) => hear(notice.time, Sound::Referee(call)),
                News::Substitution(who, kind) if who.side == id.side => {
                    format!("(change_player_type {} {kind})", who.number)
                }
                News::Substitution(who, _) | News::NewGoalie(who) => {
                    format!("(change_player_type {})", who.number)
                }
            })
            .collect();
        let complaints = self.complaints.iter().filter(|(who, _)| *who == id);
        lines.extend(complaints.map(|&(_, refusal)| complaint(refusal)));
        for advice in self.simulator.advice(id.side) {
            assert!(percept.events.contains(&Event::Advice(advice.text.clone())));
            lines.push(hear(
                advice.sent_at,
                Sound::Coach(id.side, &format!("(freeform \"{}\")", advice.text)),
            ));
        }
        let teammate = |speaker: &PlayerId| (speaker.side == id.side).then_some(speaker.number);
        lines.extend(self.simulator.voices(id).iter().map(|voice| {
            hear(
                percept.time,
                match voice {
                    Voice::Own(speech) => Sound::Own(speech),
                    Voice::Partial { speaker } => Sound::Partial { teammate: teammate(speaker) },
                    Voice::Complete { speaker, direction, speech } => Sound::Player {
                        direction: *direction as i32,
                        teammate: teammate(speaker),
                        speech,
                    },
                },
            )
        }));
        let version = if id == VETERAN { 17 } else { 19 };
        lines.push(body::text(percept.time, &percept.body, version).to_string());
        lines.extend(
            percept
                .sight
                .iter()
                .map(|seen| sight::text(percept.time, seen, names, 3.5).to_string()),
        );
        lines
    }
}

/// With six digits, so that a script which acts on what it sees acts alike on both servers.
fn as_printed(percept: &CoachPercept) -> CoachPercept {
    let text = global::text(0, &percept.view, names(Side::Left), Occasion::EachCycle).to_string();
    let Some(Message::GlobalView { view, .. }) = Message::parse(&text, TEAMS[0]) else {
        panic!("cannot read {text}");
    };
    CoachPercept { view: *view, ..percept.clone() }
}

impl Server for Simulated {
    fn perform(&mut self, act: Act) {
        let simulator = &mut self.simulator;
        match act {
            Act::Ball(motion) => simulator.place_ball(motion),
            Act::Player(id, motion, body) => simulator.place_player(id, motion, body),
            Act::Mode(mode) => simulator.set_mode(mode),
            Act::KickOff => simulator.kick_off(),
            Act::Recover => simulator.recover(),
            Act::Substitute(id, kind) => simulator.substitute(id, kind).unwrap(),
            Act::Command(id, command) => self.command(id, command),
            Act::Leg(id, foot, leg) => simulator.dash_leg(id, foot, leg),
            Act::SynchSee(id) => {
                simulator.set_eyes(id, Eyes { asynchronous: false, ..simulator.eyes(id) })
            }
            Act::GaussianSee(id) => {
                simulator.set_eyes(id, Eyes { gaussian: true, ..simulator.eyes(id) })
            }
            Act::Ear { id, side, partial: true, on } => simulator.ear_mut(id, side).partial = on,
            Act::Ear { id, side, partial: false, on } => simulator.ear_mut(id, side).complete = on,
            Act::Bye(id) => simulator.leave(id),
            Act::Coach(command) => self.coach(&command),
            Act::Foul(Some(side), spot) => simulator.give_free_kick(side, spot),
            Act::Foul(None, spot) => simulator.drop_ball(spot),
            Act::Card(id, card) => simulator.show_card(id, card),
        }
    }

    fn step(&mut self) -> Cycle {
        self.simulator.step();
        let (frame, teams) = (self.simulator.frame(), self.teams.each_ref().map(Some));
        if let Some((game_log, text_log)) = &mut self.logs {
            game_log.frame(frame, teams).unwrap();
            for notice in self.simulator.notices() {
                if let News::Call(call) = notice.news {
                    text_log.call(notice.time, notice.stopped, call).unwrap();
                }
            }
        }
        let show =
            self.format.show(frame, teams, &self.simulator.rules().server, Audience::Monitor);
        let present = PlayerId::all().filter(|&id| frame.player(id).on_pitch);
        let cycle = Cycle {
            percept: as_printed(self.simulator.coach_percept(Side::Left)),
            show: show.to_string(),
            players: present.map(|id| (id, self.inbox(id))).collect(),
            coach: std::mem::take(&mut self.coach_replies),
        };
        self.complaints.clear();
        cycle
    }

    fn types(&self) -> Vec<PlayerType> {
        self.simulator.rules().types.clone()
    }

    fn close(&mut self) -> Vec<String> {
        let Some((game_log, text_log)) = self.logs.take() else { return Vec::new() };
        let game_log = game_log.finish(self.simulator.frame(), self.teams.each_ref().map(Some));
        let text = String::from_utf8([game_log.unwrap(), text_log.finish().unwrap()].concat());
        text.unwrap().lines().map(String::from).collect()
    }
}
