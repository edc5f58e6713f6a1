//! The rows of a benchmark, as a table, as JSON and as a chart.

use std::fmt;

use serde::Serialize;

use super::arguments::{Arguments, Domain};
use crate::cli::output::markdown_table;
use crate::draw::{Axis, Chart, Reading, Series, Stroke};
use crate::estimate::{Estimate, Mean};
use crate::planning::Budget;
use crate::planning::bench::{Run, Scores};

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Case {
    Size(u32),
    Instance(String),
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => write!(out, "size {size}"),
            Self::Instance(path) => out.write_str(path.rsplit('/').next().unwrap_or(path)),
        }
    }
}

pub struct Report {
    domain: Domain,
    measure: &'static str,
    seed: u64,
    instances: usize,
    rows: Vec<Row>,
    /// Over all the instances, for each planner and budget.
    sums: Vec<Row>,
    /// The rows of the sum that is being made.
    parts: Vec<Scores>,
}

#[derive(Serialize)]
struct Row {
    planner: String,
    #[serde(flatten)]
    case: Case,
    iterations: Option<u32>,
    seconds: Option<f64>,
    episodes: u32,
    #[serde(flatten)]
    score: Estimate,
    undiscounted: Option<Estimate>,
    ms_per_episode: f64,
    iterations_per_second: Option<f64>,
}

impl Row {
    fn new(run: &Run, case: Case, scores: &Scores) -> Self {
        let estimate = |scores: &[f64]| scores.iter().copied().collect::<Mean>().estimate();
        let (iterations, seconds) = match run.budget {
            _ if !run.planner.has_budget() => (None, None),
            Budget::Iterations(count) => (Some(count), None),
            Budget::Time(time) => (None, Some(time.as_secs_f64())),
        };
        let cpu = scores.cpu.as_secs_f64();
        Self {
            planner: run.planner.to_string(),
            case,
            iterations,
            seconds,
            episodes: run.episodes,
            score: estimate(&scores.scores),
            undiscounted: (!scores.undiscounted.is_empty()).then(|| estimate(&scores.undiscounted)),
            ms_per_episode: 1e3 * cpu / f64::from(run.episodes),
            iterations_per_second: (scores.iterations > 0).then(|| scores.iterations as f64 / cpu),
        }
    }

    fn budget(&self) -> Option<f64> {
        self.iterations.map(f64::from).or(self.seconds)
    }

    fn budget_text(&self) -> String {
        let unit = if self.seconds.is_some() { " s" } else { "" };
        self.budget().map(|budget| format!("{budget}{unit}")).unwrap_or_default()
    }
}

