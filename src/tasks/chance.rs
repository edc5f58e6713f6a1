//! The chance that a ball sent on its way comes off: the race, corrected by the fitted models.

use super::Prospect;
use super::survey::{Runners, Survey};
use crate::game::pitch::{self, HALF_LENGTH};
use crate::game::{Plane, Vector, vector};
use crate::model::chance::{Roll, Shot};
use crate::model::fitted::log_odds;
use crate::model::race::{Finish, LANES, Path, logistic};
use crate::model::value::THEIR_GOAL;
use crate::model::{Forecast, Runner};

/// A hand-set chance below this is too seldom tried for a fit to know better.
pub(super) const HOPELESS: f64 = 0.02;
/// How near an opponent who faces the ball must be for a likely tackle.
const TACKLE_REACH: f64 = 1.7;

/// What all paths from one place have in common.
pub(super) struct Launch<'a> {
    survey: &'a Survey<'a>,
    ball: Vector,
    pressure: f64,
}

impl Survey<'_> {
    pub(super) fn launch(&self) -> Launch<'_> {
        let ball = self.now.ball.position;
        let pressure = *self.lazy.pressure.get_or_init(|| {
            let cycles = self.opponents.iter().map(|opponent| opponent.cycles_to(ball));
            cycles.fold(f64::INFINITY, f64::min)
        });
        Launch { survey: self, ball, pressure }
    }

    /// How the race for one path from the ball ends.
    pub(super) fn finish(&self, to_teammates: bool, path: Path) -> Finish {
        let receivers = if to_teammates { self.onside_teammates() } else { Runners::new() };
        self.race(&receivers).run(self.now.ball.position, &[path; LANES])[0]
    }
}

impl Launch<'_> {
    /// `met` is the chance that whoever has a claim on the path is there to make it.
    pub(super) fn prospect(
        &self,
        forecast: Forecast,
        (path, finish): (&Path, &Finish),
        met: f64,
    ) -> Prospect {
        let prospect = self.hand_set(finish, met);
        if prospect.chance < HOPELESS {
            return prospect;
        }
        let roll = self.roll((path, finish), prospect.chance);
        prospect.with_chance(self.survey.models.chance(forecast, &roll.reading()), finish.won_at)
    }

    /// The race, and the risk that the ball strays over a line on the way.
    pub(super) fn hand_set(&self, finish: &Finish, met: f64) -> Prospect {
        let scatter =
            0.15 + self.survey.parameters.race.scatter * self.ball.distance(finish.won_at);
        let stays_in = logistic(1.7 * pitch::depth_inside(finish.won_at) / scatter);
        Prospect::of_race(finish).after_risk(stays_in * met, finish.won_at)
    }

    pub(super) fn roll(&self, (path, finish): (&Path, &Finish), hand_set: f64) -> Roll {
        let (survey, place, cycles) = (self.survey, finish.won_at, finish.won_after);
        let mate = survey.teammates.iter().find(|mate| Some(mate.number) == finish.receiver);
        let receiver = mate.unwrap_or(&survey.me);
        let rival = nearest(&survey.opponents, place).unwrap_or(receiver);
        let late = |runner: Runner| runner.cycles_to(place) + f64::from(runner.delay) - cycles;
        let offside = mate.filter(|mate| mate.origin().x > self.ball.x.max(0.0));
        Roll {
            hand_set: log_odds(hand_set),
            flight: cycles.sqrt(),
            speed: path.velocity.norm(),
            pressure: self.pressure,
            contest: late(*rival),
            tackling: late(rival.reaching(TACKLE_REACH)) - 1.0,
            opponent_doubt: f64::from(rival.softness),
            slack: -late(*receiver),
            run: receiver.origin().distance(place),
            receiver_doubt: f64::from(receiver.softness),
            onside: offside.map_or(f64::INFINITY, |mate| survey.offside_line - mate.origin().x),
            depth: pitch::depth_inside(place),
            along: place.x,
            ball_doubt: survey.world.ball.spread,
        }
    }

    /// `error` is the deviation of the velocity that he gives the ball.
    pub(super) fn scoring_chance(&self, (path, finish): (&Path, &Finish), error: f64) -> f64 {
        let (shot, hand_set) = self.shot((path, finish), error);
        if hand_set < HOPELESS {
            hand_set
        } else {
            self.survey.models.chance(Forecast::Shot, &shot.reading())
        }
    }

    /// With the hand-set chance: nobody stops the ball, and it is inside both posts at the line.
    pub(super) fn shot(&self, (path, finish): (&Path, &Finish), error: f64) -> (Shot, f64) {
        let (survey, ball, speed) = (self.survey, self.ball, path.velocity.norm());
        let direction = ball.toward(ball + path.velocity);
        let inside = |post: Vector| {
            let offset = (post - ball).unrotated(direction);
            let deviation = 0.05 + survey.stray(error, speed, offset.x.abs());
            logistic(1.7 * (offset.y * post.y.signum() - 0.2) / deviation)
        };
        let half = survey.server.goal_width / 2.0;
        let on_target = match direction.x > 0.0 {
            true => inside(vector(HALF_LENGTH, half)) * inside(vector(HALF_LENGTH, -half)),
            false => 0.0,
        };
        let goalie = nearest(&survey.opponents, THEIR_GOAL);
        let shot = Shot {
            hand_set: log_odds(finish.out * on_target),
            on_target: log_odds(on_target),
            distance: ball.distance(THEIR_GOAL),
            speed,
            pressure: self.pressure,
            goalie_doubt: goalie.map_or(0.0, |goalie| f64::from(goalie.softness)),
        };
        (shot, finish.out * on_target)
    }
}

fn nearest(runners: &Runners, place: Vector) -> Option<&Runner> {
    let gaps = runners.iter().map(|runner| ((runner.origin() - place).norm_squared(), runner));
    Some(gaps.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
}
