//! `lanner match`: one match, or a series.

mod arguments;
mod audience;
mod tables;

pub use arguments::Arguments;
use audience::Audience;

use super::output::print;
use super::running::{catch_interrupts, progress_bar, this_program};
use crate::arena::series::{Outcome, Series, Shard};
use crate::arena::{Fixture, Played, Pulse};
use crate::store;
use anyhow::{Context, Result, ensure};
use std::path::Path;

const LOGS: &str = "logs";

pub fn run(arguments: Arguments) -> Result<()> {
    if let [first, others @ ..] = &arguments.merge[..] {
        let mut series = Series::load(first)?;
        others.iter().try_for_each(|folder| series.gather(folder))?;
        return conclude(&arguments, &series);
    }
    let pulse = catch_interrupts()?;
    let play = if arguments.is_series() { play_series } else { play_match };
    play(&arguments, &this_program(), &pulse)
}

fn play_match(arguments: &Arguments, program: &Path, pulse: Pulse) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Summary<'a> {
        seed: u64,
        #[serde(flatten)]
        played: &'a Played,
    }

    let plan = arguments.plan()?;
    let fixture = Fixture {
        entrants: [&plan.candidates[0], &plan.opponents[0]],
        seed: plan.seed,
        conditions: &plan.conditions,
        program,
        out: arguments.out.as_deref().unwrap_or(Path::new(LOGS)),
        name: format!("match-{}", plan.seed),
    };
    let audience = arguments.view.map(|port| Audience::gather(&fixture, port)).transpose()?;
    let bar = progress_bar(plan.conditions.options()?.server.normal_cycles() as usize, "cycles")?;
    let played = fixture
        .play_in_public(&|time| pulse(time).map(|()| bar.set_position(time.into())), &|log| {
            audience.iter().for_each(|audience| audience.follow(log))
        })?;
    drop(bar);
    print(
        arguments.json,
        &Summary { seed: plan.seed, played: &played },
        tables::score(&played, plan.seed),
    )?;
    audience.map_or(Ok(()), |audience| audience.linger(&fixture, pulse))
}

fn play_series(arguments: &Arguments, program: &Path, pulse: Pulse) -> Result<()> {
    let plan = match &arguments.resume {
        Some(folder) => arguments.amend(Series::load(folder)?.plan().clone()),
        None => arguments.plan()?,
    };
    plan.check()?;
    let jobs = arguments.jobs(&plan)?;
    let folder = match arguments.resume.as_ref().or(arguments.out.as_ref()) {
        Some(folder) => folder.clone(),
        None => store::create_unused_folder(Path::new(LOGS), "series")?,
    };
    let mut series = Series::begin(&folder, plan, program)?;
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    if arguments.retry {
        series.forget_failures(shard)?;
    }
    let (pending, all) = (series.pending(shard).len(), series.plan().matches());
    eprintln!("{}: {pending} of {all} matches to play", folder.display());
    let bar = progress_bar(pending, "matches")?;
    let result = match arguments.cluster.cluster() {
        Some(cluster) => series.run_on_slurm(program, cluster, pulse, |left| {
            bar.set_position((pending - left) as u64);
        }),
        None => series.run(program, shard, jobs, pulse, |record| {
            bar.inc(1);
            bar.suspend(|| match &record.outcome {
                Outcome::Played(played) => {
                    tracing::info!("{}", tables::score(played, record.slot.seed))
                }
                Outcome::Failed(failure) => tracing::warn!("{failure}"),
            });
        }),
    };
    drop(bar);
    result
        .with_context(|| format!("the series stopped (--resume {} goes on)", folder.display()))?;
    conclude(arguments, &series)
}

/// Prints the report. A series with holes in it then ends with a failing status.
fn conclude(arguments: &Arguments, series: &Series) -> Result<()> {
    let report = series.report();
    print(arguments.json, &report, tables::series(&report))?;
    let (failed, missing) = (report.failed, report.missing);
    let folder = series.folder().display();
    ensure!(
        failed == 0,
        "{failed} failed and not scored; --resume {folder} --retry plays them again"
    );
    ensure!(missing == 0 || arguments.shard.is_some(), "{missing} not played; is a shard missing?");
    Ok(())
}
