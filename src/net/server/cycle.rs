//! When a cycle ends: by the clock, or when every client has answered.

use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::client::{Client, Seat};
use super::{Inbox, Server};
use crate::game::{PlayMode, TEAM_SIZE};
use crate::protocol::datagram::{Decoder, MAX_BYTES};

/// The timing of synchronous mode, which rcssserver has built in.
#[derive(Clone, Copy, Debug)]
pub struct Waits {
    /// The longest wait for a cycle's `(done)`.
    pub answer: Duration,
    /// A client who misses this many cycles in a row is not waited for until he answers again.
    pub misses: u32,
    /// A pause after the last `(done)`, made once anyone has missed a cycle. A client with several
    /// threads can lose a `(think)` that follows its answer too closely.
    pub settle: Duration,
    /// The least length of a cycle at time 0, and when there is only a person to wait for.
    pub lobby: Duration,
    /// The least length of any cycle.
    pub pace: Duration,
    /// Nothing depends on when a datagram arrives: the first cycle waits for both teams and their
    /// coaches, and news waits for the step.
    pub lockstep: bool,
}

impl Server {
    pub(super) async fn play(&mut self) {
        let mut inbox = Inbox { buffer: vec![0; MAX_BYTES].into(), decoder: Decoder::default() };
        let server = &self.rules.clone().server;
        let period = Duration::from_millis(server.simulator_step as u64)
            .saturating_mul(server.slow_down_factor as u32);
        while self.waits.lockstep && !self.is_full() {
            self.teams.launch(server);
            self.listen(&mut inbox, Instant::now() + self.waits.lobby, Self::is_full).await;
            self.clients.iter_mut().for_each(|client| client.port.renew());
            self.logs.frame(self.simulator.frame(), self.teams.all());
        }
        let mut start = Instant::now();
        while !self.simulator.should_close() {
            self.teams.launch(server);
            if server.synch_mode {
                start = Instant::now();
                let least = self.least_cycle();
                self.listen(&mut inbox, start + self.waits.answer, Self::has_all_answers).await;
                let settle = if self.missed { self.waits.settle } else { Duration::ZERO };
                let rest = least.saturating_sub(start.elapsed()).max(settle);
                if rest.is_zero() {
                    // Signals are noticed only when this task gives way.
                    tokio::task::yield_now().await;
                } else {
                    self.listen(&mut inbox, Instant::now() + rest, |_| false).await;
                }
            } else {
                // After a stall the clock goes on from now, and does not race to catch up.
                start = (start + period).max(Instant::now() + period / 2);
                self.listen(&mut inbox, start, |_| false).await;
            }
            self.step();
        }
    }

    fn is_full(&self) -> bool {
        let is_ready = |client: &&Client| match client.seat {
            Seat::Player(_) => true,
            seat => client.eye && seat.side().is_some(),
        };
        self.clients.iter().filter(is_ready).count() == 2 * (TEAM_SIZE + 1)
    }

    fn has_all_answers(&self) -> bool {
        !self.clients.iter().any(|client| client.is_awaited(self.waits.misses))
    }

    fn least_cycle(&self) -> Duration {
        let (frame, server) = (self.simulator.frame(), &self.rules.server);
        let halted = matches!(frame.mode, PlayMode::BeforeKickOff | PlayMode::TimeOver);
        let endless = server.half_time <= 0 || halted && !server.auto_mode;
        let idle = frame.time == 0 && !self.waits.lockstep || endless && self.has_all_answers();
        self.waits.pace.max(if idle { self.waits.lobby } else { Duration::ZERO })
    }

    /// Handles datagrams until there is `enough`, or until the deadline.
    async fn listen(
        &mut self,
        inbox: &mut Inbox,
        deadline: Instant,
        enough: impl Fn(&Self) -> bool,
    ) {
        let mut alarm = pin!(sleep_until(deadline));
        poll_fn(|context| {
            self.read_sockets(inbox, context);
            if enough(self) { Poll::Ready(()) } else { alarm.as_mut().poll(context) }
        })
        .await;
    }
}
