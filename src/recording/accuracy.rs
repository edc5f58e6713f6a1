//! A player's beliefs, scored against the game log.

use nalgebra::Matrix2;

use super::Truth;
use crate::agent::Player;
use crate::belief::{Cloud, Object};
use crate::game::{Angle, Other, Percept, Plane, PlayMode, PlayerId, Side, Vector, vector};

/// The ball counts when it is truly this near, and other players when they are within the second.
const BALL_RANGE: f64 = 20.0;
const PLAYER_RANGE: f64 = 30.0;
/// The most that one lost object adds to an error, in metres.
const ERROR_CAP: f64 = 10.0;
/// A set is taken to be at least this wide, since a log rounds places to a tenth of it.
const LEAST_SPREAD: f64 = 0.001;

/// A running mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Average {
    sum: f64,
    pub count: usize,
}

impl Average {
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    fn add(&mut self, sample: impl Into<f64>) {
        self.sum += sample.into();
        self.count += 1;
    }
}

/// How far his beliefs were from the truth, over many cycles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Accuracy {
    /// In the order of [`Accuracy::ERRORS`].
    pub errors: [Average; 6],
    /// How often the truth lay in the 90% region, in the order of [`Accuracy::SETS`].
    pub coverage: [Average; 4],
    /// Cycles for which the log has play_on, but not this player's command counts.
    strangers: usize,
}

impl Accuracy {
    pub const ERRORS: [&str; 6] =
        ["self_position", "body_angle", "ball_position", "ball_velocity", "teammates", "opponents"];
    pub const SETS: [&str; 4] = ["self", "ball", "teammates", "opponents"];

    /// Whether the log is of the match that was recorded.
    pub fn fits(&self) -> bool {
        self.errors[0].count > 9 * self.strangers
    }

    pub fn merge(&mut self, other: &Self) {
        let ours = self.errors.iter_mut().chain(&mut self.coverage);
        for (ours, theirs) in ours.zip(other.errors.iter().chain(&other.coverage)) {
            *ours = Average { sum: ours.sum + theirs.sum, count: ours.count + theirs.count };
        }
        self.strangers += other.strangers;
    }

    /// Scores what he believes, having just decided on `percept`, if the truth has that cycle.
    pub fn observe(&mut self, truth: &Truth, id: PlayerId, percept: &Percept, player: &Player) {
        let world = player.world();
        let Some(frame) = truth.moment(id, percept) else {
            let playing = world.course.mode == PlayMode::PlayOn;
            self.strangers += usize::from(playing && truth.at(percept.time).next().is_some());
            return;
        };
        let (me, sign, clouds) = (frame.player(id), id.side.sign(), player.clouds());
        if !me.on_pitch {
            return;
        }
        let covers = |object, place| {
            clouds.iter().any(|cloud| cloud.object == object && in_region(cloud, place))
        };
        let [position, body, ball_position, ball_velocity, others @ ..] = &mut self.errors;
        let [own_set, ball_set, other_sets @ ..] = &mut self.coverage;

        let here = me.position * sign;
        let half_turn = if id.side == Side::Left { Angle::ZERO } else { Angle::HALF_TURN };
        position.add(world.me.motion.position.distance(here));
        body.add((world.me.body - me.body - half_turn).abs());
        own_set.add(covers(Object::Myself, here));

        let ball = frame.ball.position * sign;
        if ball.distance(here) <= BALL_RANGE {
            ball_position.add(world.ball.motion.position.distance(ball).min(ERROR_CAP));
            ball_velocity.add(world.ball.motion.velocity.distance(frame.ball.velocity * sign));
            ball_set.add(covers(Object::Ball, ball));
        }

        for other in PlayerId::all().filter(|&other| other != id && frame.player(other).on_pitch) {
            let place = frame.player(other).position * sign;
            if place.distance(here) > PLAYER_RANGE {
                continue;
            }
            let team = usize::from(other.side != id.side);
            let gap = |believed: &Other| believed.motion.position.distance(place);
            let believed = [&world.teammates, &world.opponents][team].iter();
            let nearest = believed.min_by(|a, b| gap(a).total_cmp(&gap(b)));
            others[team].add(nearest.map_or(ERROR_CAP, gap).min(ERROR_CAP));
            let object = [Object::Teammate, Object::Opponent][team];
            other_sets[team].add(nearest.is_some_and(|near| covers(object(near.number), place)));
        }
    }
}

/// Whether a place is in the ellipse, of the set's own shape, that holds 90% of its particles.
fn in_region(cloud: &Cloud, place: Vector) -> bool {
    let points = || cloud.points.iter().map(|&[x, y]| vector(x.into(), y.into()));
    let count = cloud.points.len() as f64;
    let centre = points().sum::<Vector>() / count;
    let scatter: Matrix2<f64> = points().map(|at| (at - centre) * (at - centre).transpose()).sum();
    let covariance = scatter / count + Matrix2::identity() * LEAST_SPREAD * LEAST_SPREAD;
    let Some(shape) = covariance.try_inverse() else { return false };
    let remoteness = |at: Vector| (at - centre).dot(&(shape * (at - centre)));
    let limit = remoteness(place);
    let nearer = points().filter(|&at| remoteness(at) < limit).count();
    place.distance(centre) <= LEAST_SPREAD || nearer as f64 <= 0.9 * count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn a_draw_from_the_sets_own_distribution_is_in_its_region_nine_times_in_ten() {
        let mut random = Random::seed_from_u64(1);
        // A thin, slanted cell.
        let mut draw = |stretch: f32| {
            let [along, across] = [(); 2].map(|()| stretch * (random.random::<f32>() - 0.5));
            [30.0 + 4.0 * along + 0.1 * across, 3.0 * along - 0.1 * across]
        };
        let mut share = |stretch| {
            let inside = (0..3000).filter(|_| {
                let points = (0..256).map(|_| draw(1.0)).collect();
                let [x, y] = draw(stretch);
                in_region(&Cloud { object: Object::Ball, points }, vector(x.into(), y.into()))
            });
            inside.count() as f64 / 3000.0
        };
        assert!((0.87..0.92).contains(&share(1.0)));
        assert!((0.2..0.3).contains(&share(2.0)));
    }

    #[test]
    fn a_set_of_one_place_covers_only_that_place() {
        let cloud = Cloud { object: Object::Ball, points: vec![[1.0, 2.0]; 16] };
        assert!(in_region(&cloud, vector(1.0001, 2.0)));
        assert!(!in_region(&cloud, vector(1.01, 2.0)));
    }
}
