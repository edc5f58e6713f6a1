//! What having the ball is worth: the chance of scoring soon, less that of conceding soon.

use arrayvec::ArrayVec;

use super::Runner;
use super::fitted::{Forecast, Models, Reading, features};
use super::race::logistic;
use super::runner::{greater, lesser};
use crate::game::pitch::HALF_LENGTH;
use crate::game::{Plane, TEAM_SIZE, Vector, vector};

pub const THEIR_GOAL: Vector = vector(HALF_LENGTH, 0.0);
pub const OUR_GOAL: Vector = vector(-HALF_LENGTH, 0.0);

/// The most free space that counts, and the distance from goal at which space ends.
const SPACE_LIMIT: f64 = 24.0;
const SHOOTING_DISTANCE: f64 = 8.0;
const OPENING_RANGE: f64 = 21.0;
/// How fast opponents close on where the ball is going.
const CLOSING: f64 = 0.7;
/// The share of the space ahead that a holder is taken to gain.
const CARRIED: f64 = 0.7;
const PASSING_RANGE: f64 = 30.0;

features! {
    /// A place, with nothing known of the players.
    Ground {
        /// The square root of the distance to their goal.
        from_goal: 2.0..10.0 Bad,
        /// The same for our own.
        from_own_goal: 2.0..10.0 Good,
        /// How far from the long axis of the pitch.
        across: 0.0..34.0 Either,
        /// 1 if the ball has just been won, and 0 if it has been kept.
        fresh: 0.0..1.0 Either,
    }
}

features! {
    /// One of us with the ball at a place, once the opponents have closed in.
    Held {
        /// The square root of the distance to their goal.
        from_goal: 2.0..10.0 Bad,
        /// The same for our own.
        from_own_goal: 2.0..10.0 Good,
        /// How far from the long axis of the pitch.
        across: 0.0..34.0 Either,
        /// The square root of the distance to their goal after his free run.
        reached: 2.0..10.0 Bad,
        /// The gap to the nearest opponent.
        room: 0.0..8.0 Good,
        /// The square root of the rough chance of a shot.
        opening: 0.0..1.0 Good,
        /// The same after his free run.
        opening_reached: 0.0..1.0 Good,
        /// The same for the best teammate whom he could pass to.
        assist: 0.0..1.0 Good,
        /// The share of the way to goal that his best pass gains.
        progress: 0.0..0.6 Good,
        /// How many teammates he could pass to.
        outlets: 0.0..6.0 Good,
        /// How many opponents are nearer to their goal than he is.
        defenders: 0.0..11.0 Bad,
        /// How far beyond the offside line he is.
        behind_line: -24.0..8.0 Good,
        /// The square root of the cycles until he has it.
        delay: 1.0..5.0 Either,
    }
}

impl Ground {
    /// For a ball just won there.
    pub fn at(place: Vector) -> Self {
        Self {
            from_goal: place.distance(THEIR_GOAL).sqrt(),
            from_own_goal: place.distance(OUR_GOAL).sqrt(),
            across: place.y.abs(),
            fresh: 1.0,
        }
    }
}

impl Models {
    /// The chances of scoring soon and of conceding soon, for the team that has just won the ball.
    pub fn won(&self, ground: &Reading) -> [f64; 2] {
        [Forecast::WonFor, Forecast::WonAgainst].map(|forecast| self.chance(forecast, ground))
    }

    /// The same for a team whose pass or touch has come off.
    pub fn held(&self, held: &Reading) -> [f64; 2] {
        [Forecast::HeldFor, Forecast::HeldAgainst].map(|forecast| self.chance(forecast, held))
    }

    /// In expected goals, for us when we have just won the ball here.
    pub fn ours(&self, place: Vector) -> f64 {
        let [scoring, conceding] = self.won(&Ground::at(place).reading());
        scoring - conceding
    }
}

/// The players who decide what a place is worth to a holder.
#[derive(Clone, Debug)]
pub struct Company {
    opponents: ArrayVec<Runner, { TEAM_SIZE + 1 }>,
    /// The same along each axis, padded from far away so that loops over them vectorise.
    columns: [[f32; TEAM_SIZE + 1]; 2],
    /// Each with his own rough chance of a shot.
    teammates: ArrayVec<(Vector, f64), { TEAM_SIZE + 1 }>,
    offside_line: f64,
}

impl Company {
    pub fn new(
        teammates: impl Iterator<Item = Vector>,
        opponents: &[Runner],
        offside_line: f64,
    ) -> Self {
        let column = |axis: usize| {
            std::array::from_fn(|index| {
                opponents.get(index).map_or(1e4, |o| o.origin()[axis] as f32)
            })
        };
        Self {
            opponents: opponents.iter().copied().collect(),
            columns: [0, 1].map(column),
            teammates: teammates.map(|place| (place, opening(place, 2.0, opponents))).collect(),
            offside_line,
        }
    }

