//! The live tracker on simulated sensors at 10 Hz.
//!
//! `robot` counts how often a person whom a moving robot loses from view keeps his identity.
//! `robot lines` prints one such scene as input for `lanner track --live`.
//! `robot crowds` scores the tracker in crowds of several sizes.

use anyhow::{Result, bail};
use lanner::estimate::Mean;
use lanner::tracking::scene::{self, Absence};
use lanner::tracking::sets::Settings;

const ERRANDS: u64 = 100;
const CROWDS: u64 = 8;
const CROWD_FRAMES: usize = 300;

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        None => errands(),
        Some("crowds") => crowds(),
        Some("lines") => scene::errand(Absence::PersonLeaves, 6.0, 1).try_for_each(|frame| {
            println!("{}", serde_json::to_string(&frame.input)?);
            Ok(())
        }),
        Some(other) => bail!("`{other}` is neither `lines` nor `crowds`"),
    }
}

fn errands() -> Result<()> {
    for absence in [Absence::PersonLeaves, Absence::RobotTurns] {
        for seconds in [3.0, 6.0, 12.0] {
            let (mut kept, mut away) = (0, Mean::default());
            for seed in 0..ERRANDS {
                let outcome = scene::follow(absence, seconds, Settings::ROBOT, seed)?;
                kept += u64::from(outcome.kept_identity);
                away.add(outcome.seconds_away);
            }
            let away = away.mean().unwrap_or_default();
            println!(
                "{absence:?}, out of view for {away:.1} s: same identity in {kept} of {ERRANDS}"
            );
        }
    }
    Ok(())
}

fn crowds() -> Result<()> {
    let shown = |mean: Mean| match mean.estimate().interval {
        Some([low, high]) => format!("{:.1} ± {:.1}", (low + high) / 2.0, (high - low) / 2.0),
        None => "none".into(),
    };
    for people in [3, 10, 30, 60] {
        let run = |seed| scene::watch(people, CROWD_FRAMES, Settings::default(), seed);
        let scores = (0..CROWDS).map(run).collect::<Result<Vec<_>, _>>()?;
        println!(
            "{people} people: MOTA {}, MOTP {}, IDF1 {}",
            shown(scores.iter().filter_map(|score| score.mota).collect()),
            shown(scores.iter().filter_map(|score| score.motp).collect()),
            shown(scores.iter().filter_map(|score| score.idf1).collect()),
        );
    }
    Ok(())
}
