//! The CPU that the simulator needs for 6000 cycles of 22 players, sensors included.
//!
//! Run it with `cargo run --release --example simulator_speed`. A crude team plays once, and its
//! commands are then replayed against the clock, so that only the simulator is timed.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use lanner::game::{
    BodyCommand, Command, Frame, Plane, PlayMode, PlayerId, Polar, Random, Speech, ViewWidth,
    vector,
};
use lanner::planning::thread_time;
use lanner::sim::{Simulator, draw_rules};
use rand::{RngExt, SeedableRng};

const CYCLES: usize = 6000;
const RUNS: usize = 9;

fn main() {
    println!("Median, least and greatest of {RUNS} runs, with everyone speaking in every cycle:");
    for (view, focused) in
        [(ViewWidth::Narrow, false), (ViewWidth::Wide, false), (ViewWidth::Narrow, true)]
    {
        let start = full_pitch();
        let commands = record(start.clone(), view, focused);
        let mut seconds = [(); RUNS].map(|()| replay(start.clone(), &commands).as_secs_f64());
        seconds.sort_by(f64::total_cmp);
        let [median, least, greatest] = [RUNS / 2, 0, RUNS - 1].map(|rank| seconds[rank]);
        let focus = if focused { ", focus point moved" } else { "" };
        println!("{median:.3} s  {least:.3} s  {greatest:.3} s  {view:?} view{focus}");
    }
}

fn full_pitch() -> Simulator {
    let mut simulator =
        Simulator::new(Arc::new(draw_rules(Default::default(), Default::default(), 1)), 1);
    for id in PlayerId::all() {
        simulator.join(id.side, id.number == 1).expect("there is room");
    }
    simulator
}

fn record(mut simulator: Simulator, view: ViewWidth, focused: bool) -> Vec<Vec<Command>> {
    let mut random = Random::seed_from_u64(1);
    let cycle = || {
        let decide = |id| Command {
            body: Some(chase(id, simulator.frame(), &mut random)),
            turn_neck: Some(random.random_range(-60.0..60.0)),
            change_view: Some(view),
            change_focus: focused.then_some(Polar { distance: 0.1, direction: 0.0 }),
            say: Speech::from("ten things").ok(),
            ..Command::default()
        };
        let commands: Vec<_> = PlayerId::all().map(decide).collect();
        play(&mut simulator, &commands);
        commands
    };
    std::iter::repeat_with(cycle).take(CYCLES).collect()
}

/// Each player keeps a place that follows the ball, and goes for the ball when it comes near.
fn chase(id: PlayerId, frame: &Frame, random: &mut Random) -> BodyCommand {
    let (state, ball) = (frame.player(id), frame.ball.position);
    let (rank, file) = (f64::from(id.number / 4), f64::from(id.number % 4));
    let home = vector(22.0 * rank - 28.0, 15.0 * file - 22.0) * id.side.sign() + ball * 0.4;
    let target = if home.distance(ball) < 15.0 { ball } else { home };
    let bearing = ((target - state.motion.position).direction() - state.body).degrees();
    if state.motion.position.distance(ball) < 1.0 {
        BodyCommand::Kick { power: 60.0, direction: random.random_range(-180.0..180.0) }
    } else if bearing.abs() > 20.0 {
        BodyCommand::Turn { moment: bearing }
    } else {
        BodyCommand::dash(60.0, bearing)
    }
}

fn play(simulator: &mut Simulator, commands: &[Command]) {
    if simulator.frame().mode == PlayMode::BeforeKickOff {
        simulator.kick_off();
    }
    for (id, command) in PlayerId::all().zip(commands) {
        black_box(simulator.percept(id));
        simulator.submit(id, command);
    }
    simulator.step();
}

fn replay(mut simulator: Simulator, cycles: &[Vec<Command>]) -> Duration {
    let before = thread_time();
    cycles.iter().for_each(|commands| play(&mut simulator, commands));
    thread_time() - before
}
