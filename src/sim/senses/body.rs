//! The senses without noise: what a player feels, and what a coach sees.

use super::truncated;
use crate::game::vision::{SPEED_STEP, quantize};
use crate::game::{Angle, BodySense, GlobalPlayer, GlobalView, Plane, PlayerId, Polar, Side};
use crate::sim::stadium::Stadium;

pub fn sense(id: PlayerId, stadium: &Stadium) -> BodySense {
    let (state, body) = (stadium.frame.player(id), &stadium.bodies[id.index()]);
    let velocity = state.motion.velocity;
    let arm_target = state.pointing_at.map(|target| {
        let offset = target - state.motion.position;
        let direction = (offset.direction() - state.face()).degrees();
        Polar {
            distance: quantize(offset.norm(), 0.1),
            direction: quantize(direction, 0.1).trunc(),
        }
    });
    BodySense {
        view_width: state.view_width,
        stamina: state.stamina.level,
        effort: state.stamina.effort,
        capacity: state.stamina.capacity,
        velocity: Polar {
            distance: quantize(velocity.norm(), SPEED_STEP),
            direction: truncated((velocity.direction() - state.face()).degrees()),
        },
        neck: truncated(state.neck),
        counts: state.counts,
        arm_movable: body.arm_lock,
        arm_expires: body.arm_expires,
        arm_target: arm_target.unwrap_or_default(),
        attention: state.attention,
        tackle_freeze: body.tackle_freeze,
        collision: state.collision,
        foul_freeze: body.foul_freeze,
        card: state.card,
        focus: state.focus,
    }
}

pub fn survey(coach: Side, stadium: &Stadium, view: &mut GlobalView) {
    let whole = |angle: Angle| Angle::new(quantize(angle.degrees(), 1.0));
    view.ball = stadium.frame.ball;
    view.players.clear();
    view.players.extend(stadium.players().map(|id| {
        let (state, body) = (stadium.frame.player(id), &stadium.bodies[id.index()]);
        let pointing = state.pointing_at.map(|at| whole((at - state.motion.position).direction()));
        // There is room for one mark, and a pointing player never shows that he was fouled.
        let tackling = body.tackle_freeze > 0;
        let kicked = !tackling && body.recent_kick > 0;
        GlobalPlayer {
            team: id.side.seen_by(coach),
            number: id.number,
            goalie: state.goalie,
            motion: state.motion,
            body: whole(state.body),
            neck: quantize(state.neck, 1.0),
            pointing,
            tackling,
            kicked,
            fouled: !tackling && !kicked && pointing.is_none() && body.foul_freeze > 0,
            card: state.card,
        }
    }));
}
