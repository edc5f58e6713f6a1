//! What a player does in a cycle in which his thinking has broken down. It calls no task.

use crate::game::pitch::HALF_LENGTH;
use crate::game::{BodyCommand, Command, Plane, PlayMode, Rules, Vector, World, stride, vector};

/// He runs for a live ball that is nearer than this.
const CHASE_RANGE: f64 = 10.0;
/// Cycles without a sight of the ball, after which he turns about to find it.
const BALL_LOST_AFTER: u32 = 3;
/// In degrees.
const SEARCH_TURN: f64 = 40.0;
const ON_COURSE: f64 = 20.0;

/// Whether he can go on from these beliefs.
pub(super) fn is_sound(world: &World) -> bool {
    let others = world.teammates.iter().chain(&world.opponents).map(|other| other.motion);
    let mut motions = others.chain([world.me.motion, world.ball.motion]);
    motions.all(|motion| (motion.position + motion.velocity).sum().is_finite())
}

/// He kicks the ball at their goal, runs for it if it is near, and otherwise watches it.
pub(super) fn command(world: &World, rules: &Rules) -> Command {
    let (me, ball, server) = (&world.me, &world.ball, &rules.server);
    let kind = rules.player_type(me.player_type);
    let bearing = |to: Vector| ((to - me.motion.position).direction() - me.body).degrees();
    let turn = |degrees| stride::turn_by(degrees, me.motion.velocity.norm(), server, kind);
    let (gap, to_ball) =
        (ball.motion.position.distance(me.motion.position), bearing(ball.motion.position));
    let may_play = match world.course.mode {
        PlayMode::Restart(_, side) => side == world.course.side,
        mode => mode == PlayMode::PlayOn && !world.course.barred,
    };
    let body = if ball.age > BALL_LOST_AFTER {
        turn(SEARCH_TURN)
    } else if may_play && gap < kind.kick_reach(server) {
        BodyCommand::Kick { power: server.maxpower, direction: bearing(vector(HALF_LENGTH, 0.0)) }
    } else if may_play && gap < CHASE_RANGE && to_ball.abs() < ON_COURSE {
        BodyCommand::dash(server.max_dash_power, 0.0)
    } else {
        turn(to_ball)
    };
    Command { body: Some(body), turn_neck: Some(-me.neck), ..Command::default() }
}