impl Report {
    pub fn new(arguments: &Arguments) -> Self {
        let measure = match arguments.domain {
            _ if arguments.regret => "regret",
            Domain::Bandit => "simple regret",
            Domain::Ctp | Domain::Racetrack | Domain::Sailing | Domain::Maze => "cost",
            Domain::Taxi | Domain::Rocksample | Domain::Pocman => "return",
        };
        let (domain, seed, instances) =
            (arguments.domain, arguments.seed, arguments.instance.len());
        Self {
            domain,
            measure,
            seed,
            instances,
            rows: Vec::new(),
            sums: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// A run's instances must come together.
    pub fn add(&mut self, run: &Run, case: &Case, scores: Scores) {
        self.rows.push(Row::new(run, case.clone(), &scores));
        self.parts.extend((self.instances > 1).then_some(scores));
        if self.instances > 1 && self.parts.len() == self.instances {
            // Episode by episode, since instances share their luck.
            let sum = self.parts.drain(..).reduce(|mut sum, part| {
                sum.scores.iter_mut().zip(part.scores).for_each(|(sum, score)| *sum += score);
                Scores {
                    cpu: sum.cpu + part.cpu,
                    iterations: sum.iterations + part.iterations,
                    ..sum
                }
            });
            self.sums.extend(sum.map(|sum| Row::new(run, Case::Instance("sum".into()), &sum)));
        }
    }

    fn better(&self) -> &'static str {
        if self.measure == "return" { "higher" } else { "lower" }
    }

    /// The first row's keys stand at the top too.
    pub fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Whole<'a> {
            domain: Domain,
            measure: &'a str,
            better: &'a str,
            seed: u64,
            #[serde(flatten)]
            first: Option<&'a Row>,
            rows: &'a [Row],
            sums: &'a [Row],
        }
        let Self { domain, measure, seed, ref rows, ref sums, .. } = *self;
        Whole { domain, measure, better: self.better(), seed, first: rows.first(), rows, sums }
    }

    pub fn text(&self) -> String {
        let mut header = vec![
            "Planner",
            "Problem",
            "Budget",
            "Episodes",
            "Mean ± standard error",
            "CPU ms an episode",
        ];
        header.extend(
            self.rows.iter().any(|row| row.undiscounted.is_some()).then_some("Undiscounted"),
        );
        let cells = |row: &Row| {
            let mut cells = vec![
                row.planner.clone(),
                row.case.to_string(),
                row.budget_text(),
                row.episodes.to_string(),
                to_its_error(&row.score),
                format!("{:.*}", decimals(row.ms_per_episode, 3), row.ms_per_episode),
            ];
            cells.extend(row.undiscounted.as_ref().map(to_its_error));
            cells
        };
        let table = markdown_table(&header, self.rows.iter().chain(&self.sums).map(cells));
        format!(
            "{}, seed {}: {}, {} is better\n\n{table}",
            self.domain.name(),
            self.seed,
            self.measure,
            self.better()
        )
    }

    /// Against the budget if that varies, and otherwise the size if there is one.
    pub fn chart(&self) -> Chart {
        let rows = if self.sums.is_empty() { &self.rows } else { &self.sums };
        let mut budgets: Vec<_> = rows.iter().filter_map(Row::budget).collect();
        budgets.sort_by(f64::total_cmp);
        budgets.dedup();
        let has_cases = rows.iter().any(|row| row.case != rows[0].case);
        let by_size = budgets.len() < 2 && matches!(rows[0].case, Case::Size(_));
        let mut series: Vec<Series> = Vec::new();
        for row in rows {
            let (places, stroke) = match (&row.case, row.budget()) {
                (&Case::Size(size), _) if by_size => (vec![size.into()], Stroke::Line),
                (_, Some(budget)) => (vec![budget], Stroke::Line),
                _ if budgets.len() > 1 => {
                    (vec![budgets[0], budgets[budgets.len() - 1]], Stroke::Guide)
                }
                _ => (vec![budgets.first().copied().unwrap_or(1.0)], Stroke::Points),
            };
            let name = if has_cases && !by_size {
                format!("{}, {}", row.planner, row.case)
            } else {
                row.planner.clone()
            };
            let place = series.iter().position(|series| series.name == name).unwrap_or_else(|| {
                series.push(Series { name, stroke, readings: Vec::new() });
                series.len() - 1
            });
            let Estimate { mean, interval, .. } = row.score;
            let readings = &mut series[place].readings;
            readings.extend(
                places.into_iter().map(|x| Reading { at: [x, mean.unwrap_or(f64::NAN)], interval }),
            );
            readings.sort_by(|a, b| a.at[0].total_cmp(&b.at[0]));
        }
        let is_bandit = self.domain == Domain::Bandit;
        let x = match rows.iter().any(|row| row.seconds.is_some()) {
            _ if by_size => Axis { label: "Size".into(), logarithmic: is_bandit },
            true => Axis::logarithmic("CPU seconds a move"),
            false => Axis::logarithmic(if is_bandit { "Pulls" } else { "Iterations a move" }),
        };
        let y = Axis {
            label: format!("Mean {}, with its 95% interval", self.measure),
            logarithmic: is_bandit,
        };
        let case = if has_cases || self.domain == Domain::Pocman {
            String::new()
        } else {
            format!(", {}", rows[0].case)
        };
        Chart {
            title: format!("{}{case}: {} episodes", self.domain.name(), rows[0].episodes),
            axes: [x, y],
            series,
        }
    }
}

/// How many decimals show this many significant digits of a number.
fn decimals(number: f64, digits: i32) -> usize {
    (f64::from(digits - 1) - libm::log10(number).floor()).clamp(0.0, 7.0) as usize
}

/// With two digits of the standard error.
fn to_its_error(estimate: &Estimate) -> String {
    let mean = estimate.mean.unwrap_or_default();
    let Some(error) = estimate.stderr else { return format!("{mean:.3}") };
    let decimals = if error > 0.0 { decimals(error, 2) } else { 3 };
    format!("{mean:.decimals$} ± {error:.decimals$}")
}
