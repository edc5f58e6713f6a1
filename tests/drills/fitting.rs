//! `lanner fit`, on short matches.

use lanner::model::{Forecast, Models};
use serde_json::Value;

use crate::{failure, folder, json, lanner};

fn model<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["models"].as_array().unwrap().iter().find(|model| model["name"] == name).unwrap()
}

#[test]
fn recordings_among_the_logs_give_beliefs_and_the_file_plays() {
    let folder = folder();
    let short = "--budget fast server::half_time=25 --json";
    json(lanner(&folder, &format!("match --games 3 --logs --out logs --record rec {short}")));

    let seen = json(lanner(&folder, "fit logs --afresh --json"));
    assert_eq!([&seen["matches"], &seen["held_out_matches"]], [2, 1]);
    assert_eq!(model(&seen, "dribble")["believed"], false);
    assert_eq!(model(&seen, "shot")["standing"], "too_few_samples");
    let movement = model(&seen, "movement");
    assert!(movement["held_out_loss"].as_f64() < movement["baseline_loss"].as_f64(), "{movement}");
    let file = folder.path().join("fit/models.json");
    let models = Models::load(&file).unwrap();
    assert_eq!(models[Forecast::Shot], Models::unfitted()[Forecast::Shot]);
    assert!(models[Forecast::StepAlong].evidence > 100);
    let page = std::fs::read_to_string(folder.path().join("fit/report.html")).unwrap();
    assert!(page.contains("Calibration") && page.contains("Conceding"));

    std::fs::rename(folder.path().join("rec"), folder.path().join("logs/rec")).unwrap();
    let believed = json(lanner(&folder, "fit logs --check --json"));
    assert_eq!(model(&believed, "dribble")["believed"], true);
    assert_eq!(believed["file"], Value::Null);

    let signature = |side: &str| {
        json(lanner(&folder, &format!("match --left {side} {short}")))["signature"].clone()
    };
    assert_ne!(signature("lanner:models=fit/models.json"), signature("lanner"));
    assert!(failure(lanner(&folder, "fit logs --out fit")).contains("fit is not empty"));
    assert_eq!(Models::load(&file).unwrap(), models);
    assert!(failure(lanner(&folder, "fit logs/match-000000.rcg")).contains("too little data"));
}

#[test]
fn forks_try_worse_passes_than_are_chosen_and_the_cores_change_nothing() {
    let folder = folder();
    let fit = |jobs: u32| {
        let line = format!("fit --simulate 4 --rule server::half_time=50 --check --json -j {jobs}");
        json(lanner(&folder, &line))
    };
    let report = fit(1);
    assert_eq!(report, fit(2));
    let bins = model(&report, "pass")["hand_set_calibration"].as_array().unwrap();
    assert!(bins.iter().any(|bin| bin["predicted"].as_f64() < Some(0.1)), "{bins:?}");
    let little = lanner(&folder, "fit --simulate 2 --rule server::half_time=1");
    assert!(failure(little).contains("too little data"));
    assert!(!folder.path().join("fit").exists());
}
