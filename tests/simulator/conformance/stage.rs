//! What a script can do, on either server, and the transcript of what comes back.

use lanner::game::{
    Angle, BodyCommand, Call, Card, CoachCommand, CoachPercept, Command, Event, GlobalPlayer, Leg,
    Motion, PlayMode, PlayerId, PlayerType, Side, Vector, vector,
};
use lanner::protocol::message::global::{self, Occasion};
use lanner::protocol::names::{TeamNames, call_named, mode_named};
use lanner::sim::Foot;

use super::real::Real;
use super::simulated::Simulated;
use crate::scene::right;

pub const TEAMS: [&str; 2] = ["L", "R"];

/// The one player who speaks protocol 17.
pub const VETERAN: PlayerId = right(3);

pub struct Script {
    pub players: u8,
    pub options: &'static str,
    pub play: fn(&mut Stage),
}

pub enum Act {
    Ball(Motion),
    Player(PlayerId, Motion, Angle),
    Mode(PlayMode),
    KickOff,
    Recover,
    Substitute(PlayerId, usize),
    Command(PlayerId, Command),
    Leg(PlayerId, Foot, Leg),
    SynchSee(PlayerId),
    GaussianSee(PlayerId),
    /// Switches on or off one side's partial messages, or its complete ones.
    Ear {
        id: PlayerId,
        side: Side,
        partial: bool,
        on: bool,
    },
    Bye(PlayerId),
    /// From the left team's coach.
    Coach(CoachCommand),
    /// From a monitor: a free kick for a side, or a drop ball.
    Foul(Option<Side>, Vector),
    Card(PlayerId, Card),
}

/// All that a server sent in one cycle.
pub struct Cycle {
    pub percept: CoachPercept,
    pub show: String,
    pub coach: Vec<String>,
    pub players: Vec<(PlayerId, Vec<String>)>,
}

pub trait Server {
    /// Returns when the act has been carried out.
    fn perform(&mut self, act: Act);
    fn step(&mut self) -> Cycle;
    fn types(&self) -> Vec<PlayerType>;
    /// The lines of the game log and then of the text log, if the options asked for them.
    fn close(&mut self) -> Vec<String>;
}

pub struct Stage {
    server: Box<dyn Server>,
    /// Those whose senses go into the transcript.
    watched: Vec<PlayerId>,
    transcript: Vec<String>,
    pub cycle: Cycle,
}

pub fn names(side: Side) -> TeamNames<'static> {
    TeamNames { ours: TEAMS[side.index()], theirs: TEAMS[side.other().index()] }
}

impl Stage {
    pub fn real(players: u8, options: &str) -> Self {
        Self::new(Box::new(Real::start(players, options)))
    }

    pub fn simulated(players: u8, options: &str, seed: u64) -> Self {
        Self::new(Box::new(Simulated::start(players, options, seed)))
    }

    fn new(mut server: Box<dyn Server>) -> Self {
        Self { cycle: server.step(), server, watched: Vec::new(), transcript: Vec::new() }
    }

    pub fn perform(mut self, play: impl FnOnce(&mut Self)) -> Vec<String> {
        play(&mut self);
        // The rules are another test's business, and the result line holds the date.
        let skipped = ["_param", "player_type", "(result ", "timestamp", "\tRecv "];
        // How long the clock stood at 0 depends on how soon the trainer joined.
        let logs = self.server.close().into_iter().filter(|line| !line.starts_with("0,"));
        self.transcript.extend(logs.filter(|line| !skipped.iter().any(|part| line.contains(part))));
        self.transcript
    }

    pub fn types(&self) -> Vec<PlayerType> {
        self.server.types()
    }

    pub fn act(&mut self, act: Act) -> &mut Self {
        self.server.perform(act);
        self
    }

    pub fn watch(&mut self, players: &[PlayerId]) -> &mut Self {
        self.watched = players.into();
        self
    }

    /// Kicks off into open play, with the ball where it is in nobody's way.
    pub fn open(&mut self) -> &mut Self {
        self.act(Act::KickOff).mode("play_on").ball(1.3, 29.7).step()
    }

    pub fn mode(&mut self, name: &str) -> &mut Self {
        self.act(Act::Mode(mode_named(name).unwrap()))
    }

