//! Many matches under unusual rules, with every cycle checked; and memory over a long one.

use std::sync::Arc;

use lanner::arena::Match;
use lanner::game::*;
use lanner::model::{Budget, Setup};
use lanner::net::client::Calls;
use lanner::protocol::command::speakable;
use lanner::protocol::options::Options;
use lanner::sim;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A match takes each row with a chance of one in five, and then one of its entries.
const ODD_RULES: &[&[&str]] = &[
    &["use_offside=false", "forbid_kick_off_offside=false"],
    &["back_passes=false free_kick_faults=false", "proper_goal_kicks=true"],
    &["nr_normal_halfs=1", "nr_normal_halfs=3", "nr_extra_halfs=2 golden_goal=true"],
    &["penalty_shoot_outs=true", "nr_extra_halfs=1"],
    &[
        "ball_decay=0.8",
        "ball_decay=0.99",
        "ball_speed_max=1.5",
        "ball_speed_max=5 ball_accel_max=5",
    ],
    &["player_decay=0.1", "player_decay=0.7", "player_speed_max=0.5", "player_speed_max=2"],
    &["dash_power_rate=0.002", "dash_power_rate=0.012", "inertia_moment=0", "max_dash_power=60"],
    &["min_dash_power=-100", "dash_angle_step=45", "side_dash_rate=0 back_dash_rate=0"],
    &["kick_power_rate=0.01", "kick_power_rate=0.05", "kickable_margin=0.2", "kickable_margin=1.5"],
    &["maxpower=50", "maxmoment=60 minmoment=-60", "maxneckang=0 minneckang=0"],
    &["ball_rand=0 player_rand=0 kick_rand=0", "ball_rand=0.3 player_rand=0.4 kick_rand=0.5"],
    &["stamina_max=500 stamina_inc_max=5", "stamina_capacity=300", "stamina_capacity=-1"],
    &["goal_width=4", "goal_width=40", "player_size=0.6", "ball_size=0.3"],
    &["catch_probability=0.3", "catchable_area_l=3", "goalie_max_moves=0", "catch_ban_cycle=0"],
    &["tackle_dist=0", "tackle_dist=4", "tackle_cycles=0", "red_card_probability=1"],
    &["quantize_step=0.5 quantize_step_l=0.1", "visible_angle=40", "visible_distance=0"],
    &["say_msg_size=0", "audio_cut_dist=5", "hear_max=0", "say_coach_cnt_max=0"],
    &["drop_ball_time=10", "drop_ball_time=0", "illegal_defense_number=3"],
    &[
        "player::player_types=1",
        "player::subs_max=0",
        "player::player_types=40",
        "player::pt_max=3",
    ],
];

const BRISK: &str = "nr_extra_halfs=0 penalty_shoot_outs=false extra_half_time=2 \
    pen_nr_kicks=1 pen_max_extra_kicks=0 pen_setup_wait=20 pen_taken_wait=40";

/// Returns the cycles played.
fn play_and_check(seed: u64, longest_half: u32) -> u32 {
    let mut random = Random::seed_from_u64(seed);
    let half = match random.random_range(0..200) {
        0 => 300,
        1..10 => 30,
        _ => random.random_range(1..=10),
    };
    let mut words = format!("{BRISK} half_time={}", longest_half.min(half));
    for row in ODD_RULES {
        if random.random_ratio(1, 5) {
            words = format!("{words} {}", row.choose(&mut random).unwrap());
        }
    }
    println!("seed {seed}: {}", &words[BRISK.len()..]);
    let rule =
        |word: &str| if word.contains("::") { word.into() } else { format!("server::{word}") };
    let options = Options::from_arguments(&words.split(' ').map(rule).collect::<Vec<_>>()).unwrap();
    sim::check_options(&options.server, &options.player).unwrap();
    let mut rules = sim::draw_rules(options.server, options.player, seed);
    rules.two_leg_dash = !random.random_ratio(1, 10);
    let setups = [(); 2].map(|()| {
        let budget = if random.random_ratio(1, 4) { Budget::Full } else { Budget::Fast };
        Arc::new(Setup { budget, ..Setup::default() })
    });
    let mut game = Match::new(Arc::new(rules.clone()), setups, seed);
    let absent = *[0.0, 0.0, 0.0, 0.2, 0.6, 0.9].choose(&mut random).unwrap();
    for id in PlayerId::all() {
        if random.random_bool(absent) {
            game.simulator_mut().leave(id);
        }
    }

    let mut listeners = vec![Calls::default(); 2 * TEAM_SIZE];
    let mut cycles = 0;
    while !game.is_over() {
        Side::BOTH.into_iter().for_each(|side| game.decide(side));
        let when = (game.frame().time, game.frame().mode);
        for id in PlayerId::all().filter(|&id| game.frame().player(id).on_pitch) {
            let command = game.command(id);
            assert!(is_legal(command, game.frame(), id, &rules), "{when:?} {id:?} {command:?}");
            let world = game.player(id).world();
            assert!(is_finite(&world), "{when:?} {id:?} believes {world:?}");
            let value = game.player(id).decision().unwrap().plan.value;
            assert!(!value.is_nan(), "{when:?} {id:?} values his plan at NaN");
            // What mends a bad network must do nothing on a good one.
            let listener = &mut listeners[id.index()];
            let guess = listener.infer(game.simulator().percept(id), &rules.server);
            assert_eq!(guess, None, "{when:?} {id:?}");
        }
        // A short match would otherwise never leave the middle of the pitch.
        if when.1 == PlayMode::PlayOn && random.random_ratio(1, 40) {
            let mut spot =
                |x: f64, y: f64| vector(random.random_range(-x..x), random.random_range(-y..y));
            let ball = Motion { position: spot(52.0, 33.0), velocity: spot(2.0, 2.0) };
            let near = Motion { position: ball.position + spot(1.0, 1.0), velocity: ORIGIN };
            let id = PlayerId::from_index(random.random_range(0..2 * TEAM_SIZE));
            game.simulator_mut().place_ball(ball);
            if game.frame().player(id).on_pitch {
                game.simulator_mut().place_player(id, near, Angle::ZERO);
            }
        }
        game.advance();
        for notice in game.simulator().notices() {
            if let sim::News::Call(call) = notice.news {
                listeners.iter_mut().for_each(|listener| _ = listener.admit(notice.time, call));
            }
        }
        let frame = game.frame();
        assert_eq!(listeners[0].mode(), frame.mode, "{when:?}");
        assert_eq!(game.refusals(), 0, "{when:?}");
        let mut motions = frame.players.iter().map(|player| player.motion).chain([frame.ball]);
        assert!(motions.all(moves_finitely), "{when:?} {frame:?}");
        cycles += 1;
        assert!(cycles < 100_000, "the match does not end");
    }
    cycles
}

