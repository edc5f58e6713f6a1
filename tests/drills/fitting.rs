//! `lanner fit`, on short matches.

use super::*;
use lanner::model::{Forecast, Models};

fn model<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["models"].as_array().unwrap().iter().find(|model| model["name"] == name).unwrap()
}

fn play(folder: &Folder, half_time: u32, arguments: &str) -> Value {
    json(folder, &format!("match --budget fast server::half_time={half_time} {arguments}"))
}

#[test]
fn logs_give_a_file_that_plays() {
    let folder = folder();
    play(&folder, 25, "--games 3 --logs --out logs");
    let report = json(&folder, "fit logs --afresh");
    assert_eq!([&report["matches"], &report["held_out_matches"]], [2, 1]);
    assert_eq!(model(&report, "shot")["standing"], "too_few_samples");
    let movement = model(&report, "movement");
    let [loss, baseline] =
        ["held_out_loss", "baseline_loss"].map(|key| movement[key].as_f64().unwrap());
    assert!(loss < baseline, "{movement}");
    let file = folder.join("fit/models.json");
    let models = Models::load(&file).unwrap();
    assert_eq!(models[Forecast::Shot], Models::unfitted()[Forecast::Shot]);
    assert!(models[Forecast::StepAlong].evidence > 100);
    let page = folder.read("fit/report.html");
    assert!(page.contains("Calibration") && page.contains("Conceding"));

    let signature = |side| play(&folder, 3, &format!("--left {side}"))["signature"].take();
    assert_ne!(signature("lanner:models=fit/models.json"), signature("lanner"));
    assert!(complaint(&folder, "fit logs --out fit").contains("fit: the folder is not empty"));
    assert_eq!(Models::load(&file).unwrap(), models);
    assert!(complaint(&folder, "fit logs/match-000000.rcg").contains("too little data"));
}

#[test]
fn recordings_among_the_logs_give_beliefs() {
    let folder = folder();
    play(&folder, 10, "--games 2 --logs --out logs --record rec");
    assert_eq!(model(&json(&folder, "fit logs --check"), "dribble")["believed"], false);
    std::fs::rename(folder.join("rec"), folder.join("logs/rec")).unwrap();
    let believed = json(&folder, "fit logs --check");
    assert_eq!(model(&believed, "dribble")["believed"], true);
    assert_eq!(believed["file"], Value::Null);
    assert!(!folder.join("fit").exists());
}

fn check_forks(matches: u32, half_time: u32, jobs: u32) -> Value {
    let line = format!("fit --simulate {matches} --rule server::half_time={half_time} -j {jobs}");
    json(&folder(), &format!("{line} --check"))
}

#[test]
fn forks_try_worse_passes_than_are_chosen() {
    let report = check_forks(3, 30, 2);
    let bins = model(&report, "pass")["hand_set_calibration"].as_array().unwrap();
    assert!(bins.iter().any(|bin| bin["predicted"].as_f64().unwrap() < 0.1), "{bins:?}");
}

#[test]
fn the_cores_change_nothing() {
    let report = check_forks(4, 6, 1);
    assert!(model(&report, "pass")["held_out_samples"].as_u64().unwrap() >= 20, "{report}");
    assert_eq!(report, check_forks(4, 6, 2));
}

#[test]
fn too_few_forks_give_a_message_and_no_file() {
    let folder = folder();
    let line = "fit --simulate 2 --rule server::half_time=1";
    assert!(complaint(&folder, line).contains("too little data"));
    assert!(!folder.join("fit").exists());
}
