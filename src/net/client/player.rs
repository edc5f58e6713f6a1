//! A player's side of the session: one percept a cycle, and the moment to decide on it.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::link::Link;
use super::session::{Lazy, Role, Session};
use super::{ClientError, Connection, Ending};
use crate::game::{
    BodySense, Call, Command, Event, Percept, PlayMode, PlayerId, Rules, ServerParameters, Speech,
    Team,
};
use crate::protocol::command::{self, TeamName};
use crate::protocol::message::Message;
use crate::protocol::message::hearing::Sound;

/// How long into a cycle, in hundredths of it, to wait for voices when no sight is due.
const WAIT_FOR_VOICES: i64 = 10;
/// The same for a sight that is due. It leaves time to decide and for the commands to arrive.
const WAIT_FOR_SIGHT: i64 = 35;
/// The most that a late `synch_see_offset` can stretch that wait to.
const LATEST_DECISION: i64 = 80;

/// A player who has joined a server.
pub struct PlayerClient {
    link: Link,
    team: TeamName,
    id: PlayerId,
    mode: PlayMode,
}

impl PlayerClient {
    pub async fn join(connection: &Connection, goalie: bool) -> Result<Self, ClientError> {
        let welcome = |message: &Message| match *message {
            Message::PlayerJoined(id, mode) => Some((id, mode)),
            _ => None,
        };
        let init = command::init(&connection.team, goalie);
        let (link, (id, mode)) = Link::join(connection, &init, welcome).await?;
        Ok(Self { link, team: connection.team.clone(), id, mode })
    }

    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// Plays until the match ends, the server goes away or `stop` completes. `make` is given the
    /// server's rules, and returns what decides each cycle.
    pub async fn play<Agent: FnMut(&Percept) -> Command>(
        self,
        make: impl FnOnce(Arc<Rules>) -> Agent,
        stop: impl Future<Output = ()>,
    ) -> Result<Ending, ClientError> {
        let role =
            Player { agent: Lazy::new(make), percept: Percept::default(), due: None, blind: None };
        let mut session = Session::new(role, self.team);
        session.note_call(Call::Mode(self.mode));
        session.run(self.link, stop).await
    }
}

struct Player<Make, Agent> {
    agent: Lazy<Make, Agent>,
    percept: Percept,
    due: Option<Instant>,
    /// Cycles since the last sight; unknown before the first.
    blind: Option<u32>,
}

impl<Make, Agent> Player<Make, Agent> {
    fn start_cycle(&mut self, time: u32, body: BodySense, server: &ServerParameters) {
        let percept = &mut self.percept;
        percept.skipped = if self.due.is_some() { percept.skipped + 1 } else { 0 };
        (percept.time, percept.body) = (time, body);
        // A sight or a voice left from an earlier cycle would pass for this one's.
        percept.sight = None;
        percept.events.retain(|event| !matches!(event, Event::Heard { .. }));

        self.blind = self.blind.map(|cycles| cycles + 1);
        let sight_due = self.blind.is_none_or(|cycles| cycles >= body.view_width.interval());
        self.due = Some(Instant::now() + wait(sight_due, server));
    }
}

fn wait(sight_due: bool, server: &ServerParameters) -> Duration {
    let share = |hundredths: i64| i64::from(server.simulator_step) * hundredths / 100;
    let for_sight = i64::from(server.synch_see_offset) + share(WAIT_FOR_SIGHT);
    let wait =
        if sight_due { for_sight.min(share(LATEST_DECISION)) } else { share(WAIT_FOR_VOICES) };
    Duration::from_millis(wait.try_into().unwrap_or(0))
}

impl<Make, Agent> Role for Player<Make, Agent>
where
    Make: FnOnce(Arc<Rules>) -> Agent,
    Agent: FnMut(&Percept) -> Command,
{
    const GREETING: &str = "(ear (off opp))(clang (ver 7 8))";
    const PROBE: &str = "(score)";
    const SHARES_DATAGRAMS: bool = true;

    fn sense(&mut self, message: Message, rules: &Rules) {
        match message {
            Message::Body { time, body } => self.start_cycle(time, body, &rules.server),
            Message::Sight { time, sight } => {
                self.blind = Some(0);
                if self.due.is_some() && time == self.percept.time {
                    self.percept.sight = Some(*sight);
                    // The sight is the last thing that a cycle brings.
                    self.due = Some(Instant::now());
                }
            }
            Message::Hear { sound: Sound::Player { teammate: number, speech, .. }, .. } => {
                let team = if number.is_some() { Team::Ours } else { Team::Theirs };
                if let Ok(speech) = Speech::from(speech) {
                    self.note(Event::Heard { team, number, speech });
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
        let command = self.agent.get(rules)(&self.percept);
        self.due = None;
        self.percept.events.clear();
        vec![command::text(&command).to_string()]
    }
}
