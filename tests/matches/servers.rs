//! Teams as processes, on `lanner serve` and on rcssserver.

use super::*;
use rustix::process::Signal;
use std::fs;
use std::process::Stdio;

const FAKE_TEAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/matches/fake-team.sh");
/// It ends only when something goes wrong.
const ENDLESS: &str = "server::half_time=100000";

fn fake(cue: &str) -> String {
    format!("{} {{port}} {{name}} {cue}", shlex::try_quote(FAKE_TEAM).unwrap())
}

impl Scratch {
    /// How many processes that were started from here still run.
    fn survivors(&self) -> usize {
        let mark = format!("SCRATCH={}\0", self.0.path().display());
        let environments = fs::read_dir("/proc").unwrap().flatten();
        let environments = environments.flat_map(|entry| fs::read(entry.path().join("environ")));
        environments.filter(|bytes| String::from_utf8_lossy(bytes).contains(&mark)).count()
    }

    fn script(&self, name: &str, text: &str) {
        let write = r#"mkdir -p "${1%/*}"; printf '%s\n' "$2" >"$1"; chmod +x "$1""#;
        self.shell(write, &[name, text]);
    }
}

fn two_series_at_once(server: &str) -> Scratch {
    let scratch = Scratch::new();
    let arguments = ["--server", server, "--games=2", "--logs", "--right", &fake("fair")];
    let start =
        |()| scratch.short(&arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    for child in [(); 2].map(start) {
        let report = report(&child.unwrap().wait_with_output().unwrap());
        assert_eq!((&report["games"], &report["failed"]), (&2.into(), &0.into()), "{report}");
        let teams = [0, 1].map(|index| report["results"][index]["played"]["teams"].to_string());
        assert_eq!(teams, [r#"["Lanner_L","Team_R"]"#, r#"["Team_L","Lanner_R"]"#]);
        let row = &report["rows"][0];
        for cost in ["team_cost", "opponent_cost", "server_cost"] {
            assert!(row[cost]["memory_mb"]["mean"].as_f64().unwrap() > 1.0, "{row}");
        }
        assert!(row["counts"]["restarts"]["mean"].as_f64().unwrap() >= 2.0, "{row}");
        assert!(scratch.path(report["results"][1]["played"]["log"].as_str().unwrap()).exists());
    }
    assert_eq!(scratch.survivors(), 0);
    scratch
}

#[test]
fn two_series_run_at_once_on_our_server() {
    two_series_at_once("serve");
}

#[test]
#[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
fn two_series_run_at_once_on_rcssserver_with_different_seeds() {
    let program = std::path::absolute(std::env::var("RCSSSERVER").unwrap()).unwrap();
    let scratch = two_series_at_once(program.to_str().unwrap());
    let seed = |folder: &str| {
        let output =
            fs::read_to_string(scratch.path(&format!("logs/{folder}/server.txt"))).unwrap();
        output.lines().find(|line| line.starts_with("Simulator Random Seed")).unwrap().to_owned()
    };
    let folders = [
        "series/match-000000",
        "series/match-000001",
        "series-2/match-000000",
        "series-2/match-000001",
    ];
    assert_eq!(std::collections::HashSet::from(folders.map(seed)).len(), 4);
}

#[test]
fn a_match_with_another_build_repeats_by_seed() {
    let scratch = Scratch::new();
    scratch.script(
        "old/lanner",
        "#!/bin/sh\necho \"$1\" >>\"$SCRATCH/runs\"\nexec \"$LANNER\" \"$@\"",
    );
    let play =
        |seed| play_only(scratch.play(&["--right=old/lanner", seed, "server::half_time=10"]));
    let first = play("--seed=1");
    assert_eq!(
        fs::read_to_string(scratch.path("runs")).unwrap(),
        "player\n".repeat(11) + "coach\n"
    );
    assert_eq!(play("--seed=1"), first);
    assert_ne!(play("--seed=2")["signature"], first["signature"]);
}

#[test]
fn a_team_that_breaks_down_is_a_failure_and_the_series_goes_on() {
    let scratch = Scratch::new();
    let mut command = scratch.short(&["--games=1", "--jobs=3", "--out=series", ENDLESS]);
    let sides = ["absent", "crash", "stall"].map(|cue| format!("--right={}", fake(cue)));
    let output = command.args(sides).output().unwrap();
    let report = report(&output);
    assert!(!output.status.success());
    assert_eq!((&report["games"], &report["failed"]), (&0.into(), &3.into()));
    let expected =
        [("absent", "failed to start"), ("crash", "lost player"), ("stall", "lost player")];
    for (index, (cue, cause)) in expected.into_iter().enumerate() {
        let failure = &report["results"][index]["failed"];
        assert_eq!(failure["culprit"], format!("`{}`", fake(cue)));
        assert!(failure["cause"].as_str().unwrap().starts_with(cause), "{failure}");
        assert_eq!(report["rows"][index]["draws"], 0);
    }
    let evidence = scratch.path(report["results"][0]["failed"]["evidence"].as_str().unwrap());
    assert_eq!(fs::read_to_string(evidence).unwrap(), "no such library\n");
    assert_eq!(scratch.survivors(), 0);
}

#[test]
fn a_team_of_ten_never_kicks_off() {
    let arguments = ["--timeout=10", "--left", &fake("short")];
    is_refused(&mut Scratch::new().short(&arguments), "time ran out with 10 of 11 players");
}

#[test]
fn a_failure_stays_until_it_is_retried() {
    let scratch = Scratch::new();
    let team = format!("test -e mended && {}", fake("fair"));
    is_refused(&mut scratch.short(&["--games=1", "--out=series", "--left", &team]), "1 failed");
    fs::write(scratch.path("mended"), "").unwrap();
    is_refused(&mut scratch.bare(&["--resume=series"]), "1 failed");
    assert_eq!(succeeds(&mut scratch.bare(&["--resume=series", "--retry"]))["games"], 1);
}

#[test]
fn a_server_that_does_not_start_is_blamed() {
    is_refused(&mut Scratch::new().short(&["--server=false"]), "the server did not start");
}

#[test]
fn no_process_outlives_the_runner() {
    for signal in [Signal::INT, Signal::KILL] {
        let scratch = Scratch::new();
        let mut command = scratch.short(&["--seed=1", "--right", &fake("fair"), ENDLESS]);
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let log = scratch.path("logs/match-1/match.rcl");
        wait_for(|| fs::read_to_string(&log).is_ok_and(|log| log.contains("kick_off_l")));
        assert!(scratch.survivors() > 24);
        send(signal, &child);
        assert!(!child.wait().unwrap().success());
        assert!(signal == Signal::KILL || scratch.survivors() == 0);
        wait_for(|| scratch.survivors() == 0);
    }
}

#[test]
#[ignore = "needs user namespaces and iproute2; .ci/run runs it"]
fn tournament_teams_share_port_6000_and_their_kill_script_is_not_run() {
    let scratch = Scratch::new();
    let start = r#"cd "$2" && [ "$4" = default ] || exit
        case $3 in 1) role='player --goalie' ;; 12) role=coach ;; *) role=player ;; esac
        exec "$LANNER" $role --host "$1" --teamname Guest --budget fast"#;
    scratch.script("team/start", start);
    scratch.script("team/kill", "touch \"$SCRATCH/killed\"");
    let report = scratch.play(&["--right=team", "--games=2", "--jobs=2", "--logs", "--out=series"]);
    assert_eq!(report["games"], 2);
    for index in 0..2 {
        let log = fs::read_to_string(scratch.path(&format!("series/match-00000{index}/match.rcg")));
        assert!(log.unwrap().contains("(port 6000)"));
    }
    assert!(scratch.survivors() == 0 && !scratch.path("killed").exists());
}
