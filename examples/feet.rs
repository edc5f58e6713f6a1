//! NavTo and KickTo against slow reference searches, from random starts and without noise.
//!
//! Run it with `cargo run --release --example feet -- [TRIALS [SEED]]`.

use std::collections::HashSet;

use lanner::estimate::Mean;
use lanner::game::{
    Angle, BodyCommand, Course, Leg, Mobility, Motion, Myself, ORIGIN, Plane, Random, Rules, Side,
    Stamina, Vector, World, stride, touch, vector,
};
use lanner::model::Setup;
use lanner::sim::draw_rules;
use lanner::tasks::Skill;
use rand::{RngExt, SeedableRng};

const BEAM: usize = 1000;
const GIVE_UP: usize = 60;

fn main() -> anyhow::Result<()> {
    let argument =
        |place, default| std::env::args().nth(place).map_or(Ok(default), |text| text.parse());
    let (trials, seed) = (argument(1, 200)?, argument(2, 1)?);
    let (setup, mut random) = (Setup::default(), Random::seed_from_u64(seed));
    let mut means = [Mean::default(); 5];
    for _ in 0..trials {
        let rules = draw_rules(Default::default(), Default::default(), random.random());
        let trial = Trial::new(&rules, &setup, &mut random);
        let (target, tolerance) = (draw(&mut random, 1.5, 15.0), random.random_range(0.3..1.0));
        let cycles = trial.run(target, tolerance) as f64;
        means[0].add(cycles);
        means[1].add(cycles - trial.beam(target, tolerance) as f64);
        means[2].add(cycles - trial.turn_and_dash(target, tolerance) as f64);
        let (target, speed) = (draw(&mut random, 15.0, 30.0), random.random_range(1.5..3.0));
        if let Some(fewest) = trial.fewest_kicks(target, speed) {
            let kicks = trial.kick(target, speed) as f64;
            means[3].add(kicks);
            means[4].add(kicks - fewest as f64);
        }
    }
    let names = [
        "NavTo, cycles",
        "  less the beam's",
        "  less turn-and-dash's",
        "KickTo, kicks",
        "  less the fewest",
    ];
    for (name, estimate) in names.iter().zip(means.map(|mean| mean.estimate())) {
        if let Some((mean, [low, high])) = estimate.mean.zip(estimate.interval) {
            println!("{name:24}{mean:7.3}  ({low:.3} to {high:.3}, n = {})", estimate.count);
        }
    }
    Ok(())
}

fn draw(random: &mut Random, shortest: f64, longest: f64) -> Vector {
    Angle::new(random.random_range(-180.0..180.0)).unit() * random.random_range(shortest..longest)
}

struct Trial<'a> {
    rules: &'a Rules,
    setup: &'a Setup,
    start: World,
}

impl<'a> Trial<'a> {
    /// A player of a random type at the origin, jogging to sprinting, with the ball in reach.
    fn new(rules: &'a Rules, setup: &'a Setup, random: &mut Random) -> Self {
        let player_type = random.random_range(0..rules.types.len());
        let (server, kind) = (&rules.server, rules.player_type(player_type));
        let speed = random.random_range(0.0..kind.top_speed(server) * kind.player_decay);
        let me = Myself {
            number: 7,
            player_type,
            motion: Motion { position: ORIGIN, velocity: vector(speed, 0.0) },
            stamina: Stamina::fresh(server, kind),
            ..Myself::default()
        };
        let course = Course::new(Side::Left);
        let mut start = World {
            course,
            me,
            ball: Default::default(),
            teammates: Default::default(),
            opponents: Default::default(),
        };
        let position = draw(random, 0.45, kind.kick_reach(server) - 0.05);
        start.ball.motion = Motion { position, velocity: draw(random, 0.0, 1.5) };
        Self { rules, setup, start }
    }

