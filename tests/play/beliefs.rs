use lanner::estimate::Mean;
use lanner::game::{Angle, ORIGIN, Percept, Plane, PlayMode, PlayerId, Restart, Side, vector};

use crate::scene::{Scene, left, right};

#[test]
fn a_player_who_is_moved_knows_it_at_his_next_sight() {
    for (seed, id) in (0..6).zip([left(7), right(7)].into_iter().cycle()) {
        let mut scene = Scene::open(&[(id, 5.0, 5.0)], ORIGIN, seed);
        let place = vector(-30.0, 20.0);
        scene.freeze(&[id]).put(id, place, 130.0).play(1);
        assert!(scene.until(3, |scene| scene.game.player(id).world().me.sight_age == 0));
        let me = scene.game.player(id).world().me;
        assert!(me.motion.position.distance(place * id.side.sign()) < 0.3, "{me:?}");
        let body = Angle::new(130.0).unit() * id.side.sign();
        assert!(me.body.unit().distance(body) < 0.02, "{me:?}");
    }
}

#[test]
fn a_ball_that_is_moved_is_found_again() {
    for seed in 0..6 {
        let mut scene = Scene::open(&[(left(7), 5.0, 5.0)], ORIGIN, seed);
        let place = vector(8.0, -8.0);
        let found = scene.roll(place, ORIGIN).until(10, |scene| {
            scene.game.player(left(7)).world().ball.motion.position.distance(place) < 1.0
        });
        assert!(found, "seed {seed}");
    }
}

#[test]
fn the_coach_tells_the_players_the_opponents_types() {
    let mut scene = Scene::full("", 1);
    scene.play(150);
    scene.roll(vector(0.0, 34.0), ORIGIN);
    scene.game.simulator_mut().set_mode(PlayMode::Restart(Restart::KickIn, Side::Left));
    scene.play(5);
    let opponents = scene.game.player(left(6)).world().opponents;
    let known: Vec<_> = opponents.iter().filter(|other| other.player_type.is_some()).collect();
    assert!(known.len() >= 8, "{opponents:?}");
    for other in known {
        assert_eq!(other.player_type, Some(scene.frame().player(right(other.number)).player_type));
    }
}

#[test]
fn a_player_whose_beliefs_break_still_knows_his_team_s_types() {
    let mut scene = Scene::full("", 1);
    scene.play(20);
    let mut broken: Percept = scene.game.simulator().percept(left(6)).clone();
    (broken.body.velocity.distance, broken.sight) = (f64::NAN, None);
    scene.game.player_mut(left(6)).decide(&broken);
    assert!(scene.game.player(left(6)).world().teammates.is_empty());
    scene.play(10);
    let (world, frame) = (scene.game.player(left(6)).world(), scene.frame());
    assert_eq!(world.me.player_type, frame.player(left(6)).player_type);
    assert!(world.teammates.len() > 2, "{world:?}");
    for mate in world.teammates {
        assert_eq!(mate.player_type, Some(frame.player(left(mate.number)).player_type));
    }
}

#[test]
fn near_players_are_known_to_within_a_metre_and_their_spread_is_honest() {
    let (mut errors, mut inside) = (Mean::default(), Mean::default());
    Scene::full("", 2).until(400, |scene| {
        // A belief is a cycle behind the frame, so give a copy of him the new percept.
        let mut player = scene.game.player(left(6)).clone();
        player.decide(scene.game.simulator().percept(left(6)));
        let world = player.world();
        let sides = [(Side::Left, &world.teammates), (Side::Right, &world.opponents)];
        for (side, others) in sides.into_iter().filter(|_| world.course.mode == PlayMode::PlayOn) {
            for other in others.iter().filter(|other| other.identified) {
                let truth = scene.frame().player(PlayerId { side, number: other.number });
                let error = truth.motion.position.distance(other.motion.position);
                errors.add(error);
                // Nine tenths of a round normal lie within this many of its root mean square radii.
                inside.add(f64::from(error < 1.52 * other.spread));
            }
        }
        false
    });
    assert!(errors.count() > 2000 && errors.mean() < Some(0.7), "{errors:?}");
    assert!((0.85..0.97).contains(&inside.mean().unwrap()), "{inside:?}");
}
