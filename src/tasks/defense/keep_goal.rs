//! KeepGoal: catch the ball, dive for a shot, sweep up a loose ball, or narrow the angle.

use crate::game::pitch::{self, HALF_LENGTH};
use crate::game::{BodyCommand, Plane, PlayMode, Team, Vector, touch, vector};
use crate::model::race::logistic;
use crate::model::value::OUR_GOAL;
use crate::tasks::prospect::Ending;
use crate::tasks::skills::{NavTo, TackleTo, turn};
use crate::tasks::survey::Survey;
use crate::tasks::task::{Children, Subtask, child};
use crate::tasks::{Prospect, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeepGoal {
    stance: Stance,
    pub prospect: Prospect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stance {
    Catch(BodyCommand),
    /// Meet the ball at this cycle of its path.
    Meet(usize),
    Guard,
}

impl KeepGoal {
    pub(in crate::tasks) fn propose(survey: &Survey, out: &mut Children) {
        let (stance, prospect) = if let Some(catch) = survey.catch() {
            let ball = survey.ball_path[0];
            (Stance::Catch(catch), Prospect::new(1.0, Ending::Ours(ball), Ending::Theirs(ball)))
        } else if let Some((cycle, chance)) = survey.goalie_meeting() {
            let place = survey.ball_path[cycle];
            let held = Ending::Ours(place);
            let premium = if survey.shot_at_goal().is_some() { chance } else { 0.0 };
            (
                Stance::Meet(cycle),
                Prospect { premium, ..Prospect::new(chance, held, Ending::Theirs(place)) },
            )
        } else {
            (Stance::Guard, survey.containing(1.0, 0.0))
        };
        out.push(survey.ranked(Self { stance, prospect }));
    }
}

impl Survey<'_> {
    /// The cycles until the ball enters our goal, or passes just wide, if nobody plays it.
    pub(in crate::tasks) fn shot_at_goal(&self) -> Option<usize> {
        let cycle = self
            .ball_path
            .iter()
            .position(|place| place.x < -HALF_LENGTH)
            .filter(|&cycle| cycle > 0)?;
        let (before, after) = (self.ball_path[cycle - 1], self.ball_path[cycle]);
        let crossing =
            before.y + (after.y - before.y) * (before.x + HALF_LENGTH) / (before.x - after.x);
        (crossing.abs() < self.server.goal_width / 2.0 + 1.0).then_some(cycle)
    }

    /// The catch to make now, if one is likely to hold and the rules allow it.
    pub(in crate::tasks) fn catch(&self) -> Option<BodyCommand> {
        *self.lazy.catch.get_or_init(|| self.best_catch())
    }

    fn best_catch(&self) -> Option<BodyCommand> {
        let (world, server) = (self.world, self.server);
        let ball = world.ball.motion.position;
        let in_box =
            pitch::in_near_penalty_area(ball, -0.2 - world.ball.spread) && ball.x > -HALF_LENGTH;
        let back_pass = server.back_passes
            && world.course.mode == PlayMode::PlayOn
            && world.course.last_touch == Some(Team::Ours);
        // A free kick against us is still better than a goal.
        let desperate = !self.kickable && self.shot_at_goal().is_some_and(|cycles| cycles <= 4);
        let live = matches!(world.course.mode, PlayMode::PlayOn | PlayMode::ShootOut(..));
        let clearable = || TackleTo::chance(self, &self.now) > 0.7;
        if !live || !in_box || world.me.catch_ban > 0 || (back_pass && (!desperate || clearable()))
        {
            return None;
        }
        let offset = (ball - world.me.motion.position).unrotated(world.me.body.unit());
        // A corner of the catching box reaches further than its middle, and round a limit of the arms.
        let directions = [0.0, -18.0, 18.0].map(|slant| {
            touch::catch_direction(offset.direction().degrees() + slant, server).degrees()
        });
        let doubtful = offset * (1.0 + (0.02 + world.ball.spread) / offset.norm().max(0.1));
        let chance = |direction: f64| {
            touch::catch_chance(direction, doubtful, server, self.kind).unwrap_or(0.0)
        };
        let direction =
            directions.into_iter().reduce(|a, b| if chance(b) > chance(a) { b } else { a })?;
        (chance(direction) > if desperate { 0.1 } else { 0.85 })
            .then_some(BodyCommand::Catch { direction })
    }

    /// The cycle at which he should meet the ball, if he should, and his chance of doing so.
    fn goalie_meeting(&self) -> Option<(usize, f64)> {
        if !self.is_playing() {
            return None;
        }
        let runner = self.me.reaching(self.server.catchable_area_l - 0.15);
        let margin = |cycle: usize| cycle as f64 - runner.cycles_to(self.ball_path[cycle]);
        if let Some(crossing) = self.shot_at_goal().filter(|_| {
            self.opponent_arrival.cycles > 0.0 || self.world.ball.motion.velocity.norm() > 1.5
        }) {
            let safe = (1..crossing).find(|&cycle| {
                margin(cycle) > 1.0 && pitch::in_near_penalty_area(self.ball_path[cycle], 0.0)
            });
            let cycle = safe.or((1..crossing).max_by(|&a, &b| margin(a).total_cmp(&margin(b))));
            if let Some(cycle) =
                cycle.filter(|&cycle| cycle <= 8 || (cycle as f64) < self.opponent_arrival.cycles)
            {
                return Some((cycle, logistic(3.0 * margin(cycle))));
            }
        }
        let cycle = (1..self.ball_path.len()).find(|&cycle| margin(cycle) >= 0.0)?;
        let (place, cycles) = (self.ball_path[cycle], cycle as f64);
        let in_box = pitch::in_near_penalty_area(place, 0.0);
        let lead = self.parameters.goalie.sweep_margin
            * if place.distance(OUR_GOAL) < 9.0 {
                -0.5
            } else if in_box {
                1.0
            } else {
                3.0
            };
        let his = cycles + lead <= self.opponent_arrival.cycles.ceil()
            && cycles <= self.teammate_arrival.cycles + if in_box { 1.0 } else { -2.0 };
        (his && pitch::in_near_penalty_area(place, self.parameters.goalie.sweep_range)
            && place.x > -HALF_LENGTH)
            .then_some((cycle, 0.9))
    }

    /// On the line that halves the angle between the ball and the posts.
    fn guard_post(&self) -> Vector {
        let half = self.server.goal_width / 2.0;
        let [top, bottom] = [-half, half].map(|y| self.focus.distance(vector(-HALF_LENGTH, y)));
        let foot = vector(-HALF_LENGTH, half * (top - bottom) / (top + bottom));
        let distance = foot.distance(self.focus);
        let place = foot
            + foot.toward(self.focus)
                * (self.parameters.goalie.advance * distance)
                    .clamp(2.0, self.parameters.goalie.furthest)
                    .min(distance);
        let widest = half - 0.5 + 0.3 * (place.x + HALF_LENGTH);
        vector(place.x.max(0.7 - HALF_LENGTH), place.y.max(-widest).min(widest))
    }
}

impl Subtask for KeepGoal {
    fn prospect(&self) -> Option<&Prospect> {
        Some(&self.prospect)
    }

    fn children(&self, survey: &Survey, scene: &Scene, out: &mut Children) {
        let to_ball = scene.me.position.toward(scene.ball.position);
        out.push(match self.stance {
            Stance::Catch(catch) => child(catch),
            Stance::Meet(cycle) => {
                // He catches only in front of him, and not a ball that has hit him.
                let place = survey.ball_path[cycle];
                let way = (scene.me.position + scene.me.velocity).toward(place);
                let front =
                    if cycle <= 2 && way.dot(&scene.heading) < -0.2 { scene.heading } else { way };
                let nav = NavTo::new(place - front * 0.7, 0.25, survey.server.max_dash_power);
                NavTo { deadline: cycle as u32, ..nav }.then_face(way, survey, scene)
            }
            Stance::Guard => {
                // Side-on to the ball he covers the goal with forward and backward dashes, which
                // are far stronger than sideways ones.
                let across = vector(-to_ball.y, to_ball.x);
                let side_on = if across.dot(&scene.heading) >= 0.0 { across } else { -across };
                let (post, from_ball) =
                    (survey.guard_post(), scene.me.position.distance(survey.focus));
                let gap = post.distance(scene.me.position);
                let power =
                    if from_ball < 30.0 { survey.sprint_power() } else { survey.cruise_power(0.0) };
                let nav = NavTo {
                    keep_heading: gap < 2.5,
                    ..NavTo::new(post, (0.02 * from_ball).max(0.25), power)
                };
                if gap < 1.0 && side_on.dot(&scene.heading) < 0.9 {
                    child(turn(side_on, survey, scene))
                } else {
                    nav.then_face(side_on, survey, scene)
                }
            }
        });
    }
}
