//! `lanner tune`: a search for better parameters, and its check.

mod arguments;
mod tables;

pub use arguments::Arguments;

use super::output::print;
use super::running::{catch_interrupts, progress_bar, this_program, threads};
use crate::learn::tune::{Crew, Hands, Progress, Tuning};
use crate::store;
use anyhow::{Context, Result, ensure};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub fn run(arguments: Arguments) -> Result<()> {
    let named = arguments.resume.as_ref().or(arguments.work.as_ref());
    if let Some(out) = &arguments.out {
        // A resumed run may have written it; if it holds anything else, another name is taken.
        let is_free = !out.exists() || named.is_some_and(|folder| Tuning::is_in(folder));
        ensure!(is_free, "{} is there already; name a new file", out.display());
    }
    let tuning = threads(arguments.cluster.jobs)?.install(|| -> Result<_> {
        Ok(Tuning::new(match &arguments.resume {
            Some(folder) => arguments.amend(Tuning::stored_plan(folder)?)?,
            None => arguments.plan()?,
        })?)
    })?;
    let folder = match named {
        Some(folder) => folder.clone(),
        None => store::create_unused_folder(Path::new("logs"), "tune")?,
    };
    let (plan, episodes) = (tuning.plan(), tuning.episodes());
    let (unit, generations) = (plan.ground.unit(), plan.finish.generations);
    let names = Vec::from_iter(tuning.names()).join(", ");
    eprintln!("{}: {episodes} {unit} to tune {names}", folder.display());

    let (bar, is_live) = (progress_bar(episodes, unit)?, AtomicBool::new(false));
    let progress = |progress| match progress {
        Progress::Recalled(0) => {}
        Progress::Recalled(count) => bar.dec_length(count as u64),
        Progress::Played(count) => {
            is_live.store(true, Relaxed);
            bar.inc(count as u64);
        }
        Progress::Generation { number, score } if is_live.load(Relaxed) => {
            bar.suspend(|| eprintln!("generation {number} of {generations}: mean score {score:.3}"))
        }
        Progress::Generation { .. } => {}
    };
    let shard = arguments.shard.map_or(Hands::Here, Hands::Shard);
    let hands = arguments.cluster.cluster().map_or(shard, Hands::Slurm);
    let (pulse, program) = (catch_interrupts()?, this_program());
    let crew = Crew { hands, program: &program, pulse: &pulse, progress: &progress };
    let jobs =
        if plan.plays_one_at_a_time() { NonZeroUsize::new(1) } else { arguments.cluster.jobs };
    let report = threads(jobs)?.install(|| tuning.run(&folder, crew));
    drop(bar);
    let stopped = || format!("tuning stopped (--resume {} goes on)", folder.display());
    let report = report.with_context(stopped)?;
    report.map_or(Ok(()), |report| print(arguments.json, &report, tables::text(&report)))
}
