//! The loop that a player and a coach share: listen, act when it is time, notice the end.

use std::collections::HashSet;
use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use super::link::{Link, is_unreachable};
use super::{ClientError, Ending};
use crate::game::{Call, Event, ParameterError, PlayMode, PlayerType, Rules, Team};
use crate::protocol::command::TeamName;
use crate::protocol::datagram;
use crate::protocol::message::Message;
use crate::protocol::message::hearing::{self, Sound};

/// After this much silence we ask the server something, to learn whether its port is still open.
const PROBE_AFTER: Duration = Duration::from_secs(1);
/// After this much silence, answers included, the server is taken to be gone.
const GIVE_UP_AFTER: Duration = Duration::from_secs(30);
/// The server is in the middle of a cycle when it calls time, and complains if our port closes.
const LINGER: Duration = Duration::from_millis(100);
/// The most datagrams read between two looks at the clock.
const MAX_BURST: usize = 256;
const MAX_PLAYER_TYPES: usize = 1024;
/// The most kinds of unreadable message that are logged.
const MAX_COMPLAINTS: usize = 32;

/// What differs between a player and a coach.
pub(super) trait Role {
    /// Sent once, after joining.
    const GREETING: &str;
    /// A question that changes nothing.
    const PROBE: &str;
    /// Whether the server takes several commands in a datagram.
    const SHARES_DATAGRAMS: bool;

    fn sense(&mut self, message: Message, rules: &Rules);
    fn note(&mut self, event: Event);
    /// When to decide in real time; `None` once this cycle is decided.
    fn due(&self) -> Option<Instant>;
    /// Decides, and returns the commands.
    fn act(&mut self, rules: &Rules) -> Vec<String>;
}

pub(super) struct Session<R> {
    role: R,
    team: TeamName,
    rules: Rules,
    last_heard: Instant,
    /// A synchronous server is waiting for us.
    awaited: bool,
    time_over: bool,
    compression_refused: bool,
    complaints: HashSet<String>,
}

impl<R: Role> Session<R> {
    pub fn new(role: R, team: TeamName) -> Self {
        Self {
            role,
            team,
            rules: Rules::default(),
            last_heard: Instant::now(),
            awaited: false,
            time_over: false,
            compression_refused: false,
            complaints: HashSet::new(),
        }
    }

    pub async fn run(
        mut self,
        mut link: Link,
        stop: impl Future<Output = ()>,
    ) -> Result<Ending, ClientError> {
        let outcome = tokio::select! {
            biased;
            () = stop => Ok(Ending::Stopped),
            outcome = self.follow(&mut link) => outcome,
        };
        let ending = match outcome {
            Err(cause) if is_unreachable(&cause) => Ending::ServerGone,
            outcome => outcome?,
        };
        // The server may be gone already, and we are leaving either way.
        link.send("(bye)").await.ok();
        if ending == Ending::TimeOver {
            sleep(LINGER).await;
        }
        tracing::info!("leaving: {ending:?}");
        Ok(ending)
    }

    async fn follow(&mut self, link: &mut Link) -> io::Result<Ending> {
        link.send(R::GREETING).await?;
        let mut last_probe = self.last_heard;
        let mut alarm = pin!(sleep_until(last_probe + PROBE_AFTER));
        while !self.time_over {
            tokio::select! {
                biased;
                datagram = link.receive() => self.read(datagram?),
                () = &mut alarm => {}
            }
            // Catch up first, so as never to decide for a cycle that has passed.
            for _ in 0..MAX_BURST {
                let Some(datagram) = link.pending()? else { break };
                self.read(datagram);
            }
            if std::mem::take(&mut self.compression_refused) {
                link.encoder.set_compression(None);
                link.send(R::GREETING).await?;
            }
            let now = Instant::now();
            if self.awaited || self.real_time_due().is_some_and(|due| due <= now) {
                self.answer(link).await?;
            } else if now >= self.last_heard + GIVE_UP_AFTER {
                return Ok(Ending::ServerGone);
            } else if now >= self.last_heard.max(last_probe) + PROBE_AFTER {
                last_probe = now;
                link.send(R::PROBE).await?;
            }
            let next_probe = self.last_heard.max(last_probe) + PROBE_AFTER;
            alarm.as_mut().reset(self.real_time_due().unwrap_or(next_probe));
        }
        Ok(Ending::TimeOver)
    }

