//! Each call of the referee, up to the shoot-out.

use lanner::game::{Card, Side, vector};

use super::stage::{Act, Stage};
use crate::scene::{left, right};

scene!(goal_and_kick_off, 2, "", |stage| {
    stage.open().put(left(2), 49.13, 3.07, 7.3).put(right(2), -20.3, 4.1, 0.7).ball(49.71, 3.11);
    stage.kick(left(2), 100.0, 0.0).until("goal_l_1").kick(left(2), 10.0, 0.0).step();
    stage.jump(left(1), -3.1, 2.3).jump(right(1), -0.7, 0.1).until("kick_off_r").steps(2);
    stage.kick(right(1), 30.0, 100.0).until("play_on").steps(2);
});

scene!(ball_out, 2, "", |stage| {
    stage.open().roll([10.3, 33.1], [0.3, 1.3]).until("drop_ball");
    for (kicker, [x, y], body, call) in [
        (left(2), [10.3, -32.7], -80.3, "kick_in_r"),
        (right(2), [51.3, 33.3], 87.1, "kick_in_l"),
        (left(2), [50.9, 21.3], 3.7, "goal_kick_r"),
        (right(2), [50.9, -21.3], 3.7, "corner_kick_l"),
        (left(2), [-50.9, 31.3], 177.7, "corner_kick_r"),
        (right(2), [-50.9, -8.3], -177.7, "goal_kick_l"),
    ] {
        stage.mode("play_on").ball(x + 0.41, y + 0.33).put(kicker, x, y, body);
        stage.put(left(1), x * 1.07, y * 1.1, 0.3).put(right(1), x * 0.93, y * 1.13, 0.3);
        stage.kick(kicker, 100.0, 0.0).until(call).steps(2);
    }
    // Of two kicks the stronger is the last touch, and a collision is a touch too.
    stage.mode("play_on").ball(0.1, 33.5).put(left(2), 0.7, 33.1, 90.3);
    stage.put(right(2), -0.5, 33.1, 90.3);
    stage.kick(left(2), 80.0, 0.0).kick(right(2), 20.0, 0.0).until("kick_in_r").mode("play_on");
    stage.roll([20.1, 33.3], [0.03, 0.77]).put(right(2), 20.17, 33.95, 0.3).until("kick_in_l");
});

scene!(goal_kicks, 3, "", |stage| {
    stage.open().put(right(2), -50.3, 11.1, 0.7).put(right(3), -52.1, -17.3, 0.7);
    stage.ball(-47.0, 9.16).put(left(2), -47.61, 9.03, 3.3).mode("goal_kick_l").steps(2);
    stage.kick(left(2), 10.0, 0.0).step().kick(left(2), 100.0, 0.0).until("play_on");
    stage.ball(-47.0, 9.16).mode("goal_kick_l").kick(left(2), 5.0, 0.0).step();
    stage.dash(left(2), 10.0, 0.0).step().kick(left(2), 5.0, 0.0).until("free_kick_fault_l");
    stage.until("free_kick_r").ball(-47.0, 9.16).mode("goal_kick_l").step();
    stage
        .ball(-36.3, 2.1)
        .put(right(2), -35.6, 2.2, 179.3)
        .kick(right(2), 50.0, 0.0)
        .until("goal_kick_l");
});

scene!(
    proper_goal_kicks,
    2,
    "server::proper_goal_kicks=true server::stopped_ball_vel=0.1",
    |stage| {
        stage.open().ball(-47.0, 9.16).put(left(2), -47.61, 9.03, 3.3).mode("goal_kick_l");
        for call in ["goal_kick_l", "goal_kick_l", "free_kick_r"] {
            stage.kick(left(2), 5.0, 0.0).step().until(call);
        }
    }
);

