//! Where to look: the neck, view width and focus point that teach him most for each cycle waited.

mod subjects;

use crate::game::vision::FOCUS_RANGE;
use crate::game::{
    Angle, Myself, Plane, Polar, ServerParameters, Vector, ViewWidth, World, pitch, vector,
};
use crate::model::Parameters;
use crate::tasks::Scene;
pub(super) use subjects::relevance;
use subjects::{focus, subjects};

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
