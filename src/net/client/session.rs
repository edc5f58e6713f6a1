//! The loop that a player and a coach share: listen, act when it is time, notice the end.

use std::collections::HashSet;
use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use super::calls::Calls;
use super::join::ALREADY_SEATED;
use super::link::{Link, is_closed};
use super::role::Role;
use super::{ClientError, Connection, Ending, briefing};
use crate::game::{Call, Event, PlayMode, Rules, Team};
use crate::protocol::command::TeamName;
use crate::protocol::datagram;
use crate::protocol::message::Message;
use crate::protocol::message::hearing::{self, Sound};

/// After this much silence we ask the server something, to learn whether its port is still open.
const PROBE_AFTER: Duration = Duration::from_secs(1);
/// After this much silence, answers included, the server is taken to be gone.
const GIVE_UP_AFTER: Duration = Duration::from_secs(30);
/// A greeting that the server has not answered is repeated after this long, so many times.
const GREET_AGAIN_AFTER: Duration = Duration::from_millis(500);
const MAX_GREETINGS: u32 = 20;
/// The server is in the middle of a cycle when it calls time, and complains if our port closes.
const LINGER: Duration = Duration::from_millis(100);
/// The most datagrams read between two looks at the clock.
const MAX_BURST: usize = 256;
/// The most kinds of unreadable message that are logged.
const MAX_COMPLAINTS: usize = 32;

pub(super) struct Session<R> {
    role: R,
    team: TeamName,
    pub rules: Rules,
    calls: Calls,
    compression: Option<u32>,
    greetings: u32,
    next_greeting: Option<Instant>,
    last_heard: Instant,
    /// A synchronous server is waiting for us.
    awaited: bool,
    /// Kept so that a cycle allocates no text.
    commands: String,
    complaints: HashSet<String>,
}

impl<R: Role> Session<R> {
    pub fn new(role: R, connection: &Connection, mode: PlayMode) -> Self {
        Self {
            role,
            team: connection.team.clone(),
            rules: Rules::default(),
            calls: Calls::new(mode),
            compression: connection.compression,
            greetings: 0,
            next_greeting: None,
            last_heard: Instant::now(),
            awaited: false,
            commands: String::new(),
            complaints: HashSet::new(),
        }
    }

    /// Tells the agent the mode in which he joined.
    pub fn note_mode(&mut self) {
        self.role.note(Event::Referee(Call::Mode(self.calls.mode())));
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
            Err(cause) if is_closed(&cause) => Ending::ServerGone,
            outcome => outcome?,
        };
        // The server may be gone already, and we are leaving either way.
        link.send("(bye)").await.ok();
        if ending == Ending::TimeOver {
            sleep(LINGER).await;
        }
        match ending {
            Ending::ServerGone => {
                tracing::warn!("leaving early: the server has gone, or sent him off")
            }
            _ => tracing::info!("leaving: {ending:?}"),
        }
        Ok(ending)
    }

    async fn follow(&mut self, link: &mut Link) -> io::Result<Ending> {
        if let Some(level) = self.compression {
            link.send(&format!("(compression {level})")).await?;
        }
        self.greet(link).await?;
        let mut last_probe = self.last_heard;
        let mut alarm = pin!(sleep_until(last_probe));
        while !self.is_over() {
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
            if link.server_compresses() {
                link.set_compression(self.compression);
            }
            let now = Instant::now();
            if self.next_greeting.is_some_and(|due| due <= now) {
                self.greet(link).await?;
            }
            if let Some(question) = self.role.question(&self.rules) {
                link.send(question).await?;
            }
            if self.answer_due(now).is_some_and(|due| due <= now) {
                self.answer(link).await?;
            } else if now >= self.last_heard + GIVE_UP_AFTER {
                return Ok(Ending::ServerGone);
            } else if now >= self.last_heard.max(last_probe) + PROBE_AFTER {
                last_probe = now;
                link.send(R::PROBE).await?;
            }
            let next_probe = self.last_heard.max(last_probe) + PROBE_AFTER;
            let others = [self.answer_due(now), self.next_greeting, self.role.question_due()];
            alarm.as_mut().reset(others.into_iter().flatten().fold(next_probe, Instant::min));
        }
        Ok(Ending::TimeOver)
    }

    fn is_over(&self) -> bool {
        self.calls.mode() == PlayMode::TimeOver
    }

    async fn greet(&mut self, link: &mut Link) -> io::Result<()> {
        // If the request to compress was lost, the server could read nothing that we compressed.
        let is_understood = self.greetings == 0 || link.server_compresses();
        link.set_compression(self.compression.filter(|_| is_understood));
        self.greetings += 1;
        self.next_greeting =
            (self.greetings < MAX_GREETINGS).then(|| Instant::now() + GREET_AGAIN_AFTER);
        link.send(R::GREETING).await
    }

    fn answer_due(&self, now: Instant) -> Option<Instant> {
        if self.rules.server.synch_mode {
            self.awaited.then(|| self.role.awaits_answer_until().unwrap_or(now))
        } else {
            self.role.due()
        }
    }

    async fn answer(&mut self, link: &mut Link) -> io::Result<()> {
        self.commands.clear();
        if self.role.due().is_some() && !self.is_over() {
            self.role.act(&self.rules, &mut self.calls, &mut self.commands);
        }
        if std::mem::take(&mut self.awaited) {
            self.commands.push_str("(done)");
        }
        for datagram in self.commands.lines() {
            tracing::trace!("sent {datagram}");
            link.send(datagram).await?;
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
            _ if briefing::learn(&mut self.rules, &message) => {}
            Message::Think => {
                // The parameters that would have told us may have been lost.
                (self.awaited, self.rules.server.synch_mode) = (true, true);
                self.role.sense(message, &self.rules, self.calls.mode());
            }
            Message::Hear { time, sound: Sound::Referee(call) } => {
                if self.calls.admit(time, call) {
                    self.role.note(Event::Referee(call));
                }
            }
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
                if reason == "compression_unsupported" {
                    (self.compression, self.next_greeting) = (None, Some(Instant::now()));
                }
                tracing::warn!("the server says (warning {})", reason.escape_debug());
            }
            Message::Ok(words) if words.starts_with(R::ASSENT) => self.next_greeting = None,
            Message::Error(ALREADY_SEATED) => {}
            Message::Error(reason) => {
                tracing::warn!("the server says (error {})", reason.escape_debug());
            }
            _ => self.role.sense(message, &self.rules, self.calls.mode()),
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
