//! With noise on: the same experiments on both servers, compared by Kolmogorov and Smirnov's test.

use std::collections::BTreeMap;

use lanner::game::{
    Angle, Arm, BodyCommand, Call, Command, Leg, Plane, PlayerId, PlayerType, Polar, Sight, Speech,
    ViewWidth, vector,
};
use lanner::protocol::message::Message;

use super::reference;
use super::stage::{Act, Stage, TEAMS, VETERAN};
use crate::scene::{left, right};

const TRIALS: usize = 2000;

/// The simulator repeats the experiments this often, which is cheap and sharpens the test.
const REPEATS: u64 = 3;

/// Two samples of one distribution exceed this scaled distance once in 130,000 times.
const CRITICAL: f64 = 2.5;

const OPTIONS: &str = "server::half_time=-1 server::drop_ball_time=0 server::use_offside=false \
    server::tackle_cycles=1 server::foul_cycles=1 server::catch_ban_cycle=1 server::point_to_ban=1 \
    player::allow_mult_default_type=true";

/// Every type but the default has the longest catch.
const LONG_ARMS: &str = "player::catchable_area_l_stretch_min=1.3";

#[derive(Default)]
struct Samples(BTreeMap<String, Vec<f64>>);

impl Samples {
    fn add(&mut self, name: &str, value: impl Into<f64>) {
        // Rounding keeps the recording small, and makes a printed value equal to an exact one.
        self.0.entry(name.into()).or_default().push((value.into() * 1e4).round() / 1e4 + 0.0);
    }

    fn lines(&self) -> Vec<String> {
        self.0.iter().map(|sample| serde_json::to_string(&sample).unwrap()).collect()
    }
}

fn sight(stage: &Stage, id: PlayerId) -> Option<Box<Sight>> {
    let (_, lines) = stage.cycle.players.iter().find(|(who, _)| *who == id)?;
    lines.iter().find_map(|line| match Message::parse(line, TEAMS[id.side.index()])? {
        Message::Sight { sight, .. } => Some(sight),
        _ => None,
    })
}

fn motion(stage: &mut Stage, samples: &mut Samples) {
    for _ in 0..TRIALS {
        stage.roll([0.0, 0.0], [2.0, 0.0]).act(Act::Recover);
        stage.run(left(1), [0.0, 10.0], [0.4, 0.0], 0.0).dash(left(1), 100.0, 0.0);
        stage.put(left(2), 0.0, 20.0, 0.0).turn(left(2), 150.0);
        let [forward, back] = [0.0, 180.0].map(|direction| Leg { power: 100.0, direction });
        stage
            .put(left(3), 0.0, 30.0, 0.0)
            .order(left(3), BodyCommand::Dash { left: forward, right: back });
        let ball = stage.step().cycle.percept.view.ball.position;
        let runner = stage.seen(left(1)).unwrap().motion.position;
        samples.add("ball along", ball.x);
        samples.add("ball noise", ball.distance(vector(2.0, 0.0)));
        samples.add("runner across", runner.y);
        samples.add("runner noise", runner.distance(vector(1.0, 10.0)));
        samples.add("turn", stage.seen(left(2)).unwrap().body.degrees());
        samples.add("two-legged turn", stage.seen(left(3)).unwrap().body.degrees());
    }
}

fn touches(stage: &mut Stage, samples: &mut Samples) {
    let ball = |stage: &mut Stage| stage.step().cycle.percept.view.ball.velocity;
    for _ in 0..TRIALS {
        stage.roll([0.3, 0.8], [-1.0, 0.5]).put(left(2), 0.0, 0.0, 0.0).kick(left(2), 90.0, 0.0);
        samples.add("kick", ball(stage).y);
        stage.ball(1.7, 0.8).tackle(left(2), 0.0, false);
        samples.add("tackle", ball(stage).y);
    }
}

fn catches_and_fouls(stage: &mut Stage, samples: &mut Samples) {
    stage.act(Act::Substitute(left(1), 1));
    for trial in 0..TRIALS {
        let offset = Angle::new(trial as f64 * 0.01).unit() * 0.6;
        stage
            .mode("play_on")
            .ball(offset.x - 46.1, offset.y)
            .put(left(1), -46.1, 0.0, 0.0)
            .catch(left(1), 0.0);
        let felt = |line: &String| line.contains("(collision (ball)");
        samples.add("catch felt as a collision", stage.step().cycle.players[0].1.iter().any(felt));
        stage.mode("play_on").ball(-45.0, 0.0).put(left(1), -46.1, 0.0, 0.0).catch(left(1), 0.0);
        samples.add(
            "stretched catch",
            stage.step().calls().any(|call| matches!(call, Call::Catch(_))),
        );
        stage.mode("play_on").ball(1.8, 0.0).put(left(2), 0.0, 0.0, 0.0);
        stage.put(right(2), 2.0, 0.8, 0.0);
        samples.add("foul called", stage.tackle(left(2), 0.0, true).step().calls().count() > 1);
    }
}

