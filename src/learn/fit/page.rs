//! A fit as people read it: a table, and a page with calibration plots, value maps and the curves.

use maud::{Markup, html};

use super::{Bin, Fit, Score, Standing};
use crate::analysis::report::field;
use crate::draw::{self, Axis, Chart, Hue, Reading, Series, Stroke, Table};
use crate::game::pitch::{HALF_LENGTH, HALF_WIDTH};
use crate::game::vector;
use crate::model::Forecast;
use crate::model::fitted::{Feature, KNOTS};
use crate::model::value::Ground;

/// The cells of a value map, along the pitch and across it.
const CELLS: [usize; 2] = [42, 28];

impl Fit {
    pub fn table(&self) -> Table {
        let title = format!(
            "Losses on {} held-out matches, after fitting to {}",
            self.matches[1], self.matches[0]
        );
        let header = [
            "model",
            "result",
            "samples",
            "held out",
            "loss",
            "before",
            "hand-set",
            "constant",
            "calibration error",
        ];
        let row = |score: &Score| {
            let standing = match score.standing {
                Standing::Fitted if score.believed => "fitted to beliefs",
                Standing::Fitted => "fitted",
                Standing::TooFewSamples => "kept: too little data",
                Standing::NoBetter => "kept: the fit was no better",
                Standing::Checked => "checked",
            };
            let words = [score.name, standing].map(String::from);
            let counts = [score.samples, score.held_out_samples].map(|count| count.to_string());
            let figures = [
                Some(score.held_out_loss),
                Some(score.previous_loss),
                score.hand_set_loss,
                Some(score.baseline_loss),
                score.calibration_error,
            ];
            let figures = figures.map(|figure| {
                figure.filter(|it| it.is_finite()).map_or("-".into(), |it| format!("{it:.4}"))
            });
            [&words[..], &counts, &figures].concat()
        };
        Table::new(title, &header, self.scores.iter().map(row), 2)
    }

    pub fn page(&self) -> String {
        let calibrated = self.scores.iter().filter(|score| !score.calibration.is_empty());
        let maps = ["Scoring", "Conceding"]
            .into_iter()
            .enumerate()
            .map(|(end, title)| self.map(title, end));
        let body = html! {
            (draw::section("Losses", html! { "Lower is better." }, [self.table().card(true)].into_iter()))
            (draw::section("Calibration", html! { "How often each chance came true, with 95% intervals." }, calibrated.map(calibration)))
            (draw::section("Value", html! { "For a team that has just won the ball, and attacks to the right." }, maps))
            @for forecast in Forecast::ALL {
                @let curves = forecast.features().iter().zip(&self.models[forecast].model.curves);
                (draw::section(forecast.name(), html! { (forecast.help()) " It is the sum of these curves." }, curves.map(curve)))
            }
        };
        draw::page("Fitted models", "", body)
    }

    fn map(&self, title: &str, end: usize) -> Markup {
        let centre = |index: usize, count: usize| (2 * index + 1) as f64 / count as f64 - 1.0;
        let chances = (0..CELLS[0] * CELLS[1]).map(|cell| {
            let (x, y) = (centre(cell % CELLS[0], CELLS[0]), centre(cell / CELLS[0], CELLS[1]));
            self.models.won(&Ground::at(vector(x * HALF_LENGTH, y * HALF_WIDTH)).reading())[end]
        });
        let cells: Vec<_> = chances.map(|chance| (1e4 * chance) as u64).collect();
        let [least, most] = [cells.iter().min(), cells.iter().max()]
            .map(|it| it.map_or(0.0, |&it| it as f64 / 1e4));
        let caption = format!("from {least:.3} to {most:.3} goals");
        draw::panel(title, Hue::nth(end), &caption, field().heat(&cells, CELLS[0], Hue::nth(end)))
    }
}

fn calibration(score: &Score) -> Markup {
    let reading = |bin: &Bin| {
        // Agresti and Coull's interval, which holds up near 0 and 1.
        let count = bin.count as f64 + 4.0;
        let share = (bin.observed * bin.count as f64 + 2.0) / count;
        let margin = 1.96 * (share * (1.0 - share) / count).sqrt();
        Reading {
            at: [bin.predicted, bin.observed],
            interval: Some([(share - margin).max(0.0), (share + margin).min(1.0)]),
        }
    };
    let line = |name: &str, bins: &[Bin]| Series {
        name: name.into(),
        stroke: Stroke::Line,
        readings: bins.iter().map(reading).collect(),
    };
    let diagonal = Series {
        name: String::new(),
        stroke: Stroke::Guide,
        readings: vec![[0.0; 2].into(), [1.0; 2].into()],
    };
    let series = vec![
        line("fitted", &score.calibration),
        line("hand-set", &score.hand_set_calibration),
        diagonal,
    ];
    card(score.name, ["predicted", "observed"], series)
}

fn curve((feature, heights): (&Feature, &[f32; KNOTS])) -> Markup {
    let point = |knot: usize| [feature.at(knot as f32), heights[knot]].map(f64::from).into();
    let series = Series {
        name: String::new(),
        stroke: Stroke::Line,
        readings: (0..KNOTS).map(point).collect(),
    };
    card(feature.name, [feature.help.trim(), ""], vec![series])
}

fn card(title: &str, labels: [&str; 2], series: Vec<Series>) -> Markup {
    html! { figure.card { (Chart { title: title.into(), axes: labels.map(Axis::linear), series }.svg()) } }
}
