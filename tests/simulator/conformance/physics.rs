//! Each command, collisions, posts and stamina.

use lanner::game::{BodyCommand, Command, Leg, Random};
use lanner::sim::Foot;
use rand::{RngExt, SeedableRng};

use super::stage::Act;
use crate::scene::{left, right};

fn leg(power: f64, direction: f64) -> Leg {
    Leg { power, direction }
}

scene!(dashes_and_turns, 2, "", |stage| {
    stage.open().put(left(2), -20.13, 3.71, 17.3).put(right(2), 20.57, -9.23, -101.9);
    let mut random = Random::seed_from_u64(1);
    let mut draw = |low, high| f64::from(random.random_range::<i32, _>(low..high)) / 10.0;
    for cycle in 0..60 {
        let [first, second] = [(); 2].map(|()| leg(draw(-200, 1300), draw(-2000, 2000)));
        stage.order(right(2), BodyCommand::Dash { left: first, right: second });
        match cycle % 4 {
            0 => stage.turn(left(2), first.direction).dash(left(2), 100.0, 0.0),
            1 => stage.dash(left(2), 100.0, 0.0).turn(left(2), 90.0),
            _ => stage.dash(left(2), first.power, first.direction),
        };
        stage.step();
    }
    stage.run(left(2), [0.31, 0.77], [1.43, 0.11], 5.7).step().dash(left(2), 100.0, 0.0).steps(2);
});

scene!(backward_power, 2, "server::min_dash_power=-100 server::dash_angle_step=45", |stage| {
    stage.open().put(left(2), -20.13, 3.71, 17.3);
    for (power, direction) in [(-100.0, 0.0), (-37.0, 70.0), (-150.0, -160.0), (61.0, 22.0)] {
        stage.dash(left(2), power, direction).step();
        let (first, second) = (leg(power, direction), leg(43.0, 100.0));
        stage.order(left(2), BodyCommand::Dash { left: first, right: second }).step();
    }
});

scene!(lone_legs, 2, "", |stage| {
    stage.open().put(left(2), -20.13, 3.71, 17.3);
    let step = |foot| Act::Leg(left(2), foot, leg(83.0, 21.0));
    stage.act(step(Foot::Left)).step().act(step(Foot::Right)).step();
    stage.act(step(Foot::Right)).act(step(Foot::Left)).act(step(Foot::Left)).step();
    stage.act(step(Foot::Left)).dash(left(2), 100.0, 0.0).step();
    stage.turn(left(2), 41.0).act(step(Foot::Left)).step();
    // The legs are free after a kick, and while frozen by a tackle.
    stage.put(left(2), 1.03, 29.11, 0.7).kick(left(2), 31.0, -70.0).act(step(Foot::Left)).step();
    stage.tackle(left(2), 0.0, false).act(step(Foot::Right)).step();
    stage.dash(left(2), 100.0, 0.0).step().act(step(Foot::Right)).steps(2);
});

scene!(kicks, 2, "server::use_offside=false", |stage| {
    stage.open();
    let mut random = Random::seed_from_u64(2);
    let mut draw = |size: i32| f64::from(random.random_range(-100 * size..100 * size)) / 100.0;
    for trial in 0..40 {
        stage.ball(9.0, 9.0).put(left(2), -0.613, 0.071, draw(180));
        stage.put(right(2), 0.837, 0.453, draw(180));
        stage.roll([draw(1) * 0.4, draw(1) * 0.7], [draw(2), draw(2)]);
        stage.kick(left(2), draw(130), draw(200));
        if trial % 3 == 0 {
            stage.kick(right(2), draw(100), draw(180));
        }
        stage.step();
    }
});

