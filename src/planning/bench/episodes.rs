//! Running episodes, and counting their CPU time.

use std::ops::Range;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::{Progress, Run};
use crate::planning::Random;
use crate::planning::thread_time;

/// Episodes are timed and shared out in at most this many batches.
const BATCHES: u32 = 1000;

/// The world's luck is apart from the planner's, so that planners can be compared on the same.
pub(super) struct Dice {
    pub world: Random,
    pub planner: Random,
}

pub(super) struct Episode {
    pub score: f64,
    pub undiscounted: Option<f64>,
    pub iterations: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Scores {
    /// In the order of the episodes.
    pub scores: Vec<f64>,
    /// A POMDP's returns without the discount.
    pub undiscounted: Vec<f64>,
    /// Of a tree search or a bandit.
    pub iterations: u64,
    /// Of all threads, with any preparation that the planner needs.
    pub cpu: Duration,
}

impl Scores {
    fn join(mut self, later: Self) -> Self {
        self.scores.extend(later.scores);
        self.undiscounted.extend(later.undiscounted);
        Self { iterations: self.iterations + later.iterations, cpu: self.cpu + later.cpu, ..self }
    }
}

impl Run {
    pub(super) fn on_all_cores(
        &self,
        progress: Progress,
        play: &(dyn Fn(&mut Dice) -> Episode + Sync),
    ) -> Scores {
        let batches = self.batches().into_par_iter().with_max_len(1);
        batches
            .map(|batch| self.play_batch(batch, progress, &mut |dice| play(dice)))
            .reduce(Scores::default, Scores::join)
    }

    pub(super) fn in_order(
        &self,
        progress: Progress,
        play: &mut dyn FnMut(&mut Dice) -> Episode,
    ) -> Scores {
        let batches = self.batches().into_iter();
        batches
            .map(|batch| self.play_batch(batch, progress, play))
            .fold(Scores::default(), Scores::join)
    }

    fn batches(&self) -> Vec<Range<u32>> {
        let length = self.episodes.div_ceil(BATCHES).max(1);
        let firsts = (0..self.episodes).step_by(length as usize);
        firsts.map(|first| first..self.episodes.min(first.saturating_add(length))).collect()
    }

    fn play_batch(
        &self,
        batch: Range<u32>,
        progress: Progress,
        play: &mut dyn FnMut(&mut Dice) -> Episode,
    ) -> Scores {
        let (start, mut all) = (thread_time(), Scores::default());
        // Scrambled, so that neighbouring seeds share no episode.
        let base = Random::seed_from_u64(self.seed).next_u64();
        for number in batch.clone() {
            let stream =
                |part| Random::seed_from_u64(base.wrapping_add(2 * u64::from(number) + part));
            let episode = play(&mut Dice { world: stream(0), planner: stream(1) });
            all.scores.push(episode.score);
            all.undiscounted.extend(episode.undiscounted);
            all.iterations += episode.iterations;
        }
        all.cpu = thread_time() - start;
        progress(batch.end - batch.start);
        all
    }
}
