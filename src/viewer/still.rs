//! What is drawn of a frame: a fraction of its size, so that hours of play fit in memory.

use crate::game::{
    Attempt, Card, Frame, PlayMode, PlayerState, Rules, Score, TEAM_SIZE, Vector, vector,
};
use crate::protocol::names::mode_number;
use crate::recording::fingerprint;

/// One frame of a [`Reel`](super::Reel).
#[derive(Clone, Debug, PartialEq)]
pub struct Still {
    pub time: u32,
    pub stopped: u32,
    pub mode: PlayMode,
    pub scores: [Score; 2],
    pub ball: Vector,
    pub players: [Figure; 2 * TEAM_SIZE],
}

/// One player of a [`Still`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    position: [f32; 2],
    /// These three in degrees.
    pub body: f32,
    pub face: f32,
    pub view: f32,
    /// How far he can kick from.
    pub reach: f32,
    /// As a share of the most.
    stamina: f32,
    pub on_pitch: bool,
    pub goalie: bool,
    kicking: bool,
    down: bool,
    pub booked: bool,
    /// The `fingerprint` of his command counts.
    pub commands: [u8; 4],
}

impl Still {
    pub fn new(frame: &Frame, rules: &Rules) -> Self {
        Self {
            time: frame.time,
            stopped: frame.stopped,
            mode: frame.mode,
            scores: frame.scores,
            ball: frame.ball.position,
            players: frame.players.each_ref().map(|state| Figure::new(state, rules)),
        }
    }

    /// Appends the little-endian `f32`s that `web/page/reel.js` reads.
    pub fn pack(&self, bytes: &mut Vec<u8>) {
        let [left, right] = self.scores;
        let clock = [self.time, self.stopped, mode_number(self.mode) as u32 - 1];
        let score = [left.goals, right.goals, left.penalties_scored, right.penalties_scored];
        let head = clock.into_iter().chain(score).map(|count| count as f32);
        let ball = [self.ball.x as f32, self.ball.y as f32];
        let numbers = head.chain(ball).chain(self.players.iter().flat_map(Figure::numbers));
        numbers.for_each(|number| bytes.extend_from_slice(&number.to_le_bytes()));
    }
}

impl Figure {
    fn new(state: &PlayerState, rules: &Rules) -> Self {
        Self {
            position: state.motion.position.cast().into(),
            body: state.body.degrees() as f32,
            face: state.face().degrees() as f32,
            view: state.view_degrees(&rules.server) as f32,
            reach: rules.player_type(state.player_type).kick_reach(&rules.server) as f32,
            stamina: (state.stamina.level / rules.server.stamina_max) as f32,
            on_pitch: state.on_pitch,
            goalie: state.goalie,
            kicking: state.attempt == Some(Attempt::Kick { succeeded: true }),
            down: state.is_down() || state.fouled,
            booked: state.card == Card::Yellow,
            commands: fingerprint(&state.counts),
        }
    }

    pub fn position(&self) -> Vector {
        vector(self.position[0].into(), self.position[1].into())
    }

    fn numbers(&self) -> [f32; 8] {
        let switches = [self.on_pitch, self.goalie, self.kicking, self.down, self.booked];
        let flags = switches.iter().rfold(0, |flags, &on| flags << 1 | u8::from(on));
        let [x, y] = self.position;
        [x, y, self.body, self.face, self.view, self.reach, self.stamina, flags.into()]
    }
}
