//! Drills under a trainer, on `lanner serve` and on rcssserver.

use super::*;
use std::borrow::Cow;

/// One who is held may be a dash from his place when the log sees him.
const ONE_DASH: f64 = 0.9;

fn quoted(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap()
}

fn guest(cue: &str) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/matches/fake-team.sh");
    let team = format!("LANNER={} {} {{port}} {{name}} {cue}", quoted(LANNER), quoted(script));
    format!("--right {}", quoted(&team))
}

fn stray_shots_on(server: &str) {
    let folder = folder();
    // A half this short holds five episodes, so a second server has to take over.
    let arguments = "shot.toml --episodes=8 --out=kept server::half_time=6";
    let report =
        drill(&folder, &format!("{arguments} --server {} {}", quoted(server), guest("fair")));
    check_stray_shots(&folder, &report, ONE_DASH);
    let episodes = results(&report, 0);
    assert_ne!(episodes[0]["log"], episodes[7]["log"]);
    // The judge takes each player's reach from this.
    let (frames, first) = watch(&folder, &episodes[7]);
    assert!(PlayerId::all().all(|id| frames[first].player(id).player_type == id.index() % 11));
}

#[test]
fn another_team_meets_the_same_starts_on_our_server() {
    stray_shots_on("serve");
}

#[test]
#[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
fn another_team_meets_the_same_starts_on_rcssserver() {
    let program = std::path::absolute(std::env::var("RCSSSERVER").unwrap()).unwrap();
    stray_shots_on(program.to_str().unwrap());
}

#[test]
fn a_drill_against_another_build_repeats_by_seed() {
    let folder = folder();
    let build = format!("--left=lanner:build={}", quoted(LANNER));
    let report = drill(&folder, &format!("passing --episodes=4 --left=lanner {build}"));
    assert_eq!(results(&report, 0), results(&report, 1));
    // Only on a server do episodes follow one another.
    assert!(results(&report, 0)[3]["first_cycle"].as_u64().unwrap() > 80);
}

#[test]
fn a_team_that_breaks_down_gives_no_score() {
    for (cue, cause) in [("absent", "failed to start"), ("crash", "lost player")] {
        let complaint = complaint(&folder(), &format!("{DRILL} chase --jobs=1 {}", guest(cue)));
        assert!(complaint.contains(cause) && complaint.contains("right.txt"), "{complaint}");
    }
}
