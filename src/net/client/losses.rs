//! What a player does about a network that loses datagrams. On a good one he does nothing.

use std::time::Duration;

use tokio::time::Instant;

use crate::game::{BodySense, Command};

/// This many losses show a bad network. One or two may be a busy machine.
const TELLING: u32 = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Losses {
    seen: u32,
    /// The server's count of neck turns before his last, which it always carries out.
    neck_turns: Option<u32>,
    /// When to ask for a `sense_body` that has not come.
    pub ask_at: Option<Instant>,
    /// Once he has asked, how long he waits for it.
    pub awaited_until: Option<Instant>,
}

impl Losses {
    pub fn are_common(&self) -> bool {
        self.seen >= TELLING
    }

    /// A cycle has begun. In real time, the next is overdue after `overdue_after`.
    pub fn start_cycle(&mut self, body: &BodySense, overdue_after: Option<Duration>) {
        if self.neck_turns.take() == Some(body.counts.turn_neck) {
            self.count();
        }
        self.ask_at = overdue_after.filter(|_| self.are_common()).map(|wait| Instant::now() + wait);
        self.awaited_until = None;
    }

    /// Something has shown that a cycle began without him.
    pub fn miss_cycle(&mut self) {
        self.count();
        self.ask_at = Some(Instant::now());
    }

    /// Whether it is time to ask. If so, he then waits this long.
    pub fn ask(&mut self, patience: Duration) -> bool {
        let now = Instant::now();
        let is_time = self.ask_at.take_if(|at| *at <= now).is_some();
        if is_time {
            self.awaited_until = Some(now + patience);
        }
        is_time
    }

    /// Notes a cycle's commands, and gives those to send in a second datagram too: the ones that
    /// the server carries out once however often they come.
    pub fn spare(&mut self, command: &Command, body: &BodySense) -> Option<Command> {
        self.neck_turns = command.turn_neck.map(|_| body.counts.turn_neck);
        let Command { body, turn_neck, change_view, attention, .. } = *command;
        let spare = Command { body, turn_neck, change_view, attention, ..Command::default() };
        Some(spare).filter(|spare| self.are_common() && *spare != Command::default())
    }

    fn count(&mut self) {
        self.seen = self.seen.saturating_add(1);
        if self.seen == TELLING {
            tracing::info!("datagrams are being lost, so commands go twice from now on");
        }
    }
}