/// Left 2 touches the ball while left 3 is beyond the defence.
fn mark_offside(stage: &mut Stage, [x, y]: [f64; 2]) {
    stage.mode("play_on").ball(0.61, 0.13).put(left(2), 0.03, 0.07, 0.3).put(left(3), x, y, 0.7);
    stage.put(right(1), 50.3, 0.1, 0.3).put(right(2), x - 2.31, -20.3, 0.3).step();
    stage.kick(left(2), 10.0, 0.0).step();
}

scene!(offside, 3, "", |stage| {
    stage.open().step();
    mark_offside(stage, [30.13, 5.71]);
    stage.ball(30.71, 5.93).kick(left(3), 30.0, 0.0).until("offside_l").until("free_kick_r");
    mark_offside(stage, [50.13, 4.71]);
    stage.ball(47.13, 5.93).kick(left(3), 30.0, 0.0).step();
    stage.ball(48.13, 5.93).kick(left(3), 30.0, 0.0).until("offside_l").until("free_kick_r");
    mark_offside(stage, [20.13, 33.71]);
    stage.roll([19.13, 33.61], [0.9, 0.03]).until("offside_l").until("free_kick_r");
    // Not from a kick-in.
    stage
        .ball(0.61, 34.0)
        .put(left(2), 0.03, 34.07, 0.3)
        .put(left(3), 45.3, 3.1, 0.7)
        .mode("kick_in_l");
    stage.kick(left(2), 10.0, -90.0).step().ball(45.9, 3.3).kick(left(3), 10.0, 0.0).steps(2);
});

scene!(free_kicks, 3, "server::drop_ball_time=12", |stage| {
    stage.open().ball(20.61, 3.13).put(left(2), 20.03, 3.07, 0.3).put(right(2), 23.3, 5.1, 0.3);
    stage.mode("free_kick_l").step().kick(left(2), 3.0, 0.0).step().kick(left(2), 3.0, 0.0).step();
    stage.dash(left(2), 10.0, 0.0).step().kick(left(2), 3.0, 0.0).until("free_kick_fault_l");
    stage.until("free_kick_r").until("drop_ball").until("drop_ball");
    stage.ball(47.3, 3.13).put(left(2), 46.7, 3.07, 0.3).put(right(1), 50.3, 1.7, 0.3);
    stage.put(right(2), 44.1, 8.3, 0.3);
    stage
        .mode("indirect_free_kick_l")
        .step()
        .kick(left(2), 100.0, 7.0)
        .until("goal_kick_r")
        .until("drop_ball");
    stage
        .ball(47.3, 3.13)
        .put(left(2), 46.7, 3.07, 0.3)
        .put(left(3), 47.1, 3.9, 0.3)
        .mode("indirect_free_kick_l");
    stage.kick(left(2), 1.0, 0.0).step().kick(left(3), 100.0, 0.0).until("goal_l_1");
});

scene!(catches, 2, "", |stage| {
    stage
        .open()
        .watch(&[left(1)])
        .put(left(1), -47.13, 1.07, 11.3)
        .roll([-46.37, 1.51], [-1.3, 0.1]);
    stage.catch(left(1), 20.0).until("goalie_catch_ball_l").turn(left(1), -50.0).step();
    for x in [-40.3, -38.1, -45.7] {
        stage.jump(left(1), x, 10.3).step();
    }
    stage.watch(&[]).kick(left(1), 5.0, 0.0).steps(3);
    stage
        .put(right(1), 36.53, 3.07, 177.3)
        .ball(35.71, 3.13)
        .catch(right(1), 0.0)
        .until("catch_fault_r");
    stage.until("free_kick_l").mode("play_on").put(right(1), 37.53, 3.07, 177.3).ball(36.71, 3.13);
    stage.catch(right(1), 0.0).until("free_kick_r").dash(right(1), 100.0, 0.0).step();
    stage.dash(right(1), 100.0, 0.0).until("catch_fault_r").until("free_kick_l");
});

