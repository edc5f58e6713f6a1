//! `lanner drill`, `tune` and `improve`, run as a user would. Nothing here depends on how well we play.

mod fitting;
mod formations;
mod help;
mod improving;
mod local;
mod manual;
mod scenes;
#[cfg(target_os = "linux")]
mod servers;
mod tuning;

use lanner::arena::drill::{Drill, Scene, Start};
use lanner::game::{Frame, Plane, PlayerId};
use lanner::protocol::log::GameLogReader;
use serde_json::Value;
use std::process::{Command, Output};
use tempfile::TempDir;

const LANNER: &str = env!("CARGO_BIN_EXE_lanner");

/// A shot that nobody can stop goes in or wide, as its aim is drawn.
const STRAY_SHOT: &str = "\
# A shot from nowhere.
version = 1
cycles = 10
look = 6
ball = { x = 47, y = [0, 11], aim = { x = 1000, y = 0 }, speed = 2.5 }
ours = [{ number = 9, x = [20, 25], y = [-5, 5] }]
theirs = [{ number = 4, from = 'ball', x = -30, y = [8, 12], body = 90 }]

[score]
measure = 'goals'
endings = { scored = 1 }
";

/// A folder to run in, which holds that scene as `shot.toml`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("shot.toml"), STRAY_SHOT).unwrap();
    folder
}

fn drill(folder: &TempDir, arguments: &[&str]) -> Output {
    let mut command = Command::new(LANNER);
    command.args(["drill", "--budget=fast"]).args(arguments).env("LANNER", LANNER);
    command.current_dir(folder).output().unwrap()
}

/// Takes the arguments as a shell would.
fn lanner(folder: &TempDir, line: &str) -> Output {
    Command::new(LANNER).args(shlex::split(line).unwrap()).current_dir(folder).output().unwrap()
}

#[track_caller]
fn json(output: Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// What a failing command prints.
#[track_caller]
fn failure(output: Output) -> String {
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[track_caller]
fn report(folder: &TempDir, arguments: &[&str]) -> Value {
    json(drill(folder, &[arguments, &["--json"]].concat()))
}

#[track_caller]
fn complaint(folder: &TempDir, arguments: &[&str]) -> String {
    failure(drill(folder, arguments))
}

#[track_caller]
fn answer(folder: &TempDir, line: &str) -> Value {
    json(lanner(folder, &format!("{line} --json")))
}

#[track_caller]
fn refusal(folder: &TempDir, line: &str) -> String {
    failure(lanner(folder, line))
}

fn results(report: &Value, row: usize) -> &[Value] {
    report["rows"][row]["results"].as_array().unwrap()
}

/// The frames of an episode's log, and which of them is its start.
fn watch(folder: &TempDir, episode: &Value) -> (Vec<Frame>, usize) {
    let log = GameLogReader::open(folder.path().join(episode["log"].as_str().unwrap())).unwrap();
    let frames: Vec<_> = log.map_while(Result::ok).collect();
    let first = frames.iter().position(|frame| episode["first_cycle"] == frame.time).unwrap();
    (frames, first)
}

#[track_caller]
fn assert_placed(frame: &Frame, start: &Start, tolerance: f64) {
    assert!(frame.ball.position.distance(start.ball.position) < 1e-3);
    for id in PlayerId::all() {
        let position = frame.player(id).motion.position;
        match start.players[id.index()] {
            Some(place) => assert!(position.distance(place.motion.position) < tolerance, "{id:?}"),
            None => assert!(position.y.abs() > 34.0, "{id:?} has left the bench"),
        }
    }
}

/// Holds each episode of `shot.toml` against its start: both its log and its ending.
fn check_stray_shots(folder: &TempDir, report: &Value, tolerance: f64) {
    let drill = Drill::new(Scene::read("shot", STRAY_SHOT).unwrap(), 1);
    let mut endings = std::collections::BTreeSet::new();
    for (index, episode) in results(report, 0).iter().enumerate() {
        let (start, (frames, first)) = (drill.start(index), watch(folder, episode));
        assert_placed(&frames[first], &start, tolerance);
        let (ending, score) = match start.ball.position.y.abs() {
            ..6.0 => ("scored", 1.0),
            8.0.. => ("their_restart", 0.0),
            _ => continue,
        };
        assert_eq!((&episode["ending"], &episode["score"]), (&ending.into(), &score.into()));
        assert_eq!((&episode["index"], &episode["cycles"]), (&index.into(), &3.into()));
        endings.insert(ending);
    }
    assert_eq!(endings.len(), 2);
}
