//! One player and the ball, stepped without noise.

use lanner::game::{
    Angle, BodyCommand, Course, Mobility, Motion, Myself, ORIGIN, Plane, Random, Rules, Side,
    Stamina, Vector, World, stride, touch, vector,
};
use lanner::model::Setup;
use lanner::tasks::Skill;
use rand::{RngExt, SeedableRng};

pub const GIVE_UP: usize = 60;

pub fn draw(random: &mut Random, shortest: f64, longest: f64) -> Vector {
    Angle::new(random.random_range(-180.0..180.0)).unit() * random.random_range(shortest..longest)
}

pub struct Trial<'a> {
    pub rules: &'a Rules,
    setup: &'a Setup,
    pub start: World,
}

impl<'a> Trial<'a> {
    /// A player of a random type at the origin, jogging to sprinting, with the ball in reach.
    pub fn new(rules: &'a Rules, setup: &'a Setup, random: &mut Random) -> Self {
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
    pub fn count(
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

    pub fn practise(&self, skill: Skill, world: &World) -> BodyCommand {
        let command = skill.command(world, self.rules, self.setup, &mut Random::seed_from_u64(0));
        command.unwrap_or(BodyCommand::REST)
    }
}