fn moves_finitely(motion: Motion) -> bool {
    (motion.position + motion.velocity).sum().is_finite()
}

fn is_finite(world: &World) -> bool {
    let others = world.teammates.iter().chain(&world.opponents);
    let mut all = others.map(|other| (other.motion, other.spread)).chain([
        (world.ball.motion, world.ball.spread),
        (world.me.motion, world.me.body.degrees() + world.me.neck),
    ]);
    all.all(|(motion, number)| moves_finitely(motion) && number.is_finite())
}

/// Whether the server would carry it out as it stands. No range contains NaN.
fn is_legal(command: &Command, frame: &Frame, id: PlayerId, rules: &Rules) -> bool {
    let server = &rules.server;
    let within = |value: f64, low: f64, high: f64| (low - 1e-6..=high + 1e-6).contains(&value);
    let is_angle = |degrees| within(degrees, -180.0, 180.0);
    let is_leg = |leg: Leg| {
        within(leg.power, server.min_dash_power, server.max_dash_power) && is_angle(leg.direction)
    };
    let is_goalie = frame.player(id).goalie;
    let body = command.body.is_none_or(|body| match body {
        BodyCommand::Dash { left, right } => {
            is_leg(left) && is_leg(right) && (left == right || rules.two_leg_dash)
        }
        BodyCommand::Turn { moment } => within(moment, server.minmoment, server.maxmoment),
        BodyCommand::Kick { power, direction } => {
            within(power, server.minpower, server.maxpower) && is_angle(direction)
        }
        BodyCommand::Tackle { direction, .. } => is_angle(direction),
        BodyCommand::Catch { direction } => is_goalie && is_angle(direction),
        BodyCommand::Move(to) => to.norm() < 100.0 && (frame.mode.allows_move() || is_goalie),
    });
    let can_say = |words: Speech| speakable(&words) && words.len() as i32 <= server.say_msg_size;
    body && command.say.is_none_or(can_say)
        && command
            .turn_neck
            .is_none_or(|turn| within(turn, server.minneckmoment, server.maxneckmoment))
        && command.change_focus.is_none_or(|by| (by.distance + by.direction).is_finite())
}

fn soak(seeds: std::ops::Range<u64>, longest_half: u32) {
    let play = |seed| std::panic::catch_unwind(|| play_and_check(seed, longest_half));
    let results: Vec<_> = seeds.map(|seed| (seed, play(seed).ok())).collect();
    let cycles: u32 = results.iter().filter_map(|result| result.1).sum();
    println!("{} matches, {cycles} cycles", results.len());
    let failed = results.iter().filter(|result| result.1.is_none());
    assert_eq!(failed.map(|result| result.0).collect::<Vec<_>>(), [0; 0], "these seeds failed");
}

#[test]
fn odd_rules_bring_no_panic_no_nan_and_no_illegal_command() {
    soak(0..20, 6);
}

#[test]
#[ignore = "takes minutes; SEEDS=FROM..TO chooses other matches"]
fn a_thousand_matches() {
    let seeds = std::env::var("SEEDS").unwrap_or("0..1000".into());
    let (from, to) = seeds.split_once("..").unwrap();
    soak(from.parse().unwrap()..to.parse().unwrap(), u32::MAX);
}

/// Samples the resident set of `lanner match` as its log grows to that of a match of `half_time`,
/// and then to ten times that.
#[cfg(target_os = "linux")]
fn memory_stays_flat(half_time: u64) {
    const LOG_BYTES_PER_SECOND: u64 = 60_000;
    let scratch = super::Scratch::new();
    let mut child = scratch.short(&["--seed=1", "server::half_time=1000000"]).spawn().unwrap();
    let [short, long] = [half_time, 10 * half_time].map(|seconds| {
        let log = scratch.path("logs/match-1.rcg");
        while !log.metadata().is_ok_and(|log| log.len() > seconds * LOG_BYTES_PER_SECOND) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    });
    child.kill().and_then(|()| child.wait()).unwrap();
    println!("heap and stack: {short} kB, and after ten times as long {long} kB");
    assert!(long < short + short / 4);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_stays_flat_over_a_short_match_ten_times_as_long() {
    memory_stays_flat(15);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes a minute"]
fn memory_stays_flat_over_a_whole_match_ten_times_as_long() {
    memory_stays_flat(300);
}
