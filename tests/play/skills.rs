use lanner::game::{BodyCommand, Command, ORIGIN, Plane, Random, Side, vector};
use lanner::model::Setup;
use lanner::tasks::Skill;
use rand::SeedableRng;

use crate::scene::{Scene, left, out_of_ten};

/// Plays a cycle in which number 7 does this in place of his own choice.
fn practise(scene: &mut Scene, skill: Skill) -> Option<BodyCommand> {
    let (game, id) = (&mut scene.game, left(7));
    game.decide(Side::Left);
    let (world, random) = (game.player(id).world(), &mut Random::seed_from_u64(0));
    let body = skill.command(&world, game.simulator().rules(), &Setup::default(), random);
    let command = Command { body, ..*game.command(id) };
    *game.command_mut(id) = command;
    game.player_mut(id).overrule(command);
    game.advance();
    body
}

#[test]
fn a_run_to_the_side_steers_without_a_turn() {
    for seed in 0..5 {
        let mut scene = Scene::open(&[(left(7), 0.0, 0.0)], vector(20.0, 0.0), seed);
        let target = vector(4.0, 7.0);
        let arrival = (0..12).position(|_| {
            let command = practise(&mut scene, Skill::Run { target, tolerance: 0.7 });
            assert!(!matches!(command, Some(BodyCommand::Turn { .. })), "seed {seed}");
            scene.frame().player(left(7)).motion.position.distance(target) < 0.8
        });
        assert!(arrival.is_some(), "seed {seed}");
    }
}

#[test]
fn a_ball_behind_him_is_set_up_and_struck_hard() {
    let struck = out_of_ten(|seed| {
        let mut scene = Scene::open(&[(left(7), 0.0, 0.0)], vector(-0.8, 0.3), seed);
        scene.put(left(7), ORIGIN, 0.0).freeze(&[left(7)]).play(4);
        let target = vector(30.0, 0.0);
        (0..3).any(|_| {
            practise(&mut scene, Skill::Kick { target, speed: 2.7 });
            let ball = scene.frame().ball;
            ball.velocity.dot(&ball.position.toward(target)) > 2.3
        })
    });
    assert_eq!(struck, 10);
}
