//! Short scenes with one right call.

use approx::assert_abs_diff_eq;
use lanner::game::{BodyCommand, Card, ORIGIN, PlayMode, Restart, Side, vector};
use lanner::sim::Refusal;

use crate::scene::{Scene, left, right};

const SHOT: BodyCommand = BodyCommand::Kick { power: 100.0, direction: 0.0 };
const TAP: BodyCommand = BodyCommand::Kick { power: 5.0, direction: 0.0 };
const CATCH: BodyCommand = BodyCommand::Catch { direction: 0.0 };

#[test]
fn a_goal_stops_the_clock_until_the_other_side_kicks_off() {
    let mut scene = Scene::new("");
    assert_eq!(scene.roll(52.0, 3.0, vector(1.0, 0.0)).step(), "goal_l_1");
    assert_eq!(scene.next_call(), (51, "kick_off_r".into()));
    assert_eq!((scene.simulator.frame().time, scene.ball()), (3, ORIGIN));
}

#[test]
fn the_last_touch_decides_the_restart() {
    for (kicker, x, y, body, call, spot) in [
        (left(2), 10.0, 33.0, 90.0, "kick_in_r", vector(10.0, 34.0)),
        (left(2), 51.0, 20.0, 0.0, "goal_kick_r", vector(47.0, 9.16)),
        (right(2), 51.0, -20.0, 0.0, "corner_kick_l", vector(51.5, -33.0)),
    ] {
        let mut scene = Scene::new("");
        let ball = vector(x, y) + lanner::game::Angle::new(body).unit() * 0.5;
        scene.put(kicker, x, y, body).roll(ball.x, ball.y, ORIGIN);
        assert_eq!(scene.play(kicker, SHOT), call);
        assert_abs_diff_eq!(scene.ball(), spot, epsilon = 1e-9);
    }
}

#[test]
fn offside_is_called_when_the_marked_player_plays_the_ball() {
    for (defender, call) in [(20.0, "offside_l"), (31.0, "")] {
        let mut scene = Scene::new("");
        scene.roll(0.5, 0.0, ORIGIN).put(left(2), 0.0, 0.0, 0.0).put(left(3), 30.0, 5.0, 0.0);
        scene.put(right(2), defender, -20.0, 0.0).play(left(2), TAP);
        assert_eq!(scene.roll(30.5, 5.0, ORIGIN).play(left(3), TAP), call);
        if !call.is_empty() {
            assert_eq!(scene.ball(), vector(20.0, 5.0));
            assert_eq!(scene.next_call(), (30, "free_kick_r".into()));
        }
    }
}

#[test]
fn the_taker_may_kick_twice_only_without_a_dash() {
    for (between, call) in
        [(BodyCommand::REST, ""), (BodyCommand::dash(10.0, 0.0), "free_kick_fault_l")]
    {
        let mut scene = Scene::new("");
        scene.put(left(2), 0.0, 0.0, 0.0).roll(0.5, 0.0, ORIGIN);
        scene.simulator.set_mode(PlayMode::Restart(Restart::FreeKick, Side::Left));
        assert_eq!(scene.play(left(2), TAP), "free_kick_l play_on");
        scene.play(left(2), between);
        assert_eq!(scene.play(left(2), TAP), call);
    }
}

#[test]
fn an_indirect_free_kick_cannot_score_directly() {
    let mut scene = Scene::new("");
    scene.put(left(2), 45.0, 4.0, 0.0).roll(45.5, 4.0, ORIGIN);
    scene.simulator.set_mode(PlayMode::Restart(Restart::IndirectFreeKick, Side::Left));
    scene.play(left(2), SHOT);
    assert_eq!(scene.next_call().1, "goal_kick_r");
}

#[test]
fn a_goalie_who_catches_may_move_twice() {
    let mut scene = Scene::new("");
    assert_eq!(
        scene.roll(-49.2, 0.0, ORIGIN).play(left(1), CATCH),
        "goalie_catch_ball_l free_kick_l"
    );
    for complaint in [None, None, Some(Refusal::TooManyMoves)] {
        assert_eq!(scene.order(left(1), BodyCommand::Move(vector(-40.0, 10.0))), complaint);
        scene.step();
    }
    assert_abs_diff_eq!(scene.ball(), vector(-39.615, 10.0), epsilon = 1e-6);
}