    pub fn ball(&mut self, x: f64, y: f64) -> &mut Self {
        self.roll([x, y], [0.0; 2])
    }

    pub fn roll(&mut self, position: [f64; 2], velocity: [f64; 2]) -> &mut Self {
        self.act(Act::Ball(Motion { position: position.into(), velocity: velocity.into() }))
    }

    pub fn put(&mut self, id: PlayerId, x: f64, y: f64, body: f64) -> &mut Self {
        self.run(id, [x, y], [0.0; 2], body)
    }

    pub fn run(&mut self, id: PlayerId, at: [f64; 2], velocity: [f64; 2], body: f64) -> &mut Self {
        let motion = Motion { position: at.into(), velocity: velocity.into() };
        self.act(Act::Player(id, motion, Angle::new(body)))
    }

    pub fn send(&mut self, id: PlayerId, command: Command) -> &mut Self {
        self.act(Act::Command(id, command))
    }

    pub fn order(&mut self, id: PlayerId, body: BodyCommand) -> &mut Self {
        self.send(id, Command { body: Some(body), ..Command::default() })
    }

    pub fn dash(&mut self, id: PlayerId, power: f64, direction: f64) -> &mut Self {
        self.order(id, BodyCommand::dash(power, direction))
    }

    pub fn turn(&mut self, id: PlayerId, moment: f64) -> &mut Self {
        self.order(id, BodyCommand::Turn { moment })
    }

    pub fn kick(&mut self, id: PlayerId, power: f64, direction: f64) -> &mut Self {
        self.order(id, BodyCommand::Kick { power, direction })
    }

    pub fn tackle(&mut self, id: PlayerId, direction: f64, foul: bool) -> &mut Self {
        self.order(id, BodyCommand::Tackle { direction, foul })
    }

    pub fn catch(&mut self, id: PlayerId, direction: f64) -> &mut Self {
        self.order(id, BodyCommand::Catch { direction })
    }

    pub fn jump(&mut self, id: PlayerId, x: f64, y: f64) -> &mut Self {
        self.order(id, BodyCommand::Move(vector(x, y)))
    }

    pub fn step(&mut self) -> &mut Self {
        self.cycle = self.server.step();
        let Cycle { percept, show, coach, players } = &self.cycle;
        self.transcript.push(format!("monitor {show}"));
        self.transcript.extend(coach.iter().map(|line| format!("coach {line}")));
        if !self.watched.is_empty() {
            let view =
                global::text(percept.time, &percept.view, names(Side::Left), Occasion::EachCycle);
            self.transcript.push(format!("trainer {view}"));
        }
        for (id, lines) in players {
            // The first player witnesses the announcements, whose order matters.
            let is_news = |line: &&String| line.contains("referee") || line.starts_with("(change");
            let (news, mut senses): (Vec<_>, Vec<_>) = lines.iter().partition(is_news);
            senses.sort();
            let watched = self.watched.contains(id);
            let news = news.into_iter().filter(|_| watched || id.index() == 0);
            let kept = news.chain(senses.into_iter().filter(|_| watched));
            self.transcript
                .extend(kept.map(|line| format!("{}{} {line}", id.side.letter(), id.number)));
        }
        self
    }

    pub fn steps(&mut self, cycles: usize) -> &mut Self {
        (0..cycles).fold(self, |stage, _| stage.step())
    }

    pub fn calls(&self) -> impl Iterator<Item = Call> {
        self.cycle.percept.events.iter().filter_map(|event| match *event {
            Event::Referee(call) => Some(call),
            _ => None,
        })
    }

    /// Plays on until the referee makes this call, which proves that the scene shows what it means to.
    #[track_caller]
    pub fn until(&mut self, name: &str) -> &mut Self {
        let wanted = call_named(name).unwrap();
        assert!((0..200).any(|_| self.step().calls().any(|call| call == wanted)), "no {name}");
        self
    }

    /// A player as the trainer last saw him.
    pub fn seen(&self, id: PlayerId) -> Option<GlobalPlayer> {
        let wanted = (id.side.seen_by(Side::Left), id.number);
        self.cycle
            .percept
            .view
            .players
            .iter()
            .find(|seen| (seen.team, seen.number) == wanted)
            .copied()
    }
}