    /// The ball is ours at `place`, this many cycles from now.
    pub fn held(&self, place: Vector, cycles: f64) -> Held {
        let (forward, from_goal) = (place.toward(THEIR_GOAL), place.distance(THEIR_GOAL));
        let closed = CLOSING * (cycles - 1.0).max(0.0);
        let (mut room, mut defenders) = (f64::INFINITY, 0.0);
        let mut space = (from_goal - SHOOTING_DISTANCE).clamp(0.0, SPACE_LIMIT);
        for opponent in &self.opponents {
            let offset = opponent.origin() - place;
            let distance = offset.norm_squared().sqrt().max(0.01);
            let gap = (distance - closed).max(distance.min(1.0));
            room = room.min(gap);
            // Where he would cut off a run at goal, being a little faster than a dribbler.
            let convergence = 2.0 * offset.dot(&forward) / distance + 0.6;
            if gap < space * convergence {
                space = gap / convergence;
            }
            let lead = from_goal - opponent.origin().distance(THEIR_GOAL) + 0.5 * closed;
            defenders += (0.5 + lead / 5.0).clamp(0.0, 1.0);
        }
        let reached = place + forward * (CARRIED * space);
        let Ground { from_goal, from_own_goal, across, .. } = Ground::at(place);
        Held {
            from_goal,
            from_own_goal,
            across,
            reached: reached.distance(THEIR_GOAL).sqrt(),
            room,
            opening: opening(place, closed, &self.opponents).sqrt(),
            opening_reached: opening(reached, closed + 0.5 * space, &self.opponents).sqrt(),
            defenders,
            behind_line: place.x - self.offside_line,
            delay: cycles.sqrt(),
            ..self.support(place, closed)
        }
    }

    /// The features that tell of his next pass.
    fn support(&self, place: Vector, closed: f64) -> Held {
        let gaps = self.teammates.iter().map(|(mate, _)| mate.distance(place));
        let (holder, from_goal) = (gaps.fold(f64::INFINITY, f64::min), place.distance(THEIR_GOAL));
        let line = self.offside_line.max(place.x);
        let mut support = Held::default();
        for &(mate, opening) in &self.teammates {
            let distance = mate.distance(place);
            if distance > holder.max(3.0) && distance < PASSING_RANGE && mate.x < line + 0.5 {
                let open = self.lane(place, mate, closed);
                support.outlets += open;
                support.assist = support.assist.max(open * opening);
                let gained = 1.0 - mate.distance(THEIR_GOAL) / from_goal.max(1.0);
                support.progress = support.progress.max(open * gained);
            }
        }
        Held { assist: support.assist.sqrt(), ..support }
    }

    /// Roughly the chance that a firm pass gets through.
    fn lane(&self, from: Vector, to: Vector, closed: f64) -> f64 {
        let ([x, y], [way_x, way_y]): ([f32; 2], [f32; 2]) =
            (from.cast().into(), from.toward(to).cast().into());
        let length = from.distance(to) as f32;
        let margins: [f32; TEAM_SIZE + 1] = std::array::from_fn(|index| {
            let (dx, dy) = (self.columns[0][index] - x, self.columns[1][index] - y);
            let along = lesser(greater(dx * way_x + dy * way_y, 0.0), length);
            let (dx, dy) = (dx - way_x * along, dy - way_y * along);
            (dx * dx + dy * dy).sqrt() - 0.6 - 0.27 * along
        });
        // The longer the wait, the less today's places say.
        logistic(2.0 / (1.0 + 0.15 * closed) * f64::from(margins.into_iter().fold(9.0, lesser)))
    }
}

/// Roughly the chance of a shot from here, once the opponents have had `closed` metres to run.
fn opening(place: Vector, closed: f64, opponents: &[Runner]) -> f64 {
    let distance = place.distance(THEIR_GOAL);
    if distance > OPENING_RANGE {
        return 0.0;
    }
    let [top, bottom] = [-1.0, 1.0].map(|side| {
        let aim = vector(HALF_LENGTH, side * (6.3 - 0.05 * distance));
        let (way, length) = (place.toward(aim), place.distance(aim));
        let margins = opponents.iter().map(|opponent| {
            let offset = (opponent.origin() - place).unrotated(way);
            let along = offset.x.max(0.0).min(length);
            let flight = along / 2.4 * (1.0 + along / 50.0);
            let covered = f64::from(opponent.reach) + 0.65 * (flight - 1.0).max(0.0) + 0.2 * closed;
            offset.distance(vector(along, 0.0)) - covered
        });
        // From a narrow angle the goal is a small target.
        let on_target = (1.0 - length / 70.0) * (0.3 + 1.2 * way.x).min(1.0);
        logistic(2.5 * margins.fold(f64::INFINITY, f64::min)) * on_target
    });
    top.max(bottom)
}
