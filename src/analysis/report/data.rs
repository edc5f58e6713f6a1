//! JSON and CSV.

use std::io::Write;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::analysis::{Account, Cause, Entry, FIGURES, MatchSummary, Selection, TeamSummary};
use crate::game::Side;

const VERSION: u32 = 1;

/// What a CSV has a row for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Rows {
    /// Each team in each match, with its statistics
    Teams,
    /// Each lost ball and goal conceded, the costliest first
    Losses,
}

/// Places are in the server's frame.
#[derive(Serialize)]
struct LossRow<Text> {
    log: Text,
    cycle: u32,
    team: Text,
    side: &'static str,
    player: Option<u8>,
    cause: Cause,
    cost: f64,
    conceded: bool,
    x: f64,
    y: f64,
}

const LOSS_COLUMNS: [&str; 10] =
    ["log", "cycle", "team", "side", "player", "cause", "cost", "conceded", "x", "y"];

impl<'a, Text> LossRow<Text> {
    fn new(Entry { team, log, loss }: Entry<'a>, text: fn(&'a str) -> Text) -> Self {
        Self {
            log: text(log),
            cycle: loss.cycle,
            team: text(team),
            side: side_name(loss.side),
            player: loss.number,
            cause: loss.cause,
            cost: rounded(loss.cost),
            conceded: loss.conceded,
            x: rounded(loss.place.x),
            y: rounded(loss.place.y),
        }
    }
}

/// One object, with at most `top` losses. A lone match's own keys stand at its top as well.
pub fn json<'a>(
    selection: &'a Selection,
    top: usize,
    warnings: &'a [String],
    failures: &'a [String],
) -> impl Serialize {
    #[derive(Serialize)]
    struct Object<'a, Matches, Teams, Losses> {
        format: &'static str,
        version: u32,
        #[serde(flatten)]
        only: Option<Value>,
        games: usize,
        matches: Matches,
        summary: Teams,
        losses: Losses,
        warnings: &'a [String],
        failures: &'a [String],
    }

    let matches = &selection.summary.matches;
    Object {
        format: "lanner-stats",
        version: VERSION,
        only: (matches.len() == 1).then(|| match_json(&matches[0])),
        games: matches.len(),
        matches: List(matches.iter().map(match_json)),
        summary: List(selection.teams.iter().map(|team| team_json(team, matches))),
        losses: List(
            selection.losses.iter().take(top).map(|&entry| LossRow::new(entry, |text| text)),
        ),
        warnings,
        failures,
    }
}

/// Written item by item, since thousands of logs make a long one.
struct List<Items>(Items);

impl<Items: Iterator<Item: Serialize> + Clone> Serialize for List<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn match_json(game: &MatchSummary) -> Value {
    let statistics = game.figures.each_ref().map(|figures| keyed(figures.iter().map(number)));
    json!({
        "log": game.log,
        "log_version": game.version.map_or("rcl", |version| version.name()),
        "teams": game.teams,
        "goals": game.scores.map(|score| score.goals),
        "penalties": game.scores.map(|score| score.penalties_scored),
        "cycles": game.cycles,
        "finished": game.finished,
        "statistics": statistics,
    })
}

fn team_json(team: &TeamSummary, matches: &[MatchSummary]) -> Value {
    let account = |Account { cause, count, cost, conceded, costliest: (index, loss) }| {
        let costliest = json!({ "log": matches[index].log, "cycle": loss.cycle });
        let cost = rounded(cost);
        json!({ "cause": cause, "count": count, "cost": cost, "conceded": conceded, "costliest": costliest })
    };
    let [won, drawn, lost] = team.results;
    json!({
        "team": team.name,
        "games": team.matches,
        "won": won,
        "drawn": drawn,
        "lost": lost,
        "statistics": keyed(team.figures.iter().map(|mean| json!(mean.estimate()))),
        "ledger": team.ledger().into_iter().map(account).collect::<Value>(),
    })
}

fn keyed(values: impl Iterator<Item = Value>) -> Value {
    FIGURES.iter().map(|figure| figure.key).zip(values).collect()
}

pub fn write_csv(
    selection: &Selection,
    rows: Rows,
    top: usize,
    out: impl Write,
) -> csv::Result<()> {
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    match rows {
        Rows::Losses => {
            csv.write_record(LOSS_COLUMNS)?;
            for &entry in selection.losses.iter().take(top) {
                csv.serialize(LossRow::new(entry, inert))?;
            }
        }
        Rows::Teams => {
            let columns =
                ["log", "side", "team", "opponent", "cycles", "goals_against", "penalties"];
            let keys = FIGURES.iter().map(|figure| figure.key);
            csv.write_record(columns.into_iter().chain(keys).chain(["finished"]))?;
            for (game, side) in selection.appearances() {
                let [own, other] = [side, side.other()].map(Side::index);
                let texts = [&game.log, side_name(side), &game.teams[own], &game.teams[other]];
                let counts =
                    [game.cycles, game.scores[other].goals, game.scores[own].penalties_scored];
                let figures =
                    game.figures[own].iter().map(|figure| number(figure).as_number().cloned());
                csv.serialize((
                    texts.map(inert),
                    counts,
                    figures.collect::<Vec<_>>(),
                    game.finished,
                ))?;
            }
        }
    }
    Ok(csv.flush()?)
}

/// A spreadsheet would run a cell that starts as a formula does.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

/// A count is written without a point.
fn number(figure: &Option<f64>) -> Value {
    match *figure {
        Some(value) if value.fract() == 0.0 => json!(value as i64),
        _ => json!(figure.map(rounded)),
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

fn side_name(side: Side) -> &'static str {
    ["left", "right"][side.index()]
}