#[test]
fn a_catch_is_a_fault_after_a_teammates_kick_or_outside_the_box() {
    let mut scene = Scene::new("");
    scene.put(left(2), -30.0, 0.0, 180.0).roll(-30.5, 0.0, ORIGIN).play(left(2), TAP);
    assert_eq!(
        scene.roll(-49.2, 0.0, ORIGIN).play(left(1), CATCH),
        "goalie_catch_ball_l back_pass_l"
    );
    assert_eq!(scene.next_call(), (30, "indirect_free_kick_r".into()));
    assert_eq!(scene.ball(), vector(-47.0, 0.0));

    let mut scene = Scene::new("");
    scene.put(left(1), -36.0, 0.0, 0.0).roll(-35.2, 0.0, ORIGIN);
    assert_eq!(scene.play(left(1), CATCH), "goalie_catch_ball_l catch_fault_l");
    assert_eq!(scene.next_call(), (30, "free_kick_r".into()));
}

#[test]
fn two_fouls_from_behind_send_a_player_off() {
    let mut scene = Scene::new("server::foul_detect_probability=1 server::foul_exponent=1000");
    for cards in ["yellow_card_l_2", "yellow_card_l_2 red_card_l_2"] {
        scene.put(left(2), 0.0, 0.0, 0.0).put(right(2), 0.7, 0.0, 0.0).roll(1.4, 0.0, ORIGIN);
        scene.order(right(2), BodyCommand::dash(10.0, 0.0));
        let calls = scene.play(left(2), BodyCommand::Tackle { direction: 0.0, foul: true });
        assert_eq!(calls, format!("foul_charge_l {cards}"));
        assert_eq!(scene.simulator.percept(right(2)).body.foul_freeze, 4);
        assert_eq!(scene.next_call(), (30, "free_kick_r".into()));
        scene.simulator.set_mode(PlayMode::PlayOn);
        scene.step();
    }
    let state = scene.simulator.frame().player(left(2));
    assert_eq!((state.on_pitch, state.card), (false, Card::Red));
}

#[test]
fn a_ball_that_nobody_plays_is_dropped() {
    let mut scene = Scene::new("");
    assert_eq!(scene.next_call(), (99, "drop_ball play_on".into()));
    scene
        .roll(40.0, 1.0, ORIGIN)
        .simulator
        .set_mode(PlayMode::Restart(Restart::FreeKick, Side::Right));
    scene.step();
    assert_eq!(scene.next_call(), (99, "drop_ball play_on".into()));
    assert_abs_diff_eq!(scene.ball(), vector(36.0, 20.16), epsilon = 1e-9);
}

#[test]
fn packing_the_box_is_illegal_defense() {
    let mut scene = Scene::new("server::illegal_defense_number=2");
    scene.put(left(2), -45.0, 5.0, 0.0).put(right(2), -20.0, 0.0, 0.0).roll(-19.5, 0.0, ORIGIN);
    scene.play(right(2), TAP);
    assert_eq!(scene.next_call(), (19, "illegal_defense_l".into()));
    assert_eq!(scene.ball(), vector(-41.5, 0.0));
}

#[test]
fn a_level_match_goes_to_extra_time_and_a_shoot_out() {
    let mut scene =
        Scene::new("server::half_time=2 server::extra_half_time=1 server::auto_mode=true");
    let mut story = Vec::new();
    while !scene.simulator.is_over() {
        let (_, calls) = scene.next_call();
        story.push(format!("{} {calls}", scene.simulator.frame().time));
    }
    let breaks = [
        "20 half_time before_kick_off",
        "20 kick_off_r",
        "40 time_extended before_kick_off",
        "40 kick_off_l",
        "50 time_extended before_kick_off",
        "50 kick_off_r",
    ];
    assert_eq!(story[..6], breaks);
    assert!(story[6].starts_with("60 penalty_onfield_"), "{story:?}");
    assert!(story[story.len() - 2].ends_with("penalty_draw"), "{story:?}");
    assert_eq!(story.iter().filter(|calls| calls.contains("penalty_miss")).count(), 21);
}

#[test]
fn without_a_referee_nothing_is_called() {
    let mut scene = Scene::new("server::coach=true");
    assert_eq!(scene.roll(52.0, 3.0, vector(1.0, 0.0)).step(), "");
    assert_eq!(scene.ball(), vector(53.0, 3.0));
}
