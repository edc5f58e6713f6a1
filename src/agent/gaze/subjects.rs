//! What is worth seeing, and where among those things the focus point goes.

use arrayvec::ArrayVec;

use super::{STALE, sector};
use crate::game::vision::FOCUS_RANGE;
use crate::game::{Angle, Plane, Polar, ServerParameters, TEAM_SIZE, Vector, ViewWidth, World};
use crate::model::Parameters;
use crate::tasks::Scene;

/// Something worth seeing.
pub(super) struct Subject {
    /// From his eye.
    offset: Vector,
    pub sector: isize,
    /// What a look at it is worth.
    pub interest: f64,
    /// What a metre less of error in its distance is worth.
    pull: f64,
}

type Subjects = ArrayVec<Subject, { 2 * TEAM_SIZE + 1 }>;

/// How much the place of a player at this distance matters.
pub(in crate::agent) fn relevance(distance: f64, parameters: &Parameters) -> f64 {
    let ratio = distance / parameters.gaze.range;
    1.0 / (1.0 + ratio * ratio * ratio)
}

/// `missed` says that he has looked for the ball where he thought it was, in vain.
pub(super) fn subjects(
    world: &World,
    next: &Scene,
    missed: bool,
    parameters: &Parameters,
    server: &ServerParameters,
) -> Subjects {
    let (eye, ball) = (next.me.position, next.ball.position);
    let from_ball = eye.distance(ball);
    let subject = |place: Vector, interest: f64, pull: f64| Subject {
        offset: place - eye,
        sector: sector((place - eye).direction()),
        interest,
        pull,
    };
    let (mut subjects, mut contested) = (Subjects::new(), false);
    for (others, weight) in [(&world.teammates, parameters.gaze.teammate), (&world.opponents, 1.0)]
    {
        for other in others {
            let place = other.motion.position + other.motion.velocity;
            contested |= place.distance(ball).min(place.distance(world.ball.motion.position))
                < 2.0 + other.spread.min(2.0);
            // With the ball he cares for who is ahead of it; without, for who is near him.
            let ahead = if from_ball < 10.0 && place.x > ball.x - 3.0 { 1.6 } else { 1.0 };
            let target = other.goalie && ball.x > 30.0 && place.x > 30.0;
            let matter =
                weight * (ahead * relevance(place.distance(eye), parameters) + f64::from(target));
            // A look leaves the doubt of the sight itself, which grows with distance.
            let cleared = (other.spread + 0.25 - 0.015 * place.distance(eye)).clamp(0.0, 4.0);
            subjects.push(subject(place, matter * cleared, matter));
        }
    }

    let age = f64::from(world.ball.age).min(STALE) + 1.0;
    let need = if from_ball < server.visible_distance - 0.5 {
        // He will feel where it is, so only its velocity is worth a look.
        let loose = world.ball.motion.position.distance(world.me.motion.position) > 1.2;
        2.0 * world.ball.spread.min(1.0) + if contested && loose { 1.0 } else { 0.15 }
    } else {
        age * if contested { 1.0 } else { 0.4 + 0.3 * world.ball.spread.min(2.0) } * 30.0
            / (from_ball + 10.0)
    };
    // Near his feet, a centimetre of the ball is worth a metre of anything else.
    let pull = parameters.gaze.ball_focus * relevance(from_ball, parameters)
        + 300.0 / (1.0 + from_ball * from_ball);
    subjects.push(subject(
        ball,
        if missed { 0.1 } else { 1.0 } * parameters.gaze.ball * need,
        pull,
    ));
    subjects
}

/// A distance is read the better the nearer its object lies to the focus point, so the point goes
/// on the subject that is nearest to the rest.
pub(super) fn focus(
    subjects: &Subjects,
    face: Angle,
    width: ViewWidth,
    parameters: &Parameters,
    server: &ServerParameters,
) -> Polar {
    let (gaze, edge) = (face.unit(), Angle::new(width.degrees(server) / 2.0).unit().x);
    let sensed: ArrayVec<&Subject, { 2 * TEAM_SIZE + 1 }> = subjects
        .iter()
        .filter(|subject| {
            let distance = subject.offset.norm();
            distance < server.visible_distance || subject.offset.dot(&gaze) > edge * distance
        })
        .collect();
    let cost = |point: Vector| {
        sensed.iter().map(|subject| subject.pull * subject.offset.distance(point)).sum::<f64>()
    };
    let best = sensed
        .iter()
        .map(|subject| (cost(subject.offset), subject.offset))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, point)) = best.filter(|(_, point)| point.norm() > server.visible_distance + 1.0)
    else {
        return Polar::default();
    };
    // Within the narrowest cone, so that a change of width never moves it.
    let half = ViewWidth::Narrow.degrees(server) / 2.0;
    Polar {
        distance: (point.norm() * parameters.gaze.overshoot).min(FOCUS_RANGE),
        direction: point.unrotated(gaze).direction().degrees().max(-half).min(half),
    }
}
