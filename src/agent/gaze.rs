//! Where to look: the neck, view width and focus point that teach him most for each cycle waited.

use arrayvec::ArrayVec;

use crate::game::vision::FOCUS_RANGE;
use crate::game::{
    Angle, Myself, Plane, Polar, ServerParameters, TEAM_SIZE, Vector, ViewWidth, World, pitch,
    vector,
};
use crate::model::Parameters;
use crate::tasks::Scene;

const SECTORS: usize = 72;
const SECTOR_DEGREES: f64 = 360.0 / SECTORS as f64;
/// Beyond this many cycles, something unseen gets no more interesting.
const STALE: f64 = 12.0;

pub(super) struct Look {
    pub neck: f64,
    pub width: ViewWidth,
    focus: Polar,
}

impl Look {
    /// A small change is not worth a command.
    pub(super) fn focus_change(&self, me: &Myself) -> Option<Polar> {
        let distance = self.focus.distance - me.focus.distance;
        let direction = self.focus.direction - me.focus.direction;
        // Taking off more than there is brings the point exactly home, whatever the rounding.
        let distance =
            if self.focus.distance == 0.0 && distance < 0.0 { -FOCUS_RANGE } else { distance };
        (distance.abs() > 0.5 || (self.focus.distance > 0.0 && direction.abs() > 3.0))
            .then_some(Polar { distance, direction })
    }
}

/// Something worth seeing.
struct Subject {
    /// From his eye.
    offset: Vector,
    sector: isize,
    /// What a look at it is worth.
    interest: f64,
    /// What a metre less of error in its distance is worth.
    pull: f64,
}

type Subjects = ArrayVec<Subject, { 2 * TEAM_SIZE + 1 }>;

/// How much the place of a player at this distance matters.
pub(super) fn relevance(distance: f64, parameters: &Parameters) -> f64 {
    let ratio = distance / parameters.gaze.range;
    1.0 / (1.0 + ratio * ratio * ratio)
}

#[derive(Clone, Debug)]
pub(super) struct Gaze {
    /// Cycles since he looked in each direction.
    ages: [u8; SECTORS],
}

impl Default for Gaze {
    fn default() -> Self {
        Self { ages: [u8::MAX; SECTORS] }
    }
}

fn sector(direction: Angle) -> isize {
    (direction.degrees() / SECTOR_DEGREES).round_ties_even() as isize
}

fn wrapped(sector: isize) -> usize {
    sector.rem_euclid(SECTORS as isize) as usize
}

/// Whole sectors to either side of the face that are surely in view.
fn half_cone(width: ViewWidth, server: &ServerParameters) -> isize {
    ((width.degrees(server) / 2.0 / SECTOR_DEGREES - 0.6) as isize)
        .clamp(0, SECTORS as isize / 2 - 1)
}

impl Gaze {
    /// `next` is where he and the ball will be when the sight comes.
    pub(super) fn choose(
        &mut self,
        world: &World,
        next: &Scene,
        parameters: &Parameters,
        server: &ServerParameters,
    ) -> Look {
        self.ages = self.ages.map(|age| age.saturating_add(1));
        if world.me.sight_age == 0 {
            let (face, half) = (
                sector(world.me.body + Angle::new(world.me.neck)),
                half_cone(world.me.view_width, server),
            );
            (face - half..=face + half).for_each(|seen| self.ages[wrapped(seen)] = 0);
        }

        // Running totals over three turns of the circle make any cone's worth one subtraction.
        let to_ball = sector((world.ball.motion.position - world.me.motion.position).direction());
        let from_ball = world.ball.motion.position.distance(world.me.motion.position);
        let missed =
            u32::from(self.ages[wrapped(to_ball)]) < world.ball.age && world.ball.spread > 1.5;
        let lost = missed || world.ball.spread > 0.5 * from_ball.max(4.0);
        let subjects = subjects(world, next, missed, parameters, server);
        let scan = if lost { parameters.gaze.ball / 10.0 } else { parameters.gaze.scan };
        let mut interest = self.staleness(next.me.position).map(|staleness| scan * staleness);
        subjects.iter().for_each(|subject| interest[wrapped(subject.sector)] += subject.interest);
        let mut totals = [0.0; 3 * SECTORS + 1];
        for index in 0..3 * SECTORS {
            totals[index + 1] = totals[index] + interest[index % SECTORS];
        }
        let within = |face: isize, half: isize| {
            let centre = (wrapped(face) + SECTORS) as isize;
            totals[(centre + half + 1) as usize] - totals[(centre - half) as usize]
        };

        let body = next.heading.direction();
        let lowest = server.minneckang.max(world.me.neck + server.minneckmoment);
        let highest = server.maxneckang.min(world.me.neck + server.maxneckmoment);
        let (mut best, mut neck, mut chosen) =
            (f64::NEG_INFINITY, world.me.neck, world.me.view_width);
        let ahead = sector(body);
        for width in ViewWidth::ALL {
            let wait = f64::from(width.interval().saturating_sub(world.me.sight_age).max(1));
            let half = half_cone(width, server);
            for step in (lowest / SECTOR_DEGREES).ceil() as isize
                ..=(highest / SECTOR_DEGREES).floor() as isize
            {
                let face = ahead + step;
                // The edges count for less, since a turn's noise may cut them off.
                let worth = (within(face, half) + 0.25 * within(face, (half - 2).max(0))) / wait;
                if worth > best {
                    (best, neck, chosen) = (worth, step as f64 * SECTOR_DEGREES, width);
                }
            }
        }
        let focus = focus(&subjects, body + Angle::new(neck), chosen, parameters, server);
        Look { neck, width: chosen, focus }
    }

    /// How long each direction has gone unseen, counting little for those off the pitch.
    fn staleness(&self, eye: Vector) -> [f64; SECTORS] {
        let step = Angle::new(SECTOR_DEGREES).unit();
        let mut way = vector(1.0, 0.0);
        self.ages.map(|age| {
            let on_pitch = pitch::depth_inside(eye + way * 10.0) > -2.0;
            way = way.rotated(step);
            f64::from(age).min(2.0 * STALE) * if on_pitch { 1.0 } else { 0.1 }
        })
    }
}

fn subjects(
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
fn focus(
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
        direction: point.unrotated(gaze).direction().degrees().clamp(-half, half),
    }
}
