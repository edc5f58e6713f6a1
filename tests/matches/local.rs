//! One match in one process.

use super::*;
use lanner::arena::Match;
use lanner::game::{BodyCommand, PlayMode, PlayerId, Restart, Side, vector};
use lanner::model::{Budget, Setup};
use std::sync::Arc;

fn new_match(seed: u64) -> Match {
    let rules = lanner::sim::draw_rules(Default::default(), Default::default(), seed);
    let setup = Arc::new(Setup { budget: Budget::Fast, ..Setup::default() });
    Match::new(rules.into(), [setup.clone(), setup], seed)
}

#[test]
fn agents_are_in_their_halves_by_the_kick_off() {
    let mut game = new_match(1);
    game.warm_up();
    assert_eq!(game.frame().mode, PlayMode::Restart(Restart::KickOff, Side::Left));
    for id in PlayerId::all() {
        let position = game.frame().player(id).motion.position * id.side.sign();
        assert!(position.x <= 0.0 && position.y.abs() < 34.0, "{id:?} is at {position}");
    }
}

#[test]
fn a_clone_goes_on_as_the_original_does_unless_it_is_meddled_with() {
    let mut game = new_match(2);
    (0..60).for_each(|_| game.step());
    let [mut same, mut moved, mut overruled] = [(); 3].map(|()| game.clone());

    let mut ball = moved.frame().ball;
    ball.position += vector(0.0, 5.0);
    moved.simulator_mut().place_ball(ball);
    Side::BOTH.into_iter().for_each(|side| overruled.decide(side));
    overruled.command_mut(PlayerId::from_index(4)).body = Some(BodyCommand::Turn { moment: 12.3 });
    overruled.advance();

    for game in [&mut game, &mut same, &mut moved, &mut overruled] {
        while game.frame().time < 100 {
            game.step();
        }
    }
    assert_eq!((same.signature(), same.frame()), (game.signature(), game.frame()));
    assert_ne!(moved.signature(), game.signature());
    assert_ne!(overruled.signature(), game.signature());
}

#[test]
fn a_seed_repeats_a_match_and_no_log_is_overwritten() {
    let scratch = Scratch::new();
    let first = scratch.play(&[]);
    let again = scratch.play(&["--seed", &first["seed"].to_string()]);
    let logs = [&first, &again].map(|run| scratch.path(run["log"].as_str().unwrap()));
    assert_ne!(logs[0], logs[1]);
    let [log, other] = logs.map(|path| std::fs::read_to_string(path).unwrap());
    assert!(log == other && log.starts_with("ULG6\n") && log.contains("(playmode 60 time_over)"));
    assert_eq!(first["cycles"], 60);
    assert_ne!(scratch.play(&[])["signature"], first["signature"]);
    assert_eq!(play_only(first), play_only(again));
}

#[test]
fn rules_reach_the_simulator() {
    let scratch = Scratch::new();
    let head_start = scratch.play(&["--seed=1", "server::start_goal_r=7", "server::half_time=1"]);
    assert_eq!(head_start["goals"], serde_json::json!([0, 7]));
    let extended = scratch.play(&[
        "--seed=1",
        "server::half_time=1",
        "server::nr_extra_halfs=2",
        "server::extra_half_time=1",
    ]);
    assert_eq!(extended["cycles"], 40);
}

#[test]
fn each_side_plays_with_its_own_formations() {
    let scratch = Scratch::new();
    let line = (1..=11).map(|number| format!("{number} Back -{} 30\n", 3 * number));
    std::fs::create_dir(scratch.path("line")).unwrap();
    let text = format!("Formation Static\n{}", line.collect::<String>());
    std::fs::write(scratch.path("line/kick-off.conf"), text).unwrap();
    let signature = |side: &str| scratch.play(&["--seed=1", side])["signature"].to_string();
    let sides =
        ["--left=lanner", "--left=lanner:formations=line", "--right=lanner:formations=line"];
    assert_eq!(std::collections::HashSet::from(sides.map(signature)).len(), 3);
}

#[test]
fn a_bad_request_is_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    for (arguments, complaint) in [
        (&["server::half_tim=3"][..], "the nearest is `half_time`"),
        (&["server::keepaway=on", "--games=2"], "keepaway"),
        (&["--left=lanner:formations=.", "--games=2"], "no formation here"),
        (&["--left=lanner:budget=huge"], "huge"),
        (&["--right=lanner", "--right=lanner"], "need --games"),
        (&["--server=nowhere/rcssserver"], "no program nowhere/rcssserver"),
        (&["--games=2000000"], "1 to 1000000 matches"),
        (&["--games=2", "--shard=1/2"], "--out"),
        (&["--left=sleep 1", "--port=23456"], "only knows port 6000"),
        (&["--sprt=1,0"], "the lower first"),
    ] {
        is_refused(&mut scratch.short(arguments), complaint);
    }
    assert_eq!(scratch.0.path().read_dir().unwrap().count(), 0);
}
