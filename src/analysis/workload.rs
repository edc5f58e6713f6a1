//! What is summed cycle by cycle for a team: possession, stamina, missed cycles and places.

use std::ops::AddAssign;

use super::strike::team;
use crate::game::pitch::{HALF_LENGTH, HALF_WIDTH};
use crate::game::{Frame, PlayMode, PlayerState, ServerParameters, Side, Vector};

/// How near the level at which effort falls a player starts to spare himself.
const RESERVE: f64 = 300.0;

#[derive(Clone, Debug, Default)]
pub struct Workload {
    /// Cycles of open play with the ball.
    pub possession: u64,
    /// Cycles in which a player who could act sent nothing, summed over players.
    pub missed_cycles: u64,
    /// Cycles of open play, summed over field players; and over those cycles, their stamina and how
    /// often it was low.
    pub player_cycles: u64,
    pub stamina: f64,
    pub tired_cycles: u64,
    pub lowest_stamina: Option<f64>,
    /// Where the field players were in open play, and the ball while the team had it.
    pub players: HeatMap,
    pub ball: HeatMap,
}

/// Cycles spent in each cell of the pitch, in the team's frame. Row by row from -y.
#[derive(Clone, Debug)]
pub struct HeatMap(pub Vec<u64>);

impl HeatMap {
    pub const COLUMNS: usize = 30;
    pub const ROWS: usize = 20;

    fn add(&mut self, place: Vector) {
        let cell = |at: f64, half: f64, cells: usize| {
            (((at + half) * (cells as f64 / (2.0 * half))) as usize).min(cells - 1)
        };
        let row = cell(place.y, HALF_WIDTH, Self::ROWS);
        self.0[row * Self::COLUMNS + cell(place.x, HALF_LENGTH, Self::COLUMNS)] += 1;
    }
}

impl Default for HeatMap {
    fn default() -> Self {
        Self(vec![0; Self::COLUMNS * Self::ROWS])
    }
}

impl AddAssign<&Self> for HeatMap {
    fn add_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, cycles)| *sum += cycles);
    }
}

/// False in a log without stamina, whose effort is zero.
pub fn is_tired(state: &PlayerState, server: &ServerParameters) -> bool {
    state.stamina.effort > 0.0
        && state.stamina.level <= server.effort_dec_thr * server.stamina_max + RESERVE
}

/// Whether the server carried out any command of his, or would have refused one.
fn was_busy(before: &PlayerState, after: &PlayerState) -> bool {
    before.counts != after.counts || after.attempt.is_some() || before.fouled || after.fouled
}

impl Workload {
    pub(super) fn add(
        &mut self,
        side: Side,
        owner: Option<Side>,
        [before, after]: [&Frame; 2],
        server: &ServerParameters,
    ) {
        if before.mode != PlayMode::PlayOn || after.mode != PlayMode::PlayOn {
            return;
        }
        if owner == Some(side) {
            self.possession += 1;
            self.ball.add(after.ball.position * side.sign());
        }
        for id in team(side, after) {
            let state = after.player(id);
            self.missed_cycles += u64::from(!was_busy(before.player(id), state));
            if !state.goalie {
                let level = state.stamina.level;
                self.player_cycles += 1;
                self.stamina += level;
                self.tired_cycles += u64::from(is_tired(state, server));
                self.lowest_stamina = Some(self.lowest_stamina.map_or(level, |low| low.min(level)));
                self.players.add(state.motion.position * side.sign());
            }
        }
    }
}
