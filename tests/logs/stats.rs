//! `lanner stats`, run as a user would.

use std::path::Path;

use lanner::model::{Forecast, Models};
use lanner::protocol::log::Format;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command::{complaint, json as object, lanner};
use crate::reading::TEXT_LOG;
use crate::story::{self, TEAMS};

/// Holds the story as `a.rcg`, and these files.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let (folder, story) = (TempDir::new().unwrap(), story::log(Format::Version6, TEAMS));
    for (name, text) in [("a.rcg", &*story)].iter().chain(files) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

fn printed(folder: &Path, arguments: &str) -> String {
    let done = lanner(folder, arguments).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn is_refused(folder: &Path, arguments: &str, cause: &str) {
    let said = complaint(folder, arguments);
    assert!(said.contains(cause), "{said}");
}

#[test]
fn one_log_has_its_result_at_the_top() {
    let folder = folder(&[]);
    // A value of its own, so that the order of the losses does not move with each fit.
    let mut models = Models::unfitted();
    models[Forecast::WonFor].model.curves[0] =
        [-1.0, -1.0, -1.0, -2.0, -3.0, -3.0, -3.0, -3.0, -3.0];
    lanner::store::save(&folder.path().join("models.json"), &models).unwrap();
    let found = object(folder.path(), "stats a.rcg --models models.json");
    let result = ["teams", "goals", "penalties", "cycles"].map(|key| &found[key]);
    assert_eq!(json!(result), json!([TEAMS, [1, 1], [1, 0], 83]));
    let left = ["passes", "shots", "balls_lost"].map(|key| &found["statistics"][0][key]);
    assert_eq!(json!(left), json!([1, 1, 1]));

    let losses = found["losses"].as_array().unwrap();
    let entries: Vec<_> =
        losses.iter().map(|loss| [&loss["log"], &loss["cycle"], &loss["cause"]]).collect();
    let expected = json!([
        ["a.rcg", 15, "runner_unmarked"],
        ["a.rcg", 39, "given_away"],
        ["a.rcg", 26, "dribble_cut_out"]
    ]);
    assert_eq!(json!(entries), expected);
    assert!(losses.is_sorted_by(|a, b| a["cost"].as_f64() > b["cost"].as_f64()));

    let table = printed(folder.path(), "stats a.rcg");
    assert!(table.starts_with("A_1_b 1 - 1 Real_2, 1 - 0 on penalties (83 cycles"), "{table}");
    assert!(table.contains("| goal: runner unmarked"), "{table}");
}

#[test]
fn a_folder_is_summed_by_team_whichever_side_it_played() {
    let [home, away] =
        [["Us_L", "Them_R"], ["Them_L", "Us_R"]].map(|teams| story::log(Format::Json, teams));
    let files = [
        ("s/1/m.rcg", &*home),
        ("s/1/m.rcl", TEXT_LOG),
        ("s/2/m.RCG.gz", &away),
        ("s/notes.txt", ""),
    ];
    let folder = folder(&files);
    let found = object(folder.path(), "stats s --team us --cause given_away");
    let [us] = &found["summary"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(json!([found["games"], us["team"], us["won"], us["lost"]]), json!([2, "Us", 1, 1]));
    assert_eq!(us["statistics"]["passes"]["mean"], 0.5);
    let [loss] = &found["losses"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(loss["log"], "s/1/m.rcg");
    assert_eq!(printed(folder.path(), "stats s --csv --team Us").lines().count(), 3);
    is_refused(folder.path(), "stats s --team Nobody", "the logs have Us, Them");
}

#[test]
fn a_team_that_played_itself_is_found_by_its_name_or_by_one_side() {
    let folder = folder(&[("b.rcg", &story::log(Format::Version6, ["Us_L", "Us_R"]))]);
    for (name, expected) in [("Us", json!(["Us_L", "Us_R"])), ("Us_R", json!(["Us_R"]))] {
        let found = object(folder.path(), &format!("stats . --team {name}"));
        let teams = found["summary"].as_array().unwrap().iter().map(|team| team["team"].clone());
        assert_eq!(Value::from_iter(teams), expected);
    }
}

#[test]
fn a_match_that_was_cut_short_has_no_result_and_spoils_no_mean() {
    let whole = story::log(Format::Version6, TEAMS);
    let folder = folder(&[("b.rcg", &whole[..whole.find("(show 30 ").unwrap() + 99])]);
    let summary = |logs: &str| object(folder.path(), &format!("stats {logs}"))["summary"].take();
    for logs in ["a.rcg b.rcg", "b.rcg a.rcg"] {
        assert_eq!(summary(logs), summary("a.rcg"), "{logs}");
    }
    assert!(printed(folder.path(), "stats .").starts_with("2 matches, 1 of them unfinished"));

    let alone = object(folder.path(), "stats b.rcg");
    let left = &alone["summary"][0];
    let found = json!([alone["finished"], alone["goals"], left["won"], left["games"]]);
    assert_eq!(found, json!([false, [1, 0], 0, 1]));
    assert!(printed(folder.path(), "stats b.rcg").starts_with("A_1_b 1 - 0 Real_2, unfinished"));
    assert!(printed(folder.path(), "stats b.rcg --csv").ends_with(",false\n"));
    let fitted = object(folder.path(), "fit --check b.rcg");
    assert_eq!(fitted["warnings"], json!(["b.rcg: the log is cut short after cycle 29"]));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let folder = folder(&[("b.rcl", TEXT_LOG)]);
    let logs = ["a.rcg b.rcl"; 40].join(" ");
    let [one, three] = [1, 3].map(|jobs| object(folder.path(), &format!("stats {logs} -j {jobs}")));
    assert!(one == three && one["games"] == 80);
}

#[test]
fn a_bad_log_is_named_and_the_rest_still_count() {
    let folder = folder(&[("b.rcg", "ULG6\n(oops)\n"), ("empty/notes.txt", "")]);
    let failed = lanner(folder.path(), "stats .").assert().failure();
    let [report, said] = [&failed.get_output().stdout, &failed.get_output().stderr];
    assert!(String::from_utf8_lossy(said).contains("b.rcg, line 2: unknown record"));
    assert!(report.starts_with(b"A_1_b 1 - 1 Real_2"));
    let failed = lanner(folder.path(), "stats . --json").assert().failure();
    let found: Value = serde_json::from_slice(&failed.get_output().stdout).unwrap();
    assert_eq!((&found["games"], found["failures"].as_array().unwrap().len()), (&json!(1), 1));
    is_refused(folder.path(), "stats absent.rcg", "absent.rcg: No such");
    is_refused(folder.path(), "stats empty", "empty: no .rcg or .rcl file");
}

#[test]
fn names_stay_text_in_csv_and_on_the_page() {
    let log = story::log(Format::Version6, TEAMS)
        .replace(TEAMS[0], "=1+2,\"")
        .replace(TEAMS[1], "<script>");
    let folder = folder(&[("@b.rcg", &log)]);
    let teams = printed(folder.path(), "stats @b.rcg --csv --report page.html");
    assert!(teams.contains("\n'@b.rcg,left,\"'=1+2,\"\"\",<script>,83,1,1,1,"), "{teams}");
    let losses = printed(folder.path(), "stats @b.rcg --csv=losses");
    assert!(losses.contains("\n'@b.rcg,39,\"'=1+2,\"\"\",left,,given_away,"), "{losses}");
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
}

#[test]
fn the_report_stands_alone_and_replaces_no_file_unasked() {
    let folder = folder(&[("page.html", "mine")]);
    let page = || std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    is_refused(folder.path(), "stats a.rcg --report page.html", "--force replaces it");
    assert_eq!(page(), "mine");
    printed(folder.path(), "stats a.rcg --report page.html --force");
    let page = page();
    for drawn in
        ["Cycle 24: goal by 3", "Player 3: goal", "2 to 3: 1, and 0 back", "class=\"heat\""]
    {
        assert!(page.contains(drawn), "{drawn}");
    }
    for absent in ["src=", "href=", "url(", "@import", "NaN"] {
        assert!(!page.contains(absent), "{absent}");
    }
}

#[test]
fn recordings_tell_why_a_ball_was_cut_out_but_only_in_their_own_match() {
    let folder = folder(&[]);
    let is_cut_out = |loss: &Value| loss["cause"].as_str().unwrap().ends_with("cut_out");
    let stats = |line: &str| object(folder.path(), &format!("stats {line}"));
    let play = |seed: &u32| {
        let rules = "server::half_time=15";
        let line =
            format!("match --budget fast --seed {seed} --out {seed} --record r/{seed} {rules}");
        printed(folder.path(), &line);
        stats(&seed.to_string())["losses"].as_array().unwrap().iter().any(is_cut_out)
    };
    let seed = (0..30).find(play).expect("some ball is cut out");

    let [plain, explained] = ["", " --recordings r"].map(|more| stats(&format!("{seed}{more}")));
    assert_eq!(
        (&explained["warnings"], &explained["statistics"]),
        (&json!([]), &plain["statistics"])
    );
    assert!(!explained["losses"].as_array().unwrap().iter().any(is_cut_out), "{explained}");
    let stranger = stats("a.rcg --recordings r");
    assert_eq!(stranger["warnings"], json!(["a.rcg: no recording is of this match"]));
    assert_eq!(stranger["losses"], stats("a.rcg")["losses"]);
}
