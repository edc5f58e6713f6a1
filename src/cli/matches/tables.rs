//! Results as text.

use crate::arena::series::{Cost, Outcome, Report, Row, SequentialTest};
use crate::arena::{Count, Played};
use crate::cli::output::markdown_table;
use crate::estimate::{Estimate, Verdict};

pub fn score(played: &Played, seed: u64) -> String {
    let ([left, right], [ours, theirs]) = (&played.teams, played.goals);
    let mut text = format!("{left} {ours} - {theirs} {right}");
    if played.tally.penalties != [0, 0] {
        let [ours, theirs] = played.tally.penalties;
        text += &format!(", {ours} - {theirs} on penalties");
    }
    text += &format!(" ({} cycles, seed {seed}, signature {})", played.cycles, played.signature);
    text + &played.log.as_ref().map(|log| format!("\nLog: {}", log.display())).unwrap_or_default()
}

pub fn series(report: &Report) -> String {
    let mut parts = vec![results(&report.rows), per_match(&report.rows)];
    if let Some(comparison) = &report.comparison {
        let [first, second] = [0, 1].map(|row| &report.rows[row].team);
        let (advantage, seeds) = (interval(&comparison.advantage), comparison.advantage.count);
        parts.push(format!(
            "`{first}` less `{second}`: {advantage} goals a match, on {seeds} seeds"
        ));
    }
    parts.extend(report.sprt.as_ref().map(verdict));
    parts.extend(report.results.iter().filter_map(|record| match &record.outcome {
        Outcome::Failed(failure) => Some(format!("Match {} failed: {failure}", record.slot.index)),
        Outcome::Played(_) => None,
    }));
    parts.push(format!(
        "{} played, {} failed, {} to play (seed {}, signature {})",
        report.games, report.failed, report.missing, report.seed, report.signature
    ));
    parts.join("\n\n")
}

fn results(rows: &[Row]) -> String {
    let header =
        ["#", "Team", "Opponent", "Won", "Drawn", "Lost", "Failed", "Goals", "Difference (95%)"];
    table(&header, rows, |row| {
        let tallies = [row.wins, row.draws, row.losses, row.failed].map(|tally| tally.to_string());
        let goals = [format!("{}:{}", row.goals[0], row.goals[1]), interval(&row.goal_difference)];
        [&[row.team.clone(), row.opponent.clone()][..], &tallies, &goals].concat()
    })
}

fn per_match(rows: &[Row]) -> String {
    let header =
        ["#", "Team's CPU", "Opponent's", "Server's", "Goals", "Kicks", "Restarts", "Fouls"];
    let table = table(&header, rows, |row| {
        let costs = [&row.team_cost, &row.opponent_cost, &row.server_cost].map(cost);
        let counts = [Count::Goals, Count::Kicks, Count::Restarts, Count::Fouls];
        costs.into_iter().chain(counts.map(|count| spread(&row.counts[&count]))).collect()
    });
    format!("A match, on average:\n\n{table}")
}

/// Numbers the rows, so that the second table need not repeat the teams.
fn table(header: &[&str], rows: &[Row], cells: fn(&Row) -> Vec<String>) -> String {
    let numbered =
        (1..).zip(rows).map(|(number, row)| [vec![format!("{number}")], cells(row)].concat());
    markdown_table(header, numbered)
}

fn verdict(test: &SequentialTest) -> String {
    let [null, alternative] = test.test.hypotheses();
    let verdict = match test.verdict {
        Verdict::Null => format!("the advantage is nearer {null} than {alternative}"),
        Verdict::Alternative => format!("the advantage is nearer {alternative} than {null}"),
        Verdict::Undecided => "undecided".into(),
    };
    let SequentialTest { samples, log_likelihood_ratio: ratio, bound, .. } = test;
    format!("SPRT: {verdict} (log-likelihood ratio {ratio:+.2} of ±{bound:.2}, {samples} samples)")
}

fn cost(cost: &Cost) -> String {
    match (cost.cpu_seconds.mean, cost.memory_mb.mean) {
        (Some(seconds), Some(megabytes)) => format!("{seconds:.2} s, {megabytes:.0} MB"),
        (Some(seconds), None) => format!("{seconds:.2} s"),
        (None, _) => "-".into(),
    }
}

fn interval(estimate: &Estimate) -> String {
    match (estimate.mean, estimate.interval) {
        (Some(mean), Some([low, high])) => format!("{mean:+.2} ({low:+.2} to {high:+.2})"),
        (Some(mean), None) => format!("{mean:+.2}"),
        (None, _) => "-".into(),
    }
}

fn spread(estimate: &Estimate) -> String {
    match (estimate.mean, estimate.interval) {
        (Some(mean), Some([_, high])) => format!("{mean:.1} ± {:.1}", high - mean),
        (Some(mean), None) => format!("{mean:.1}"),
        (None, _) => "-".into(),
    }
}
