//! `lanner replay`

mod report;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::output::print;
use super::running::progress_bar;
use crate::game::PlayMode;
use crate::model::{Budget, Formations, Models, Parameters, Setup};
use crate::protocol::log::GameLogReader;
use crate::recording::{self, Agent, Recording, Replay, Rerun, Stamp, Truth};
use report::{Moment, Row, Summary};

const EXAMPLES: &str = "\
Examples:
  lanner match --seed 1 --record rec
  lanner replay rec                                  does every command come out the same?
  lanner replay rec --parameters bold.toml           where would they have decided otherwise?
  lanner replay rec/left-07.jsonl.gz --cycle 1200    why did he do that?
  lanner replay rec --truth logs/match-1.rcg         how wrong were their beliefs?";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// One agent's file, or a folder of them
    #[arg(value_name = "RECORDING", required = true)]
    recordings: Vec<PathBuf>,
    /// Print the task tree at this cycle; T,N is the Nth cycle after the clock stopped at T
    #[arg(long, value_name = "T", conflicts_with_all = ["truth", "check", "all"])]
    cycle: Option<Stamp>,
    /// Score the beliefs against this game log of the same match
    #[arg(long, value_name = "LOG")]
    truth: Option<PathBuf>,
    /// List every changed cycle, not only the first 20
    #[arg(long)]
    all: bool,
    /// End with a failing status if any command differs
    #[arg(long)]
    check: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// A TOML file of parameters, merged over the recorded ones
    #[arg(long, value_name = "FILE", help_heading = "Playing otherwise")]
    parameters: Option<PathBuf>,
    /// A file from `lanner fit`, in place of the recorded models
    #[arg(long, value_name = "FILE", help_heading = "Playing otherwise")]
    models: Option<PathBuf>,
    /// A folder of formations, in place of the recorded ones
    #[arg(short, long, value_name = "DIR", help_heading = "Playing otherwise")]
    formation: Option<PathBuf>,
    /// In place of the recorded budget
    #[arg(long, value_enum, help_heading = "Playing otherwise")]
    budget: Option<Budget>,
    /// Start from this build's parameters, models and formations, not the recorded ones
    #[arg(long, help_heading = "Playing otherwise")]
    defaults: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let found = arguments.recordings.iter().map(|path| recording::find(path));
    let files = found.collect::<Result<Vec<_>, _>>()?.concat();
    if let Some(stamp) = arguments.cycle {
        return explain(&arguments, &files, stamp);
    }
    let truth = arguments.truth.as_deref().map(read_truth).transpose()?;
    let mut rows = arguments.each(&files, |recording, setup| {
        Row::new(recording, Rerun::of(recording, |recorded| *recorded = setup, truth.as_ref()))
    })?;
    if let Some(log) = &arguments.truth {
        keep_fitting(&mut rows, log)?;
    }
    let summary = Summary::new(&rows);
    print(arguments.json, &summary, summary.text(arguments.all))?;
    if let Some((row, stamp)) = rows.iter().find_map(|row| Some((row, row.rerun.panic?))) {
        bail!("{}: the agent panicked at cycle {stamp}", row.file);
    }
    ensure!(!arguments.check || summary.differences == 0, "the commands differ");
    Ok(())
}

fn explain(arguments: &Arguments, files: &[PathBuf], stamp: Stamp) -> Result<()> {
    let moments = arguments.each(files, |recording, setup| {
        let index = recording.stamps().iter().position(|&known| known == stamp)?;
        let mut replay = Replay::with(recording, |recorded| *recorded = setup)?;
        replay.advance_to(index);
        let (step, explanation) = replay.explain()?;
        Some(Moment::new(&replay, &step, explanation))
    })?;
    let moments: Vec<_> = moments.into_iter().flatten().collect();
    ensure!(!moments.is_empty(), "no player recorded here decided in cycle {stamp}");
    let value =
        serde_json::json!({ "cycle": stamp.time, "stopped": stamp.stopped, "players": moments });
    print(arguments.json, &value, moments.iter().map(Moment::text).collect::<Vec<_>>().join("\n\n"))
}

fn read_truth(path: &Path) -> Result<Truth> {
    let mut log = GameLogReader::open(path)?;
    let truth = Truth::read(&mut log, |frame| frame.mode == PlayMode::PlayOn)?;
    log.warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(truth)
}

/// Drops the scores of players from other matches, which a folder used twice will hold.
fn keep_fitting(rows: &mut [Row], log: &Path) -> Result<()> {
    let unfit = |row: &mut Row| {
        row.rerun.accuracy.take_if(|accuracy| !accuracy.fits()).map(|_| row.file.clone())
    };
    let (unfit, log): (Vec<_>, _) = (rows.iter_mut().filter_map(unfit).collect(), log.display());
    rows.iter().find(|row| row.rerun.accuracy.is_some()).with_context(|| {
        format!("{log} has no play_on cycle of these players; is it the log of this match?")
    })?;
    unfit.iter().for_each(|file| tracing::warn!("{file} is not scored: {log} is not of its play"));
    Ok(())
}

impl Arguments {
    /// Works on the files in parallel, each with the setup that it is to be replayed with.
    fn each<T: Send>(
        &self,
        files: &[PathBuf],
        work: impl Fn(&Recording, Setup) -> T + Sync,
    ) -> Result<Vec<T>> {
        let formations = self.formation.as_deref().map(Formations::load).transpose()?;
        let formations = formations.or_else(|| self.defaults.then(Formations::default));
        let models = self.models.as_deref().map(Models::load).transpose()?;
        let models = models.or_else(|| self.defaults.then(Models::default));
        let bar = progress_bar(files.len(), "recordings")?;
        let results = files.par_iter().with_max_len(1).map(|file| {
            let recording = Recording::open(file)?;
            let mut setup = match &recording.header().agent {
                Agent::Player { setup, .. } => Setup::clone(setup),
                Agent::Coach(_) => Setup::default(),
            };
            if self.defaults {
                setup.parameters = Parameters::default();
            }
            if let Some(path) = &self.parameters {
                setup.parameters = setup.parameters.amended(path)?;
            }
            setup.formations = formations.clone().unwrap_or(setup.formations);
            setup.models = models.clone().unwrap_or(setup.models);
            setup.budget = self.budget.unwrap_or(setup.budget);
            let result = work(&recording, setup);
            bar.inc(1);
            Ok((result, recording.warnings().to_vec()))
        });
        let results = results.collect::<Result<(Vec<_>, Vec<_>)>>();
        drop(bar);
        let (results, warnings) = results?;
        let warnings = BTreeSet::from_iter(warnings.concat());
        warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        Ok(results)
    }
}
