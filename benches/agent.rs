//! The parts of a player's cycle: parsing, belief, the race kernel and a whole decision.

use std::hint::black_box;
use std::sync::Arc;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use lanner::arena::Match;
use lanner::belief::Belief;
use lanner::game::{Angle, Command, Percept, PlayerId, Random, Side};
use lanner::model::race::{LANES, Path, Race};
use lanner::model::{Budget, Runner, Setup};
use lanner::protocol::message::Message;
use lanner::sim::draw_rules;
use rand::SeedableRng;

const STRIKER: PlayerId = PlayerId { side: Side::Left, number: 11 };
const CYCLES: usize = 500;

/// A match before it starts, the same match later, and the striker's cycles between the two.
fn opening(setup: &Arc<Setup>) -> (Match, Match, Vec<(Percept, Command)>) {
    let rules = Arc::new(draw_rules(Default::default(), Default::default(), 1));
    let start = Match::new(rules, [setup.clone(), setup.clone()], 1);
    let mut game = start.clone();
    let cycle = |_| {
        let cycle = (game.simulator().percept(STRIKER).clone(), *game.command(STRIKER));
        game.step();
        cycle
    };
    let cycles = (0..CYCLES).map(cycle).collect();
    (start, game, cycles)
}

fn parsing(criterion: &mut Criterion) {
    let captured = include_str!("../tests/net/recorded/player19.txt");
    for kind in ["(see ", "(sense_body "] {
        let message =
            captured.lines().filter(|line| line.starts_with(kind)).max_by_key(|line| line.len());
        let message = message.expect("the capture has one of each");
        let mut group = criterion.benchmark_group("parse");
        group.throughput(Throughput::Bytes(message.len() as u64));
        group.bench_function(kind[1..].trim(), |bencher| {
            bencher.iter(|| Message::parse(black_box(message), "Lanner"))
        });
    }
}

fn kernel(criterion: &mut Criterion) {
    let (_, game, _) = opening(&Arc::default());
    let (frame, rules) = (game.frame(), game.simulator().rules());
    let runners = frame.players.map(|player| {
        let kind = rules.player_type(player.player_type);
        let mut runner =
            Runner::new(player.motion, Some(player.body.unit()), 1.0, kind, &rules.server);
        (runner.delay, runner.softness) = (1.0, 0.4);
        runner
    });
    let (ours, theirs) = runners.split_at(11);
    let race =
        Race { ours, theirs, ball_decay: rules.server.ball_decay, softness_per_cycle: 0.025 };
    let fan = |way: u32| {
        let direction = Angle::new(10.0 * f64::from(way)).unit();
        std::array::from_fn(|lane| Path {
            velocity: direction * (1.0 + 0.25 * lane as f64),
            claim: None,
        })
    };
    let fans: Vec<_> = (0..36).map(fan).collect();
    let mut group = criterion.benchmark_group("race");
    group.throughput(Throughput::Elements((fans.len() * LANES) as u64));
    group.bench_function("paths", |bencher| {
        bencher.iter(|| {
            fans.iter().for_each(|paths| _ = black_box(race.run(frame.ball.position, paths)))
        })
    });
}

fn cycles(criterion: &mut Criterion) {
    for budget in [Budget::Fast, Budget::Full] {
        let setup = Arc::new(Setup { budget, ..Setup::default() });
        let (start, _, cycles) = opening(&setup);
        let mut group = criterion.benchmark_group(format!("{budget:?}"));
        group.throughput(Throughput::Elements(CYCLES as u64));
        group.bench_function("belief", |bencher| {
            let mut random = Random::seed_from_u64(1);
            let fresh = Belief::new(
                start.simulator().rules().clone(),
                STRIKER,
                false,
                setup.clone(),
                &mut random,
            );
            let update = |mut belief: Belief| {
                cycles
                    .iter()
                    .for_each(|(percept, sent)| belief.update(percept, sent, None, &mut random));
                belief
            };
            bencher.iter_batched(|| fresh.clone(), update, BatchSize::SmallInput)
        });
        group.bench_function("decision", |bencher| {
            bencher.iter_batched_ref(
                || start.player(STRIKER).clone(),
                |player| {
                    cycles.iter().for_each(|(percept, _)| _ = black_box(player.decide(percept)))
                },
                BatchSize::SmallInput,
            )
        });
    }
}

criterion_group!(benches, parsing, kernel, cycles);
criterion_main!(benches);