// With so steep an exponent, a tackle is sure inside its rectangle.
scene!(tackles, 2, "server::tackle_exponent=10000", |stage| {
    stage.open().watch(&[left(2)]);
    for (x, y, direction) in
        [(1.71, 0.93, 35.0), (0.41, -1.1, -150.0), (-0.6, 0.1, 0.0), (2.3, 0.1, 0.0)]
    {
        stage.put(left(2), 0.013, 0.007, 1.3).roll([x, y], [0.31, -0.17]);
        stage.tackle(left(2), direction, true).step().watch(&[]);
        (0..10).for_each(|_| _ = stage.turn(left(2), 10.3).step());
    }
});

scene!(parries, 2, "server::catch_probability=0", |stage| {
    stage.open().put(left(1), -47.13, 1.07, 11.3);
    for direction in [-20.0, 0.0, 10.0, 20.0, 30.0, 130.0, 0.0, 130.0] {
        stage.roll([-46.77, 1.51], [-0.13, 1.37]).catch(left(1), direction).steps(2);
    }
    stage
        .put(left(2), -46.1, 1.5, 180.0)
        .roll([-46.77, 1.51], [0.1, 0.1])
        .catch(left(2), 0.0)
        .step();
});

scene!(collisions, 3, "server::use_offside=false", |stage| {
    stage.open().watch(&[left(2)]);
    let mut random = Random::seed_from_u64(3);
    let mut draw = |size: f64| [(); 2].map(|()| random.random_range(-size..size));
    for trial in 0..30 {
        stage.roll(draw(0.8), draw(0.6));
        for id in [left(2), left(3), right(2), right(3)].into_iter().take(1 + trial % 4) {
            stage.run(id, draw(1.0), draw(0.5), 13.7);
        }
        stage.step().watch(&[]);
    }
    stage.mode("free_kick_l").ball(20.0, 3.0).run(left(2), [19.31, 3.07], [0.5, 0.0], 1.0).steps(2);
});

scene!(posts, 2, "", |stage| {
    stage.open().watch(&[left(2)]);
    for (end, wing) in [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)] {
        for miss in [-0.071, 0.013, 0.053] {
            stage.roll([51.13 * end, (6.93 + miss) * wing], [2.31 * end, 0.23 * wing]);
            stage.run(
                left(2),
                [-51.73 * end, (7.07 + 3.0 * miss) * wing],
                [-0.67 * end, 0.03],
                3.3,
            );
            stage.step().watch(&[]);
        }
    }
    stage.ball(0.0, 0.0).run(left(2), [52.31, 7.17], [0.21, -0.03], 3.3).steps(2);
});

scene!(
    stamina,
    1,
    "server::stamina_capacity=6100 server::drop_ball_time=0 server::recover_init=0.7",
    |stage| {
        stage.open().put(left(1), -50.13, -20.71, 11.3);
        for cycle in 0..210 {
            stage.dash(left(1), 100.0, if cycle < 90 { 0.0 } else { 180.0 }).step();
        }
        stage.act(Act::Recover).steps(2);
    }
);

scene!(regaining_effort, 1, "server::stamina_max=900 server::effort_dec=0.031", |stage| {
    stage.open().put(left(1), -50.13, -20.71, 11.3);
    (0..25).for_each(|_| _ = stage.dash(left(1), 100.0, 0.0).step());
    stage.steps(50);
});

scene!(moves, 2, "", |stage| {
    stage.watch(&[left(2), right(2)]).jump(left(2), -10.3, 5.7).jump(right(2), -20.1, 7.3).step();
    stage.jump(left(1), -10.1, 5.5).jump(right(2), -0.2, 3.1).turn(left(2), 33.3).step();
    let neck = Command { turn_neck: Some(70.3), ..Command::default() };
    stage.dash(left(2), 100.0, 0.0).send(right(2), neck).send(right(2), neck).step();
    stage.kick(left(2), 50.0, 0.0).send(right(2), neck).step().watch(&[]).open();
    stage.jump(left(2), -3.0, -3.0).dash(left(2), 70.0, 0.0).steps(2);
});
