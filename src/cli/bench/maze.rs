//! `lanner bench maze`: LRTA*'s trials, with their walks and what they learn.

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use serde::Serialize;

use super::{Arguments, print, read, within};
use crate::draw::{Axis, Chart, Series, Stroke};
use crate::estimate::{Estimate, Mean};
use crate::planning::domains::maze::{Cell, Maze, Move, SIDE_LIMIT};
use crate::planning::lrta::{Habits, Lrta, Terrain};
use crate::planning::{Random, thread_time};

const MOVES: u64 = 100_000_000;
const SHOWN_TRIALS: usize = 20;
const SHOWN_SIDE: i16 = 32;
/// The most trials that are listed in a line of text, and that are drawn in a plot.
const LISTED_TRIALS: usize = 60;
const PLOTTED_TRIALS: usize = 500;
/// The most cells that the shown trials may come to.
const SHOWN_CELLS: usize = 1 << 24;

#[derive(Serialize)]
struct Report {
    domain: &'static str,
    planner: &'static str,
    /// By A*.
    shortest: u32,
    /// Whether the last trial had nothing left to learn.
    converged: bool,
    /// Whether it reached the goal.
    arrived: bool,
    episodes: usize,
    /// Of the moves in a trial.
    #[serde(flatten)]
    score: Estimate,
    ms_per_episode: f64,
    ns_per_move: f64,
    moves: Vec<u64>,
    trials: Vec<Shown>,
}

#[derive(Serialize)]
struct Shown {
    /// Of the letters U, D, L and R.
    walk: String,
    /// Row by row; none where he has not been.
    values: Vec<Vec<Option<f64>>>,
    #[serde(skip)]
    picture: String,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let options = &arguments.maze;
    ensure!(arguments.size.len() + arguments.instance.len() <= 1, "give one maze at a time");
    let mut maze = match (arguments.instance.first(), arguments.size.first()) {
        (Some(path), _) => read(path, &|text| Maze::parse(text, options.start, options.goal))?,
        (_, Some(&size)) => {
            let size = within(size, 2..=SIDE_LIMIT as u32)? as i16;
            Maze::random(size, &mut Random::seed_from_u64(arguments.seed))
        }
        _ => Maze::default(),
    };
    maze.heuristic = options.heuristic.unwrap_or_default();
    let report = Report::new(&maze, arguments)?;
    print(arguments.json, &report, report.text())?;
    arguments.plot(|| report.chart())
}

impl Report {
    fn new(maze: &Maze, arguments: &Arguments) -> Result<Self> {
        let (options, (width, height)) = (&arguments.maze, maze.size());
        let shortest = maze.shortest().context("no path leads from the start to the goal")?;
        let shown =
            options.show.unwrap_or(if width.max(height) <= SHOWN_SIDE { SHOWN_TRIALS } else { 0 });
        let most_shown = SHOWN_CELLS / (width as usize * height as usize);
        ensure!(shown <= most_shown, "--show can be at most {most_shown} for a maze of this size");

        let habits =
            Habits { assume_reversible: options.reversible, untried_first: options.untried_first };
        let (mut learner, mut left) = (Lrta::new(habits), options.moves.unwrap_or(MOVES));
        let (mut moves, mut trials, mut seconds) = (Vec::new(), Vec::new(), 0.0);
        let last = loop {
            let (mut walk, start) = ((moves.len() < shown).then(Vec::new), thread_time());
            let trial = learner.trial(maze, maze.start, left, |way| {
                walk.iter_mut().for_each(|walk| walk.push(way))
            });
            seconds += (thread_time() - start).as_secs_f64();
            trials.extend(walk.map(|walk| Shown::new(maze, &learner, &walk)));
            moves.push(trial.moves);
            left -= trial.moves;
            let is_enough =
                arguments.episodes.map_or(!trial.learned, |count| moves.len() == count as usize);
            if is_enough || left == 0 {
                break trial;
            }
        };
        Ok(Self {
            domain: "maze",
            planner: "lrta",
            shortest,
            converged: last.arrived && !last.learned,
            arrived: last.arrived,
            episodes: moves.len(),
            score: moves.iter().map(|&moves| moves as f64).collect::<Mean>().estimate(),
            ms_per_episode: 1e3 * seconds / moves.len() as f64,
            ns_per_move: 1e9 * seconds / moves.iter().sum::<u64>().max(1) as f64,
            moves,
            trials,
        })
    }

