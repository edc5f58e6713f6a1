//! Scenes with one right reading.

use lanner::analysis::{EventKind, Pass, PassKind, Shot, ShotResult};
use lanner::game::{BodyCommand, Side, vector};

use crate::play::Play;
use crate::scene::{left, right};

fn passes(play: &Play) -> Vec<(Option<u8>, PassKind, bool)> {
    let pass = |kind| match kind {
        EventKind::Pass(Pass { receiver, kind, completed, .. }) => {
            Some((receiver, kind, completed))
        }
        _ => None,
    };
    play.analysis().events.iter().filter_map(|event| pass(event.kind)).collect()
}

fn shots(play: &Play) -> Vec<ShotResult> {
    let shot = |kind| match kind {
        EventKind::Shot(Shot { result, .. }) => Some(result),
        _ => None,
    };
    play.analysis().events.iter().filter_map(|event| shot(event.kind)).collect()
}

#[test]
fn a_pass_is_named_for_where_it_goes() {
    for (from, receiver, defender, target, kind) in [
        ((-20.0, 0.0), (-3.0, 1.0), 30.0, vector(0.0, 0.0), PassKind::Direct),
        ((-20.0, 0.0), (-6.0, 6.0), 30.0, vector(0.0, 0.0), PassKind::Lead),
        ((0.0, 0.0), (10.0, 5.0), 12.0, vector(20.0, 0.0), PassKind::Through),
        ((44.0, 22.0), (43.0, 4.0), 49.0, vector(44.0, 0.0), PassKind::Cross),
    ] {
        let (x, y) = receiver;
        let others = [(left(3), x, y), (right(2), defender, -30.0), (right(3), defender, -32.0)];
        let mut play = Play::new(from.0, from.1, &others);
        play.kick(left(2), 100.0, target).take(left(3), 9);
        assert_eq!(passes(&play), [(Some(3), kind, true)]);
    }
}

#[test]
fn a_pass_that_is_cut_out_still_has_its_receiver_and_a_clearance_has_none() {
    for (x, y, expected) in [
        (0.0, 0.0, (Some(3), PassKind::Direct, false)),
        (-45.0, 30.0, (None, PassKind::Clearance, false)),
    ] {
        let mut play = Play::new(-20.0, 0.0, &[(left(3), x, y)]);
        play.kick(left(2), 100.0, vector(0.0, 0.0)).take(right(2), 4);
        assert_eq!(passes(&play), [expected]);
    }
}

#[test]
fn a_shot_is_scored_missed_blocked_or_saved() {
    let shot = |y| {
        let mut play = Play::new(38.0, 0.0, &[]);
        play.kick(left(2), 100.0, vector(52.5, y));
        play
    };
    assert_eq!(shots(shot(6.0).whistle()), [ShotResult::Goal]);
    assert_eq!(shots(shot(8.0).whistle()), [ShotResult::Missed]);
    assert_eq!(shots(shot(6.0).take(right(2), 2)), [ShotResult::Blocked]);
    let catch = BodyCommand::Catch { direction: 0.0 };
    assert_eq!(shots(shot(6.0).meet(right(1), 4).act(right(1), catch)), [ShotResult::Saved]);
    assert_eq!(passes(shot(8.0).whistle()), []);
}

#[test]
fn a_goal_names_its_scorer_unless_it_is_an_own_goal() {
    for (end, side, scorer) in [(1.0, Side::Left, Some(2)), (-1.0, Side::Right, None)] {
        let mut play = Play::new(40.0 * end, 0.0, &[]);
        let analysis = play.kick(left(2), 100.0, vector(52.5 * end, 5.0)).whistle().analysis();
        let goal = analysis.events.last().unwrap();
        assert_eq!((goal.side, goal.kind), (side, EventKind::Goal { scorer }));
        assert_eq!((goal.cycle, analysis.scores[side.index()].goals), (play.frame().time, 1));
    }
}

#[test]
fn touches_in_a_row_are_one_dribble() {
    let mut play = Play::new(0.0, 0.0, &[]);
    play.kick(left(2), 40.0, vector(20.0, 0.0)).take(left(2), 3).take(left(2), 3).take(right(2), 2);
    let events = play.analysis().events;
    let [EventKind::Dribble(dribble)] =
        events.iter().map(|event| event.kind).collect::<Vec<_>>()[..]
    else {
        panic!("{events:?}")
    };
    assert!(dribble.number == 2 && !dribble.kept && dribble.to.x > 6.0, "{dribble:?}");
}

#[test]
fn a_tackle_counts_once_though_it_shows_while_he_lies() {
    let mut play = Play::new(0.0, 0.0, &[(right(2), 0.5, 0.0)]);
    play.act(right(2), BodyCommand::Tackle { direction: 0.0, foul: false }).wait(15);
    let kinds: Vec<_> = play.analysis().events.iter().map(|event| event.kind).collect();
    assert_eq!(kinds, [EventKind::Tackle { number: 2, reached_ball: true }]);
}

#[test]
fn possession_runs_from_kick_to_kick_and_idle_cycles_are_missed() {
    let mut play = Play::new(-20.0, 0.0, &[]);
    play.kick(left(2), 50.0, vector(0.0, 0.0)).take(right(2), 6).wait(2);
    let workloads = play.analysis().workloads;
    assert_eq!(workloads.each_ref().map(|workload| workload.possession), [7, 3]);
    // Three players for ten cycles, and one kick.
    assert_eq!(workloads.each_ref().map(|workload| workload.missed_cycles), [29, 29]);
}
