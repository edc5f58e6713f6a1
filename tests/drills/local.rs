//! Drills in one process.

use super::*;
use approx::assert_abs_diff_eq;
use lanner::arena::drill::Moments;
use lanner::game::{Angle, Frame, Motion, PlayMode, Restart, Side, vector};
use lanner::model::{Budget, Setup};
use lanner::protocol::log::{Format, GameLogWriter};
use std::sync::Arc;

fn scores(report: &Value, row: usize) -> Vec<f64> {
    results(report, row).iter().map(|episode| episode["score"].as_f64().unwrap()).collect()
}

fn mean_and_error(samples: &[f64]) -> [f64; 2] {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum();
    [mean, (squares / (count - 1.0) / count).sqrt()]
}

#[track_caller]
fn assert_estimates(value: &Value, samples: &[f64]) {
    let reported = ["mean", "stderr"].map(|key| value[key].as_f64().unwrap());
    assert_abs_diff_eq!(reported[..], mean_and_error(samples)[..], epsilon = 1e-9);
}

#[test]
fn episodes_start_as_drawn_and_end_as_the_referee_says() {
    let folder = folder();
    let report = drill(&folder, "shot.toml --episodes=12 --out=kept");
    check_stray_shots(&folder, &report, 1e-3);
    assert_eq!(report["episodes"], 12);
    assert_estimates(&report, &scores(&report, 0));

    let (frames, first) = watch(&folder, &results(&report, 0)[0]);
    let mut turned =
        frames[first].players[11..].iter().filter(|p| p.motion.position.y.abs() < 34.0);
    assert_eq!(turned.next().unwrap().body.abs(), 90.0);
    assert_eq!((first, frames.last().unwrap().mode), (5, PlayMode::TimeOver));
}

#[test]
fn a_seed_repeats_a_drill_on_any_threads_in_parts_and_from_rust() {
    let folder = folder();
    let play = |arguments| drill(&folder, &format!("chase {arguments}"));
    let whole = play("--episodes=8 --jobs=1");
    assert_eq!(play("--episodes=8 --jobs=3"), whole);
    assert_eq!(results(&play("--episodes=3 --first=5"), 0), &results(&whole, 0)[5..]);
    assert_ne!(scores(&play("--episodes=8 --seed=2"), 0), scores(&whole, 0));
    assert_eq!(folder.read_dir().unwrap().count(), 1, "no file was asked for");

    let setup = Arc::new(Setup { budget: Budget::Fast, ..Setup::default() });
    let drill = Drill::new(Scene::built_in("chase").unwrap(), 1);
    let episodes = drill.run(&[setup.clone(), setup], 0..8).unwrap();
    assert_eq!(serde_json::json!(episodes), whole["rows"][0]["results"]);
}

#[test]
fn two_candidates_are_compared_start_by_start() {
    let folder = folder();
    let compare = |second| {
        drill(&folder, &format!("open-play --episodes=2 --left=lanner {second} --out=kept"))
    };
    assert_eq!(compare("--left=lanner")["difference"]["interval"], serde_json::json!([0.0, 0.0]));
    let report = compare("--left=lanner:budget=full");
    let (first, second) = (scores(&report, 0), scores(&report, 1));
    assert_ne!(first, second);
    assert_estimates(&report["difference"], &[first[0] - second[0], first[1] - second[1]]);
    // The first comparison's logs were not overwritten.
    assert_eq!(results(&report, 1)[1]["log"], "kept/second-2/episode-000001.rcg");
}

#[test]
fn every_listed_scene_plays() {
    let folder = folder();
    let list = drill(&folder, "--list");
    let scenes = list["scenes"].as_array().unwrap();
    assert_eq!(scenes.len(), std::fs::read_dir("drills").unwrap().count());
    for scene in scenes {
        let name = scene["name"].as_str().unwrap();
        let text = printed(&folder, &format!("{DRILL} {name} --episodes=1"));
        assert!(text.starts_with(name) && text.contains("| lanner | 1 "), "{text}");
        assert_ne!(scene["about"].as_str().unwrap(), "");
    }
}

