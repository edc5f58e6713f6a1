//! Unscripted play, for the cases that nobody thought to stage.

use lanner::game::{Plane, PlayerId, Random, vector};
use rand::SeedableRng;

use super::comparison::first_difference;
use super::draw_uneven;
use super::stage::{Act, Stage};
use crate::scene::QUIET;

const NO_LOTS: &str = "server::half_time=-1 server::drop_ball_time=30 \
    server::foul_detect_probability=1 server::tackle_exponent=1000000 server::foul_exponent=1000000";

/// Everyone hunts the ball and hits it anywhere, and the trainer keeps throwing it near a line.
fn scramble(stage: &mut Stage, cycles: u32, seed: u64) {
    let mut random = Random::seed_from_u64(seed);
    stage.act(Act::KickOff);
    for cycle in 0..cycles {
        let mut draw = |size| draw_uneven(&mut random, size);
        let present: Vec<_> =
            PlayerId::all().filter_map(|id| Some((id, stage.seen(id)?))).collect();
        if cycle % 50 == 0 {
            let spot = vector(42f64.copysign(draw(1.0)) + draw(9.0), draw(32.0));
            stage.ball(spot.x, spot.y).mode("play_on").act(Act::Recover);
            for &(id, _) in &present {
                stage.run(
                    id,
                    [spot.x + draw(6.0), spot.y + draw(6.0)],
                    [draw(0.3), 0.1],
                    draw(180.0),
                );
            }
        }
        let ball = stage.cycle.percept.view.ball.position;
        for (id, seen) in present {
            let offset = ball - seen.motion.position;
            let bearing = (offset.direction() - seen.body).degrees().round() + 0.3;
            match (offset.norm() < 1.2, draw(1.0)) {
                (true, 0.0..) if seen.goalie => stage.catch(id, bearing),
                (true, 0.8..) => stage.tackle(id, draw(180.0), draw(1.0) > 0.5),
                (true, _) => stage.kick(id, 40.0 + draw(60.0), draw(180.0)),
                (false, 0.6..) => stage.turn(id, bearing),
                (false, _) => stage.dash(id, 70.0 + draw(30.0).round(), bearing),
            };
        }
        stage.step();
    }
}

scene!(three_a_side, 3, NO_LOTS, |stage| scramble(stage, 400, 1));

/// Whether a show has a player at a post or a catch held. The server leaves both exactly touching,
/// so that the last bit of a number decides whether they are then pushed millimetres apart.
fn hangs_on_the_last_bit(show: &str) -> bool {
    let mut states =
        show.split(' ').filter_map(|word| u32::from_str_radix(word.strip_prefix("0x")?, 16).ok());
    states.any(|flags| flags & 0x1_0000 != 0 || flags & 0x30 == 0x10)
}

/// Too long to keep a recording of. A crowd magnifies a millimetre, so a match counts as far as
/// the first such tie that falls the other way.
#[test]
#[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
fn eleven_a_side_matches_the_server() {
    let options = format!("{QUIET} {NO_LOTS}");
    let mut cycles = 0;
    for seed in 0..8 {
        let play = |stage: &mut Stage| scramble(stage, 500, seed);
        let mut theirs = Stage::real(11, &options).perform(play);
        let ours = Stage::simulated(11, &options, 0).perform(play);
        if let Some((line, difference)) = first_difference(&ours, &theirs) {
            assert!(hangs_on_the_last_bit(&theirs[line]), "seed {seed}: {difference}");
            theirs.truncate(line);
        }
        cycles += theirs.iter().filter(|line| line.starts_with("monitor")).count();
    }
    println!("{cycles} of 4000 cycles are the same");
    assert!(cycles >= 2000, "{cycles}");
}
