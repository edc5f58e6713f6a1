//! An online coach's side of the session: a decision on each view of the pitch.

use std::fmt::Write;
use std::sync::Arc;

use tokio::time::Instant;

use super::calls::{Calls, is_late};
use super::link::Link;
use super::role::{Lazy, Role};
use super::session::Session;
use super::{ClientError, Connection, Ending, identity};
use crate::game::{CoachCommand, CoachPercept, Event, PlayMode, Rules, Side, Speech};
use crate::protocol::command;
use crate::protocol::message::Message;
use crate::protocol::message::hearing::Sound;

/// A coach who has joined a server.
pub struct CoachClient {
    link: Link,
    connection: Connection,
    side: Side,
}

impl CoachClient {
    /// A player of the team must have joined first.
    pub async fn join(connection: &Connection) -> Result<Self, ClientError> {
        let welcome = |message: &Message| match *message {
            Message::CoachJoined(side) => Some(side),
            _ => None,
        };
        // The coaches' port passes over the mark. The players' port refuses it, and would otherwise
        // take him for a player.
        let (mut link, side, _) = Link::enrol(connection, " (coach)", welcome).await?;
        let side = match side {
            Some(side) => side,
            None => identity::coach(&mut link, connection).await?,
        };
        Ok(Self { link, connection: connection.clone(), side })
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// As [`PlayerClient::play`](super::PlayerClient::play).
    pub async fn play<Agent: FnMut(&CoachPercept) -> Vec<CoachCommand>>(
        self,
        make: impl FnOnce(Arc<Rules>) -> Agent,
        stop: impl Future<Output = ()>,
    ) -> Result<Ending, ClientError> {
        let role = Coach { agent: Lazy::new(make), percept: CoachPercept::default(), due: None };
        Session::new(role, &self.connection, PlayMode::BeforeKickOff).run(self.link, stop).await
    }
}

struct Coach<Make, Agent> {
    agent: Lazy<Make, Agent>,
    percept: CoachPercept,
    due: Option<Instant>,
}

impl<Make, Agent> Role for Coach<Make, Agent>
where
    Make: FnOnce(Arc<Rules>) -> Agent,
    Agent: FnMut(&CoachPercept) -> Vec<CoachCommand>,
{
    const GREETING: &str = "(eye on)";
    const ASSENT: &str = "eye on";
    const PROBE: &str = "(team_names)";

    fn sense(&mut self, message: Message, _: &Rules, mode: PlayMode) {
        match message {
            Message::GlobalView { time, view } if !is_late(time, self.percept.time, mode) => {
                (self.percept.time, self.percept.view) = (time, *view);
                self.due = Some(Instant::now());
            }
            Message::Hear { sound: Sound::Named { team, number, speech, .. }, .. } => {
                if let Ok(speech) = Speech::from(speech) {
                    self.note(Event::Heard { team, number: Some(number), speech });
                }
            }
            _ => {}
        }
    }

    fn note(&mut self, event: Event) {
        self.percept.events.push(event);
    }

    fn due(&self) -> Option<Instant> {
        self.due
    }

    fn act(&mut self, rules: &Rules, _: &mut Calls, out: &mut String) {
        let commands = self.agent.get(rules)(&self.percept);
        self.due = None;
        self.percept.events.clear();
        // The server takes only one of a coach's commands in a datagram.
        for text in commands.iter().filter_map(command::coach_text) {
            writeln!(out, "{text}").ok();
        }
    }
}