#[test]
fn a_set_play_begins_in_its_mode() {
    let folder = folder();
    for (name, side) in [("corners", Side::Left), ("defending-corners", Side::Right)] {
        let report = drill(&folder, &format!("{name} --episodes=1 --out=kept"));
        let (frames, first) = watch(&folder, &results(&report, 0)[0]);
        assert_eq!(frames[first + 1].mode, PlayMode::Restart(Restart::CornerKick, side));
        assert_eq!(frames[first + 1].ball.position.x, 51.5 * side.sign());
    }
}

/// A ball rolls along y = 20 for 30 cycles, and cycle 31 is the wait after a goal.
fn write_log(folder: &Folder) -> Vec<Frame> {
    let rules = lanner::sim::draw_rules(Default::default(), Default::default(), 5);
    let frames = (1..=31).map(|time| {
        let mode = if time == 31 { PlayMode::AfterGoal(Side::Left) } else { PlayMode::PlayOn };
        let ball = Motion { position: vector(time.into(), 20.0), velocity: vector(1.0, 0.0) };
        let mut frame = Frame { time, mode, ball, ..Frame::default() };
        for (index, state) in frame.players.iter_mut().enumerate() {
            (state.on_pitch, state.goalie, state.player_type) = (index != 5, index % 11 == 0, 17);
            (state.motion.position, state.body) =
                (vector(index as f64 * 2.0, -9.0), Angle::new(40.0));
            state.stamina = lanner::game::Stamina::fresh(&rules.server, &rules.types[17]);
            state.stamina.level = 3000.0;
        }
        frame
    });
    let frames: Vec<_> = frames.collect();
    let file = std::fs::File::create(folder.join("match.rcg")).unwrap();
    let mut log = GameLogWriter::new(file, Format::Version6, &rules).unwrap();
    frames.iter().for_each(|frame| log.frame(frame, [None; 2]).unwrap());
    frames
}

#[test]
fn a_drill_starts_from_any_cycle_of_a_log_on_either_side() {
    let folder = folder();
    let logged = write_log(&folder);
    for (side, name) in Side::BOTH.into_iter().zip(["--side=left", "--side=RIGHT"]) {
        let arguments = "shot.toml --from=match.rcg --cycle=20,9 --out=kept --episodes=3";
        let report = drill(&folder, &format!("{arguments} {name}"));
        for (episode, cycle) in results(&report, 0).iter().zip([20, 9, 20]) {
            let (frames, first) = watch(&folder, episode);
            for back in [0, 3] {
                let ball = logged[cycle - 1 - back].ball.position * side.sign();
                assert!(frames[first - back].ball.position.distance(ball) < 0.1);
            }
            for id in PlayerId::all() {
                let source = PlayerId { side: Side::BOTH[usize::from(id.side != side)], ..id };
                let (was, is) = (logged[cycle - 1].player(source), frames[first].player(id));
                if !was.on_pitch {
                    assert!(is.motion.position.y.abs() > 34.0);
                    continue;
                }
                assert!(is.motion.position.distance(was.motion.position * side.sign()) < 1e-3);
                assert!(is.body.unit().distance(was.body.unit() * side.sign()) < 0.02);
                assert_eq!(is.player_type, 17);
                assert!(frames[first + 1].player(id).stamina.level < 3100.0);
            }
        }
    }
    let moments = Moments::read(&folder.join("match.rcg"), &[], Side::Left);
    assert!(moments.is_err());
    let late = complaint(&folder, "drill --from=match.rcg --cycle=31 server::ball_rand=0");
    assert!(late.contains("match.rcg: choose a cycle up to 30"), "{late}");
}

#[test]
fn a_request_that_cannot_be_met_is_refused_by_name() {
    let folder = folder();
    for (arguments, words) in [
        ("shoting", "no scene is called `shoting`; there are chase, "),
        ("none.toml", "none.toml: No such file"),
        ("server::wind_force=1", "name a scene"),
        ("chase --episodes=0", "--episodes"),
        ("chase --left=lanner --left=lanner --left=lanner", "at most two"),
        ("chase server::half_time=3", "a half has only 30"),
        ("chase --server=none", "no program none"),
        ("--from=shot.toml --cycle=1", "shot.toml"),
    ] {
        let complaint = complaint(&folder, &format!("{DRILL} {arguments}"));
        assert!(complaint.contains(words), "{complaint}");
    }
}
