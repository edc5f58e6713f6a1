//! `lanner track`: follow people through a file of detections, or live.

mod report;

use std::io::{BufRead, Read, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::output::{check_free, print};
use super::running::{progress_bar, threads};
use crate::planning::thread_time;
use crate::store;
use crate::tracking::Rectangle;
use crate::tracking::live::Live;
use crate::tracking::sets::Settings;
use crate::tracking::video::{self, Camera, Ground, Sequence};
use report::Outcome;

const LONGEST_LINE: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lanner track det.txt --rate 25 --out tracks.txt --plot tracks.svg
  lanner track det.xml --calibration View_001.xml --truth truth.xml --crop -14,5,-14,2 --seeds 16
  echo '{\"time\": 0, \"detections\": [{\"x\": 2, \"y\": 1, \"confidence\": 0.99}]}' | lanner track --live")]
#[command(mut_args(for_a_robot))]
pub struct Arguments {
    /// PETS XML or MOTChallenge text
    #[arg(required_unless_present = "live")]
    detections: Option<PathBuf>,
    /// Read a sensor's frames as JSON lines on standard input, and answer each with a line.
    /// The defaults become --births 0.0001 --speed 0.7 --persistence 3 --memory 60
    #[arg(long, conflicts_with_all = ["detections", "calibration", "truth", "crop", "rate"])]
    #[arg(conflicts_with_all = ["out", "plot", "seeds", "audit"])]
    live: bool,
    /// The camera's Tsai calibration, as XML
    #[arg(long, value_name = "FILE")]
    calibration: Option<PathBuf>,
    /// Score the tracks against these, in either format
    #[arg(long, value_name = "FILE")]
    truth: Option<PathBuf>,
    /// Keep only the detections, truth and tracks on this ground, in metres
    #[arg(long, value_name = "X0,X1,Y0,Y1", allow_hyphen_values = true)]
    crop: Option<Rectangle>,
    /// The video's frames in a second
    #[arg(long, default_value_t = 7.0)]
    rate: f64,
    /// Write the tracks of the first seed as MOTChallenge text
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw them as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Let --out and --plot replace files
    #[arg(long)]
    force: bool,
    /// The first seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Run this many seeds, and report their means
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=10_000))]
    seeds: u64,
    /// Seeds run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

fn for_a_robot(option: clap::Arg) -> clap::Arg {
    let default = match option.get_id().as_str() {
        "births" => Settings::ROBOT.births,
        "speed" => Settings::ROBOT.speed,
        "persistence" => Settings::ROBOT.persistence,
        "memory" => Settings::ROBOT.memory,
        _ => return option,
    };
    // Clap keeps a default for good.
    option.default_value_if("live", "true", &*default.to_string().leak())
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { settings, seed, rate, .. } = arguments;
    let Some(path) = &arguments.detections else { return live(Live::new(settings, seed)?) };
    ensure!(arguments.out.is_none() || arguments.out != arguments.plot, "--out is also --plot");
    for path in [&arguments.out, &arguments.plot].into_iter().flatten() {
        check_free(path, arguments.force)?;
    }
    let detections = Sequence::load(path)?;
    let camera = arguments.calibration.as_deref().map(Camera::load).transpose()?;
    let truth = arguments.truth.as_deref().map(Sequence::load_truth).transpose()?;
    let ground = Ground::new(&detections, camera, arguments.crop)?;
    truth.iter().try_for_each(|truth| ground.check(truth))?;

    let bar = progress_bar(arguments.seeds as usize, "seeds")?;
    let outcomes = (0..arguments.seeds).into_par_iter().map(|index| {
        let start = thread_time();
        let run = video::track(&detections, &ground, rate, settings, seed.wrapping_add(index))?;
        let seconds = (thread_time() - start).as_secs_f64();
        if let Some(path) = arguments.out.as_ref().filter(|_| index == 0) {
            store::write(path, run.tracks.text().as_bytes())?;
        }
        if let Some(path) = arguments.plot.as_ref().filter(|_| index == 0) {
            let truth = truth.as_ref().map(|truth| ground.placed(truth));
            store::write(path, video::plot(&run.tracks, truth.as_ref(), &ground).as_bytes())?;
        }
        bar.inc(1);
        let score = truth.as_ref().map(|truth| video::score(&run.tracks, truth, &ground));
        Ok(Outcome::new(&run, seconds, score))
    });
    let outcomes = threads(arguments.jobs)?.install(|| outcomes.collect::<Result<Vec<_>>>())?;
    drop(bar);
    if outcomes[0].is_empty {
        eprintln!(
            "lanner: warning: nobody was tracked; do the calibration and crop fit the boxes?"
        );
    }
    print(arguments.json, &report::json(&outcomes), report::text(&outcomes))
}

/// A bad line must not blind a robot: it is named and skipped, and makes the status a failure.
fn live(mut tracker: Live) -> Result<()> {
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    let (mut line, mut refused) = (Vec::new(), 0);
    for number in 1_u64.. {
        line.clear();
        match (&mut input).take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? as u64 {
            0 => break,
            1..=LONGEST_LINE => {}
            _ => bail!("line {number}: longer than the limit of {LONGEST_LINE} bytes"),
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if text.is_empty() {
            continue;
        }
        let frame = serde_json::from_slice(text).context("not a frame");
        match frame.and_then(|frame| Ok(tracker.step(&frame)?)) {
            Ok(tracks) => writeln!(output, "{}", serde_json::to_string(&tracks)?)?,
            Err(error) => {
                eprintln!("lanner: line {number}: {error:#}");
                refused += 1;
            }
        }
    }
    ensure!(refused == 0, "lines refused: {refused}");
    Ok(())
}
