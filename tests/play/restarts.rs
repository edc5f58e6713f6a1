use lanner::game::{Call, ORIGIN, Offence, PlayMode, Restart, Side, vector};

use crate::scene::Scene;

#[test]
fn every_restart_is_taken_in_time_and_without_a_fault() {
    let restarts = [
        (Restart::KickIn, vector(-20.0, 34.0)),
        (Restart::KickIn, vector(45.0, -34.0)),
        (Restart::CornerKick, vector(51.5, 33.0)),
        (Restart::GoalKick, vector(-47.0, -9.16)),
        (Restart::FreeKick, vector(30.0, 5.0)),
        (Restart::IndirectFreeKick, vector(47.0, 3.0)),
    ];
    for (seed, (restart, spot)) in (0..).zip(restarts) {
        for side in Side::BOTH {
            let mut scene = Scene::full("", seed);
            scene.play(40);
            scene.roll(spot * side.sign(), ORIGIN).calls.clear();
            scene.game.simulator_mut().set_mode(PlayMode::Restart(restart, side));
            assert!(scene.until(100, |scene| scene.frame().mode == PlayMode::PlayOn));
            scene.play(10);
            for bad in [PlayMode::DropBall, PlayMode::Offence(Offence::FreeKickFault, side)] {
                assert!(!scene.calls.contains(&Call::Mode(bad)), "{restart:?} {side:?}: {bad:?}");
            }
        }
    }
}

#[test]
fn a_level_match_goes_through_extra_time_to_a_shoot_out_at_either_goal() {
    let options = "server::half_time=1 server::extra_half_time=1 server::pen_nr_kicks=2 \
                   server::pen_max_extra_kicks=0";
    let mut goals_used = Vec::new();
    for seed in 0..12 {
        let mut scene = Scene::full(options, seed);
        let over = scene.until(8000, |scene| {
            // The referee calls a goalie's parry a foul by the taker; there should be no other.
            let mut goalies = scene.frame().players.iter().filter(|player| player.goalie);
            let parried = goalies.any(|goalie| goalie.attempt.is_some());
            let foul = |call| matches!(call, Call::PenaltyFoul(_));
            assert!(parried || !scene.game.simulator().calls().any(foul), "seed {seed}");
            scene.game.is_over()
        });
        assert!(over, "seed {seed}");
        assert!(scene.calls.contains(&Call::TimeExtended));
        let scored: u32 = scene.frame().scores.iter().map(|score| score.penalties_scored).sum();
        let used = |side: &Side| scored > 0 && scene.calls.contains(&Call::PenaltyOnField(*side));
        goals_used.extend(Side::BOTH.into_iter().filter(used));
        if Side::BOTH.iter().all(|side| goals_used.contains(side)) {
            return;
        }
    }
    panic!("penalties went in only at {goals_used:?}");
}
