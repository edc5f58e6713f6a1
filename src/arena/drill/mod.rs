//! Drills: many short episodes of one scene.
//!
//! The drilled side is always on the left, so its frame is the server's. An episode follows from
//! its seed alone: [`Drill::start`] places everyone, the players look around, and play goes on
//! until the scene's judge names an [`Ending`].

mod catalogue;
mod episode;
mod judge;
mod layout;
mod local;
mod moments;
mod report;
mod scene;
mod session;
mod span;
mod start;

pub use episode::Episode;
pub use judge::Ending;
pub use moments::Moments;
pub use report::{Report, Row};
pub use scene::{Better, Scene};
pub use start::{Place, Start};

use super::{Conditions, Entrant, Error, Pulse, nth_seed};
use crate::model::Setup;
use crate::protocol::options::Options;
use rayon::prelude::*;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// What is played, whoever plays it.
#[derive(Clone, Debug)]
pub struct Drill {
    pub scene: Scene,
    /// Taken in turn as starts, in place of the scene's own.
    pub moments: Option<Moments>,
    pub seed: u64,
    /// The rules in this process. On a server they come with the [`Conditions`].
    pub options: Options,
}

/// Who plays a drill, and where.
#[derive(Clone, Copy)]
pub struct Practice<'a> {
    /// The drilled side, then the other.
    pub entrants: [&'a Entrant; 2],
    /// With no server named, both sides must be this build, and play in this process.
    pub conditions: &'a Conditions,
    /// This build of `lanner`.
    pub program: &'a Path,
    /// Where logs go.
    pub out: &'a Path,
    pub pulse: Pulse<'a>,
    /// Called as each episode ends.
    pub ended: &'a (dyn Fn(&Episode) + Sync),
}

impl Drill {
    /// Under the default rules.
    pub fn new(scene: Scene, seed: u64) -> Self {
        Self { scene, moments: None, seed, options: Options::default() }
    }

    /// Refuses rules under which an episode would run into half time.
    pub fn under(scene: Scene, seed: u64, conditions: &Conditions) -> Result<Self, Error> {
        let options = conditions.options()?;
        let (length, half) = (scene.length(), options.server.half_cycles().unsigned_abs());
        if length + 1 >= half {
            let cause = format!("an episode may take {length} cycles, and a half has only {half}");
            return Err(Error::Setup(cause));
        }
        Ok(Self { options, ..Self::new(scene, seed) })
    }

    /// Where everyone stands in the episode with this index.
    pub fn start(&self, index: usize) -> Start {
        match &self.moments {
            Some(moments) => moments.of_episode(index).start.clone(),
            None => self.scene.draw(nth_seed(self.seed, index)),
        }
    }

    /// Plays these episodes in this process, on rayon's threads, and touches no file. `setups` are
    /// the drilled side's, then the other's. The result does not depend on the threads.
    pub fn run(
        &self,
        setups: &[Arc<Setup>; 2],
        indices: Range<usize>,
    ) -> Result<Vec<Episode>, Error> {
        indices.into_par_iter().map(|index| local::play(self, setups, index, None)).collect()
    }

    /// As [`Drill::run`], for any two sides.
    pub fn practise(
        &self,
        practice: Practice,
        indices: Range<usize>,
    ) -> Result<Vec<Episode>, Error> {
        let Practice { entrants, conditions, .. } = practice;
        match entrants.map(Entrant::this_build) {
            [Some(ours), Some(theirs)] if conditions.server.is_none() => {
                let setups = [ours.setup()?, theirs.setup()?].map(Arc::new);
                let out = conditions.keep_logs.then_some(practice.out);
                let play = |index| {
                    (practice.pulse)(0)?;
                    local::play(self, &setups, index, out).inspect(practice.ended)
                };
                indices.into_par_iter().map(play).collect()
            }
            _ => session::play(self, practice, indices),
        }
    }
}
