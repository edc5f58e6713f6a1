//! Matches between players who act at random near the ball.

use lanner::game::{BodyCommand, Command, Plane, PlayMode, PlayerId, Random, Speech, ViewWidth};
use lanner::sim::Simulator;
use rand::{RngExt, SeedableRng};

use crate::scene::{fill, simulator};

fn scramble(simulator: &mut Simulator, random: &mut Random) {
    if simulator.frame().mode == PlayMode::BeforeKickOff {
        simulator.kick_off();
    }
    for id in PlayerId::all() {
        let (frame, direction) = (simulator.frame(), random.random_range(-180.0..180.0));
        let (state, ball) = (frame.player(id), frame.ball.position);
        let bearing = ((ball - state.motion.position).direction() - state.body).degrees();
        let body = match (ball.distance(state.motion.position) < 1.1, random.random_range(0..8)) {
            (true, 0) => BodyCommand::Tackle { direction, foul: random.random() },
            (true, 1) => BodyCommand::Catch { direction: bearing },
            (true, _) => BodyCommand::Kick { power: 100.0, direction },
            (false, 0) => BodyCommand::Move(ball * id.side.sign()),
            (false, 1) => BodyCommand::Turn { moment: bearing },
            (false, _) => BodyCommand::dash(60.0, bearing),
        };
        let command = Command {
            body: Some(body),
            turn_neck: Some(direction),
            change_view: Some(ViewWidth::ALL[random.random_range(0..3)]),
            say: Speech::from("hello").ok(),
            ..Command::default()
        };
        simulator.submit(id, &command);
    }
    simulator.step();
}

fn started(options: &str, seed: u64) -> Simulator {
    let mut simulator = simulator(options, seed);
    fill(&mut simulator, 11);
    simulator
}

#[test]
fn a_seed_or_a_clone_repeats_a_match() {
    let play = |mut simulator: Simulator| {
        let mut random = Random::seed_from_u64(0);
        (0..300).for_each(|_| scramble(&mut simulator, &mut random));
        simulator
    };
    let outcome = |simulator: Simulator| {
        let percepts: Vec<_> = PlayerId::all().map(|id| simulator.percept(id).clone()).collect();
        (simulator.frame().clone(), percepts)
    };
    let halfway = play(started("", 7));
    assert_eq!(outcome(halfway.clone()), outcome(play(started("", 7))));
    assert_ne!(outcome(halfway.clone()), outcome(play(started("", 8))));
    assert_eq!(outcome(play(halfway.clone())), outcome(play(halfway)));
}

#[test]
fn scrambles_end_and_keep_everyone_near_the_pitch() {
    for seed in 0..6 {
        let mut simulator = started("server::half_time=40 server::extra_half_time=10", seed);
        let mut random = Random::seed_from_u64(seed);
        for _ in 0..10_000 {
            scramble(&mut simulator, &mut random);
            let frame = simulator.frame();
            let places = frame.players.iter().map(|state| state.motion.position);
            assert!(places.chain([frame.ball.position]).all(|at| at.norm() < 90.0), "seed {seed}");
            if simulator.is_over() {
                break;
            }
        }
        assert!(simulator.is_over(), "seed {seed}");
    }
}
