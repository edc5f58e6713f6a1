//! The matches to learn from, read or played on every core.

use std::path::PathBuf;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::samples::Samples;
use super::{Error, logged, simulated};
use crate::analysis::{Recordings, find_logs};
use crate::game::Random;
use crate::model::Setup;
use crate::protocol::options::Options;
use crate::recording;

/// What a [`Corpus`] is gathered from.
#[derive(Debug, Default)]
pub struct Sources {
    pub logs: Vec<PathBuf>,
    pub recordings: Recordings,
    /// How many matches of the team against itself to play and fork.
    pub simulated: usize,
    /// The rules and the seed for those.
    pub options: Options,
    pub seed: u64,
}

/// The samples of each match.
#[derive(Debug, Default)]
pub struct Corpus {
    pub(super) matches: Vec<Samples>,
    pub warnings: Vec<String>,
}

impl Sources {
    /// Folders of logs are searched for recordings too.
    pub fn of_logs(logs: &[PathBuf], recordings: &[PathBuf]) -> Result<Self, Error> {
        let mut found = Vec::new();
        for folder in logs.iter().filter(|path| path.is_dir()) {
            match recording::find(folder) {
                Err(recording::Error::Empty(_)) => {}
                files => found.extend(files?),
            }
        }
        found.extend_from_slice(recordings);
        Ok(Self {
            logs: find_logs(logs)?,
            recordings: Recordings::find(&found)?,
            ..Self::default()
        })
    }

    /// Of matches, read and played.
    pub fn count(&self) -> usize {
        self.logs.len() + self.simulated
    }

    /// `setup` appraises each action and plays the simulated matches. `done` is called after each.
    pub fn gather(&self, setup: &Setup, done: &(dyn Fn() + Sync)) -> Result<Corpus, Error> {
        let (setup, mut random) = (Arc::new(setup.clone()), Random::seed_from_u64(self.seed));
        let seeds: Vec<u64> = (0..self.simulated).map(|_| random.random()).collect();
        // Logs first, so that a bad one is met before anything is played.
        let read = self
            .logs
            .par_iter()
            .with_max_len(1)
            .map(|log| logged::sample(log, &self.recordings, &setup).inspect(|_| done()));
        let (mut matches, warnings): (Vec<_>, Vec<_>) = read.collect::<Result<_, _>>()?;
        matches.par_extend(seeds.par_iter().with_max_len(1).map(|&seed| {
            let samples = simulated::sample(&self.options, &setup, seed);
            done();
            samples
        }));
        matches.retain(|samples| samples.passages.iter().any(|passage| !passage.trials.is_empty()));
        Ok(Corpus { matches, warnings: warnings.concat() })
    }
}
