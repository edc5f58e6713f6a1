//! `lanner match --view`

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use crate::arena::{Fixture, Pulse};
use crate::viewer::live::Tail;
use crate::viewer::{Reel, Screening, Server, Source};

/// The page that shows a match while it is played, and after.
pub struct Audience {
    screening: Arc<Screening>,
    tail: OnceCell<Tail>,
}

impl Audience {
    pub fn gather(fixture: &Fixture, port: u16) -> Result<Self> {
        let screening = Screening::new(fixture.name.clone(), Source::Match, Reel::default());
        let screening = Arc::new(screening);
        let url = Server::bind(port)?.show(screening.clone())?;
        eprintln!("Watch at this address:\n{url}");
        Ok(Self { screening, tail: OnceCell::new() })
    }

    pub fn follow(&self, log: &Path) {
        self.tail.get_or_init(|| Tail::follow(log.to_owned(), self.screening.clone()));
    }

    /// Shows the end of the match, and returns when the user interrupts.
    pub fn linger(self, fixture: &Fixture, pulse: Pulse) -> Result<()> {
        let warnings = self.tail.into_inner().map(Tail::finish).transpose()?;
        if let Some(folder) = &fixture.conditions.record {
            self.screening.attach(folder)?;
        }
        self.screening.finish(warnings.unwrap_or_default());
        eprintln!("The match stays on show. Ctrl-C stops the server.");
        while pulse(0).is_ok() {
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }
}
