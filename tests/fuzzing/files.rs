//! Files.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use lanner::agent::Player;
use lanner::analysis::{Analysis, Summary, report};
use lanner::arena::drill::Scene;
use lanner::game::{PlayerId, Rules, vector};
use lanner::model::formation::Formation;
use lanner::model::{Formations, Models, Parameters, Setup};
use lanner::protocol::log::{GameLogReader, Log};
use lanner::protocol::options::Options;
use lanner::recording::{Recording, Replay, Rerun};
use lanner::sim;
use lanner::tracking::sets::Settings;
use lanner::tracking::video::{self, Camera, Ground, Sequence};
use lanner::viewer::{Reel, picture};
use tempfile::NamedTempFile;

use super::samples::{BOXES, CAMERA};
use super::{SETUP, goal_mouth, is_one_in_eight, step};

fn saved(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// A few cycles of three players.
fn play(setup: Arc<Setup>, rules: Rules) {
    let (mut simulator, ids) = goal_mouth(rules.into());
    let mut players = ids.map(|id| {
        let goalie = simulator.frame().player(id).goalie;
        (id, Player::new(setup.clone(), simulator.rules().clone(), id, goalie, 1))
    });
    for _ in 0..4 {
        step(&mut simulator);
        for (id, player) in &mut players {
            let command = player.decide(simulator.percept(*id));
            simulator.submit(*id, &command);
        }
    }
}

/// A game log or a text log, and on into the statistics, the report and the viewer.
pub fn log(bytes: &[u8]) -> bool {
    let input = || Cursor::new(bytes.to_vec());
    let analysis = Log::new("log", input()).and_then(|log| Analysis::of(log, &SETUP.models));
    let Ok(analysis) = analysis.map_err(|error| error.to_string()) else { return false };
    let mut summary = Summary::default();
    summary.add(analysis);
    let selection = summary.select(None, &[]);
    report::headline(&selection);
    if is_one_in_eight(bytes) {
        report::page(&selection, 5, &[]);
        serde_json::to_vec(&report::json(&selection, 5, &[], &[])).unwrap();
        if let Ok(Ok(reel)) = GameLogReader::new("log", input()).map(Reel::read) {
            let (frame, selected) = (reel.stills.len() - 1, PlayerId::all().nth(1));
            picture::moment(&reel, picture::Framing { frame, selected, zoom: 2.0 }, None);
        }
    }
    true
}

/// In any layout. What is read must survive being written.
pub fn formation(bytes: &[u8]) -> bool {
    let read = String::from_utf8_lossy(bytes).parse::<Formation>();
    let Ok(formation) = read.map_err(|flaw| flaw.to_string()) else { return false };
    assert_eq!(formation.to_json().parse::<Formation>().unwrap(), formation);
    for ball in [vector(3.0, -2.0), vector(-60.0, 40.0), vector(f64::NAN, 0.0)] {
        assert!(formation.positions(ball).iter().all(|place| place.amax() < 201.0));
    }
    if is_one_in_eight(bytes) {
        let formations = Formations::gather(|_| Ok::<_, ()>(Some(formation.clone()))).unwrap();
        play(Setup { formations, ..Setup::clone(&SETUP) }.into(), Rules::default());
    }
    true
}

/// And on into its agent.
pub fn recording(bytes: &[u8]) -> bool {
    let read = Recording::open(saved(bytes).path());
    let Ok(recording) = read.map_err(|error| error.to_string()) else { return false };
    assert_eq!(Rerun::of(&recording, |_| {}, None).panic, None);
    Replay::new(&recording).and_then(|mut replay| replay.explain());
    true
}

/// A file of server options, and on into a match under them.
pub fn options(bytes: &[u8]) -> bool {
    // It must not name other files of this machine.
    if String::from_utf8_lossy(bytes).to_lowercase().contains("include") {
        return false;
    }
    let file = saved(bytes);
    let read = Options::from_arguments(&[format!("include={}", file.path().display())]);
    let Ok(Options { server, player }) = read else { return false };
    let is_playable = sim::check_options(&server, &player).is_ok();
    if is_playable {
        play(SETUP.clone(), sim::draw_rules(server, player, 1));
    }
    is_playable
}

/// Parameters or models, and on into players; or a scene, and on into its starts.
pub fn settings(bytes: &[u8]) -> bool {
    let file = saved(bytes);
    if let Ok(parameters) = Parameters::load(file.path()) {
        play(Setup { parameters, ..Setup::clone(&SETUP) }.into(), Rules::default());
    } else if let Ok(models) = Models::load(file.path()) {
        play(Setup { models, ..Setup::clone(&SETUP) }.into(), Rules::default());
    } else if let Ok(scene) = Scene::read("scene", &String::from_utf8_lossy(bytes)) {
        let mut places = scene.draw(1).players.into_iter().flatten();
        assert!(scene.scale() > 0.0 && places.all(|place| place.motion.position.amax() < 60.0));
    } else {
        return false;
    }
    true
}

/// Boxes or a calibration, and on into the tracker and its scores.
pub fn detections(bytes: &[u8]) -> bool {
    static KNOWN: LazyLock<(Sequence, Camera)> = LazyLock::new(|| {
        (Sequence::load(saved(BOXES).path()).unwrap(), Camera::load(saved(CAMERA).path()).unwrap())
    });
    let file = saved(bytes);
    let (boxes, camera) = match (Sequence::load(file.path()), Camera::load(file.path())) {
        (Ok(boxes), _) => (boxes, bytes.len().is_multiple_of(2).then(|| KNOWN.1.clone())),
        (_, Ok(camera)) => (KNOWN.0.clone(), Some(camera)),
        _ => return false,
    };
    // Every frame up to the last takes its time, be it empty.
    let is_short = boxes.0.keys().all(|&frame| frame < 30);
    if let (true, Ok(ground)) = (is_short, Ground::new(&boxes, camera, None)) {
        let settings = Settings { particles: 4, ..Settings::default() };
        let tracks = video::track(&boxes, &ground, 7.0, settings, 1).unwrap().tracks;
        assert!(!tracks.text().contains("NaN"));
        video::plot(&tracks, None, &ground);
        if let Ok(truth) = Sequence::load_truth(file.path()) {
            video::score(&tracks, &truth, &ground);
        }
    }
    true
}
