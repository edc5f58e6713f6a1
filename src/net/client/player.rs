//! A player's side of the session: one percept a cycle, and the moment to decide on it.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::calls::{Calls, is_late};
use super::link::Link;
use super::losses::Losses;
use super::role::{Lazy, Role};
use super::session::Session;
use super::{ClientError, Connection, Ending, identity};
use crate::game::{
    BodySense, Command, Event, Percept, PlayMode, PlayerId, Rules, ServerParameters, Sight, Speech,
    Team,
};
use crate::protocol::command;
use crate::protocol::message::hearing::Sound;
use crate::protocol::message::{Message, VERSION};

/// How long into a cycle, in hundredths of it, to wait for voices when no sight is due.
const WAIT_FOR_VOICES: i64 = 10;
/// The same for a sight that is due. It leaves time to decide and for the commands to arrive.
const WAIT_FOR_SIGHT: i64 = 35;
/// The most that a late `synch_see_offset` can stretch that wait to.
const LATEST_DECISION: i64 = 80;
/// How long after the start of a cycle, in hundredths of it, the next is overdue.
const OVERDUE: i64 = 115;
/// More cycles than this missed in a row are as bad as this many.
const MOST_SKIPPED: u32 = 1000;

/// A player who has joined a server.
pub struct PlayerClient {
    link: Link,
    connection: Connection,
    version: u32,
    id: PlayerId,
    mode: PlayMode,
}

impl PlayerClient {
    /// Takes the team's next shirt, waiting for a server that is not up yet.
    pub async fn join(connection: &Connection, goalie: bool) -> Result<Self, ClientError> {
        let welcome = |message: &Message| match *message {
            Message::PlayerJoined(id, mode) => Some(Ok((id, mode))),
            Message::CoachJoined(_) => Some(Err(ClientError::CoachPort(connection.port))),
            _ => None,
        };
        let mark = if goalie { " (goalie)" } else { "" };
        let (mut link, answer, version) = Link::enrol(connection, mark, welcome).await?;
        if let Some(Err(_)) = answer {
            link.send("(bye)").await?;
        }
        Self::seat(link, connection, answer.transpose()?, version).await
    }

    /// Takes the place of one who has left. The server allows that only while play is stopped, so
    /// this waits for a stoppage.
    pub async fn rejoin(connection: &Connection, number: u8) -> Result<Self, ClientError> {
        let welcome = |message: &Message| match *message {
            Message::Reconnected(side, mode) => Some((PlayerId { side, number }, mode)),
            _ => None,
        };
        let (link, answer) = Link::rejoin(connection, number, welcome).await?;
        // He keeps his old version, and the server's parameters will show which that is.
        Self::seat(link, connection, answer, VERSION).await
    }

    async fn seat(
        mut link: Link,
        connection: &Connection,
        answer: Option<(PlayerId, PlayMode)>,
        version: u32,
    ) -> Result<Self, ClientError> {
        let (id, mode) = match answer {
            Some(answer) => answer,
            None => (identity::player(&mut link, connection).await?, PlayMode::BeforeKickOff),
        };
        Ok(Self { link, connection: connection.clone(), version, id, mode })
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
        let role = Player {
            agent: Lazy::new(make),
            percept: Percept::default(),
            has_started: false,
            due: None,
            blind: None,
            early: None,
            losses: Losses::default(),
        };
        let mut session = Session::new(role, &self.connection, self.mode);
        session.rules.two_leg_dash = self.version == VERSION;
        session.note_mode();
        session.run(self.link, stop).await
    }
}

struct Player<Make, Agent> {
    agent: Lazy<Make, Agent>,
    percept: Percept,
    has_started: bool,
    due: Option<Instant>,
    /// Cycles since the last sight; unknown before the first.
    blind: Option<u32>,
    /// A sight from a cycle whose `sense_body` has not come, and its time.
    early: Option<(u32, Box<Sight>)>,
    losses: Losses,
}

impl<Make, Agent> Player<Make, Agent> {
    /// Whether a `sense_body` came late, or twice. While the clock stands still, one that changes
    /// nothing may also mean that his commands were lost.
    fn is_stale(&self, time: u32, body: &BodySense, mode: PlayMode) -> bool {
        let repeats = (time, body.counts) == (self.percept.time, self.percept.body.counts);
        let is_copy = repeats && (self.due.is_some() || !mode.stops_clock());
        // He asked because the server was slow, and has been told of the cycle that he has played.
        let was_hasty =
            self.losses.awaited_until.is_some() && time == self.percept.time && !mode.stops_clock();
        self.has_started && (is_late(time, self.percept.time, mode) || is_copy || was_hasty)
    }

