//! Who plays a batch: this machine, one shard of a cluster, or the whole cluster.

use super::Plan;
use super::batch::{Batch, Scores};
use super::trial::Venue;
use crate::arena::series::Shard;
use crate::arena::slurm::Cluster;
use crate::arena::{Error, Pulse};
use std::path::Path;

#[derive(Clone, Copy)]
pub struct Crew<'a> {
    pub hands: Hands<'a>,
    /// This build of `lanner`.
    pub program: &'a Path,
    pub pulse: Pulse<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

#[derive(Clone, Copy)]
pub enum Hands<'a> {
    /// Rayon's threads.
    Here,
    Shard(Shard),
    /// A job array for each batch.
    Slurm(Cluster<'a>),
}

pub enum Progress {
    /// So many more episodes or matches were played before this run was resumed.
    Recalled(usize),
    Played(usize),
    /// With its candidates' mean.
    Generation {
        number: usize,
        score: f64,
    },
}

impl Crew<'_> {
    /// None if a shard has found it unfinished.
    pub(super) fn complete(
        &self,
        batch: &Batch,
        plan: &Plan,
        folder: &Path,
    ) -> Result<Option<Scores>, Error> {
        let Self { program, pulse, progress, .. } = *self;
        let venue = Venue { conditions: &plan.conditions, program, out: folder, pulse };
        let play = |shard| batch.play(shard, venue, &|count| progress(Progress::Played(count)));
        let mut left = batch.episodes_left();
        progress(Progress::Recalled(batch.episodes() - left));
        match self.hands {
            _ if left == 0 => {}
            Hands::Here => play(Shard::WHOLE)?,
            Hands::Shard(shard) => return play(shard).map(|()| None),
            Hands::Slurm(cluster) => {
                let job = cluster.submit(program, "tune", folder, plan.plays_one_at_a_time())?;
                while left > 0 {
                    job.wait(pulse)?;
                    let (has_ended, now_left) = (job.has_ended(), batch.episodes_left());
                    progress(Progress::Played(left.saturating_sub(now_left)));
                    left = now_left;
                    if has_ended && left > 0 {
                        return Err(job.shortfall(left, plan.ground.unit(), folder));
                    }
                }
            }
        }
        batch.scores().map(Some)
    }
}
