//! Beliefs against the truth.

use approx::assert_abs_diff_eq;
use lanner::game::{Angle, Frame, Motion, PlayMode, PlayerId, Side, Vector, vector};
use lanner::model::Parameters;
use lanner::protocol::log::GameLogReader;
use lanner::recording::{Accuracy, Recording, Replay, Truth};

use crate::{PLAYED, SHORT, complaint, json};

#[test]
fn every_key_is_scored_on_both_sides() {
    let report = json(&PLAYED, "replay rec --truth logs/match-1.rcg");
    // A player scored in the wrong frame, or a cycle out, would be far beyond these.
    for (key, bound) in Accuracy::ERRORS.into_iter().zip([0.2, 3.0, 3.0, 1.0, 5.0, 5.0]) {
        assert!((1e-4..bound).contains(&report[key].as_f64().unwrap()), "{key}: {}", report[key]);
    }
    for set in Accuracy::SETS {
        assert!((0.1..1.0).contains(&report["coverage"][set].as_f64().unwrap()), "{set}");
    }
    let log = GameLogReader::open(PLAYED.join("logs/match-1.rcg")).unwrap();
    let play_on = log.filter(|frame| frame.as_ref().unwrap().mode == PlayMode::PlayOn);
    let present = |frame: Frame| frame.players.iter().filter(|player| player.on_pitch).count();
    let expected: usize = play_on.map(|frame| present(frame.unwrap())).sum();
    assert_eq!(report["samples"]["self_position"], expected);
}

#[test]
fn beliefs_follow_what_was_sent_and_not_what_is_now_decided() {
    let mut log = GameLogReader::open(PLAYED.join("logs/match-1.rcg")).unwrap();
    let truth = Truth::read(&mut log, |frame| frame.mode == PlayMode::PlayOn).unwrap();
    let bold = Parameters::load(&PLAYED.join("bold.toml")).unwrap();
    let [mut told, mut untold] = <[Accuracy; 2]>::default();
    for number in [3, 6, 8, 9, 11] {
        let id = PlayerId { side: Side::Right, number };
        let path = PLAYED.join(format!("rec/right-{number:02}.jsonl.gz"));
        let recording = Recording::open(&path).unwrap();
        let mut replay = Replay::with(&recording, |setup| setup.parameters = bold.clone()).unwrap();
        let mut dreamer = replay.player().clone();
        while let Some(step) = replay.step() {
            dreamer.decide(&step.percept);
            told.observe(&truth, id, &step.percept, replay.player());
            untold.observe(&truth, id, &step.percept, &dreamer);
        }
    }
    let [told, untold] = [told, untold].map(|accuracy| accuracy.errors[1].mean().unwrap());
    assert!(told < untold, "{told} {untold}");
}

#[test]
fn the_log_of_another_match_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), &format!("{SHORT} --seed 3 --record rec"));
    std::fs::copy(PLAYED.join("logs/match-1.rcg"), folder.path().join("other.rcg")).unwrap();
    let said = complaint(folder.path(), "replay rec --truth other.rcg");
    assert!(said.contains("is it the log of this match?"), "{said}");
}

#[test]
fn a_truth_built_around_a_belief_gives_known_errors() {
    let recording = Recording::open(&PLAYED.join("rec/right-06.jsonl.gz")).unwrap();
    let mut replay = Replay::new(&recording).unwrap();
    replay.advance_to(60);
    let (percept, world) = (replay.step().unwrap().percept, replay.player().world());
    let mut frame = Frame { time: percept.time, mode: PlayMode::PlayOn, ..Frame::default() };
    let mut put = |side, number, at: Vector| {
        let state = &mut frame.players[PlayerId { side, number }.index()];
        (state.on_pitch, state.motion.position, state.counts) = (true, -at, percept.body.counts);
        state.body = world.me.body + Angle::new(182.0);
    };
    let here = world.me.motion.position + vector(0.3, 0.4);
    let near = |other: &&lanner::game::Other| (other.motion.position - here).norm() < 29.0;
    put(Side::Right, 6, here);
    put(
        Side::Right,
        1,
        world.teammates.iter().find(near).unwrap().motion.position + vector(0., 0.01),
    );
    put(Side::Left, 1, here + vector(30.1, 0.0));
    let far = (here - world.ball.motion.position).normalize() * 19.0 + here;
    frame.ball = Motion { position: -far, velocity: -world.ball.motion.velocity + vector(0.2, 0.) };

    let (id, mut accuracy) = (PlayerId { side: Side::Right, number: 6 }, Accuracy::default());
    let mut truth = Truth::default();
    truth.add(&frame);
    accuracy.observe(&truth, id, &percept, replay.player());
    for (error, expected) in accuracy.errors.iter().zip([0.5, 2.0, 10.0, 0.2, 0.01]) {
        assert_abs_diff_eq!(error.mean().unwrap(), expected, epsilon = 1e-9);
    }
    assert_eq!((accuracy.errors[5].count, accuracy.coverage[1].mean()), (0, Some(0.0)));
}
