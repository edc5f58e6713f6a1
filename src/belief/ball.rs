//! The particle set for the ball.

use super::cell::{self, Cell, Eye};
use super::others::Others;
use super::{Cloud, Object, Report};
use crate::game::pitch::{GOAL_AREA_HALF_WIDTH, GOAL_AREA_LENGTH, HALF_LENGTH, HALF_WIDTH};
use crate::game::{
    Ball, BodyCommand, Course, Mobility, Myself, NEVER, NOISE_DEVIATION, ORIGIN, Penalty, Plane,
    PlayMode, REBOUND, Random, Restart, Rules, Sight, Team, touch, vector,
};
use crate::tracking::{Gaussian, Lattice, Particles, Point};

/// The deviation, along one axis, of the velocity after someone else's kick.
const KICK_SPEED: f64 = 1.3;
/// A player who has the ball kicks it in one unseen cycle of five: when a standard draw is
/// further than this from zero.
const KICK_DRAW: f64 = 1.28;

#[derive(Clone, Debug)]
pub(super) struct BallBelief {
    particles: Particles<4>,
    /// The belief at the last news of it, and the cycles since.
    anchor: (Gaussian<4>, u32),
    age: u32,
    /// Whether he played it himself in the last cycle, which explains any change of course.
    own_touch: bool,
}

impl BallBelief {
    pub(super) fn new(lattice: Lattice<4>) -> Self {
        let moments = Gaussian::independent(Point::<4>::zeros(), cell::deviations(25.0, 0.0));
        Self {
            particles: Particles::new(lattice, &moments),
            anchor: (moments, NEVER),
            age: NEVER,
            own_touch: false,
        }
    }

    /// `done` is his own last command, with his state when he gave it.
    pub(super) fn predict(
        &mut self,
        done: Option<(BodyCommand, &Myself)>,
        rules: &Rules,
        random: &mut Random,
    ) {
        let ball = cell::motion(&self.particles.moments().mean);
        let kick = match done {
            Some((BodyCommand::Kick { power, direction }, me)) => {
                let (heading, kind) = (me.body.unit(), rules.player_type(me.player_type));
                let offset =
                    (ball.position - me.motion.position).capped(kind.kick_reach(&rules.server));
                let kick = touch::kick(
                    power,
                    direction,
                    offset.unrotated(heading),
                    ball.velocity.norm(),
                    &rules.server,
                    kind,
                );
                // The doubt in the ball's place is doubt in the kick's strength.
                let noise = kick.noise + 0.03 * kick.acceleration.norm();
                touch::Impulse { acceleration: kick.acceleration.rotated(heading), noise }
            }
            _ => touch::Impulse::default(),
        };
        self.own_touch =
            matches!(done, Some((BodyCommand::Kick { .. } | BodyCommand::Tackle { .. }, _)));
        let mobility = Mobility::of_ball(&rules.server);
        self.particles.advance(
            random,
            #[inline(always)]
            move |state, noise| {
                let noise = noise * NOISE_DEVIATION;
                let push = kick.acceleration + vector(noise.z, noise.w) * kick.noise;
                let next = mobility.step(cell::motion(&state), push, noise.xy());
                cell::state(next.position, next.velocity)
            },
        );
        self.age = (self.age + 1).min(NEVER);
        self.anchor.1 = (self.anchor.1 + 1).min(NEVER);
    }

    /// The referee has called a mode, and may have put the ball somewhere.
    pub(super) fn place(&mut self, course: &Course) {
        let last = self.particles.moments().mean.xy();
        let (spot, doubt) = match course.mode {
            PlayMode::BeforeKickOff | PlayMode::Restart(Restart::KickOff, _) => (ORIGIN, 0.01),
            PlayMode::Restart(restart, side) => {
                let forward = if side == course.side { 1.0 } else { -1.0 };
                match restart {
                    Restart::CornerKick => (
                        vector((HALF_LENGTH - 1.0) * forward, (HALF_WIDTH - 1.0).copysign(last.y)),
                        0.5,
                    ),
                    Restart::GoalKick => (
                        vector(
                            (GOAL_AREA_LENGTH - HALF_LENGTH) * forward,
                            GOAL_AREA_HALF_WIDTH.copysign(last.y),
                        ),
                        0.5,
                    ),
                    Restart::KickIn => (vector(last.x, HALF_WIDTH.copysign(last.y)), 2.0),
                    _ => (last, 1.0),
                }
            }
            PlayMode::Offence(..)
            | PlayMode::AfterGoal(_)
            | PlayMode::ShootOut(Penalty::Setup, _) => (last, 5.0),
            _ => return,
        };
        self.particles.redraw(&Gaussian::independent(
            cell::state(spot, ORIGIN),
            cell::deviations(doubt, 0.0),
        ));
        self.anchor = (*self.particles.moments(), 0);
    }

    /// He felt it hit him.
    pub(super) fn rebound(&mut self) {
        let ball = cell::motion(&self.particles.moments().mean);
        self.particles.redraw(&Gaussian::independent(
            cell::state(ball.position, ball.velocity * REBOUND),
            cell::deviations(0.25, 0.02),
        ));
        self.own_touch = true;
    }

