//! The report: one page that needs no other file.

use maud::{Markup, html};

use super::{maps, tables, timeline};
use crate::analysis::{FIGURES, Selection, TeamSummary};
use crate::draw::{self, Hue, Table};
use crate::game::Side;

/// The most teams that get maps, and the most matches and warnings listed.
const MAPPED_TEAMS: usize = 12;
const LISTED_MATCHES: usize = 200;
const WARNINGS: usize = 5;

/// The figures that open the page when two teams meet.
const HEADLINES: [&str; 6] =
    ["possession", "shots", "passes", "pass_success", "dribbles", "balls_lost"];

/// With the `top` costliest losses.
pub fn page(selection: &Selection, top: usize, warnings: &[String]) -> String {
    let summary = selection.summary;
    let mapped = selection.teams.iter().filter(|team| team.watched > 0).take(MAPPED_TEAMS);
    let mapped: Vec<_> = mapped.map(|&team| (team, hue(selection, &team.name))).collect();
    let (title, lone) = (tables::headline(selection), summary.matches.len() == 1);
    let subtitle = match &summary.matches[..] {
        [only] => format!("{} · {} cycles", only.log, only.cycles),
        _ if selection.teams.len() > MAPPED_TEAMS => {
            format!("Maps of the first {MAPPED_TEAMS} teams")
        }
        _ => selection.teams.iter().map(|team| &*team.name).collect::<Vec<_>>().join(" · "),
    };
    let panels = |title: &str, note: Markup, map: fn(&TeamSummary, Hue) -> (String, Markup)| {
        let panels = mapped.iter().map(|&(team, hue)| {
            let (caption, picture) = map(team, hue);
            draw::panel(&team.name, hue, &caption, picture)
        });
        draw::section(title, note, panels)
    };
    let words = |text: &str| html! { (text) };
    let games = summary
        .detailed
        .iter()
        .filter(|game| Side::BOTH.iter().any(|&side| selection.has(&game.teams, side)));
    let note = timeline::note(summary, games.clone().count());
    let timelines =
        draw::section("Timeline", note, games.map(|game| timeline::draw(game, selection, lone)));
    let ledgers = selection.teams.iter().map(|team| tables::ledger(selection, team));
    let lists = tables::statistics(selection).chain([tables::losses(selection, top)]);
    let body = html! {
        @for warning in warnings.iter().take(WARNINGS) { p.warning { (warning) } }
        @if warnings.len() > WARNINGS { p.warning { "and " (warnings.len() - WARNINGS) " more" } }
        @if let [first, second] = mapped[..] { (contest([first, second])) }
        @if lone { (timelines) }
        (panels("Shot map", maps::shot_legend(), maps::shots))
        (panels("Pass network", words("Each player stands at the mean place of his passes and receptions. Every team attacks to the right."), maps::network))
        (panels("Heat map of the ball", words("Where it was while the team had it, in open play."), maps::ball))
        (panels("Heat map of the players", words("Where the field players were, in open play."), maps::players))
        (panels("Lost balls", maps::loss_legend(), maps::losses))
        (draw::section("Loss ledger", words("Each lost ball and goal conceded, by cause."), cards(ledgers, !lone)))
        (draw::section("Figures", html! {}, cards(lists, !lone)))
        @if !lone { (timelines) (draw::section("Matches", html! {}, cards([matches(selection)].into_iter(), true))) }
    };
    draw::page(&title, &subtitle, body)
}

/// The same for a team all over the page.
pub fn hue(selection: &Selection, team: &str) -> Hue {
    Hue::nth(selection.summary.teams.iter().position(|own| own.name == team).unwrap_or(0))
}

fn contest(teams: [(&TeamSummary, Hue); 2]) -> Markup {
    let figures = FIGURES.iter().enumerate().filter(|(_, figure)| HEADLINES.contains(&figure.key));
    let rows = figures.map(|(index, figure)| {
        let means = teams.map(|(team, _)| team.figures[index].mean());
        // The intervals are in the table.
        let shown = |mean: Option<f64>| tables::show(&mean.into_iter().collect(), figure.unit);
        (figure.label, means.map(|mean| (shown(mean), mean.unwrap_or(0.0))))
    });
    draw::contest(teams.map(|(_, hue)| hue), rows)
}

fn cards(tables: impl Iterator<Item = Table>, wide: bool) -> impl Iterator<Item = Markup> {
    tables.filter(|table| !table.rows.is_empty()).map(move |table| table.card(wide))
}

fn matches(selection: &Selection) -> Table {
    let all = &selection.summary.matches;
    let listed = &all[..all.len().min(LISTED_MATCHES)];
    let rows = listed
        .iter()
        .map(|game| vec![tables::result(game), game.log.clone(), game.cycles.to_string()]);
    Table::new(format!("{} of {}", listed.len(), all.len()), &["Result", "Log", "Cycles"], rows, 2)
}
