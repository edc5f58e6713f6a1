//! Where a player who is not watched is likely to be going: to the ball, to his place, or with
//! the crowd.

use super::track::Track;
use crate::game::{Ball, Course, Motion, Myself, ORIGIN, Plane, PlayMode, TEAM_SIZE, Team, Vector};
use crate::model::movement::Flow;
use crate::model::parameters::MotionParameters;
use crate::model::{Models, Setup, Situation};

pub(super) struct Drift<'a> {
    pub parameters: &'a MotionParameters,
    models: &'a Models,
    /// In open play.
    flow: Option<Flow>,
    homes: [Vector; TEAM_SIZE],
}

impl<'a> Drift<'a> {
    pub(super) fn new<'t>(
        tracks: impl Iterator<Item = (Team, &'t Track)>,
        (course, me, ball): (&Course, &Myself, &Ball),
        setup: &'a Setup,
    ) -> Self {
        let others = tracks.map(|(team, track)| {
            (team, Motion { position: track.position(), velocity: track.velocity() }, track.age())
        });
        let flow = Flow::new(ball.motion, others.chain([(Team::Ours, me.motion, 0)]));
        let theirs = flow.nearest[1] < flow.nearest[0];
        let situation = if theirs { Situation::Defense } else { Situation::Attack };
        Self {
            parameters: &setup.parameters.motion,
            models: &setup.models,
            flow: Some(flow).filter(|_| course.mode == PlayMode::PlayOn && ball.spread < 6.0),
            homes: setup.formations.get(situation).positions(flow.ball),
        }
    }

    /// The step that this player is settling into.
    pub(super) fn wish(&self, team: Team, number: u8, goalie: bool, place: Vector) -> Vector {
        let parameters = self.parameters;
        let Some(flow) = self.flow.filter(|_| !goalie) else { return ORIGIN };
        if flow.is_chaser(team, place) {
            ((flow.ball - place) / 3.0).capped(1.0) * parameters.chase
        } else if team == Team::Ours {
            let home = ((self.homes[usize::from(number) - 1] - place) / 8.0).capped(1.0);
            home * parameters.homing + flow.crowd * parameters.our_crowding
        } else {
            flow.step(place, self.models)
        }
    }
}
