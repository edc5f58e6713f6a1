//! `lanner bench`: the planning benchmarks.

mod arguments;
mod maze;
mod report;

pub use arguments::Arguments;

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::output::{check_free, print};
use super::running::{progress_bar, threads};
use crate::draw::Chart;
use crate::planning::Budget;
use crate::planning::bench::{Planner, Problem, Run};
use crate::planning::domains::{Malformed, rock_sample::RockSample, sailing::Sailing, taxi::Taxi};
use crate::store;
use arguments::Domain;
use report::{Case, Report};

const INSTANCE_LIMIT: u64 = 16 << 20;
const EPISODES: u32 = 100;

pub fn run(mut arguments: Arguments) -> Result<()> {
    arguments.check()?;
    if arguments.planner.is_empty() {
        arguments.planner.push(arguments.domain.planners()[0]);
    }
    if arguments.domain == Domain::Maze {
        return maze::run(&arguments);
    }
    let (problems, runs) = (arguments.problems()?, arguments.runs());
    let threads = threads(arguments.jobs)?;
    let episodes: usize = runs.iter().map(|run| run.episodes as usize).sum();
    let bar = progress_bar(problems.len() * episodes, "episodes")?;
    let mut report = Report::new(&arguments);
    for run in &runs {
        for (case, problem) in &problems {
            let scores = threads.install(|| run.measure(problem, &|ended| bar.inc(ended.into())));
            report.add(run, case, scores.with_context(|| format!("{} on {case}", run.planner))?);
        }
    }
    drop(bar);
    print(arguments.json, &report.json(), report.text())?;
    arguments.plot(|| report.chart())
}

impl Domain {
    /// The first is the default.
    fn planners(self) -> &'static [Planner] {
        use Planner::*;
        match self {
            Self::Taxi => &[MaxqOp, Dng, Uct, Vi, Lrtdp, Aot, Rollout],
            Self::Bandit => &[Thompson, Ucb1, UcbRoot, Greedy, RoundRobin, Uniform],
            Self::Ctp | Self::Racetrack | Self::Sailing => &[Dng, Uct, Vi, Lrtdp, Aot, Rollout],
            Self::Rocksample | Self::Pocman => &[D2ng, Pomcp, Rollout],
            Self::Maze => &[Lrta],
        }
    }

    fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

impl Arguments {
    /// Refuses what would be ignored, before any time is spent.
    fn check(&self) -> Result<()> {
        use Domain::*;
        let (domain, fitting) = (self.domain.name(), self.domain.planners());
        if let Some(planner) = self.planner.iter().find(|planner| !fitting.contains(planner)) {
            let names: Vec<_> = fitting.iter().map(Planner::to_string).collect();
            bail!("{planner} does not plan in {domain}; choose from {}", names.join(", "));
        }
        let searched = [Taxi, Ctp, Racetrack, Sailing, Rocksample, Pocman];
        let (mdps, pomdps) = searched.split_at(4);
        let tunes = self.steps.or(self.horizon).is_some()
            || self.exploration.or(self.spread).is_some()
            || self.backup.is_some();
        let options: [(&str, bool, &[Domain]); _] = [
            ("--size", !self.size.is_empty(), &[Taxi, Bandit, Sailing, Rocksample, Maze]),
            ("--instance", !self.instance.is_empty(), &[Ctp, Racetrack, Maze]),
            ("--iterations", !self.iterations.is_empty(), &[&searched[..], &[Bandit]].concat()),
            ("--seconds", !self.seconds.is_empty(), &searched),
            ("--regret", self.regret, &[Taxi, Racetrack, Sailing]),
            ("--rollouts", self.rollouts.is_some(), mdps),
            ("--particles or --fresh-tree", self.particles.is_some() || self.fresh_tree, pomdps),
            ("--empty-cache", self.empty_cache, &[Taxi]),
            ("options for tuning a search", tunes, &searched),
            ("options for a maze", self.maze != Default::default(), &[Maze]),
        ];
        for (option, is_given, domains) in options {
            ensure!(!is_given || domains.contains(&self.domain), "{domain} takes no {option}");
        }
        if let Some(path) = &self.plot {
            let is_svg = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
            ensure!(is_svg, "a plot is an SVG, so its name must end in .svg");
            check_free(path, self.force)?;
        }
        Ok(())
    }

