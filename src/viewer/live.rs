//! Feeding a screening from a match in play.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use super::{Error, Screening, Still};
use crate::game::PlayMode;
use crate::net::monitor::Monitor;
use crate::protocol::log::GameLogReader;

const POLL: Duration = Duration::from_millis(30);

/// Shows what a monitor is sent, until the match ends or the server falls silent.
pub async fn relay(monitor: &mut Monitor, screening: &Screening) -> Result<(), Error> {
    while let Some(show) = monitor.next_show().await? {
        // A server may wait for its teams for hours.
        let unchanged = |last: &Still| {
            *last == Still { stopped: last.stopped, ..Still::new(&show.frame, &show.rules) }
        };
        let is_idle = show.frame.mode == PlayMode::BeforeKickOff
            && screening.reel().stills.last().is_some_and(unchanged);
        if !is_idle {
            screening.push(&show.frame, &show.rules, &show.teams)?;
        }
    }
    match screening.reel().stills.last() {
        Some(last) if last.mode == PlayMode::TimeOver => Ok(()),
        last => Err(Error::Silence(last.map_or(0, |last| last.time))),
    }
}

/// Reads a game log while it is written. Unlike a monitor this reaches a match in this process or
/// in a network namespace, and loses no cycle however fast the match runs.
pub struct Tail {
    is_written: Arc<AtomicBool>,
    reader: JoinHandle<Result<Vec<String>, Error>>,
}

impl Tail {
    /// The file need not be there yet.
    pub fn follow(path: PathBuf, screening: Arc<Screening>) -> Self {
        let is_written = Arc::new(AtomicBool::new(false));
        let name = path.display().to_string();
        let growing = Growing { path, file: None, is_written: is_written.clone() };
        let reader = std::thread::spawn(move || {
            let mut log = GameLogReader::new(&name, growing)?;
            while let Some(frame) = log.next().transpose()? {
                screening.push(&frame, log.rules(), log.teams())?;
            }
            Ok(log.warnings())
        });
        Self { is_written, reader }
    }

    /// Call this once the log is closed. It reads the rest, and returns the log's warnings.
    pub fn finish(self) -> Result<Vec<String>, Error> {
        self.is_written.store(true, Ordering::Release);
        self.reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// A file whose end is no end until its writer is done.
struct Growing {
    path: PathBuf,
    file: Option<File>,
    is_written: Arc<AtomicBool>,
}

impl Read for Growing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let is_written = self.is_written.load(Ordering::Acquire);
            if self.file.is_none() && (is_written || self.path.exists()) {
                self.file = Some(File::open(&self.path)?);
            }
            let count = self.file.as_mut().map_or(Ok(0), |file| file.read(buffer))?;
            if count > 0 || is_written || buffer.is_empty() {
                return Ok(count);
            }
            std::thread::sleep(POLL);
        }
    }
}