    fn step(&self, world: &mut World, command: BodyCommand) {
        let (me, ball) = (&mut world.me, &mut world.ball.motion);
        let (server, kind) = (&self.rules.server, self.rules.player_type(me.player_type));
        let (heading, mut stride, mut push) = (me.body.unit(), stride::Stride::default(), ORIGIN);
        match command {
            BodyCommand::Dash { left, right } => {
                stride = stride::dash([left, right], &me.stamina, server, kind)
            }
            BodyCommand::Turn { moment } => {
                stride.turn = stride::turn(moment, me.motion.velocity.norm(), server, kind)
            }
            BodyCommand::Kick { power, direction } => {
                let offset = (ball.position - me.motion.position).unrotated(heading);
                push = touch::kick(power, direction, offset, 0.0, server, kind).acceleration;
            }
            _ => {}
        }
        me.motion = Mobility::of_player(server, kind).step(
            me.motion,
            stride.acceleration.rotated(heading),
            ORIGIN,
        );
        me.body += Angle::new(stride.turn);
        me.stamina.step(stride.cost, server, kind);
        *ball = Mobility::of_ball(server).step(*ball, push.rotated(heading), ORIGIN);
    }

    /// The cycles until `done`.
    fn count(
        &self,
        choose: impl Fn(&World) -> BodyCommand,
        done: impl Fn(&World) -> bool,
    ) -> usize {
        let mut world = self.start.clone();
        let finished = |_: &usize| {
            let command = choose(&world);
            self.step(&mut world, command);
            done(&world)
        };
        (1..GIVE_UP).find(finished).unwrap_or(GIVE_UP)
    }

    fn practise(&self, skill: Skill, world: &World) -> BodyCommand {
        let command = skill.command(world, self.rules, self.setup, &mut Random::seed_from_u64(0));
        command.unwrap_or(BodyCommand::REST)
    }

    fn run(&self, target: Vector, tolerance: f64) -> usize {
        let arrived = |world: &World| world.me.motion.position.distance(target) <= tolerance;
        self.count(|world| self.practise(Skill::Run { target, tolerance }, world), arrived)
    }

    /// Turns until a straight run would arrive, then runs.
    fn turn_and_dash(&self, target: Vector, tolerance: f64) -> usize {
        let kind = self.rules.player_type(self.start.me.player_type);
        let choose = |World { me, .. }: &World| {
            let coast = me.motion.position + me.motion.velocity / (1.0 - kind.player_decay);
            let gap = (target - coast).unrotated(me.body.unit());
            let moment =
                gap.direction().degrees() * stride::turn_inertia(me.motion.velocity.norm(), kind);
            let aimed = gap.x > -tolerance && gap.y.abs() < 0.9 * tolerance;
            let power = (gap.x.max(0.0) / kind.dash_power_rate).min(100.0);
            if aimed { BodyCommand::dash(power, 0.0) } else { BodyCommand::Turn { moment } }
        };
        self.count(choose, |world| world.me.motion.position.distance(target) <= tolerance)
    }

    /// Every pair of legs with powers in steps of 10 and directions in steps of 45°, less those
    /// that repeat another's effect, as a push and a turn.
    fn strides(&self) -> Vec<(Vector, Vector)> {
        let me = &self.start.me;
        let (server, kind) = (&self.rules.server, self.rules.player_type(me.player_type));
        let legs = || {
            (0..=10).flat_map(|power| {
                (-3..=4).map(move |way| Leg {
                    power: 10.0 * f64::from(power),
                    direction: 45.0 * f64::from(way),
                })
            })
        };
        let pairs = legs().flat_map(|left| legs().map(move |right| [left, right]));
        let mut known = HashSet::new();
        let strides =
            pairs.map(|legs| stride::dash(legs, &me.stamina, server, kind)).filter(|stride| {
                known.insert(
                    [stride.acceleration.x, stride.acceleration.y, stride.turn]
                        .map(|part| (1e6 * part).round() as i64),
                )
            });
        strides.map(|stride| (stride.acceleration, Angle::new(stride.turn).unit())).collect()
    }

