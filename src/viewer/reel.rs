//! A match as the viewer holds it: its frames, and the moments worth a look.

use super::Error;
use super::marks::Marks;
use super::still::Still;
use crate::game::{Frame, Rules};
use crate::protocol::log::GameLogReader;
use crate::recording::Stamp;

/// About 45 whole matches, which take 220 MB in the page.
pub const MAX_FRAMES: usize = 300_000;

/// A match's frames so far.
#[derive(Default)]
pub struct Reel {
    pub teams: [String; 2],
    pub stills: Vec<Still>,
    pub(super) marks: Marks,
    /// What the user should know, such as that the log is cut short.
    pub notice: Option<String>,
    pub complete: bool,
}

impl Reel {
    /// Takes in a whole log.
    pub fn read(mut log: GameLogReader) -> Result<Self, Error> {
        let mut reel = Self::default();
        log.limit(MAX_FRAMES);
        while let Some(frame) = log.next().transpose()? {
            reel.push(&frame, log.rules(), log.teams())?;
        }
        reel.finish(log.warnings());
        Ok(reel)
    }

    pub fn push(&mut self, frame: &Frame, rules: &Rules, teams: &[String; 2]) -> Result<(), Error> {
        if self.stills.len() == MAX_FRAMES {
            return Err(Error::TooLong);
        }
        let held = self.stills.len();
        if held == self.stills.capacity() {
            // Doubling alone would ask for far more than the limit needs.
            self.stills.reserve_exact(held.min(MAX_FRAMES - held));
        }
        self.teams.clone_from(teams);
        self.stills.push(Still::new(frame, rules));
        self.marks.observe(frame, rules, &self.stills);
        Ok(())
    }

    pub fn finish(&mut self, warnings: Vec<String>) {
        self.notice = (!warnings.is_empty()).then(|| warnings.join("; "));
        self.complete = true;
    }

    /// The first frame of this cycle, or of the next that the log has: a server leaves some out.
    pub fn find(&self, cycle: Stamp) -> Result<usize, Error> {
        let last = self.stills.last().map_or(0, |still| still.time);
        let found = self
            .stills
            .iter()
            .position(|still| (still.time, still.stopped) >= (cycle.time, cycle.stopped));
        found.ok_or(Error::NoCycle { cycle, last })
    }
}