    fn real_time_due(&self) -> Option<Instant> {
        self.role.due().filter(|_| !self.rules.server.synch_mode)
    }

    async fn answer(&mut self, link: &mut Link) -> io::Result<()> {
        let undecided = self.role.due().is_some() && !self.time_over;
        let mut commands = if undecided { self.role.act(&self.rules) } else { Vec::new() };
        if std::mem::take(&mut self.awaited) {
            commands.push("(done)".to_owned());
        }
        if R::SHARES_DATAGRAMS {
            commands = vec![commands.concat()];
        }
        for command in commands.iter().filter(|command| !command.is_empty()) {
            tracing::trace!("sent {command}");
            link.send(command).await?;
        }
        Ok(())
    }

    fn read(&mut self, datagram: &[u8]) {
        self.last_heard = Instant::now();
        let text = datagram::text(datagram);
        tracing::trace!("received {}", text.escape_debug());
        let Some(message) = Message::parse(&text, self.team.as_str()) else {
            return self.complain(&text);
        };
        match message {
            Message::Think => self.awaited = true,
            Message::ServerParameters(values) => ignore(values.apply(&mut self.rules.server)),
            Message::PlayerParameters(values) => ignore(values.apply(&mut self.rules.player)),
            Message::PlayerType(values) => {
                let mut kind = PlayerType::default();
                ignore(values.apply(&mut kind));
                self.learn_type(kind);
            }
            Message::Hear { sound: Sound::Referee(call), .. } => self.note_call(call),
            Message::Hear { sound: Sound::Coach(_, clang), .. } => {
                if let Some(words) = hearing::freeform(clang) {
                    self.role.note(Event::Advice(words.to_owned()));
                }
            }
            Message::Substitution { number, player_type } => {
                let team = if player_type.is_some() { Team::Ours } else { Team::Theirs };
                self.role.note(Event::Substitution { team, number, player_type });
            }
            Message::Warning(reason) => {
                self.compression_refused |= reason == "compression_unsupported";
                tracing::warn!("the server says (warning {})", reason.escape_debug());
            }
            Message::Error(reason) => {
                tracing::warn!("the server says (error {})", reason.escape_debug());
            }
            _ => self.role.sense(message, &self.rules),
        }
    }

    pub fn note_call(&mut self, call: Call) {
        self.time_over |= call == Call::Mode(PlayMode::TimeOver);
        self.role.note(Event::Referee(call));
    }

    fn learn_type(&mut self, kind: PlayerType) {
        let (id, types) = (kind.id, &mut self.rules.types);
        if id < MAX_PLAYER_TYPES {
            // A type whose message was lost stays the default one.
            types.extend((types.len()..=id).map(|id| PlayerType { id, ..PlayerType::default() }));
            types[id] = kind;
        }
    }

    /// Logs the first unreadable message of each kind, since the same may come every cycle.
    fn complain(&mut self, text: &str) {
        let kind = text.chars().skip(1).take_while(|c| c.is_alphabetic() || *c == '_').take(32);
        if self.complaints.len() < MAX_COMPLAINTS && self.complaints.insert(kind.collect()) {
            let start: String = text.chars().take(200).collect();
            tracing::warn!("skipping a message that cannot be read, and others like it: {start:?}");
        }
    }
}

/// A newer server has parameters that we do not know, and play goes on without them.
fn ignore(errors: Vec<ParameterError>) {
    for error in errors {
        match error {
            ParameterError::Unknown { name, .. } => tracing::debug!("ignoring parameter {name:?}"),
            ParameterError::Malformed { .. } => tracing::warn!("keeping a default: {error}"),
        }
    }
}

/// An agent that is made at its first decision, by when the server has sent the rules.
pub(super) struct Lazy<Make, Agent> {
    make: Option<Make>,
    agent: Option<Agent>,
}

impl<Make: FnOnce(std::sync::Arc<Rules>) -> Agent, Agent> Lazy<Make, Agent> {
    pub fn new(make: Make) -> Self {
        Self { make: Some(make), agent: None }
    }

    pub fn get(&mut self, rules: &Rules) -> &mut Agent {
        let make = self.make.take();
        self.agent.get_or_insert_with(|| make.expect("made only once")(rules.clone().into()))
    }
}
