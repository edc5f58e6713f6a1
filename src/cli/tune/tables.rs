//! A tuning run's report, for the terminal.

use crate::cli::output::{markdown_table, with_error, with_interval};
use crate::learn::Verdict;
use crate::learn::tune::{Change, Check, Report, Row};

pub fn text(report: &Report) -> String {
    let change = |Change { name, start, found, tuned, effect }: &Change| {
        let effect = effect.map(|effect| format!("{:+.3} ± {:.3}", effect.gain, effect.stderr));
        let [start, found, tuned] = [start, found, tuned].map(f64::to_string);
        vec![(*name).to_owned(), start, found, effect.unwrap_or_default(), tuned]
    };
    let header = ["Parameter", "Start", "Found", "Effect in the search", "Written"];
    let mut parts = vec![markdown_table(&header, report.parameters.iter().map(change))];

    let Check { verdict, gain, trials } = &report.check;
    let row = |row: &Row| {
        let words = [&row.name, &row.opponent, &row.measure].map(String::clone);
        [words, [&row.start, &row.tuned, &row.gain].map(with_error)].concat()
    };
    if !trials.is_empty() {
        let header = ["Check", "Opponent", "Measure", "Start", "Tuned", "Gain"];
        parts.push(markdown_table(&header, trials.iter().map(row)));
    }
    let (gain, file) = (with_interval(gain), report.file.display());
    parts.push(match verdict {
        Verdict::Better => format!("Better on fresh seeds, by {gain}. Written to {file}"),
        Verdict::NotSignificant => format!(
            "The gain on fresh seeds is not significant: {gain}. {file} may be no better than the \
             start; --resume {} with a larger --check can tell.",
            report.folder.display()
        ),
        Verdict::Worse => format!("Worse on fresh seeds: {gain}. Keep the start, not {file}"),
        Verdict::Unchanged => format!(
            "The gain is not significant for any parameter, so there is nothing to check. {file} \
             holds the start."
        ),
    });
    parts.join("\n\n")
}
