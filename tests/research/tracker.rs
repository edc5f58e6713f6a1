//! The tracker on simulated scenes.

use lanner::tracking::Sensor;
use lanner::tracking::live::Live;
use lanner::tracking::scene::{self, Absence};
use lanner::tracking::sets::{Detection, Pruning, Settings, Tracker};

fn at(x: f64, y: f64, confidence: f64) -> Detection {
    Detection::round([x, y].into(), 0.1, confidence)
}

#[test]
fn crowds_of_any_size_are_tracked_with_either_pruning() {
    for (people, pruning, least) in
        [(3, Pruning::Ranked, 88.0), (10, Pruning::Pairs, 88.0), (30, Pruning::Ranked, 85.0)]
    {
        let score =
            scene::watch(people, 150, Settings { pruning, ..Settings::default() }, 1).unwrap();
        assert!(score.mota > Some(least) && score.motp > Some(85.0), "{people}: {score:?}");
    }
}

#[test]
fn someone_who_leaves_a_robots_view_comes_back_with_his_identity() {
    for absence in [Absence::PersonLeaves, Absence::RobotTurns] {
        let kept = |settings: Settings| {
            let reunions = (0..10).map(|seed| scene::follow(absence, 4.0, settings, seed).unwrap());
            let long = reunions.inspect(|reunion| assert!(reunion.seconds_away > 2.0));
            long.filter(|reunion| reunion.kept_identity).count()
        };
        assert!(kept(Settings::ROBOT) >= 9, "{absence:?}");
        assert!(kept(Settings { memory: 0.1, ..Settings::ROBOT }) <= 1, "{absence:?}");
    }
}

#[test]
fn two_who_cross_keep_their_identities_and_those_who_vanish_are_dropped() {
    let mut tracker = Tracker::new(Settings::default(), 1).unwrap();
    let mut step = |seen: &[Detection]| tracker.step(0.1, seen, &Sensor::default()).to_vec();
    let mut owners = Vec::new();
    for frame in 0..60 {
        let along = 0.1 * f64::from(frame) - 3.0;
        let tracks = step(&[at(along, 5.0, 0.9), at(0.0, 5.0 + along, 0.9)]);
        if frame == 10 || frame == 59 {
            owners.push(tracks.iter().map(|track| (track.id, track.detection)).collect::<Vec<_>>());
        }
    }
    assert_eq!((owners[0].len(), &owners[0]), (2, &owners[1]));
    assert_eq!(step(&[]).len(), 2);
    assert_eq!((0..60).map(|_| step(&[])).last(), Some(vec![]));
}

#[test]
fn a_passing_false_detection_or_a_lasting_doubtful_one_makes_no_track() {
    let mut tracker = Tracker::new(Settings::default(), 1).unwrap();
    for frame in 0..50 {
        let seen = [at(3.0, 3.0, 0.5), at(5.0 * f64::from(frame), -4.0, 0.9)];
        assert_eq!(tracker.step(0.1, &seen, &Sensor::default()), []);
    }
}

#[test]
fn pruning_keeps_a_few_terms_and_nearly_all_of_the_sum() {
    for pruning in [Pruning::Ranked, Pruning::Pairs] {
        let settings = Settings { pruning, audit: true, ..Settings::default() };
        let mut tracker = Tracker::new(settings, 1).unwrap();
        for frame in scene::plaza(8, 1).take(100) {
            let seen = frame.input.detections.iter().map(|one| at(one.x, one.y, 0.8));
            tracker.step(0.1, &seen.collect::<Vec<_>>(), &frame.sensor);
        }
        let audit = tracker.audit();
        assert!(audit.terms.mean().unwrap() < 30.0 && audit.exact_terms.mean() > Some(1e4));
        assert!((0.0..0.1).contains(&audit.error.mean().unwrap()), "{audit:?}");
    }
}

#[test]
fn a_seed_fixes_the_tracks() {
    let run = |seed| {
        let mut tracker = Live::new(Settings::default(), seed).unwrap();
        Vec::from_iter(scene::plaza(5, 1).take(30).map(|frame| tracker.step(&frame.input).unwrap()))
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}
