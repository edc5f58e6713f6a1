//! A match on show: a reel that may still be growing, and the recordings that go with it.

use std::path::Path;
use std::sync::OnceLock;

use serde_json::{Value, json};
use tokio::sync::watch;

use super::minds::Minds;
use super::{Error, Reel, Thought};
use crate::game::{Frame, PlayerId, Rules};
use crate::protocol::names::{mode_name, mode_numbered};

/// Where the frames come from, which settles how the page starts.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// Paused.
    Log,
    /// At the newest frame.
    Server,
    /// Playing from the start, as the match runs faster than anyone can watch.
    Match,
}

/// What a [`Server`](super::Server) shows.
pub struct Screening {
    title: String,
    source: Source,
    reel: watch::Sender<Reel>,
    minds: OnceLock<Minds>,
}

impl Screening {
    pub fn new(title: String, source: Source, reel: Reel) -> Self {
        Self { title, source, reel: watch::Sender::new(reel), minds: OnceLock::new() }
    }

    /// Adds the match's recordings. Call it once, before the reel is finished or the page opens.
    pub fn attach(&self, recordings: &Path) -> Result<(), Error> {
        let minds = Minds::open(recordings, &self.reel().teams)?;
        self.minds.get_or_init(|| minds);
        Ok(())
    }

    /// Adds a frame, and tells the pages that wait for news.
    pub fn push(&self, frame: &Frame, rules: &Rules, teams: &[String; 2]) -> Result<(), Error> {
        let mut pushed = Ok(());
        self.reel.send_modify(|reel| pushed = reel.push(frame, rules, teams));
        pushed
    }

    /// Says that no more frames will come.
    pub fn finish(&self, warnings: Vec<String>) {
        self.reel.send_modify(|reel| reel.finish(warnings));
    }

    pub fn reel(&self) -> watch::Ref<'_, Reel> {
        self.reel.borrow()
    }

    /// `None` if his recording has no decision at that frame.
    pub fn thought(&self, player: PlayerId, frame: usize) -> Result<Option<Thought>, Error> {
        let still = self.reel().stills.get(frame).cloned().ok_or(Error::Unknown)?;
        self.minds.get().ok_or(Error::Unknown)?.thought(player, &still)
    }

    pub(super) async fn reach_revision(&self, wanted: usize) {
        // This fails only once the sender is gone, and `self` holds it.
        let _ = self.reel.subscribe().wait_for(|reel| revision(reel) >= wanted).await;
    }

    /// The `Summary` of `web/page/reel.js`.
    pub(super) fn summary(&self) -> Value {
        let reel = self.reel();
        let recorded = self.minds.get().into_iter().flat_map(Minds::players);
        let modes = (1..).map_while(mode_numbered);
        json!({
            "revision": revision(&reel),
            "title": self.title,
            "source": self.source,
            "teams": reel.teams,
            "modes": modes.map(mode_name).collect::<Vec<_>>(),
            "frames": reel.stills.len(),
            "complete": reel.complete,
            "notice": reel.notice,
            "marks": reel.marks.found,
            "recorded": recorded.map(PlayerId::index).collect::<Vec<_>>(),
        })
    }
}

fn revision(reel: &Reel) -> usize {
    reel.stills.len() + usize::from(reel.complete)
}
