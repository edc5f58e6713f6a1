//! Input of every kind that is past its limits, refused within a cap on memory and on CPU time.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::reading::gzip;

/// 400 MiB of address space, and 10 s. Each thread would reserve room of its own.
const CAPS: &str = "ulimit -v 409600 && ulimit -t 10 && RAYON_NUM_THREADS=1 MALLOC_ARENA_MAX=1";
const COACH: &str = r#"{"format":"lanner-recording","version":1,"lanner":"","team":"A","agent":{"coach":"left"},"server_param":{},"player_param":{},"player_types":[{}]}
"#;

const PARAMETERS: &str = "match --left lanner:parameters=in.conf";
const MODELS: &str = "match --left lanner:models=in.conf";
const TRUTH: &str = "replay coach --truth in.conf";
const FORMATION: &str = "view --formation in.conf";

fn run_capped(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"{CAPS} exec "$0" {arguments}"#), env!("CARGO_BIN_EXE_lanner")]);
    let output = shell.current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
}

fn holding(bytes: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in.conf"), bytes).unwrap();
    fs::write(folder.path().join("boxes"), "1,1,5,5,30,90").unwrap();
    fs::write(folder.path().join("coach"), COACH).unwrap();
    folder
}

#[track_caller]
fn assert_refused(folder: &TempDir, arguments: &str, cause: &str) {
    let (status, said) = run_capped(folder.path(), arguments);
    let is_clear = said.contains("in.conf") && said.contains(cause) && said.len() < 1000;
    assert!(status == Some(1) && is_clear, "{arguments}: {status:?} {said:.1000}");
}

#[test]
fn a_file_of_four_gigabytes_is_refused_by_every_reader() {
    let folder = holding("ULG6\n");
    let file = File::options().write(true).open(folder.path().join("in.conf")).unwrap();
    file.set_len(4 << 30).unwrap();
    for arguments in [
        "stats in.conf",
        "view in.conf",
        "drill in.conf",
        "match include=in.conf",
        "track in.conf",
        "track boxes --truth in.conf",
        "track boxes --calibration in.conf",
        PARAMETERS,
        MODELS,
        FORMATION,
    ] {
        assert_refused(&folder, arguments, "than the limit of");
    }
    file.set_len(0).and_then(|()| file.set_len(4 << 30)).unwrap();
    assert_refused(&folder, "replay in.conf", "than the limit of");
}

#[test]
fn a_gzip_bomb_is_refused_whatever_it_repeats() {
    for (start, repeated, arguments) in [
        ("ULG6\n", "\n", "stats in.conf"),
        ("ULG6\n", "(show 1)\n", "view in.conf"),
        ("ULG6\n(playmode 1 play_on)\n", "(show 1)\n", TRUTH),
        ("[", "{},", "stats in.conf"),
        ("", "1,0\t(referee play_on)\n", "stats in.conf"),
        ("", "\n", "replay in.conf"),
        (COACH, "{\"coach_percept\":{}}\n{\"coach_answer\":[]}\n", "replay in.conf"),
    ] {
        let megabyte = gzip(repeated.repeat((1 << 20) / repeated.len()).as_bytes());
        let folder = holding([gzip(start.as_bytes()), megabyte.repeat(2000)].concat());
        assert_refused(&folder, arguments, "than the limit of");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |start: &str, opening: &str| format!("{start}{}", opening.repeat(20_000));
    for (text, arguments, cause) in [
        (deep("[{\"a\":", "["), "stats in.conf", "nested deeper than the limit"),
        (deep("a = ", "["), PARAMETERS, "recursion"),
        (deep("a", ".a") + " = 1", PARAMETERS, "recursion"),
        (deep("a = ", "["), "drill in.conf", "recursion"),
        (deep("{\"models\":", "["), MODELS, "recursion limit"),
        (deep("{\"role\":", "["), FORMATION, "line 1"),
        (deep(&format!("{COACH}{{\"coach_answer\":"), "[") + "\n", "replay in.conf", "line 2"),
        (deep("", "<frame number='1'>") + &deep("", "</frame>"), "track in.conf", "nested deeper"),
        ("include = in.conf".into(), "match include=in.conf", "does one include itself?"),
    ] {
        assert_refused(&holding(text), arguments, cause);
    }
}

#[test]
fn what_is_small_on_disk_but_large_in_memory_is_refused() {
    let types = COACH.replace("[{}]", &format!("[{}{{}}]", "{},".repeat(5_000_000)));
    let cycles = "{\"coach_percept\":{}}\n{\"coach_answer\":[]}\n".repeat(300_001);
    let sample = format!("{}\n", ["0"; 24].join(" "));
    let formation = format!("Formation DelaunayTriangulation 1\n{}\n", "a 0 ".repeat(11));
    for (text, arguments, cause) in [
        (types, "replay in.conf", "limit of 100000 values"),
        (format!("{COACH}{cycles}"), "replay in.conf", "limit of 300000 cycles"),
        (format!("ULG6\n{}", "(show 1)\n".repeat(1_000_001)), "stats in.conf", "limit of 1000000"),
        ("1 (referee foul_l)\n".repeat(1_000_001), "stats in.conf", "limit of 1000000"),
        (format!("<a>{}</a>", "<b/>".repeat(4_000_000)), "track in.conf", "XML nodes"),
        (format!("<a>{}</a>", " ".repeat(17 << 20)), "track in.conf", "bytes for XML"),
        (format!("<a>{}</a>", "<b xmlns:c='d'/>".repeat(101)), "track in.conf", "XML namespaces"),
        (format!("1{}", ",".repeat(40 << 20)), "track in.conf", "too few values"),
        (formation + &sample.repeat(80_000), FORMATION, "a formation has 1 to 1024"),
    ] {
        assert_refused(&holding(text), arguments, cause);
    }
}

#[test]
fn those_who_keep_a_logs_frames_refuse_too_many() {
    let shows: String = (0..=300_000).map(|time| format!("(show {time})\n")).collect();
    let folder = holding(gzip(format!("ULG6\n(playmode 1 play_on)\n{shows}").as_bytes()));
    for arguments in ["view in.conf", TRUTH] {
        assert_refused(&folder, arguments, "limit of 300000 cycles");
    }
}

#[test]
fn a_series_is_refused_whether_its_plan_is_past_the_limit_or_just_within_it() {
    for (megabytes, cause) in [(4, "missing field"), (5, "larger than the limit")] {
        let zeros = "0,".repeat((megabytes << 19) - 50);
        let plan = format!(r#"{{"format":"lanner series","version":1,"rules":[{zeros}0]}}"#);
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("in.conf")).unwrap();
        fs::write(folder.path().join("in.conf/series.json"), plan).unwrap();
        for arguments in ["--resume in.conf", "--games 1 --out in.conf"] {
            assert_refused(&folder, &format!("match {arguments}"), cause);
        }
    }
}

#[test]
fn unknown_names_cost_little_however_long_or_many() {
    let name = "a".repeat(1_000_000);
    for (text, arguments) in [
        (format!("{name} = 1"), PARAMETERS),
        (format!("server::{name} = 1"), "match include=in.conf"),
        (format!("version = 1\n{name:.60000} = 1"), "drill in.conf"),
    ] {
        assert_refused(&holding(text), arguments, "the nearest is");
    }
    let strangers = format!("(server_param {})\n", "(some_later_name 1)".repeat(50_000));
    let log = holding(format!("ULG6\n{}(show 1)\n", strangers.repeat(10)));
    assert_eq!(run_capped(log.path(), "stats in.conf").0, Some(0));
}