    fn start_cycle(&mut self, time: u32, body: BodySense, server: &ServerParameters) {
        let percept = &mut self.percept;
        let has_started = std::mem::replace(&mut self.has_started, true);
        let lost =
            if has_started { time.saturating_sub(percept.time).saturating_sub(1) } else { 0 };
        let undecided = if self.due.is_some() { percept.skipped + 1 } else { 0 };
        percept.skipped = lost.saturating_add(undecided).min(MOST_SKIPPED);
        (percept.time, percept.body) = (time, body);
        // A sight or a voice left from an earlier cycle would pass for this one's.
        percept.sight = None;
        percept.events.retain(|event| !matches!(event, Event::Heard { .. }));

        self.blind = self.blind.map(|cycles| cycles.saturating_add(lost).saturating_add(1));
        let sight_due = self.blind.is_none_or(|cycles| cycles >= body.view_width.interval());
        self.due = Some(Instant::now() + wait(sight_due, server));
        self.losses
            .start_cycle(&body, (!server.synch_mode).then(|| milliseconds(share(OVERDUE, server))));
        if let Some((seen, sight)) = self.early.take_if(|(seen, _)| *seen <= time) {
            self.see(seen, sight);
        }
    }

    fn see(&mut self, time: u32, sight: Box<Sight>) {
        if time > self.percept.time {
            self.early = Some((time, sight));
            return self.losses.miss_cycle();
        }
        self.blind = Some(self.percept.time - time);
        if self.due.is_some() && time == self.percept.time {
            self.percept.sight = Some(*sight);
            // The sight is the last thing that a cycle brings.
            self.due = Some(Instant::now());
        }
    }
}

fn wait(sight_due: bool, server: &ServerParameters) -> Duration {
    let for_sight = i64::from(server.synch_see_offset) + share(WAIT_FOR_SIGHT, server);
    let for_sight = for_sight.min(share(LATEST_DECISION, server));
    milliseconds(if sight_due { for_sight } else { share(WAIT_FOR_VOICES, server) })
}

/// Hundredths of a cycle, in milliseconds.
fn share(hundredths: i64, server: &ServerParameters) -> i64 {
    i64::from(server.simulator_step) * hundredths / 100
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.try_into().unwrap_or(0))
}

impl<Make, Agent> Role for Player<Make, Agent>
where
    Make: FnOnce(Arc<Rules>) -> Agent,
    Agent: FnMut(&Percept) -> Command,
{
    const GREETING: &str = "(ear (off opp))(clang (ver 7 8))";
    const ASSENT: &str = "clang";
    const PROBE: &str = "(score)";

    fn sense(&mut self, message: Message, rules: &Rules, mode: PlayMode) {
        match message {
            Message::Body { time, body } if !self.is_stale(time, &body, mode) => {
                self.start_cycle(time, body, &rules.server)
            }
            Message::Sight { time, sight } => self.see(time, sight),
            Message::Think if self.due.is_none() && self.losses.are_common() => {
                self.losses.miss_cycle()
            }
            Message::Hear { time, sound: Sound::Player { teammate: number, speech, .. } }
                if time >= self.percept.time =>
            {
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

    fn question(&mut self, rules: &Rules) -> Option<&'static str> {
        self.losses.ask(wait(true, &rules.server)).then_some("(sense_body)")
    }

    fn question_due(&self) -> Option<Instant> {
        self.losses.ask_at
    }

    fn awaits_answer_until(&self) -> Option<Instant> {
        self.losses.awaited_until
    }

    fn act(&mut self, rules: &Rules, calls: &mut Calls, out: &mut String) {
        if let Some(call) = calls.infer(&self.percept, &rules.server) {
            tracing::info!("at cycle {}, taking {call:?} to have been lost", self.percept.time);
            self.note(Event::Referee(call));
        }
        let command = self.agent.get(rules)(&self.percept);
        self.due = None;
        self.percept.events.clear();
        if let Some(spare) = self.losses.spare(&command, &self.percept.body) {
            writeln!(out, "{}", command::text(&spare)).ok();
        }
        write!(out, "{}", command::text(&command)).ok();
    }
}
