//! The tables that the terminal and the page share.

use crate::analysis::{FIGURES, MatchSummary, Selection, TeamSummary, Unit};
use crate::draw::Table;
use crate::estimate::Mean;

/// The most teams side by side.
const COLUMNS: usize = 4;

/// The result, or how many matches there are.
pub fn headline(selection: &Selection) -> String {
    match &selection.summary.matches[..] {
        [only] => result(only),
        matches => match matches.iter().filter(|game| !game.finished).count() {
            0 => format!("{} matches", matches.len()),
            cut => format!("{} matches, {cut} of them unfinished", matches.len()),
        },
    }
}

pub fn result(game: &MatchSummary) -> String {
    let ([left, right], [ours, theirs]) = (&game.teams, game.scores);
    let mut text = format!("{left} {} - {} {right}", ours.goals, theirs.goals);
    if ours.penalties_taken() + theirs.penalties_taken() > 0 {
        text += &format!(", {} - {} on penalties", ours.penalties_scored, theirs.penalties_scored);
    }
    text + if game.finished { "" } else { ", unfinished" }
}

/// The statistics, each team's ledger, and the `top` costliest losses.
pub fn tables(selection: &Selection, top: usize) -> Vec<Table> {
    let ledgers = selection.teams.iter().map(|team| ledger(selection, team));
    let tables = statistics(selection).chain(ledgers).chain([losses(selection, top)]);
    tables.filter(|table| !table.rows.is_empty()).collect()
}

pub fn statistics(selection: &Selection) -> impl Iterator<Item = Table> {
    let many = selection.summary.matches.len() > 1;
    let title = if many { "Statistics: means a match, with 95% intervals" } else { "Statistics" };
    selection.teams.chunks(COLUMNS).map(move |teams| {
        let row = |label: &str, cell: &dyn Fn(&TeamSummary) -> String| {
            [label.to_owned()].into_iter().chain(teams.iter().map(|team| cell(team))).collect()
        };
        let mut rows = Vec::new();
        if many {
            rows.push(row("Won-drawn-lost", &|team| team.results.map(|n| n.to_string()).join("-")));
        }
        for (index, figure) in FIGURES.iter().enumerate() {
            if teams.iter().any(|team| team.figures[index].count() > 0) {
                rows.push(row(figure.label, &|team| show(&team.figures[index], figure.unit)));
            }
        }
        Table { title: title.into(), header: row("", &|team| team.name.clone()), rows, words: 1 }
    })
}

pub fn show(mean: &Mean, unit: Unit) -> String {
    let estimate = mean.estimate();
    let Some(value) = estimate.mean else { return "-".into() };
    let (scale, digits, sign) = match unit {
        Unit::Whole => (1.0, usize::from(estimate.count > 1 && value < 100.0), ""),
        Unit::Share => (100.0, 0, "%"),
        Unit::Goals => (1.0, 2, ""),
    };
    let margin =
        estimate.interval.map(|[_, high]| format!(" ± {:.digits$}", (high - value) * scale));
    format!("{:.digits$}{}{sign}", value * scale, margin.unwrap_or_default())
}

pub fn ledger(selection: &Selection, team: &TeamSummary) -> Table {
    let (accounts, matches) = (team.ledger(), team.watched as f64);
    let total: f64 = accounts.iter().map(|account| account.cost).sum();
    let rows = accounts.iter().map(|account| {
        let (index, loss) = account.costliest;
        let cells = [
            account.cause.words().to_owned(),
            selection.summary.matches[index].log.clone(),
            loss.cycle.to_string(),
            account.count.to_string(),
            account.conceded.to_string(),
            format!("{:.2}", account.cost / matches),
            format!("{:.0}%", 100.0 * account.cost / total.max(f64::MIN_POSITIVE)),
        ];
        cells.to_vec()
    });
    let header =
        ["Cause", "Worst log", "Worst cycle", "Times", "Conceded", "Cost a match", "Share"];
    let title = format!("Loss ledger of {}, in expected goals", team.name);
    without_lone_log(selection, Table::new(title, &header, rows, 2))
}

pub fn losses(selection: &Selection, top: usize) -> Table {
    let rows = selection.losses.iter().take(top).map(|entry| {
        let loss = entry.loss;
        let cells = [
            loss.cause.words().to_owned(),
            entry.log.to_owned(),
            entry.team.to_owned(),
            loss.cycle.to_string(),
            loss.number.map_or("-".into(), |number| number.to_string()),
            format!("{:.3}", loss.cost),
        ];
        cells.to_vec()
    });
    let header = ["Cause", "Log", "Team", "Cycle", "Player", "Cost"];
    without_lone_log(selection, Table::new("Costliest losses".into(), &header, rows, 3))
}

/// Drops the second column, which names the log, if there is only one.
fn without_lone_log(selection: &Selection, mut table: Table) -> Table {
    if selection.summary.matches.len() == 1 {
        table.rows.iter_mut().chain([&mut table.header]).for_each(|row| drop(row.remove(1)));
        table.words -= 1;
    }
    table
}
