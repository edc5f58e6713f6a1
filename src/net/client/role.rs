//! What a session asks of the player or the coach whom it carries.

use std::sync::Arc;

use tokio::time::Instant;

use super::calls::Calls;
use crate::game::{Event, PlayMode, Rules};
use crate::protocol::message::Message;

/// What differs between a player and a coach.
pub(super) trait Role {
    /// Sent after joining, until the server answers `(ok ...)` with words that start as the next.
    const GREETING: &str;
    const ASSENT: &str;
    /// A question that changes nothing.
    const PROBE: &str;

    fn sense(&mut self, message: Message, rules: &Rules, mode: PlayMode);
    fn note(&mut self, event: Event);
    /// When to decide in real time; `None` once this cycle is decided.
    fn due(&self) -> Option<Instant>;
    /// Decides, and writes the commands. A line is a datagram.
    fn act(&mut self, rules: &Rules, calls: &mut Calls, out: &mut String);

    /// A request for something that the network has lost, given once.
    fn question(&mut self, _: &Rules) -> Option<&'static str> {
        None
    }

    /// When he will have one, if nothing comes before.
    fn question_due(&self) -> Option<Instant> {
        None
    }

    /// How long a synchronous server may be kept waiting while that is answered.
    fn awaits_answer_until(&self) -> Option<Instant> {
        None
    }
}

/// An agent that is made at its first decision, by when the server has sent the rules.
pub(super) struct Lazy<Make, Agent> {
    make: Option<Make>,
    agent: Option<Agent>,
}

impl<Make: FnOnce(Arc<Rules>) -> Agent, Agent> Lazy<Make, Agent> {
    pub fn new(make: Make) -> Self {
        Self { make: Some(make), agent: None }
    }

    pub fn get(&mut self, rules: &Rules) -> &mut Agent {
        let make = self.make.take();
        self.agent.get_or_insert_with(|| make.expect("made only once")(rules.clone().into()))
    }
}
