//! `lanner improve`, on matches of a few seconds.

use super::*;
use lanner::model::Models;
use std::fs;

/// Starts from models that know nothing, in `blank.json`.
fn blank_folder() -> Folder {
    let folder = folder();
    lanner::store::save(&folder.join("blank.json"), &Models::unfitted()).unwrap();
    folder
}

fn models(folder: &Folder, name: &str) -> Models {
    Models::load(&folder.join(name)).unwrap()
}

#[test]
fn a_fit_is_tested_against_everyone_and_a_stopped_round_goes_on() {
    let folder = blank_folder();
    let report = json(
        &folder,
        "improve --left lanner:models=blank.json --right lanner --rounds 1 --games 2 --simulate 0 \
         --check 1 --out run server::half_time=16",
    );
    let round = &report["rounds"][0];
    assert_eq!(round["advantage"]["count"], 2, "{report}");
    let is_kept = round["advantage"]["mean"].as_f64().unwrap() >= 0.0;
    assert_eq!(round["outcome"], if is_kept { "kept" } else { "dropped" });
    let fitted = models(&folder, "run/round-1/models.json");
    assert_ne!(fitted, Models::unfitted());
    assert_eq!(models(&folder, "run/models.json") == fitted, is_kept);

    for name in ["round.json", "test/results/000000.json"] {
        fs::remove_file(folder.join("run/round-1").join(name)).unwrap();
    }
    assert_eq!(json(&folder, "improve --resume run"), report);
}

#[test]
#[cfg(target_os = "linux")]
fn the_new_team_meets_the_old_in_process_whatever_the_server() {
    let folder = blank_folder();
    let line = "improve --left lanner:models=blank.json --rounds 1 --games 1 --simulate 3 --check 1 \
                --out run --server serve server::half_time=15";
    assert_eq!(json(&folder, line)["rounds"][0]["advantage"]["count"], 1);
    let server = |name: &str| {
        let series = lanner::arena::series::Series::load(&folder.join(name)).unwrap();
        series.plan().conditions.server.clone()
    };
    assert!(server("run/round-1/play").is_some() && server("run/round-1/test").is_none());
}

#[test]
fn only_a_kept_round_changes_the_team_and_nothing_is_overwritten() {
    let folder = blank_folder();
    let line = "improve --rounds 1 --games 1 --simulate 0 server::half_time=1";
    assert_eq!(json(&folder, line)["rounds"][0]["outcome"], "too_little_data");

    // As if the first round had found the blank models, and they had won.
    let verdict = "logs/improve/round-1/round.json";
    folder.write(verdict, &folder.read(verdict).replace("too_little_data", "kept"));
    folder.write("logs/improve/round-1/models.json", &folder.read("blank.json"));
    let report = json(&folder, "improve --resume logs/improve --rounds 2");
    assert_eq!((&report["kept"], &report["rounds"][1]["round"]), (&1.into(), &2.into()));
    assert!(folder.read("logs/improve/round-2/play/series.json").contains("round-1/models.json"));
    assert_eq!(models(&folder, "logs/improve/models.json"), Models::default());
    assert_eq!(models(&folder, report["file"].as_str().unwrap()), Models::unfitted());

    let other = complaint(&folder, &format!("{line} --seed 2 --out logs/improve"));
    assert!(other.contains("belongs to another run"), "{other}");
    assert!(complaint(&folder, "improve --out .").contains("is not empty"));
}
