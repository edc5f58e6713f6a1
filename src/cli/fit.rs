//! `lanner fit`: learn the team's chances and values from matches.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::output::{markdown, markdown_table, print};
use super::running::{progress_bar, threads};
use crate::analysis::find_logs;
use crate::arena::{Conditions, Lineup};
use crate::learn::fit::{Fit, Sources};
use crate::learn::formation::{FormationFit, Score};
use crate::model::{Budget, Models, Setup};
use crate::store::{self, At};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lanner fit logs                             from game logs, and any recordings among them
  lanner fit logs --simulate 20 --out better  also try the options that were not chosen
  lanner fit logs --formation HELIOS_base     that team's formations
  lanner fit new-logs --check --models better/models.json")]
pub struct Arguments {
    /// Any team's game logs (.rcg), plain or gzipped, or folders of them
    #[arg(value_name = "LOG", required_unless_present = "simulate")]
    logs: Vec<PathBuf>,
    /// Our agents' recordings of these matches, if they lie elsewhere; may be repeated
    #[arg(long, value_name = "DIR")]
    recordings: Vec<PathBuf>,
    /// A new or empty folder for models.json and report.html [default: fit, or fit-2 and so on]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Fit this team's formations in open play, instead of the models
    #[arg(long, value_name = "TEAM")]
    #[arg(conflicts_with_all = ["recordings", "models", "afresh", "check", "parameters", "simulate", "formations"])]
    formation: Option<String>,
    /// Start from these models, not the built-in ones
    #[arg(long, value_name = "FILE")]
    models: Option<PathBuf>,
    /// Start from nothing. That takes some fifty matches
    #[arg(long, conflicts_with = "check")]
    afresh: bool,
    /// Only score the models on these matches, and write nothing
    #[arg(long, conflicts_with = "out")]
    check: bool,
    /// A TOML file of the parameters that the team will play with
    #[arg(long, value_name = "FILE")]
    parameters: Option<PathBuf>,
    /// Matches read or played at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Also play this many matches against ourselves, forked to try other kicks
    #[arg(long, value_name = "N", help_heading = "Simulated matches")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100_000))]
    simulate: Option<u32>,
    #[arg(long, default_value_t = 1, help_heading = "Simulated matches")]
    seed: u64,
    #[arg(long, value_enum, default_value = "fast", help_heading = "Simulated matches")]
    budget: Budget,
    /// A folder of formations, in place of those built in
    #[arg(long, value_name = "DIR", help_heading = "Simulated matches")]
    formations: Option<PathBuf>,
    /// A rule, such as server::half_time=100; may be repeated
    #[arg(long, value_name = "RULE", help_heading = "Simulated matches")]
    rule: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    arguments.out.as_deref().map(store::check_empty).transpose()?;
    if let Some(team) = &arguments.formation {
        return fit_formation(&arguments, team);
    }
    let setup = arguments.setup()?;
    let (fit, warnings) = threads(arguments.jobs)?.install(|| -> Result<_> {
        let sources = Sources {
            simulated: arguments.simulate.unwrap_or(0) as usize,
            options: Conditions::new(None, &arguments.rule)?.options()?,
            seed: arguments.seed,
            ..Sources::of_logs(&arguments.logs, &arguments.recordings)?
        };
        let bar = progress_bar(sources.count(), "matches")?;
        let corpus = sources.gather(&setup, &|| bar.inc(1))?;
        let start = if arguments.afresh { Models::unfitted() } else { setup.models.clone() };
        let fit =
            if arguments.check { Fit::check(&corpus, &start) } else { Fit::new(&corpus, &start)? };
        Ok((fit, corpus.warnings))
    })?;
    warnings.iter().for_each(|warning| eprintln!("lanner: warning: {warning}"));

    let files = (!arguments.check).then(|| save(&fit, arguments.out.as_deref())).transpose()?;
    let mut text = markdown(fit.table());
    if let Some([models, report]) = &files {
        let (models, report) = (models.display(), report.display());
        text += &format!("\nWrote {models} and {report}. To test it in play:\n");
        text += &format!("  lanner match --games 100 --budget fast --left lanner:models={models}");
    }
    let [file, report] = files.map_or([None, None], |files| files.map(Some));
    let json = serde_json::json!({
        "models": fit.scores, "matches": fit.matches[0], "held_out_matches": fit.matches[1],
        "file": file, "report": report, "warnings": warnings,
    });
    print(arguments.json, &json, text)
}

fn fit_formation(arguments: &Arguments, team: &str) -> Result<()> {
    let logs = find_logs(&arguments.logs)?;
    let fit = threads(arguments.jobs)?.install(|| FormationFit::new(&logs, team))?;
    fit.warnings.iter().for_each(|warning| eprintln!("lanner: warning: {warning}"));
    let folder = new_folder(arguments.out.as_deref())?;
    fit.save(&folder)?;
    let row = |score: &Score| {
        let counts = [score.samples, score.held_out_samples].map(|count| count.to_string());
        let misses =
            [score.held_out_loss, score.baseline_loss].map(|m| format!("{:.1} m", m.sqrt()));
        [&[score.name.to_owned()][..], &counts, &misses].concat()
    };
    let header = ["Model", "Cycles", "Held out", "RMS miss", "From his mean place"];
    let text = format!(
        "{}\n\nOur numbers 1 to 11 take the places of their {:?}. To see or edit them:\n  \
         lanner view --formation {}",
        markdown_table(&header, fit.scores.iter().map(row)),
        fit.numbers,
        folder.display()
    );
    let json =
        serde_json::json!({ "models": fit.scores, "numbers": fit.numbers, "folder": folder });
    print(arguments.json, &json, text)
}

impl Arguments {
    fn setup(&self) -> Result<Setup> {
        let Self { parameters, models, formations, budget, .. } = self;
        let (parameters, models, formations) =
            (parameters.clone(), models.clone(), formations.clone());
        Ok(Lineup { parameters, models, formations, budget: *budget, ..Lineup::default() }
            .setup()?)
    }
}

fn new_folder(out: Option<&Path>) -> Result<PathBuf, store::Error> {
    match out {
        Some(out) => std::fs::create_dir_all(out).at(out).map(|()| out.to_owned()),
        None => store::create_unused_folder(Path::new("."), "fit"),
    }
}

fn save(fit: &Fit, out: Option<&Path>) -> Result<[PathBuf; 2]> {
    let folder = new_folder(out)?;
    let files = ["models.json", "report.html"].map(|name| folder.join(name));
    store::save(&files[0], &fit.models)?;
    store::write(&files[1], fit.page().as_bytes())?;
    Ok(files)
}