    fn beam(&self, target: Vector, tolerance: f64) -> usize {
        let me = &self.start.me;
        let (server, kind) = (&self.rules.server, self.rules.player_type(me.player_type));
        let (mobility, strides) = (Mobility::of_player(server, kind), self.strides());
        let glide = 1.0 / (1.0 - kind.player_decay);
        // About the metres left, counting the turn that is left too.
        let remainder = |motion: &Motion, heading: Vector| {
            let gap = target - motion.position - motion.velocity * glide;
            let (length, left) = (gap.norm(), (gap.norm() - tolerance).clamp(0.0, 3.0));
            length + left / 3.0 * (0.5 - 0.5 * gap.dot(&heading) / length).max(0.0).sqrt()
        };
        let mut states = vec![(0.0, me.motion, me.body.unit())];
        for cycle in 1..GIVE_UP {
            let (mut next, mut bar) = (Vec::new(), f64::INFINITY);
            for &(_, motion, heading) in &states {
                let turns = (-18..=18).map(|step| {
                    let turn =
                        stride::turn(10.0 * f64::from(step), motion.velocity.norm(), server, kind);
                    (ORIGIN, Angle::new(turn).unit())
                });
                for (push, turn) in strides.iter().copied().chain(turns) {
                    let (motion, heading) = (
                        mobility.step(motion, push.rotated(heading), ORIGIN),
                        heading.rotated(turn),
                    );
                    if (motion.position - target).norm_squared() <= tolerance * tolerance {
                        return cycle;
                    }
                    let score = remainder(&motion, heading);
                    next.extend((score < bar).then_some((score, motion, heading)));
                }
                if next.len() > BEAM {
                    bar = next.select_nth_unstable_by(BEAM, |a, b| a.0.total_cmp(&b.0)).1.0;
                    next.truncate(BEAM);
                }
            }
            states = next;
        }
        GIVE_UP
    }

    fn kick(&self, target: Vector, speed: f64) -> usize {
        let sent = |world: &World| {
            let ball = world.ball.motion;
            (ball.velocity / self.rules.server.ball_decay)
                .distance(ball.position.toward(target) * speed)
                < 0.04
        };
        self.count(|world| self.practise(Skill::Kick { target, speed }, world), sent)
    }

    /// By trying every sequence of up to three kicks, through 360 points between KickTo's rings.
    fn fewest_kicks(&self, target: Vector, speed: f64) -> Option<usize> {
        let me = &self.start.me;
        let (server, kind) = (&self.rules.server, self.rules.player_type(me.player_type));
        let (inner, outer) = (0.57, kind.kick_reach(server) - 0.22);
        let offsets: Vec<Vector> = (0..360)
            .map(|point| {
                Angle::new(f64::from(point / 5 * 5)).unit()
                    * (inner + (outer - inner) * f64::from(point % 5) / 4.0)
            })
            .collect();
        let (mut body, mut balls) = (me.motion, vec![self.start.ball.motion]);
        for kicks in 1..=3 {
            let (before, mut next) = (body.position, Vec::new());
            body = Mobility::of_player(server, kind).coast(body);
            for ball in balls {
                let strongest =
                    server.maxpower * touch::kick_rate(ball.position - before, server, kind);
                let possible = |step: &Vector| {
                    step.distance(ball.velocity) <= strongest
                        && (ball.position + step).distance(body.position) > 0.485
                };
                if possible(&(ball.position.toward(target) * (speed - 0.03))) {
                    return Some(kicks);
                }
                let steps = offsets
                    .iter()
                    .take_while(|_| kicks < 3)
                    .map(|offset| body.position + offset - ball.position);
                next.extend(
                    steps
                        .filter(possible)
                        .map(|step| Mobility::of_ball(server).travel(ball.position, step)),
                );
            }
            balls = next;
        }
        None
    }
}
