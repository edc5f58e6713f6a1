//! Where everyone stands when an episode starts: drawn from a scene, or taken from a log.

use super::scene::{BallLayout, Origin, PlayerLayout, Scene, SetPlay};
use crate::arena::Error;
use crate::game::pitch::{self, HALF_LENGTH, HALF_WIDTH};
use crate::game::{
    Angle, Frame, Motion, ORIGIN, Plane, PlayMode, PlayerId, PlayerType, Random, Restart, Side,
    Stamina, TEAM_SIZE, Vector, vector,
};
use crate::protocol::log::{GameLogReader, Version};
use rand::{RngExt, SeedableRng};
use std::path::Path;

/// One dash from here still leaves the ball beyond a tackle, so nobody plays it before the start.
const CLEARANCE: f64 = 2.8;
/// Players nearer each other than this are drawn again, so many times at most.
const ELBOW_ROOM: f64 = 1.0;
const DRAWS: usize = 20;
/// Each number's partner on the other flank, in the formations that most teams use.
const PARTNERS: [u8; TEAM_SIZE] = [1, 3, 2, 5, 4, 6, 8, 7, 10, 9, 11];

#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub mode: PlayMode,
    pub ball: Motion,
    /// In the order of [`PlayerId::all`]. Those without a place are on the bench.
    pub players: [Option<Place>; 2 * TEAM_SIZE],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub motion: Motion,
    /// Without one he is set down facing the ball, and may turn as he likes.
    pub body: Option<Angle>,
    /// Known from a log. A trainer cannot set these two, so they count only in one process.
    pub player_type: Option<usize>,
    pub stamina: Option<Stamina>,
}

impl Start {
    /// Beside the touch line farther from the ball, at the halfway line, where he plays nobody
    /// onside in the last third.
    pub(super) fn bench(&self, id: PlayerId) -> Vector {
        let along = -f64::from(id.number) * id.side.sign();
        vector(along, -(HALF_WIDTH + 4.0).copysign(self.ball.position.y))
    }

    /// With the sides exchanged.
    fn turned(self) -> Self {
        let mode = match self.mode {
            PlayMode::Restart(restart, side) => PlayMode::Restart(restart, side.other()),
            mode => mode,
        };
        let source = |id: PlayerId| PlayerId { side: id.side.other(), ..id };
        Self { mode, ..self.reflected(vector(-1.0, -1.0), |body| body + Angle::HALF_TURN, source) }
    }

    /// On the other flank.
    fn mirrored(self) -> Self {
        let source = |id: PlayerId| PlayerId { number: PARTNERS[id.index() % TEAM_SIZE], ..id };
        self.reflected(vector(1.0, -1.0), |body| -body, source)
    }

    fn reflected(
        &self,
        signs: Vector,
        turn: fn(Angle) -> Angle,
        source: fn(PlayerId) -> PlayerId,
    ) -> Self {
        let flip = |Motion { position, velocity }| Motion {
            position: position.component_mul(&signs),
            velocity: velocity.component_mul(&signs),
        };
        let players = std::array::from_fn(|index| {
            let place = self.players[source(PlayerId::from_index(index)).index()]?;
            Some(Place { motion: flip(place.motion), body: place.body.map(turn), ..place })
        });
        Self { mode: self.mode, ball: flip(self.ball), players }
    }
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

/// Starts taken from one game log.
#[derive(Clone, Debug)]
pub struct Moments {
    /// Never empty.
    starts: Vec<Start>,
    pub(super) types: Vec<PlayerType>,
}

impl Moments {
    /// Takes for each of `cycles` the first moment from then on at which the ball may be played.
    /// `side` is the team in the log whose part the drilled side takes.
    pub fn read(log: &Path, cycles: &[u32], side: Side) -> Result<Self, Error> {
        let mut reader = GameLogReader::open(log)?;
        let version = reader.version();
        let mut starts = vec![None; cycles.len()];
        let mut last = 0;
        while starts.contains(&None)
            && let Some(frame) = reader.next_frame()?
        {
            if matches!(frame.mode, PlayMode::PlayOn | PlayMode::Restart(..)) {
                last = frame.time;
                let due = starts.iter_mut().zip(cycles).filter(|(_, cycle)| **cycle <= last);
                due.for_each(|(start, _)| _ = start.get_or_insert_with(|| moment(frame, version)));
            }
        }
        let orient = |start: Start| if side == Side::Left { start } else { start.turned() };
        let starts: Option<Vec<_>> = starts.into_iter().map(|start| start.map(orient)).collect();
        let starts = starts.filter(|starts| !starts.is_empty()).ok_or_else(|| {
            Error::Setup(format!(
                "{}: choose a cycle up to {last}, its last of play",
                log.display()
            ))
        })?;
        Ok(Self { starts, types: reader.rules().types.clone() })
    }

    pub(super) fn start(&self, index: usize) -> Start {
        self.starts[index % self.starts.len()].clone()
    }
}

fn moment(frame: &Frame, version: Version) -> Start {
    let players = frame.players.map(|state| {
        state.on_pitch.then_some(Place {
            motion: state.motion,
            body: Some(state.body),
            player_type: Some(state.player_type),
            // Older logs lack some or all of it.
            stamina: (version >= Version::Five).then_some(state.stamina),
        })
    });
    Start { mode: frame.mode, ball: frame.ball, players }
}