fn senses(stage: &mut Stage, samples: &mut Samples) {
    stage.act(Act::SynchSee(VETERAN)).act(Act::GaussianSee(left(2))).roll([-4.0, 0.0], [0.0, 0.0]);
    let focus = Polar { distance: 20.0, direction: 0.0 };
    for (id, x, y) in
        [(left(1), -30.0, 0.0), (left(2), -30.0, 5.0), (VETERAN, -42.0, 2.0), (right(1), 3.0, 0.0)]
    {
        let change_focus = (id == left(2)).then_some(focus);
        stage.put(id, x, y, 0.0).send(
            id,
            Command { change_view: Some(ViewWidth::Narrow), change_focus, ..Command::default() },
        );
    }
    stage.put(left(3), -35.0, -30.0, 0.0).put(right(2), 30.0, 20.0, 0.0);
    for _ in 0..TRIALS {
        let arm = Some(Arm::Point(Polar { distance: 10.0, direction: 45.0 }));
        stage.send(right(2), Command { arm, ..Command::default() });
        for id in [left(2), left(3)] {
            stage.send(id, Command { say: Speech::from("x").ok(), ..Command::default() });
        }
        stage.step();
        let [plain, gaussian, veteran] =
            [left(1), left(2), VETERAN].map(|id| sight(stage, id).unwrap());
        samples.add("ball's motion seen", plain.ball.unwrap().change.is_some());
        samples.add(
            "flags' motion seen",
            plain.landmarks.iter().filter(|seen| seen.sighting.change.is_some()).count() as u32,
        );
        samples.add("number seen", plain.players[0].number.is_some());
        samples.add("arm", plain.players[1].pointing.unwrap());
        samples.add(
            "team seen by protocol 17",
            veteran.players.iter().filter(|seen| seen.team.is_some()).count() as u32,
        );
        samples.add("gaussian ball", gaussian.ball.unwrap().place.distance);
        samples.add(
            "gaussian flags",
            gaussian.landmarks.iter().map(|seen| seen.sighting.place.distance / 10.0).sum::<f64>(),
        );
        samples.add(
            "speaker heard",
            stage.cycle.players[0].1.iter().any(|line| line.contains("our 2")),
        );
    }
}

fn old_timer(stage: &mut Stage, samples: &mut Samples) {
    for width in ViewWidth::ALL {
        stage.send(VETERAN, Command { change_view: Some(width), ..Command::default() }).steps(6);
        for _ in 0..50 {
            let seeing = (0..6).filter(|_| sight(stage.step(), VETERAN).is_some());
            samples.add(&format!("{width:?} sights in six cycles"), seeing.count() as u32);
        }
    }
}

fn wrong_half(stage: &mut Stage, samples: &mut Samples) {
    stage.mode("before_kick_off").ball(0.0, 0.0);
    for _ in 0..TRIALS {
        let place =
            stage.put(right(2), -9.0, 20.0, 0.0).step().seen(right(2)).unwrap().motion.position;
        samples.add("sent back to x", place.x);
        samples.add("sent back to y", place.y);
    }
}

fn player_types(stage: &mut Stage, samples: &mut Samples) {
    for kind in &stage.types()[1..] {
        let PlayerType { player_decay, dash_power_rate, kickable_margin, effort_max, .. } = *kind;
        samples.add("decay", player_decay);
        samples.add("inertia", kind.inertia_moment);
        samples.add("refill", kind.stamina_inc_max);
        samples.add("reach", kickable_margin);
        samples.add("kick noise", kind.kick_rand);
        samples.add("least effort", kind.effort_min);
        samples.add("stretch", kind.catchable_area_l_stretch);
        samples.add("top speed", 100.0 * dash_power_rate * effort_max / (1.0 - player_decay));
    }
}

/// The greatest gap between two samples' distributions, scaled by their sizes.
fn distance(mut ours: Vec<f64>, mut theirs: Vec<f64>) -> f64 {
    ours.sort_by(f64::total_cmp);
    theirs.sort_by(f64::total_cmp);
    let share = |sample: &[f64], at: f64| {
        sample.partition_point(|&value| value <= at) as f64 / sample.len() as f64
    };
    let gaps = ours.iter().chain(&theirs).map(|&at| (share(&ours, at) - share(&theirs, at)).abs());
    let (first, second) = (ours.len() as f64, theirs.len() as f64);
    gaps.fold(0.0, f64::max) * (first * second / (first + second)).sqrt()
}

fn check(name: &str, options: &str, experiment: fn(&mut Stage, &mut Samples), live: bool) {
    let options = format!("{OPTIONS} {options}");
    let theirs = reference(name, live, || {
        let mut samples = Samples::default();
        experiment(Stage::real(3, &options).open(), &mut samples);
        samples.lines()
    });
    let mut ours = Samples::default();
    for seed in 0..REPEATS {
        experiment(Stage::simulated(3, &options, seed).open(), &mut ours);
    }
    assert_eq!(ours.0.len(), theirs.len());
    for line in theirs {
        let (quantity, theirs): (String, Vec<f64>) = serde_json::from_str(&line).unwrap();
        let (size, distance) = (theirs.len(), distance(ours.0.remove(&quantity).unwrap(), theirs));
        println!("{quantity}: {distance:.2} over {size} of the server's draws");
        assert!(distance < CRITICAL, "{quantity}: {distance}");
    }
}

macro_rules! experiments {
    ($($name:ident $options:expr,)*) => {$(
        mod $name {
            use super::*;

            #[test]
            fn matches_the_recording() {
                check(concat!("noisy_", stringify!($name)), $options, $name, false);
            }

            #[test]
            #[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
            fn matches_the_server() {
                check(concat!("noisy_", stringify!($name)), $options, $name, true);
            }
        }
    )*};
}

experiments! {
    motion "",
    touches "",
    catches_and_fouls LONG_ARMS,
    senses "",
    old_timer "",
    wrong_half "",
    player_types "player::player_types=60",
}
