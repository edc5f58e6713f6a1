//! `--record` and `lanner replay`, as a user runs them.

use std::io::Read;
use std::path::Path;

use crate::{PLAYED, SHORT, complaint, json, lanner};

/// Of so many agents, each for at least so many cycles.
fn assert_reproduced(folder: &Path, agents: usize, least: u64) {
    let done = lanner(folder, "replay rec --check --json").assert().success().stderr("");
    let report: serde_json::Value = serde_json::from_slice(&done.get_output().stdout).unwrap();
    assert_eq!(report["differences"], 0);
    let cycles = report["agents"].as_array().unwrap().iter().map(|agent| &agent["cycles"]);
    assert_eq!(cycles.filter(|cycles| cycles.as_u64() >= Some(least)).count(), agents);
}

fn record_on(server: &str) {
    let folder = tempfile::tempdir().unwrap();
    let played = json(folder.path(), &format!("{SHORT} --server {server} --record rec"));
    assert_reproduced(folder.path(), 24, 191);
    let scores =
        json(folder.path(), &format!("replay rec --truth {}", played["log"].as_str().unwrap()));
    assert!(scores["self_position"].as_f64().unwrap() < 0.2, "{scores}");
}

#[test]
fn a_match_in_one_process_replays_with_no_difference() {
    assert_reproduced(&PLAYED, 24, 191);
    let done = lanner(&PLAYED, "replay rec/left-coach.jsonl.gz").assert().success();
    assert!(done.get_output().stdout.starts_with(b"No difference"));
}

#[test]
fn a_match_on_serve_replays_with_no_difference() {
    record_on("serve");
}

#[test]
#[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
fn a_match_on_rcssserver_replays_with_no_difference() {
    record_on(&std::env::var("RCSSSERVER").unwrap());
}

#[test]
fn recording_changes_no_play_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let play =
        |extra| json(folder.path(), &format!("{SHORT} --seed 2 {extra}"))["signature"].take();
    let unrecorded = play("");
    (0..2).for_each(|_| assert_eq!(play("--record rec"), unrecorded));
    assert_eq!(folder.path().join("rec").read_dir().unwrap().count(), 48);
}

#[test]
fn a_series_has_a_folder_for_each_match() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), &format!("{SHORT} server::half_time=2 --games 2 --record rec"));
    assert!(folder.path().join("rec/match-000001/right-coach.jsonl.gz").is_file());
    assert_reproduced(folder.path(), 48, 40);
}

#[test]
fn a_command_that_is_not_reproduced_is_listed_with_its_cycle() {
    let mut text = String::new();
    let file = std::fs::File::open(PLAYED.join("rec/left-01.jsonl.gz")).unwrap();
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    // The last, which no later belief follows from.
    let last = text.rfind("{\"answer\"").unwrap();
    let forged = r#"{"answer":{"command":{"body":{"kick":[12,34]}},"plan":"Forged"}}"#;
    text.replace_range(last..last + text[last..].find('\n').unwrap(), forged);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("goalie.jsonl"), text).unwrap();

    let report = json(folder.path(), "replay .");
    let change = &report["agents"][0]["changes"][0];
    assert!(report["differences"] == 1 && change["cycle"].as_u64() >= Some(199), "{report}");
    assert_eq!([&change["kind"], &change["recorded"]["command"]], ["task", "(kick 12 34)"]);
    let failed = lanner(folder.path(), "replay . --check").assert().failure();
    let printed = String::from_utf8_lossy(&failed.get_output().stdout);
    assert!(printed.contains("was Forged  (kick 12 34)\n  now Root > "), "{printed}");
}

#[test]
fn other_parameters_change_the_decisions_of_those_who_played_without_them() {
    let differences = |arguments| json(&PLAYED, &format!("replay rec {arguments}"));
    let by_side = |report: serde_json::Value| {
        let agents = report["agents"].as_array().unwrap().chunks(12);
        agents.map(|side| side.iter().any(|agent| agent["differences"] != 0)).collect::<Vec<_>>()
    };
    assert_eq!(by_side(differences("--parameters bold.toml")), [false, true]);
    assert_eq!(by_side(differences("--defaults")), [true, false]);
}

#[test]
fn a_cycle_is_explained_with_probabilities_and_values() {
    let moment = json(&PLAYED, "replay rec --cycle 50");
    let players = moment["players"].as_array().unwrap();
    assert_eq!(players.len(), 22);
    assert!(players.iter().all(|it| it["tree"]["task"] == "Root" && it["sent"] == it["decided"]));
    let done = lanner(&PLAYED, "replay rec --cycle 50").assert().success();
    let text = String::from_utf8_lossy(&done.get_output().stdout);
    assert!(["> Root", "value ", "probability "].iter().all(|word| text.contains(word)), "{text}");
    let dashes: Vec<_> = text.lines().filter(|line| line.contains(" dash  ")).collect();
    assert!(!dashes.is_empty() && dashes.iter().all(|line| line.contains("(dash ")), "{text}");
}

#[test]
fn mistakes_are_named() {
    for (arguments, cause) in [
        ("replay rec --cycle 9999", "no player recorded here decided in cycle 9999"),
        ("replay logs", "logs: no recording here"),
        ("replay logs/match-1.rcg", "line 1: not a Lanner recording"),
        ("replay absent", "absent: No such file"),
        ("replay rec --truth bold.toml", "bold.toml"),
        ("match --record bold.toml", "bold.toml: File exists"),
        ("player --port 1 --record bold.toml", "bold.toml: File exists"),
    ] {
        let said = complaint(&PLAYED, arguments);
        assert!(said.contains(cause) && said.lines().count() == 1, "{said}");
    }
}
