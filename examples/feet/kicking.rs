//! The kicks to send the ball off at a speed: KickTo's, and the fewest possible.

use lanner::game::{Angle, Mobility, Plane, Vector, World, touch};
use lanner::tasks::Skill;

use crate::trial::Trial;

impl Trial<'_> {
    pub fn kick(&self, target: Vector, speed: f64) -> usize {
        let sent = |world: &World| {
            let ball = world.ball.motion;
            (ball.velocity / self.rules.server.ball_decay)
                .distance(ball.position.toward(target) * speed)
                < 0.04
        };
        self.count(|world| self.practise(Skill::Kick { target, speed }, world), sent)
    }

    /// By trying every sequence of up to three kicks, through 360 points between KickTo's rings.
    pub fn fewest_kicks(&self, target: Vector, speed: f64) -> Option<usize> {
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
