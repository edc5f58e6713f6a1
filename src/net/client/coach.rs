//! An online coach's side of the session: a decision on each view of the pitch.

use std::sync::Arc;

use tokio::time::Instant;

use super::link::Link;
use super::session::{Lazy, Role, Session};
use super::{ClientError, Connection, Ending};
use crate::game::{CoachCommand, CoachPercept, Event, Rules, Side, Speech};
use crate::protocol::command::{self, TeamName};
use crate::protocol::message::Message;
use crate::protocol::message::hearing::Sound;

/// A coach who has joined a server.
pub struct CoachClient {
    link: Link,
    team: TeamName,
    side: Side,
}

impl CoachClient {
    /// A player of the team must have joined first.
    pub async fn join(connection: &Connection) -> Result<Self, ClientError> {
        let welcome = |message: &Message| match *message {
            Message::CoachJoined(side) => Some(side),
            _ => None,
        };
        let init = command::init(&connection.team, false);
        let (link, side) = Link::join(connection, &init, welcome).await?;
        Ok(Self { link, team: connection.team.clone(), side })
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
        Session::new(role, self.team).run(self.link, stop).await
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
    const PROBE: &str = "(team_names)";
    const SHARES_DATAGRAMS: bool = false;

    fn sense(&mut self, message: Message, _: &Rules) {
        match message {
            Message::GlobalView { time, view } => {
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

    fn act(&mut self, rules: &Rules) -> Vec<String> {
        let commands = self.agent.get(rules)(&self.percept);
        self.due = None;
        self.percept.events.clear();
        commands.iter().filter_map(command::coach_text).collect()
    }
}
