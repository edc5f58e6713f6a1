use lanner::game::{Angle, ORIGIN, Plane, vector};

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
