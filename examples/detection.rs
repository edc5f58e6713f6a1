//! Holds the passes and shots that `analysis` finds against what our recorded players meant.
//!
//! `cargo run --release --example detection LOG RECORDINGS [LOG RECORDINGS]...`

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use lanner::analysis::{Analysis, EventKind};
use lanner::game::{Attempt, BodyCommand, PlayMode, PlayerId};
use lanner::model::Models;
use lanner::protocol::log::GameLogReader;
use lanner::recording::{self, Recording};
use lanner::tasks::IntentionKind::{self, Pass, Shoot};

/// Its kind, and for a pass the receiver.
type Reading = Option<(IntentionKind, Option<u8>)>;

/// For each touch of a recorded player, what was meant and what was found.
fn compare(log: &Path, recordings: &Path) -> Result<Vec<[Reading; 2]>> {
    let analysis = Analysis::of_game(GameLogReader::open(log)?, &Models::default())?;
    let found = analysis.events.iter().filter_map(|event| {
        let (number, reading) = match event.kind {
            EventKind::Pass(pass) => (pass.number, (Pass, pass.receiver)),
            EventKind::Shot(shot) => (shot.number, (Shoot, None)),
            _ => return None,
        };
        Some(((event.cycle, PlayerId { side: event.side, number }), reading))
    });
    let mut found: HashMap<_, _> = found.collect();

    // A kick that missed the ball, or that the referee stopped, leaves nothing to find.
    let (mut struck, mut chosen_at) = (HashSet::new(), 0);
    for frame in GameLogReader::open(log)? {
        let frame = frame?;
        let hit =
            [Attempt::Kick { succeeded: true }, Attempt::Tackle { succeeded: true }].map(Some);
        let hitters = PlayerId::all().filter(|&id| hit.contains(&frame.player(id).attempt));
        let counts = !matches!(frame.mode, PlayMode::Offence(..) | PlayMode::ShootOut(..));
        struck.extend(hitters.filter(|_| counts).map(|id| (chosen_at, id)));
        chosen_at = frame.time;
    }

    let mut touches = Vec::new();
    for path in recording::find(recordings)? {
        let recording = Recording::open(&path)?;
        let Some(id) = recording.header().agent.id() else { continue };
        let mut meant = HashMap::new();
        for (index, stamp) in recording.stamps().iter().enumerate() {
            if let Some(answer) = recording.answer(index)
                && let Some(BodyCommand::Kick { .. } | BodyCommand::Tackle { .. }) =
                    answer.command.body
                && struck.contains(&(stamp.time, id))
            {
                meant.insert(stamp.time, answer.intention.map(|aim| (aim.kind, aim.receiver)));
            }
        }
        touches.extend(meant.into_iter().map(|(time, meant)| [meant, found.remove(&(time, id))]));
        // What is left was found where he made no kick at all.
        touches
            .extend(found.extract_if(|key, _| key.1 == id).map(|(_, found)| [None, Some(found)]));
    }
    Ok(touches)
}

/// The share with Wilson's 95% interval.
fn share(trials: impl Iterator<Item = bool>) -> String {
    let (hits, count) =
        trials.fold((0.0, 0.0), |(hits, count), hit| (hits + f64::from(hit), count + 1.0));
    if count == 0.0 {
        return "none of 0".into();
    }
    let square = 1.96 * 1.96;
    let middle = (hits + square / 2.0) / (count + square);
    let margin =
        1.96 * (hits * (count - hits) / count + square / 4.0_f64).sqrt() / (count + square);
    format!("{:.3} ({:.3} to {:.3}) of {count}", hits / count, middle - margin, middle + margin)
}

fn main() -> Result<()> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (pairs, odd) = paths.as_chunks();
    ensure!(!pairs.is_empty() && odd.is_empty(), "give each log and then its recordings");
    let touches = pairs.iter().map(|[log, recordings]| compare(log, recordings));
    let touches = touches.collect::<Result<Vec<_>>>()?.concat();
    let kinds = || touches.iter().map(|touch| touch.map(|reading| reading.map(|(kind, _)| kind)));
    for kind in [Pass, Shoot] {
        let [recall, precision] = [0, 1].map(|list| {
            share(
                kinds()
                    .filter(|pair| pair[list] == Some(kind))
                    .map(|[meant, found]| meant == found),
            )
        });
        println!("{kind:?}: precision {precision}, recall {recall}");
    }
    let passes = touches.iter().filter(|touch| matches!(touch, [Some((Pass, _)), Some((Pass, _))]));
    println!("Receiver: right in {}", share(passes.map(|[meant, found]| meant == found)));
    let mut confusions = BTreeMap::<_, u32>::new();
    for [meant, found] in kinds() {
        *confusions.entry(format!("Meant {meant:?}, found {found:?}")).or_default() += 1;
    }
    confusions.iter().for_each(|(pair, count)| println!("{pair}: {count}"));
    Ok(())
}
