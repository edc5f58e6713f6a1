use lanner::game::{Call, Offence, Plane, PlayMode, Side, vector};

use crate::scene::{Scene, left, out_of_ten, right};

#[test]
fn a_striker_scores_in_an_empty_goal_at_either_end() {
    for (id, x) in [(left(11), 30.0), (right(11), -30.0)] {
        let goals = out_of_ten(|seed| {
            Scene::open(&[(id, x, 8.0)], vector(1.05 * x, 7.0), seed)
                .until(60, |scene| scene.scored(id.side))
        });
        assert!(goals >= 9, "{id:?}: {goals}");
    }
}

#[test]
fn a_rolling_ball_is_intercepted() {
    let met = out_of_ten(|seed| {
        let mut scene = Scene::open(&[(left(7), 0.0, 6.0)], vector(15.0, 0.0), seed);
        scene.roll(vector(15.0, 0.0), vector(-2.0, 0.0)).until(20, |scene| scene.has_ball(left(7)))
    });
    assert_eq!(met, 10);
}

#[test]
fn a_holder_whose_way_is_barred_finds_the_free_man() {
    let wall = [(right(2), 24.0, -12.0), (right(3), 23.5, -15.0), (right(4), 22.0, -18.0)];
    let others = [(left(7), 20.0, -14.0), (left(11), 28.0, 4.0), (right(5), 40.0, -28.0)];
    let cast = [&wall[..], &others, &[(right(1), 50.0, 0.0)]].concat();
    let passes = out_of_ten(|seed| {
        let mut scene = Scene::open(&cast, vector(20.5, -13.7), seed);
        scene.freeze(&[1, 2, 3, 4, 5].map(right)).until(30, |scene| scene.has_ball(left(11)))
    });
    assert!(passes >= 8, "{passes}");
}

#[test]
fn a_hemmed_in_holder_plays_before_the_referee_drops_the_ball() {
    let ring = [(2, 48.5, 32.5), (3, 48.5, 30.5), (4, 50.0, 29.0), (5, 52.0, 29.0)];
    let mut cast = ring.map(|(number, x, y)| (right(number), x, y)).to_vec();
    cast.extend([(left(9), 51.0, 32.0), (right(1), 50.0, 0.0)]);
    let (spot, dropped) = (vector(51.3, 32.4), Call::Mode(PlayMode::DropBall));
    let in_time = out_of_ten(|seed| {
        let mut scene = Scene::open(&cast, spot, seed);
        scene.freeze(&[1, 2, 3, 4, 5].map(right)).play(110);
        !scene.calls.contains(&dropped)
    });
    assert_eq!(in_time, 10);
}

#[test]
fn the_goalie_catches_a_shot_but_not_a_back_pass() {
    let saves = out_of_ten(|seed| {
        let cast = [(left(1), -49.0, 0.0), (right(9), -29.3, 0.0)];
        let mut scene = Scene::open(&cast, vector(-30.0, 0.0), seed);
        scene.freeze(&[right(9)]).roll(vector(-30.0, 0.0), vector(-2.6, 0.35));
        scene.until(20, |scene| scene.calls.contains(&Call::Catch(Side::Left)))
    });
    assert!(saves >= 9, "{saves}");

    for seed in 0..10 {
        let cast = [(left(1), -49.0, 0.0), (left(2), -38.0, 0.0)];
        let mut scene = Scene::open(&cast, vector(-38.6, 0.0), seed);
        assert!(scene.until(10, |scene| scene.frame().player(left(2)).counts.kick > 0));
        scene.freeze(&[left(2)]).roll(vector(-40.0, 0.0), vector(-0.8, 0.0)).play(40);
        let fault = Call::Mode(PlayMode::Offence(Offence::BackPass, Side::Left));
        assert!(!scene.calls.contains(&fault) && !scene.scored(Side::Right), "seed {seed}");
    }
}

#[test]
fn a_forward_comes_back_onside() {
    let cast =
        [(left(7), 0.0, 0.0), (left(11), 30.0, 3.0), (right(1), 50.0, 0.0), (right(2), 20.0, -5.0)];
    let onside = out_of_ten(|seed| {
        let mut scene = Scene::open(&cast, vector(0.6, 0.0), seed);
        scene.freeze(&[left(7), right(1), right(2)]);
        scene.until(30, |scene| scene.frame().player(left(11)).motion.position.x < 20.0)
    });
    assert_eq!(onside, 10);
}

#[test]
fn a_defender_takes_the_ball_from_a_still_holder() {
    let cast = [(left(2), -30.0, 0.0), (right(9), -22.0, 3.0)];
    let spot = vector(-22.6, 3.0);
    let taken = out_of_ten(|seed| {
        let mut scene = Scene::open(&cast, spot, seed);
        scene
            .freeze(&[right(9)])
            .until(30, |scene| scene.frame().ball.position.distance(spot) > 1.5)
    });
    assert_eq!(taken, 10);
}

#[test]
fn explaining_a_decision_does_not_change_it() {
    let mut scene = Scene::full("", 3);
    for _ in 0..60 {
        let (percept, player) =
            (scene.game.simulator().percept(left(11)), scene.game.player(left(11)));
        let (command, explanation) = player.clone().explain(percept);
        assert_eq!(command, player.clone().decide(percept));
        assert_eq!(explanation.tree.task, "Root");
        scene.play(1);
    }
}
