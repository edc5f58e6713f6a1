//! Scene files, and the starts drawn from them.

use super::*;
use lanner::game::{Side, pitch};

#[test]
fn built_in_starts_are_on_the_pitch_with_the_ball_out_of_reach() {
    for scene in Scene::all() {
        let starts: Vec<_> = (0..200).map(|seed| scene.draw(seed)).collect();
        for start in &starts {
            for place in start.players.iter().flatten() {
                assert!(pitch::depth_inside(place.motion.position) > 0.0, "{}", scene.name);
                assert!(place.motion.position.distance(start.ball.position) > 2.79);
            }
        }
        let on_one_flank = starts.iter().filter(|start| start.ball.position.y > 0.0).count();
        assert!((70..=130).contains(&on_one_flank), "{}", scene.name);
    }
}

#[test]
fn mirroring_keeps_each_winger_on_his_wing() {
    let scene = Scene::built_in("attack").unwrap();
    for start in (0..20).map(|seed| scene.draw(seed)) {
        let y = |index: usize| start.players[index].unwrap().motion.position.y;
        assert!(y(8) < -10.0 && y(9) > 10.0 && y(14) > 5.0 && y(15) < -5.0);
    }
}

#[test]
fn an_opposite_scene_has_the_same_starts_from_the_other_side() {
    let [attack, defence] =
        ["attack", "defending"].map(|name| Scene::built_in(name).unwrap().draw(3));
    assert_eq!(attack.ball.position, -defence.ball.position);
    for id in PlayerId::all() {
        let twin = PlayerId { side: Side::other(id.side), ..id };
        assert_eq!(
            attack.players[id.index()].map(|place| place.motion.position),
            defence.players[twin.index()].map(|place| -place.motion.position)
        );
    }
}

#[test]
fn a_file_as_windows_saves_it_reads_as_a_clean_one() {
    let folder = folder();
    let saved = format!("\u{feff}{}", STRAY_SHOT.to_uppercase().replace('\n', "  \r\n\r\n"));
    folder.write("saved.toml", &saved);
    let rows = |file| drill(&folder, &format!("{file} --episodes=4"))["rows"].take();
    assert_eq!(rows("saved.toml"), rows("shot.toml"));
}

#[test]
fn a_slip_in_a_scene_is_named() {
    for (right, wrong, words) in [
        ("version = 1", "version = 2\nnew = 1", "version 2; this build reads 1"),
        ("version = 1", "", "starts with `version = 1`"),
        ("cycles = 10", "cycle = 10", "line 3: unknown field `cycle`; the nearest is `cycles`"),
        ("cycles = 10", "cycles = 0", "`cycles` goes from 1 to 1000, not 0"),
        ("look = 6", "look = 600", "`look` goes from 1 to 60"),
        ("look = 6", "opposite = 'attack'", "has no `ball`"),
        ("x = 47", "x = 60", "`ball.x` goes from -52.5 to 52.5, not 60"),
        ("x = 47", "x = nan", "line 5: expected a number"),
        ("[0, 11]", "[0, 10, 20]", "line 5: expected a number"),
        ("speed = 2.5", "speed = 9", "`ball.speed` goes from 0 to 3"),
        ("number = 9", "number = 12", "`number` goes from 1 to 11, not 12"),
        ("ours = [", "ours = [{ number = 9, x = 0, y = 0 }, ", "`ours` has number 9 twice"),
        ("scored = 1", "goal = 1", "line 11: unknown variant `goal`"),
        ("scored = 1", "scroed = 1", "the nearest is `scored`"),
        ("scored = 1", "scored = inf", "inf is not within"),
        ("scored = 1", "advanced = 1", "need `score.advance`"),
        ("scored = 1", "", "`score` needs"),
        ("47", &"[".repeat(10_000), "line 5"),
    ] {
        let error = Scene::read("test", &STRAY_SHOT.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
    let folder = Folder::with(&[("huge.toml", &"#\n".repeat(40_000))]);
    assert!(complaint(&folder, "drill huge.toml").contains("larger than the limit"));
}