    fn text(&self) -> String {
        let Self { shortest, episodes, ns_per_move, .. } = self;
        let trials = (1..).zip(&self.trials).zip(&self.moves);
        let pictures = trials.map(|((number, trial), moves)| {
            format!("Trial {number}, {moves} moves: {}\n{}\n", trial.walk, trial.picture)
        });
        let mut moves: Vec<_> = self.moves.iter().map(u64::to_string).collect();
        if moves.len() > LISTED_TRIALS {
            moves.splice(LISTED_TRIALS / 2..moves.len() - LISTED_TRIALS / 2, ["...".into()]);
        }
        let ending = match (self.converged, self.arrived) {
            (true, _) => "Converged by",
            (_, true) => "Not yet converged after",
            _ => "Out of --moves short of the goal, in",
        };
        format!(
            "{}Moves in each trial: {}\n{ending} trial {episodes}, at {ns_per_move:.0} ns a move. The shortest path has {shortest} moves.",
            pictures.collect::<String>(),
            moves.join(", "),
        )
    }

    fn chart(&self) -> Chart {
        let trials =
            (1..).map(f64::from).zip(&self.moves).step_by(self.episodes.div_ceil(PLOTTED_TRIALS));
        let readings = trials.map(|(number, &moves)| [number, moves as f64].into()).collect();
        let floor = [1.0, self.episodes as f64].map(|number| [number, self.shortest.into()].into());
        Chart {
            title: "maze".into(),
            axes: [Axis::linear("Trial"), Axis::logarithmic("Moves")],
            series: vec![
                Series { name: "lrta".into(), stroke: Stroke::Line, readings },
                Series {
                    name: "the shortest path".into(),
                    stroke: Stroke::Guide,
                    readings: floor.into(),
                },
            ],
        }
    }
}

impl Shown {
    /// Its picture has the last way out of each cell on the left, and the values on the right.
    fn new(maze: &Maze, learner: &Lrta<Maze>, walk: &[Move]) -> Self {
        let (width, height) = maze.size();
        let rows = || (0..height).map(|y| (0..width).map(move |x| (x, y)));
        let mark = |cell| {
            if maze.is_goal(&cell) {
                'G'
            } else if maze.is_open(cell) {
                '.'
            } else {
                '#'
            }
        };
        let mut marks: Vec<Vec<_>> = rows().map(|row| row.map(mark).collect()).collect();
        walk.iter().fold(maze.start, |cell @ (x, y): Cell, &way| {
            marks[y as usize][x as usize] = ['^', 'v', '<', '>'][way as usize];
            maze.go(&cell, way).0
        });
        let values: Vec<Vec<_>> =
            rows().map(|row| row.map(|cell| learner.estimate(&cell)).collect()).collect();
        let known = || values.iter().flatten().flatten();
        let decimals = usize::from(known().any(|value| value.fract() != 0.0));
        let room =
            1 + format!("{:.decimals$}", known().fold(0.0, |most, value| value.max(most))).len();
        let lines = marks.iter().zip(&values).map(|(marks, values)| {
            let numbers = marks.iter().zip(values).map(|(mark, value)| match value {
                Some(value) => format!("{value:room$.decimals$}"),
                None => format!("{mark:>room$}"),
            });
            format!("  {}   {}\n", String::from_iter(marks), numbers.collect::<String>())
        });
        let picture = lines.collect();
        Self {
            walk: walk.iter().map(|&way| ['U', 'D', 'L', 'R'][way as usize]).collect(),
            values,
            picture,
        }
    }
}
