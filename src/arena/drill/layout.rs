//! Where a scene puts the ball and the players, and drawing a start from that.

use super::span::Span;
use super::{Place, Scene, Start};
use crate::game::pitch::{self, HALF_LENGTH};
use crate::game::{
    Angle, Motion, ORIGIN, Plane, PlayMode, PlayerId, Random, Restart, Side, TEAM_SIZE, Vector,
    vector,
};
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

/// One dash from here still leaves the ball beyond a tackle, so nobody plays it before the start.
const CLEARANCE: f64 = 2.8;
/// Players nearer each other than this are drawn again, so many times at most.
const ELBOW_ROOM: f64 = 1.0;
const DRAWS: usize = 20;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BallLayout {
    pub x: Span,
    pub y: Span,
    /// The middle of their goal if none.
    pub aim: Option<Area>,
    #[serde(default)]
    pub speed: Span,
    pub restart: Option<SetPlay>,
    /// How near it a player may start, in metres.
    pub clearance: Option<f64>,
    /// Whether half of the episodes are on the other flank.
    pub mirror: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Area {
    pub x: Span,
    pub y: Span,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SetPlay {
    CornerKick,
    FreeKick,
    IndirectFreeKick,
    KickIn,
    GoalKick,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlayerLayout {
    pub number: u8,
    #[serde(default)]
    pub from: Origin,
    pub x: Span,
    pub y: Span,
    pub body: Option<Span>,
}

/// What a player's `x` and `y` are measured from.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Origin {
    #[default]
    #[serde(alias = "center")]
    Centre,
    /// With x toward its aim.
    Ball,
    /// The middle of his own, with x toward the ball.
    Goal,
}

impl Scene {
    pub fn draw(&self, seed: u64) -> Start {
        // Not the stream of the match that has this seed.
        let random = &mut Random::seed_from_u64(!seed);
        let ball = self.ball.as_ref().expect("a scene is checked when it is read");
        let position = vector(ball.x.draw(random), ball.y.draw(random));
        let aim = ball.aim.map(|aim| vector(aim.x.draw(random), aim.y.draw(random)));
        let course = position.toward(aim.unwrap_or(vector(HALF_LENGTH, 0.0)));
        let mut start = Start {
            mode: ball.restart.map_or(PlayMode::PlayOn, SetPlay::mode),
            ball: Motion { position, velocity: course * ball.speed.draw(random) },
            run_up: Vec::new(),
            players: [None; 2 * TEAM_SIZE],
        };
        for (side, team) in Side::BOTH.into_iter().zip([&self.ours, &self.theirs]) {
            for layout in team {
                let mut draws =
                    std::iter::repeat_with(|| layout.draw(side, ball, position, course, random));
                let has_room = |place: &Place| {
                    let mut others = start.players.iter().flatten();
                    others.all(|o| o.motion.position.distance(place.motion.position) >= ELBOW_ROOM)
                };
                let place = draws.by_ref().take(DRAWS).find(has_room).or_else(|| draws.next());
                start.players[PlayerId { side, number: layout.number }.index()] = place;
            }
        }
        if ball.mirror.unwrap_or(true) && random.random() {
            start = start.mirrored();
        }
        if self.is_turned { start.turned() } else { start }
    }
}

impl SetPlay {
    fn mode(self) -> PlayMode {
        let restart = match self {
            Self::CornerKick => Restart::CornerKick,
            Self::FreeKick => Restart::FreeKick,
            Self::IndirectFreeKick => Restart::IndirectFreeKick,
            Self::KickIn => Restart::KickIn,
            Self::GoalKick => Restart::GoalKick,
        };
        PlayMode::Restart(restart, Side::Left)
    }
}

impl PlayerLayout {
    fn draw(
        &self,
        side: Side,
        layout: &BallLayout,
        ball: Vector,
        course: Vector,
        random: &mut Random,
    ) -> Place {
        let offset = vector(self.x.draw(random), self.y.draw(random));
        let goal = vector(-HALF_LENGTH * side.sign(), 0.0);
        let drawn = match self.from {
            Origin::Centre => offset,
            Origin::Ball => ball + offset.rotated(course),
            Origin::Goal => goal + offset.rotated(goal.toward(ball)),
        };
        let distance = ball.distance(drawn).max(layout.clearance.unwrap_or(CLEARANCE));
        let position = ball + ball.toward(drawn) * distance;
        Place {
            motion: Motion {
                position: pitch::clamp_inside(position, -pitch::MARGIN),
                velocity: ORIGIN,
            },
            body: self.body.map(|body| Angle::new(body.draw(random))),
            ..Place::default()
        }
    }
}
