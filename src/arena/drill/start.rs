//! Where everyone stands when an episode starts.

use crate::game::pitch::HALF_WIDTH;
use crate::game::{Angle, Motion, ORIGIN, PlayMode, PlayerId, Stamina, TEAM_SIZE, Vector, vector};

/// Each number's partner on the other flank, in the formations that most teams use.
const PARTNERS: [u8; TEAM_SIZE] = [1, 3, 2, 5, 4, 6, 8, 7, 10, 9, 11];

/// The ball and the players at the start of an episode, in the server's frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub mode: PlayMode,
    pub ball: Motion,
    /// Its steps in the cycles before, so that players see it coming. Until then it lies still.
    pub run_up: Vec<Motion>,
    /// In the order of [`PlayerId::all`]. Those without a place are on the bench.
    pub players: [Option<Place>; 2 * TEAM_SIZE],
}

/// One player's part of a [`Start`].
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

    /// The ball, this many cycles before the start.
    pub(super) fn ball_before(&self, cycles: u32) -> Motion {
        let path = || self.run_up.iter().copied().chain([self.ball]);
        let resting = || Motion { velocity: ORIGIN, ..path().next().unwrap_or(self.ball) };
        path().nth_back(cycles as usize).unwrap_or_else(resting)
    }

    /// With the sides exchanged.
    pub(super) fn turned(self) -> Self {
        let mode = match self.mode {
            PlayMode::Restart(restart, side) => PlayMode::Restart(restart, side.other()),
            mode => mode,
        };
        let source = |id: PlayerId| PlayerId { side: id.side.other(), ..id };
        Self { mode, ..self.reflected(vector(-1.0, -1.0), |body| body + Angle::HALF_TURN, source) }
    }

    /// On the other flank.
    pub(super) fn mirrored(self) -> Self {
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
        Self {
            mode: self.mode,
            ball: flip(self.ball),
            run_up: self.run_up.iter().copied().map(flip).collect(),
            players,
        }
    }
}
