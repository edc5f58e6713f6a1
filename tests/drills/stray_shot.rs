//! A scene whose ending follows from its start, and the check of its episodes on any ground.

use super::*;
use lanner::arena::drill::Start;
use lanner::game::Frame;
use lanner::protocol::log::GameLogReader;

/// A shot that nobody can stop goes in or wide, as its aim is drawn.
pub const STRAY_SHOT: &str = "\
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

/// The frames of an episode's log, and which of them is its start.
pub fn watch(folder: &Folder, episode: &Value) -> (Vec<Frame>, usize) {
    let log = GameLogReader::open(folder.join(episode["log"].as_str().unwrap())).unwrap();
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
pub fn check_stray_shots(folder: &Folder, report: &Value, tolerance: f64) {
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
