//! Plays a series on this machine's cores, or on Slurm.

use super::{Outcome, Record, Series, Shard, Slot, another_series, report, result_path};
use crate::arena::slurm::Cluster;
use crate::arena::{Error, Fixture, Pulse, Signature, fingerprint, pin};
use crate::store::{self, At};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

impl Series {
    /// Plays the shard's pending matches, `jobs` at a time. Each is saved, then shown to `ended`.
    pub fn run(
        &mut self,
        program: &Path,
        shard: Shard,
        jobs: usize,
        pulse: Pulse,
        ended: impl Fn(&Record),
    ) -> Result<(), Error> {
        let pending = self.pending(shard);
        let program = pin(program, &self.folder)?;
        let build = fingerprint(&program)?;
        let (next, halted) = (AtomicUsize::new(0), AtomicBool::new(false));
        let pulse = |time| if halted.load(Relaxed) { Err(Error::Interrupted) } else { pulse(time) };
        let mut records = self.records.clone();
        let (sender, results) = mpsc::channel();
        let result = std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, jobs.min(pending.len())) {
                let (series, next, pending, program) = (&*self, &next, &pending, &program);
                scope.spawn(move || {
                    while let Some(&slot) = pending.get(next.fetch_add(1, Relaxed)) {
                        let result = series.play(slot, program, build, &pulse);
                        let goes_on = result.is_ok();
                        if sender.send(result).is_err() || !goes_on {
                            return;
                        }
                    }
                });
            }
            let collect = || {
                for result in results {
                    let record = result?;
                    ended(&record);
                    records.insert(record.slot.index, record);
                    if report::is_decided(&self.plan, &records) {
                        break;
                    }
                }
                Ok(())
            };
            let result = collect();
            halted.store(true, Relaxed);
            result
        });
        self.records = records;
        result
    }

    /// Submits the shards, and gathers their results until the series or the job ends.
    /// `progress` is told how many matches are left.
    pub fn run_on_slurm(
        &mut self,
        program: &Path,
        cluster: Cluster,
        pulse: Pulse,
        progress: impl Fn(usize),
    ) -> Result<(), Error> {
        if self.pending(Shard::WHOLE).is_empty() {
            return Ok(());
        }
        let folder = self.folder.canonicalize().at(&self.folder)?;
        let program = pin(program, &folder)?;
        let job =
            cluster.submit(&program, "match", &folder, self.plan.conditions.port.is_some())?;
        loop {
            let has_ended = job.has_ended();
            self.gather(&folder)?;
            let left = self.pending(Shard::WHOLE).len();
            progress(left);
            match left {
                0 if has_ended || self.plan.sprt.is_some() => return Ok(()),
                _ if has_ended => return Err(job.shortfall(left, "matches", &folder)),
                _ => job.wait(pulse)?,
            }
        }
    }

    fn play(
        &self,
        slot: Slot,
        program: &Path,
        build: Signature,
        pulse: Pulse,
    ) -> Result<Record, Error> {
        pulse(0)?;
        // A file edited, or a team rebuilt, in the night must not change the series halfway.
        if self.plan.identity(build)? != self.identity {
            return Err(another_series(&self.folder));
        }
        let name = Self::match_name(slot.index);
        let mut conditions = self.plan.conditions.clone();
        if let Some(folder) = &mut conditions.record {
            *folder = store::create_unused_folder(folder, &name)?;
        }
        let fixture = Fixture {
            entrants: self.plan.entrants(slot),
            seed: slot.seed,
            conditions: &conditions,
            program,
            out: &self.folder,
            name,
        };
        let outcome = match fixture.play(pulse) {
            // A signal to stop may have reached the teams first, and that is not their failure.
            Err(Error::Failed(failure)) => pulse(0).map(|()| Outcome::Failed(failure))?,
            played => Outcome::Played(played?),
        };
        let record = Record { series: self.identity, slot, outcome };
        store::save(&result_path(&self.folder, slot.index), &record)?;
        Ok(record)
    }
}
