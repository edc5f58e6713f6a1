//! What commands put out: one JSON object or text with Markdown tables, and files.

use crate::draw::Table;
use crate::estimate::Estimate;
use anyhow::{Result, ensure};
use comfy_table::{CellAlignment, presets};
use std::io::Write;
use std::path::Path;

pub fn print(json: bool, value: &impl serde::Serialize, text: String) -> Result<()> {
    let text = if json { serde_json::to_string(value)? } else { text };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// Refuses to write over a file without `--force`.
pub fn check_free(path: &Path, force: bool) -> Result<()> {
    ensure!(force || !path.exists(), "{} is there already; --force replaces it", path.display());
    Ok(())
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
