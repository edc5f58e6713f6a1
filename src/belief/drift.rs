//! Where a player who is not watched is likely to be going: to the ball, to his place, or with
//! the crowd.

use super::track::Track;
use crate::game::{Ball, Course, Myself, ORIGIN, Plane, PlayMode, TEAM_SIZE, Team, Vector, pitch};
use crate::model::parameters::MotionParameters;
use crate::model::{Setup, Situation};

/// A step is this many times the velocity that it leaves.
const STEP_PER_VELOCITY: f64 = 2.5;
/// How many times its velocity the ball rolls before it is played, typically.
const BALL_LEAD: f64 = 4.0;

pub(super) struct Drift<'a> {
    pub parameters: &'a MotionParameters,
    /// The mean step of those lately seen.
    crowd: Vector,
    /// Where the ball is going, in open play.
    ball: Option<Vector>,
    /// How far from there the nearest of ours and the nearest of theirs are.
    nearest: [f64; 2],
    homes: [Vector; TEAM_SIZE],
}

impl<'a> Drift<'a> {
    pub(super) fn new<'t>(
        tracks: impl Iterator<Item = (Team, &'t Track)>,
        (course, me, ball): (&Course, &Myself, &Ball),
        setup: &'a Setup,
    ) -> Self {
        let spot =
            pitch::clamp_inside(ball.motion.position + ball.motion.velocity * BALL_LEAD, 0.0);
        let mut nearest = [me.motion.position.distance(spot), f64::INFINITY];
        let (mut velocities, mut weights) = (me.motion.velocity, 2.0);
        for (team, track) in tracks {
            let weight = 1.0 / f64::from(1 + track.age() * track.age());
            (velocities, weights) = (velocities + track.velocity() * weight, weights + weight);
            nearest[team as usize] = nearest[team as usize].min(track.position().distance(spot));
        }
        let theirs = nearest[1] < nearest[0];
        let situation = if theirs { Situation::Defense } else { Situation::Attack };
        Self {
            parameters: &setup.parameters.motion,
            crowd: velocities * (STEP_PER_VELOCITY / weights),
            ball: Some(spot).filter(|_| course.mode == PlayMode::PlayOn && ball.spread < 6.0),
            nearest,
            homes: setup.formations.get(situation).positions(spot),
        }
    }

    /// The step that this player is settling into.
    pub(super) fn wish(&self, team: Team, number: u8, goalie: bool, place: Vector) -> Vector {
        let parameters = self.parameters;
        let Some(ball) = self.ball.filter(|_| !goalie) else { return ORIGIN };
        if place.distance(ball) <= self.nearest[team as usize] {
            ((ball - place) / 3.0).capped(1.0) * parameters.chase
        } else if team == Team::Ours {
            let home = ((self.homes[usize::from(number) - 1] - place) / 8.0).capped(1.0);
            home * parameters.homing + self.crowd * parameters.our_crowding
        } else {
            self.crowd * parameters.their_crowding
        }
    }
}
