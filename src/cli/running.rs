//! What the commands that play for a long time share.

use crate::arena::Error;
use crate::draw::Table;
use crate::estimate::Estimate;
use anyhow::{Result, ensure};
use comfy_table::{CellAlignment, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const MOST_JOBS: usize = 1024;

/// A pulse that fails once the user has asked us to stop.
pub fn catch_interrupts() -> Result<impl Fn(u32) -> Result<(), Error> + Sync> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // A second signal ends this process at once; the teams still end with it.
        signal_hook::flag::register_conditional_default(signal, interrupted.clone())?;
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    Ok(move |_| if interrupted.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) })
}

pub fn progress_bar(length: usize, unit: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")?;
    let bar = ProgressBar::new(length as u64).with_style(style).with_message(unit);
    bar.enable_steady_tick(Duration::from_millis(200));
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

pub fn print(json: bool, value: &impl serde::Serialize, text: String) -> Result<()> {
    let text = if json { serde_json::to_string(value)? } else { text };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// Refuses to write over a file without `--force`.
pub fn check_free(path: &Path, force: bool) -> Result<()> {
    ensure!(force || !path.exists(), "{} is there already; --force replaces it", path.display());
    Ok(())
}

/// One a core, unless the user says.
pub fn threads(jobs: Option<NonZeroUsize>) -> Result<rayon::ThreadPool> {
    let count = jobs.map_or(0, |jobs| jobs.get().min(MOST_JOBS));
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count).build()?)
}

pub fn markdown_table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    grid(Table::new(String::new(), header, rows, header.len()))
}

/// With its title.
pub fn markdown(table: Table) -> String {
    format!("{}\n\n{}", table.title.clone(), grid(table))
}

fn grid(Table { header, rows, words, .. }: Table) -> String {
    let escaped = |row: Vec<String>| {
        row.into_iter().map(|cell| cell.replace('|', "\\|").replace(char::is_control, " "))
    };
    let mut table = comfy_table::Table::new();
    table.load_style(presets::ASCII_MARKDOWN).set_header(escaped(header));
    table.add_rows(rows.into_iter().map(escaped));
    for column in table.column_iter_mut().skip(words) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.to_string()
}

pub fn with_error(estimate: &Estimate) -> String {
    let error = estimate.stderr.map(|error| format!(" ± {error:.3}")).unwrap_or_default();
    format!("{:.3}{error}", estimate.mean.unwrap_or_default())
}

pub fn with_interval(estimate: &Estimate) -> String {
    let interval = estimate.interval.map(|[low, high]| format!(" (95%: {low:+.3} to {high:+.3})"));
    with_error(estimate) + &interval.unwrap_or_default()
}