    /// Takes in this cycle's news. Returns the team that changed the ball's course, if it changed.
    pub(super) fn correct(
        &mut self,
        sight: Option<&Sight>,
        report: Option<&Report>,
        eye: &Eye,
        course: &Course,
        others: &Others,
        random: &mut Random,
    ) -> Option<Team> {
        let seen = sight.and_then(|sight| sight.ball).map(|sighting| eye.cell(&sighting));
        let heard = report.and_then(|report| report.ball);
        let (expected, origin) = (*self.particles.moments(), self.anchor.0.mean.xy());
        let mut belief = expected;
        // A report is a cycle old, so it yields to a sharper sighting unless it tells of a kick.
        let sharp = seen.as_ref().is_some_and(|cell| cell.slabs.len() == 4);
        if let Some(heard) =
            heard.filter(|heard| heard.kicked_to.is_some() || !(sharp || self.own_touch))
        {
            let velocity = (heard.motion.velocity, 0.1 + heard.doubt / 4.0);
            let cell = Cell::reported(heard.motion.position, heard.doubt, Some(velocity));
            let continued = cell.confine(belief).filter(|_| heard.kicked_to.is_none());
            belief = continued.unwrap_or_else(|| cell.alone(KICK_SPEED));
        }
        let moving = matches!(
            course.mode,
            PlayMode::PlayOn
                | PlayMode::ShootOut(Penalty::Taken, _)
                | PlayMode::Restart(Restart::GoalKick, _)
        );
        if let Some(cell) = &seen {
            let speed = if moving { KICK_SPEED } else { 0.01 };
            // His own estimate shifts a little with every sight, and the ball's with it.
            let continued = cell.confine(belief.widened(cell::deviations(0.012, 0.003)));
            let kicked = || cell.confine(self.after_unseen_kick().filter(|_| moving)?);
            belief = continued.or_else(kicked).unwrap_or_else(|| cell.alone(speed));
            self.age = 0;
        }
        if belief == expected {
            self.go_unseen(sight.map(|_| eye), moving, others, random);
            return None;
        }
        self.particles.redraw(&belief);
        let before = cell::motion(&expected.mean);
        let kicked_at = if self.anchor.1 <= 1 { origin } else { before.position - before.velocity };
        self.anchor = (belief, 0);
        let doubt = (belief.covariance.m33 + belief.covariance.m44).sqrt();
        let swerve = cell::motion(&belief.mean).velocity.distance(before.velocity);
        let played =
            moving && !self.own_touch && swerve > 0.25 + 0.15 * before.velocity.norm() + doubt;
        if played {
            others.likely_kicker(kicked_at, cell::motion(&belief.mean).velocity)
        } else {
            None
        }
    }

    /// Where it could be if someone kicked it since the last news.
    fn after_unseen_kick(&self) -> Option<Gaussian<4>> {
        let (anchor, cycles) = self.anchor;
        if cycles == 0 || cycles > 10 {
            return None;
        }
        // The kick is put halfway through the gap, and ties the new velocity to the distance covered.
        let flight = f64::from(cycles + 1) / 2.0;
        let before = cell::motion(&anchor.mean);
        let start = before.position + before.velocity * (f64::from(cycles) - flight);
        let mut belief = Gaussian::independent(
            cell::state(start, ORIGIN),
            cell::deviations(0.03 + (flight - 1.0), 0.03),
        );
        for axis in 0..2 {
            let mut lever = Point::<4>::zeros();
            (lever[axis], lever[axis + 2]) = (KICK_SPEED * flight, KICK_SPEED * 0.94);
            belief.covariance += lever * lever.transpose();
        }
        let mut position_doubt = belief.covariance.fixed_view_mut::<2, 2>(0, 0);
        position_doubt += anchor.covariance.fixed_view::<2, 2>(0, 0);
        Some(belief)
    }

    /// No news: whoever has it may have kicked it, and it is not where he looked.
    fn go_unseen(&mut self, eye: Option<&Eye>, moving: bool, others: &Others, random: &mut Random) {
        if moving
            && !self.own_touch
            && others.within_reach(self.particles.moments().mean.xy()).next().is_some()
        {
            self.particles.advance(
                random,
                #[inline(always)]
                move |state, noise| {
                    let kick = noise.xy() * (0.8 * KICK_SPEED);
                    if noise.z.abs() > KICK_DRAW { state + cell::state(kick, kick) } else { state }
                },
            );
        }
        if let Some(eye) = eye {
            let hidden = move |state: Point<4>| !eye.covers(state.xy());
            if self.particles.retain(hidden) == 0.0 {
                let last = cell::motion(&self.particles.moments().mean);
                let doubt = (2.0 * cell::spread(self.particles.moments()))
                    .max(2.0 + 0.3 * last.position.distance(eye.motion.position));
                self.particles.redraw(&Gaussian::independent(
                    cell::state(last.position, ORIGIN),
                    cell::deviations(doubt.min(40.0), 0.0),
                ));
                self.particles.retain(hidden);
            }
        }
    }

    pub(super) fn cloud(&self) -> Cloud {
        Cloud::new(Object::Ball, self.particles.states())
    }

    pub(super) fn estimate(&self) -> Ball {
        Ball {
            motion: cell::motion(&self.particles.moments().mean),
            spread: cell::spread(self.particles.moments()),
            age: self.age,
        }
    }
}
