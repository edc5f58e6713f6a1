//! How long a planner may think about one move.

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

/// Reading the clock costs about as much as an iteration, so it is read once in this many.
const CLOCK_STRIDE: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// With a seed, this gives the same result everywhere.
    Iterations(u32),
    /// CPU time of the thread, which other programs do not use up.
    Time(Duration),
}

impl Budget {
    /// Yields once for each iteration that the budget allows, and at least once.
    pub(super) fn iterations(self) -> impl Iterator<Item = u32> {
        let (count, deadline) = match self {
            Self::Iterations(count) => (count.max(1), None),
            Self::Time(time) => (u32::MAX, Some(thread_time().saturating_add(time))),
        };
        (0..count).take_while(move |done| {
            deadline.is_none_or(|deadline| done % CLOCK_STRIDE != 1 || thread_time() < deadline)
        })
    }
}

/// The CPU time that this thread has used.
pub fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
