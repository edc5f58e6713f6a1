//! Where to look: the neck and the view width that teach him most for each cycle waited.

use crate::game::pitch;
use crate::game::{Angle, Plane, ServerParameters, Vector, ViewWidth, World};
use crate::model::Parameters;
use crate::tasks::Scene;

const SECTORS: usize = 72;
const SECTOR_DEGREES: f64 = 360.0 / SECTORS as f64;
/// Beyond this many cycles, something unseen gets no more interesting.
const STALE: f64 = 12.0;

pub(super) struct Look {
    pub neck: f64,
    pub width: ViewWidth,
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
        let interest = self.interest(world, next, parameters, server);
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
        let mut best =
            (f64::NEG_INFINITY, Look { neck: world.me.neck, width: world.me.view_width });
        for width in ViewWidth::ALL {
            let wait = f64::from(width.interval().saturating_sub(world.me.sight_age).max(1));
            let half = half_cone(width, server);
            for step in (lowest / SECTOR_DEGREES).ceil() as isize
                ..=(highest / SECTOR_DEGREES).floor() as isize
            {
                let face = sector(body) + step;
                // The edges count for less, since a turn's noise may cut them off.
                let worth = (within(face, half) + 0.25 * within(face, (half - 2).max(0))) / wait;
                if worth > best.0 {
                    best = (worth, Look { neck: step as f64 * SECTOR_DEGREES, width });
                }
            }
        }
        best.1
    }

    /// What a look in each direction is worth.
    fn interest(
        &self,
        world: &World,
        next: &Scene,
        parameters: &Parameters,
        server: &ServerParameters,
    ) -> [f64; SECTORS] {
        let (eye, ball) = (next.me.position, next.ball.position);
        let from_ball = eye.distance(ball);
        let lost = world.ball.spread > 0.5 * from_ball.max(4.0);
        let scan = if lost { parameters.gaze.ball / 10.0 } else { parameters.gaze.scan };
        let step = Angle::new(SECTOR_DEGREES).unit();
        let mut way = Angle::ZERO.unit();
        let mut interest = self.ages.map(|age| {
            let on_pitch = pitch::depth_inside(eye + way * 10.0) > -2.0;
            way = way.rotated(step);
            scan * f64::from(age).min(2.0 * STALE) * if on_pitch { 1.0 } else { 0.1 }
        });
        let mut add = |place: Vector, worth: f64| {
            interest[wrapped(sector((place - eye).direction()))] += worth
        };

        let closeness =
            |distance: f64, scale: f64| 1.0 / (1.0 + distance * distance / (scale * scale));
        let mut contested = false;
        for (others, weight) in [(&world.teammates, 0.7), (&world.opponents, 1.0)] {
            for other in others {
                let place = other.motion.position + other.motion.velocity;
                contested |= place.distance(ball).min(place.distance(world.ball.motion.position))
                    < 2.0 + other.spread.min(2.0);
                // With the ball he cares for who is ahead of it; without, for who is near him.
                let ahead = if from_ball < 10.0 && place.x > ball.x - 3.0 { 1.6 } else { 1.0 };
                let matter = ahead * closeness(place.distance(eye), 15.0)
                    + if other.goalie && ball.x > 30.0 && place.x > 30.0 { 1.0 } else { 0.0 };
                add(place, weight * matter * (f64::from(other.age) + 0.5).min(STALE));
            }
        }

        let age = f64::from(world.ball.age).min(STALE) + 1.0;
        let need = if from_ball < server.visible_distance - 0.5 {
            // He will feel where it is, so only its velocity is worth a look.
            let doubt = if contested
                && world.ball.motion.position.distance(world.me.motion.position) > 1.2
            {
                1.0
            } else {
                0.15
            };
            doubt + 2.0 * world.ball.spread.min(1.0)
        } else {
            age * if contested { 1.0 } else { 0.4 + 0.3 * world.ball.spread.min(2.0) } * 30.0
                / (from_ball + 10.0)
        };
        add(ball, if lost { 0.3 } else { 1.0 } * parameters.gaze.ball * need);
        interest
    }
}
