//! A player's thought, from his recording.

use std::path::Path;

use lanner::game::PlayMode;
use lanner::protocol::log::GameLogReader;
use lanner::recording::{Recording, Stamp};
use lanner::viewer::png;
use resvg::tiny_skia::Pixmap;

use crate::{Site, around_centre, folder_with_log, lanner};

/// Leaves `logs/match-SEED.rcg`, and the recordings in `recorded/SEED`.
fn play(folder: &Path, seed: u8) {
    let mut command = lanner(folder, &["match", "--budget=fast", "server::half_time=8"]);
    command.args([format!("--seed={seed}"), format!("--record=recorded/{seed}")]);
    assert!(command.output().unwrap().status.success());
}

#[test]
fn every_frame_shows_the_plan_that_he_had_in_whatever_order_they_are_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), 1);
    let view = ["view", "logs/match-1.rcg", "--recording=recorded/1"];
    let site = Site::open(lanner(folder.path(), &view));
    assert_eq!(site.final_summary()["recorded"].as_array().unwrap().len(), 22);
    let recording = Recording::open(&folder.path().join("recorded/1/right-09.jsonl.gz")).unwrap();
    let log = GameLogReader::open(folder.path().join("logs/match-1.rcg")).unwrap();
    let frames: Vec<_> = log.map(Result::unwrap).enumerate().collect();
    let in_play = frames.iter().filter(|(_, frame)| frame.mode != PlayMode::TimeOver);

    let thought = |frame| site.json(&format!("/api/thought?player=19&frame={frame}"));
    let backward: Vec<_> = in_play.clone().rev().map(|&(index, _)| thought(index)).collect();
    assert!(backward.len() > 150);
    let mut errors = Vec::new();
    for ((index, frame), earlier) in in_play.zip(backward.iter().rev()) {
        assert_eq!(thought(*index), *earlier, "frame {index}");
        assert!(earlier["warning"].is_null(), "frame {index}: {}", earlier["warning"]);
        errors.push(earlier["errors"]["own"].as_f64().unwrap());
        if frame.mode == PlayMode::PlayOn {
            let stamp = Stamp { time: frame.time, stopped: u32::MAX };
            let plan = recording.answer(recording.index(stamp).unwrap()).unwrap().plan;
            let chosen = std::iter::successors(Some(&earlier["tree"]), |branch| {
                branch["children"].as_array()?.iter().find(|child| child["chosen"] == true)
            });
            let path: Vec<_> = chosen.map(|branch| branch["task"].as_str().unwrap()).collect();
            assert_eq!(path.join(" > "), plan, "frame {index}");
        }
    }
    // In his team's frame, and not the server's, his particles would be many metres off.
    errors.sort_by(f64::total_cmp);
    assert!(errors[errors.len() / 2] < 0.5);
}

#[test]
fn a_recording_of_another_match_is_found_out() {
    let folder = folder_with_log();
    play(folder.path(), 1);
    play(folder.path(), 2);
    let complaint = |log, recording, frame: u32| {
        let mut view = lanner(folder.path(), &["view", log, "--recording", recording]);
        view.args(["--player=l9", "--out=a.svg", "--force", &format!("--frame={frame}")]);
        String::from_utf8(view.output().unwrap().stderr).unwrap()
    };
    assert_eq!(complaint("logs/match-1.rcg", "recorded/1/left-09.jsonl.gz", 70), "");
    assert!(complaint("game.rcg", "recorded/1", 5).contains(r#"he played for "Lanner_L""#));
    assert!(complaint("logs/match-1.rcg", "recorded", 70).contains("several matches"));
    let doubts = |frame| complaint("logs/match-1.rcg", "recorded/2", frame);
    assert!([70, 110, 150].map(doubts).concat().contains("Is the recording of this match?"));
}

#[test]
fn a_picture_has_his_plan_and_his_particles_where_he_stands() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), 1);
    let mut view = lanner(folder.path(), &["view", "logs/match-1.rcg", "--recording=recorded/1"]);
    view.args(["--frame=40", "--player=r6", "--zoom=10", "--out=a.svg"]);
    assert!(view.output().unwrap().status.success());
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.contains("Root &gt; "));
    let hidden = svg.replace(r#"class="cloud myself""#, r#"display="none""#);
    let [with, without] = [svg, hidden].map(|svg| Pixmap::decode_png(&png(&svg).unwrap()).unwrap());
    assert!(around_centre(&with, 100) != around_centre(&without, 100));
}
