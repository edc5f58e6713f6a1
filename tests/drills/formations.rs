//! A formation fitted to logs that were written from a known one.

use super::*;
use lanner::game::{Frame, PlayMode, Rules, Side, vector};
use lanner::model::Formations;
use lanner::model::formation::Situation;
use lanner::protocol::log::{Format, GameLogWriter};
use std::fs::File;
use std::io::BufWriter;

/// Who in the logs plays each of our numbers' parts.
const NUMBERS: [u8; 11] = [7, 1, 2, 3, 4, 5, 6, 11, 10, 9, 8];

/// The ball roams the pitch, and the team stands in our formations, 2 m further back.
fn write_log(folder: &Folder, name: &str, side: Side, cycles: u32) {
    let file = BufWriter::new(File::create(folder.join(name)).unwrap());
    let mut writer = GameLogWriter::new(file, Format::Version6, &Rules::default()).unwrap();
    let mut names = ["Rivals", "Others"].map(|name| name.parse().ok());
    names.rotate_left(side.index());
    let (names, own) = (names.each_ref().map(Option::as_ref), Formations::default());
    let mut frame = Frame::default();
    for time in 1..=cycles {
        let (owner, situation) = match time / 100 % 2 {
            0 => (side, Situation::Attack),
            _ => (side.other(), Situation::Defense),
        };
        let along = |step: f64| (f64::from(time + cycles) * step).fract() - 0.5;
        let ball = vector(105.0 * along(0.7548777), 68.0 * along(0.5698403));
        (frame.time, frame.mode) = (time, PlayMode::PlayOn);
        frame.ball.position = ball * side.sign();
        for (number, place) in NUMBERS.into_iter().zip(own.get(situation).positions(ball)) {
            let [ours, theirs] = [side, side.other()].map(|side| PlayerId { side, number }.index());
            frame.players[ours].motion.position = (place - vector(2.0, 0.0)) * side.sign();
            frame.players[theirs].motion.position = vector(f64::from(number), 38.0);
            (frame.players[ours].on_pitch, frame.players[theirs].on_pitch) = (true, true);
        }
        if time % 4 == 0 {
            frame.mode = PlayMode::Restart(lanner::game::Restart::FreeKick, owner);
        }
        writer.frame(&frame, names).unwrap();
    }
    (frame.mode, frame.stopped) = (PlayMode::TimeOver, 1);
    writer.frame(&frame, names).and_then(|()| writer.finish(&frame, names)).unwrap();
}

#[test]
fn a_teams_places_are_found_whatever_its_side_and_numbers() {
    let folder = folder();
    write_log(&folder, "a.rcg", Side::Right, 3000);
    write_log(&folder, "b.rcg", Side::Left, 600);
    let report = json(&folder, "fit a.rcg b.rcg --formation rivals --out found");
    assert_eq!(report["numbers"], serde_json::json!(NUMBERS));
    for score in [0, 1].map(|index| &report["models"][index]) {
        let [loss, baseline] =
            ["held_out_loss", "baseline_loss"].map(|key| score[key].as_f64().unwrap());
        assert!(loss < 0.05 * baseline, "{score}");
    }
    let (found, own) = (Formations::load(&folder.join("found")).unwrap(), Formations::default());
    for situation in [Situation::Attack, Situation::Defense] {
        let gaps = found.get(situation).samples().iter().flat_map(|sample| {
            let pairs = sample.players.iter().zip(own.get(situation).positions(sample.ball));
            pairs.map(|(found, own)| found.distance(own - vector(2.0, 0.0)))
        });
        let gap = gaps.collect::<lanner::estimate::Mean>().mean().unwrap();
        assert!(gap < 1.5, "{situation:?}: {gap}");
    }
    json(&folder, "drill shot.toml --episodes 1 --left lanner:formations=found");
}

#[test]
fn too_little_data_gives_a_message_and_no_file() {
    let folder = folder();
    write_log(&folder, "a.rcg", Side::Left, 300);
    write_log(&folder, "b.rcg", Side::Left, 300);
    for (line, words) in [
        ("a.rcg --formation Rivals", "needs two of the team's matches"),
        ("a.rcg b.rcg --formation Rivals", "needs 500 cycles"),
        ("a.rcg b.rcg --formation Rival", "there are Others, Rivals"),
    ] {
        let error = complaint(&folder, &format!("fit {line} --out found"));
        assert!(error.contains(words), "{error}");
    }
    assert!(!folder.join("found").exists());
}