    fn problems(&self) -> Result<Vec<(Case, Problem)>> {
        let sized = |default, make: &dyn Fn(u32) -> Result<Problem>| {
            let sizes = if self.size.is_empty() { &[default] } else { &self.size[..] };
            sizes.iter().map(|&size| Ok((Case::Size(size), make(size)?))).collect()
        };
        let filed = |make: &dyn Fn(&str) -> Result<Problem, Malformed>| {
            ensure!(!self.instance.is_empty(), "{} needs --instance FILE", self.domain.name());
            let case = |path: &Path| Case::Instance(path.display().to_string());
            self.instance.iter().map(|path| Ok((case(path), read(path, make)?))).collect()
        };
        match self.domain {
            Domain::Taxi => {
                sized(5, &|size| Ok(Problem::Taxi(Taxi::new(within(size, 5..=50)? as u8))))
            }
            Domain::Bandit => {
                sized(8, &|size| Ok(Problem::Bandit(within(size, 1..=1 << 16)? as usize)))
            }
            Domain::Sailing => sized(100, &|size| {
                Ok(Problem::Sailing(Sailing::new(within(size, 2..=10_000)? as i16)))
            }),
            Domain::Rocksample => sized(7, &|size| {
                Ok(Problem::RockSample(
                    RockSample::published(size).context("--size must be 7, 11 or 15")?,
                ))
            }),
            Domain::Ctp => filed(&|text| text.parse().map(Problem::Traveller)),
            Domain::Racetrack => filed(&|text| text.parse().map(Problem::Racetrack)),
            Domain::Pocman => {
                Ok(vec![(Case::Instance("pocman".into()), Problem::PocMan(Default::default()))])
            }
            Domain::Maze => Ok(Vec::new()),
        }
    }

    fn runs(&self) -> Vec<Run> {
        let timed = self.seconds.iter().map(|&time| Budget::Time(Duration::from_secs_f64(time)));
        let given: Vec<_> =
            self.iterations.iter().copied().map(Budget::Iterations).chain(timed).collect();
        let run = |planner, budget| Run {
            planner,
            budget,
            episodes: self.episodes.unwrap_or(EPISODES),
            seed: self.seed,
            steps: self.steps,
            horizon: self.horizon,
            rollouts: self.rollouts,
            exploration: self.exploration,
            spread: self.spread,
            backup: self.backup,
            particles: self.particles,
            empty_cache: self.empty_cache,
            fresh_tree: self.fresh_tree,
            regret: self.regret,
        };
        let runs = self.planner.iter().flat_map(|&planner| {
            let usual = Budget::Iterations(match (self.domain, planner) {
                (Domain::Taxi, _) | (_, Planner::Lrtdp | Planner::Aot) => 100,
                (Domain::Ctp, _) => 10_000,
                _ => 1024,
            });
            let budgets =
                if planner.has_budget() && !given.is_empty() { given.clone() } else { vec![usual] };
            budgets.into_iter().map(move |budget| run(planner, budget))
        });
        runs.collect()
    }

    fn plot(&self, chart: impl FnOnce() -> Chart) -> Result<()> {
        let Some(path) = &self.plot else { return Ok(()) };
        Ok(store::write(path, chart().svg().into_string().as_bytes())?)
    }
}

fn read<T>(path: &Path, parse: &dyn Fn(&str) -> Result<T, Malformed>) -> Result<T> {
    parse(&store::read_text(path, INSTANCE_LIMIT)?).with_context(|| path.display().to_string())
}

fn within(size: u32, sizes: RangeInclusive<u32>) -> Result<u32> {
    ensure!(sizes.contains(&size), "--size must be from {} to {}", sizes.start(), sizes.end());
    Ok(size)
}
