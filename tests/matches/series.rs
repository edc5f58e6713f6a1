//! Series in one process: resuming, sharding, comparing, and Slurm.

use super::*;
use rustix::process::Signal;
use std::process::Stdio;

/// Twenty cycles are enough to give each match a signature of its own.
const BRIEF: &str = "server::half_time=1";

#[test]
fn shards_merge_to_the_unsplit_result() {
    let scratch = Scratch::new();
    let play = |more: &[&str]| {
        scratch.play(
            &[&[BRIEF, "--games=5", "--right=lanner", "--right=lanner:budget=fast"], more].concat(),
        )
    };
    let whole = play(&["--jobs=1"]);
    assert_eq!((&whole["games"], whole["rows"].as_array().unwrap().len()), (&10.into(), 2));
    let results = whole["results"].as_array().unwrap().iter();
    let signatures = results.map(|result| result["played"]["signature"].as_str().unwrap());
    assert_eq!(std::collections::HashSet::<_>::from_iter(signatures).len(), 10);
    assert_eq!(play(&["--shard=1/3", "--out=one"])["games"], 4);
    play(&["--shard=3/3", "--out=rest"]);
    is_refused(&mut scratch.bare(&["--merge", "one", "rest"]), "3 not played");
    succeeds(&mut scratch.bare(&["--shard=2/3", "--resume=rest"]));
    let merged = succeeds(&mut scratch.bare(&["--merge", "rest", "one", "one"]));
    assert_eq!(play_only(merged), play_only(whole));

    scratch.play(&["--games=1", "--out=other"]);
    is_refused(&mut scratch.bare(&["--merge", "one", "other"]), "other belongs to another series");
}

#[test]
fn a_match_of_a_series_can_be_replayed_from_its_seed() {
    let scratch = Scratch::new();
    let second = &scratch.play(&["--games=2"])["results"][1];
    let alone = scratch.play(&["--seed", &second["seed"].to_string()]);
    assert_eq!(alone["signature"], second["played"]["signature"]);
}

#[test]
fn an_interrupted_series_resumes_without_replaying() {
    let scratch = Scratch::new();
    let mut endless = scratch.short(&[BRIEF, "--games=100000", "--out=night"]);
    let child = endless.stderr(Stdio::piped()).spawn().unwrap();
    let first = scratch.path("night/results/000000.json");
    wait_for(|| first.exists());
    send(Signal::INT, &child);
    assert!(errors(&child.wait_with_output().unwrap()).contains("--resume night"));

    // Its CPU times would differ if it were played again.
    let before = std::fs::read(&first).unwrap();
    let resumed = succeeds(&mut scratch.bare(&["--resume=night", "--games=6"]));
    assert_eq!(std::fs::read(&first).unwrap(), before);
    assert_eq!(play_only(resumed), play_only(scratch.play(&[BRIEF, "--games=6"])));
}

#[test]
fn a_folder_never_mixes_two_series() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("mine")).unwrap();
    let copy = |name: &str| {
        std::fs::copy(format!("formations/{name}.conf"), scratch.path("mine/attack.conf"))
    };
    copy("attack").unwrap();
    let arguments = ["--games=1", "--out=series", "--left=lanner:formations=mine"];
    scratch.play(&arguments);
    is_refused(scratch.short(&arguments).arg("--seed=2"), "another series");
    is_refused(scratch.short(&arguments).arg("server::half_time=2"), "another series");
    copy("defense").unwrap();
    is_refused(&mut scratch.bare(&["--resume=series"]), "another series");
}

#[test]
fn the_sequential_test_finds_no_gain_between_equals_and_stops() {
    let report =
        Scratch::new().play(&[BRIEF, "--left=lanner", "--left=lanner:budget=fast", "--sprt=0,1"]);
    assert_eq!(report["comparison"]["advantage"]["mean"], 0.0);
    assert_eq!((&report["sprt"]["verdict"], &report["games"]), (&"null".into(), &20.into()));
}

#[test]
#[ignore = "needs root and Slurm's packages; .ci/run runs it"]
fn a_slurm_array_gives_the_unsplit_result() {
    let scratch = Scratch::new();
    let on_slurm = |more: &[&str]| {
        let mut command =
            scratch.program(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/one-node-slurm.sh"));
        command.args([LANNER, "match", "--json", "--games=7", "--slurm=3"]).args(SHORT).args(more);
        command
    };
    let gathered = succeeds(&mut on_slurm(&["--out=array", "--sbatch=--time=10"]));
    assert!((1..=3).all(|task| scratch.path(&format!("array/slurm-1-{task}.txt")).exists()));
    assert_eq!(play_only(gathered), play_only(scratch.play(&["--games=7"])));
    is_refused(&mut on_slurm(&["--sbatch=--partition=none"]), "invalid partition");
}