scene!(back_passes, 2, "", |stage| {
    stage
        .open()
        .put(left(2), -40.13, 1.07, 179.3)
        .put(left(1), -49.13, 1.17, 1.3)
        .ball(-40.71, 1.11);
    stage
        .kick(left(2), 10.0, 0.0)
        .steps(2)
        .ball(-48.37, 1.31)
        .catch(left(1), 0.0)
        .until("back_pass_l");
    stage.until("indirect_free_kick_r").steps(2).mode("play_on");
    // A goalie may catch what he has himself stopped from an opponent.
    stage.put(right(2), -30.13, 1.07, 179.3).ball(-30.71, 1.11).kick(right(2), 10.0, 0.0).step();
    stage.put(left(1), -49.13, 1.17, 1.3).ball(-48.37, 1.31).kick(left(1), 1.0, 0.0).step();
    stage.catch(left(1), 0.0).until("free_kick_l");
});

const SURE_FOULS: &str =
    "server::foul_detect_probability=1 server::tackle_exponent=10000 server::foul_exponent=10000";

fn foul(stage: &mut Stage, x: f64, running: bool, intended: bool) {
    stage.mode("play_on").ball(x + 1.43, 3.11).run(left(2), [x, 3.07], [0.03, -0.11], 0.3);
    stage.put(right(2), x + 0.71, 3.17, 7.3);
    if running {
        stage.dash(right(2), 20.0, 0.0);
    }
    stage.tackle(left(2), 10.0, intended).until("foul_charge_l");
}

scene!(fouls_and_cards, 2, SURE_FOULS, |stage| {
    stage.open().watch(&[right(2)]);
    foul(stage, 10.13, false, true);
    stage.turn(right(2), 30.0).steps(5).watch(&[]).until("free_kick_r");
    foul(stage, -49.13, true, false);
    stage.until("indirect_free_kick_r");
    foul(stage, 40.13, true, true);
    stage.until("free_kick_r").watch(&[left(2)]).step().watch(&[]);
    foul(stage, 0.13, true, true);
    assert_eq!(stage.steps(2).seen(left(2)), None);
});

scene!(
    illegal_defense,
    2,
    "server::illegal_defense_number=2 server::illegal_defense_duration=6",
    |stage| {
        stage.open().put(left(1), -50.3, 0.7, 0.3).put(left(2), -43.1, 2.3, 0.3);
        stage.put(right(2), -20.13, 1.07, 0.3);
        stage
            .ball(-19.51, 1.13)
            .steps(2)
            .kick(right(2), 3.0, 0.0)
            .until("illegal_defense_l")
            .until("free_kick_r")
            .step();
    }
);

scene!(monitor_calls, 3, "", |stage| {
    stage.open().put(left(2), 41.3, 3.1, 0.3).put(right(2), 44.1, -2.3, 0.3);
    stage
        .act(Act::Foul(Some(Side::Left), vector(40.5, 1.25)))
        .step()
        .act(Act::Foul(None, vector(42.0, 0.5)))
        .step();
    stage.act(Act::Card(left(2), Card::Yellow)).step().act(Act::Card(right(2), Card::Red)).step();
    stage.act(Act::Bye(left(3))).steps(2);
});

scene!(extra_time, 2, "server::half_time=1 server::extra_half_time=1", |stage| {
    stage.open().dash(left(2), 100.0, 0.0).until("half_time").steps(2).act(Act::KickOff);
    stage.put(left(2), -30.3, 1.7, 0.3);
    for _ in 0..2 {
        stage.dash(left(2), 100.0, 0.0).until("time_extended").step().act(Act::KickOff);
    }
    stage
        .steps(7)
        .mode("play_on")
        .roll([-52.1, 1.3], [-1.1, 0.1])
        .until("goal_r_1")
        .until("time_up")
        .steps(2);
});

scene!(
    golden_goal,
    1,
    "server::half_time=1 server::nr_normal_halfs=1 server::golden_goal=true",
    |stage| {
        stage.open().until("time_extended").step().act(Act::KickOff).steps(2).mode("play_on");
        stage.roll([52.1, 1.3], [1.1, 0.1]).until("time_over").step();
    }
);
