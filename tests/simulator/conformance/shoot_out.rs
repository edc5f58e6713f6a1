//! The shoot-out, at whichever goal and in whichever order the tosses give.

use lanner::game::{Call, Penalty, PlayMode, PlayerId};

use super::stage::{Act, Stage};

#[derive(Clone, Copy)]
enum Try {
    Goal,
    Wide,
    Caught,
    CaughtOutside,
    Dawdle,
    Early,
    /// The goalie kicks the ball after the taker.
    Blocked,
}

macro_rules! shoot_out_scene {
    ($name:ident, $options:literal, $tries:expr) => {
        scene!(
            $name,
            4,
            concat!(
                "server::half_time=1 server::nr_normal_halfs=1 server::nr_extra_halfs=0 \
                server::pen_setup_wait=3 server::pen_before_setup_wait=2 server::pen_taken_wait=9 ",
                $options
            ),
            |stage| shoot_out(stage, $tries)
        );
    };
}

use Try::*;
shoot_out_scene!(
    left_wins_early,
    "server::pen_nr_kicks=3",
    [&[Goal, Goal, Goal], &[Wide, Caught, Dawdle]]
);
shoot_out_scene!(
    right_wins_early,
    "server::pen_nr_kicks=3",
    [&[Early, Blocked, Wide], &[Goal, CaughtOutside, Goal]]
);
shoot_out_scene!(
    sudden_death,
    "server::pen_nr_kicks=1",
    [&[Goal, Wide, Wide], &[Goal, Wide, Goal]]
);
shoot_out_scene!(
    drawn,
    "server::pen_nr_kicks=1 server::pen_max_extra_kicks=0",
    [&[Goal, Goal], &[Goal, Goal]]
);
shoot_out_scene!(
    nobody_is_moved,
    "server::pen_nr_kicks=1 server::pen_coach_moves_players=false",
    [&[Dawdle; 7], &[Dawdle; 7]]
);

/// Plays to the end, with each side's tries in order.
fn shoot_out(stage: &mut Stage, tries: [&[Try]; 2]) {
    stage.act(Act::KickOff);
    let (mut tries, mut end) = (tries.map(<[Try]>::iter), 0.0);
    for _ in 0..1000 {
        for call in stage.step().calls().collect::<Vec<_>>() {
            match call {
                Call::PenaltyOnField(side) => end = -side.sign(),
                Call::Mode(PlayMode::ShootOut(Penalty::Setup, side)) => {
                    let tries = &mut tries[side.index()];
                    let taker = PlayerId { side, number: 2 + (tries.len() % 3) as u8 };
                    take(stage, taker, end, *tries.next().unwrap());
                }
                _ => {}
            }
        }
        if stage.cycle.show.contains("(pm 2)") {
            return;
        }
    }
    panic!("the shoot-out never ended");
}

/// Plays a penalty at the goal whose x has the sign of `end`.
fn take(stage: &mut Stage, taker: PlayerId, end: f64, how: Try) {
    let goalie = PlayerId { side: taker.side.other(), number: 1 };
    let forward = 90.0 - 90.0 * end;
    if let Dawdle = how {
        return;
    }
    // Two players in the very same place would be parted by lot.
    let wing = 0.07 + 0.001 * f64::from(stage.cycle.percept.time);
    stage.put(taker, 9.43 * end, wing, forward);
    if let Early = how {
        stage.kick(taker, 30.0, 0.0);
        return;
    }
    stage
        .until(&format!("penalty_ready_{}", taker.side.letter()))
        .step()
        .kick(taker, 30.0, 3.0)
        .steps(2);
    let depth = if let CaughtOutside = how { 30.0 } else { 45.0 };
    stage.put(goalie, (depth + 0.71) * end, 0.06 + wing, 180.0 - forward).ball(depth * end, 0.21);
    match how {
        Goal => stage.roll([51.3 * end, 5.1], [2.1 * end, 0.3]),
        Wide => stage.roll([51.3 * end, 9.1], [2.1 * end, 0.3]),
        Blocked => stage.kick(goalie, 50.0, 0.0),
        _ => stage.catch(goalie, 0.0),
    };
}
