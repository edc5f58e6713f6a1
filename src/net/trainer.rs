//! The trainer: a client that sees everything, and may move anything.
//!
//! The server must run with `server::coach_w_referee`, or with `server::coach` for no referee.

use std::time::Duration;

use tokio::time::timeout;

use super::client::link::Link;
use super::client::{ClientError, Connection, briefing};
use crate::game::{
    Angle, Call, CoachPercept, Event, Motion, PlayMode, PlayerId, Rules, ServerParameters,
};
use crate::protocol::command::TeamName;
use crate::protocol::datagram;
use crate::protocol::message::{Message, VERSION};
use crate::protocol::names::{call_named, mode_name};

/// Why a trainer's order was not carried out.
#[derive(Debug, thiserror::Error)]
pub enum TrainerError {
    #[error(transparent)]
    Client(#[from] ClientError),
    #[error("the trainer lost the server: {0}")]
    Network(#[from] std::io::Error),
    #[error("the server told the trainer nothing for {} s", .0.as_secs_f64())]
    Silence(Duration),
    #[error("the server refused the trainer's `{order}`: {}", reason.escape_debug())]
    Refused { order: String, reason: String },
    #[error("no team has joined on the side of player {} {}", .0.side.letter(), .0.number)]
    NoTeam(PlayerId),
}

type Result<T> = std::result::Result<T, TrainerError>;

/// Each order returns once the server has carried it out. Places are in the server's frame.
pub struct Trainer {
    link: Link,
    /// The team whose players a percept calls ours.
    ours: TeamName,
    patience: Duration,
    /// The server's parameters and the player types.
    rules: Rules,
    teams: [Option<TeamName>; 2],
    percept: CoachPercept,
    /// Whether a cycle has begun that the caller has not yet been given.
    cycle_begun: bool,
    /// Whether a synchronous server is waiting for him.
    awaited: bool,
}

/// What the server makes of an order: its words of assent, or its reason to refuse.
type Verdict = std::result::Result<String, String>;

impl Trainer {
    /// Joins on the trainer's port, with eyes and ears open. From now on a synchronous server
    /// waits in each cycle for [`Trainer::next_cycle`], as it waits for a player.
    pub async fn join(connection: &Connection) -> Result<Self> {
        let welcome = |message: &Message| {
            let Message::ServerParameters(assignments) = message else { return None };
            let mut server = ServerParameters::default();
            assignments.apply(&mut server);
            Some(server)
        };
        let init = format!("(init (version {VERSION}))");
        let (link, server) = Link::join(connection, &init, welcome).await?;
        let mut trainer = Self {
            link,
            ours: connection.team.clone(),
            patience: connection.patience,
            rules: Rules { server, ..Rules::default() },
            teams: [None, None],
            percept: CoachPercept::default(),
            cycle_begun: false,
            awaited: false,
        };
        trainer.order("(ear on)").await?;
        trainer.order("(eye on)").await?;
        Ok(trainer)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// From now on a percept calls the left team ours, whatever its name.
    pub async fn side_with_left(&mut self) -> Result<()> {
        let missing = TrainerError::NoTeam(PlayerId::from_index(0));
        self.ours = self.team_names().await?[0].clone().ok_or(missing)?;
        Ok(())
    }

    /// Ends his part of this cycle and waits for the next. The events are the referee's calls.
    pub async fn next_cycle(&mut self) -> Result<CoachPercept> {
        if !self.cycle_begun && std::mem::take(&mut self.awaited) {
            self.link.send("(done)").await?;
        }
        while !std::mem::take(&mut self.cycle_begun) {
            self.receive().await?;
        }
        Ok(std::mem::take(&mut self.percept))
    }

    /// Left, then right; `None` for a side that nobody has joined.
    pub async fn team_names(&mut self) -> Result<&[Option<TeamName>; 2]> {
        let answer = self.order("(team_names)").await?;
        self.teams = ["(team l ", "(team r "]
            .map(|opening| answer.split_once(opening)?.1.split(')').next()?.parse().ok());
        Ok(&self.teams)
    }

    pub async fn place_ball(&mut self, motion: Motion) -> Result<()> {
        self.place("ball", motion, Angle::ZERO).await
    }

    pub async fn place_player(&mut self, id: PlayerId, motion: Motion, body: Angle) -> Result<()> {
        let player = self.name(id).await?;
        self.place(&format!("player {player}"), motion, body).await
    }

    pub async fn set_mode(&mut self, mode: PlayMode) -> Result<()> {
        self.order(&format!("(change_mode {})", mode_name(mode))).await.map(drop)
    }

    pub async fn kick_off(&mut self) -> Result<()> {
        self.order("(start)").await.map(drop)
    }

    pub async fn recover(&mut self) -> Result<()> {
        self.order("(recover)").await.map(drop)
    }

    pub async fn substitute(&mut self, id: PlayerId, player_type: usize) -> Result<()> {
        let player = self.name(id).await?;
        self.order(&format!("(change_player_type {player} {player_type})")).await.map(drop)
    }

    /// A player's team and number, as orders give them.
    async fn name(&mut self, id: PlayerId) -> Result<String> {
        if self.teams[id.side.index()].is_none() {
            self.team_names().await?;
        }
        let team = self.teams[id.side.index()].as_ref().ok_or(TrainerError::NoTeam(id))?;
        Ok(format!("{} {}", team.as_str(), id.number))
    }

    async fn place(&mut self, object: &str, motion: Motion, body: Angle) -> Result<()> {
        let (Motion { position: at, velocity }, body) = (motion, body.degrees());
        let order =
            format!("(move ({object}) {} {} {body} {} {})", at.x, at.y, velocity.x, velocity.y);
        self.order(&order).await.map(drop)
    }

    async fn order(&mut self, order: &str) -> Result<String> {
        self.link.send(order).await?;
        loop {
            if let Some(verdict) = self.receive().await? {
                return verdict
                    .map_err(|reason| TrainerError::Refused { order: order.into(), reason });
            }
        }
    }

    /// Takes in one datagram, which may be the answer to an order.
    async fn receive(&mut self) -> Result<Option<Verdict>> {
        let silence = TrainerError::Silence(self.patience);
        let bytes = timeout(self.patience, self.link.receive()).await.map_err(|_| silence)??;
        let text = datagram::text(bytes);
        match Message::parse(&text, self.ours.as_str()) {
            Some(Message::Ok(words)) => return Ok(Some(Ok(words.into()))),
            Some(Message::Error(reason) | Message::Warning(reason)) => {
                return Ok(Some(Err(reason.into())));
            }
            Some(Message::GlobalView { time, view }) => {
                (self.percept.time, self.percept.view) = (time, *view);
                self.cycle_begun |= !self.rules.server.synch_mode;
            }
            Some(message) if briefing::learn(&mut self.rules, &message) => {}
            Some(Message::Think) => (self.cycle_begun, self.awaited) = (true, true),
            _ => self.percept.events.extend(referee_call(&text).map(Event::Referee)),
        }
        Ok(None)
    }
}

/// Only a trainer is told the speaker before the time: `(hear referee 12 play_on)`.
fn referee_call(text: &str) -> Option<Call> {
    let (_, name) = text.strip_prefix("(hear referee ")?.strip_suffix(')')?.split_once(' ')?;
    call_named(name)
}
