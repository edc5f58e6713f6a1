//! `lanner stats`: statistics and the loss ledger of one log or of thousands.

use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::output::{check_free, markdown};
use super::running::{progress_bar, threads};
use crate::analysis::report::{self, Rows};
use crate::analysis::{Cause, Recordings, Selection, Summary, analyse_all, find_logs};
use crate::model::Models;
use crate::store;

/// How many losses are listed, unless --top says.
const IN_TABLE: usize = 10;
const ON_PAGE: usize = 32;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lanner stats logs/match-1.rcg --report match.html
  lanner stats logs/series --team Lanner --recordings recordings --cause did_not_see
  lanner stats logs/*.rcg.gz --csv > teams.csv")]
pub struct Arguments {
    /// Game logs (.rcg) of any version or text logs (.rcl), plain or gzipped, or folders of them
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, value_name = "ROWS", conflicts_with = "json")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "teams")]
    csv: Option<Rows>,
    /// Also write a page with a timeline, shot maps, pass networks and heat maps
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Let --report replace a file
    #[arg(long, requires = "report")]
    force: bool,
    /// Report on this team alone
    #[arg(long, value_name = "NAME")]
    team: Option<String>,
    /// List only the losses with these causes
    #[arg(long, value_delimiter = ',')]
    cause: Vec<Cause>,
    /// How many losses to list [default: 10 in a table, 32 on the page, all in JSON and CSV]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Our agents' recordings of these matches, for causes such as "did not see"; may be repeated
    #[arg(long, value_name = "DIR")]
    recordings: Vec<PathBuf>,
    /// A file from `lanner fit`, whose value of the ball prices the losses
    #[arg(long, value_name = "FILE")]
    models: Option<PathBuf>,
    /// Logs read at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// A log that cannot be read does not stop the others, but it makes the status a failure.
pub fn run(arguments: Arguments) -> Result<()> {
    if let Some(path) = &arguments.report {
        check_free(path, arguments.force)?;
    }
    let models = arguments.models.as_deref().map(Models::load).transpose()?;
    let logs = find_logs(&arguments.logs)?;
    let pool = threads(arguments.jobs)?;

    let recordings = pool.install(|| Recordings::find(&arguments.recordings))?;

    let (mut summary, mut warnings, mut failures) = (Summary::default(), Vec::new(), Vec::new());
    let bar = progress_bar(logs.len(), "logs")?;
    pool.install(|| {
        analyse_all(&logs, &models.unwrap_or_default(), &recordings, |result| {
            bar.inc(1);
            match result {
                Ok(mut analysis) => {
                    warnings.append(&mut analysis.warnings);
                    summary.add(analysis);
                }
                Err(error) => failures.push(error.to_string()),
            }
        });
    });
    drop(bar);
    if let ([failure], [_]) = (&failures[..], &logs[..]) {
        bail!("{failure}");
    }
    warnings.iter().for_each(|warning| eprintln!("lanner: warning: {warning}"));
    failures.iter().for_each(|failure| eprintln!("lanner: {failure}"));
    if !summary.matches.is_empty() {
        present(&arguments, &summary, &warnings, &failures)?;
    }
    ensure!(failures.is_empty(), "{} of {} logs could not be read", failures.len(), logs.len());
    Ok(())
}

fn present(
    arguments: &Arguments,
    summary: &Summary,
    warnings: &[String],
    failures: &[String],
) -> Result<()> {
    let selection = summary.select(arguments.team.as_deref(), &arguments.cause);
    if selection.teams.is_empty() {
        let names: Vec<_> = summary.teams.iter().map(|team| &*team.name).collect();
        bail!("no team has that name; the logs have {}", names.join(", "));
    }
    let top = |default| arguments.top.unwrap_or(default);
    if let Some(path) = &arguments.report {
        let page = report::page(&selection, top(ON_PAGE), &[failures, warnings].concat());
        store::write(path, page.as_bytes())?;
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    if let Some(rows) = arguments.csv {
        report::write_csv(&selection, rows, top(usize::MAX), &mut out)?;
    } else if arguments.json {
        let object = report::json(&selection, top(usize::MAX), warnings, failures);
        serde_json::to_writer(&mut out, &object)?;
        writeln!(out)?;
    } else {
        writeln!(out, "{}", text(&selection, top(IN_TABLE)))?;
    }
    Ok(out.flush()?)
}

fn text(selection: &Selection, top: usize) -> String {
    let mut headline = report::headline(selection);
    if let [only] = &selection.summary.matches[..] {
        headline += &format!(" ({} cycles, {})", only.cycles, only.log);
    }
    let tables = report::tables(selection, top).into_iter().map(markdown);
    [headline].into_iter().chain(tables).collect::<Vec<_>>().join("\n\n")
}
