//! What a player believes: one particle set per object, from his senses and his teammates' reports.
//!
//! Each cycle every set is moved by the motion model, then corrected. A sighting is an exact cell
//! in distance and direction, so correction cuts a set down to that cell. A set that the evidence
//! rules out is started again from the evidence alone. Everything is in the team's frame.

mod ball;
mod cell;
mod cloud;
mod course;
mod drift;
mod landmarks;
mod myself;
mod others;
mod report;
mod track;

use std::sync::Arc;

use crate::game::{Command, Course, Percept, PlayerId, Random, Rules, TEAM_SIZE, Team, World};
use crate::model::Setup;
use crate::tracking::Lattice;
use ball::BallBelief;
pub use cloud::{Cloud, Object};
use drift::Drift;
use myself::SelfBelief;
use others::Others;
pub use report::{BallReport, PlayerReport, Report};

#[derive(Clone, Debug)]
pub struct Belief {
    rules: Arc<Rules>,
    setup: Arc<Setup>,
    course: Course,
    me: SelfBelief,
    ball: BallBelief,
    others: Others,
}

impl Belief {
    pub fn new(
        rules: Arc<Rules>,
        id: PlayerId,
        goalie: bool,
        setup: Arc<Setup>,
        random: &mut Random,
    ) -> Self {
        let count = setup.budget.particles();
        Self {
            course: Course::new(id.side),
            me: SelfBelief::new(id, goalie, &rules, Lattice::new(2 * count, random)),
            ball: BallBelief::new(Lattice::new(2 * count, random)),
            others: Others::new(id.number, &Lattice::new(count, random)),
            rules,
            setup,
        }
    }

    /// Moves on by one cycle. `sent` is what he sent in the last one.
    pub fn update(
        &mut self,
        percept: &Percept,
        sent: &Command,
        report: Option<&Report>,
        random: &mut Random,
    ) {
        let Self { rules, setup, course, me, ball, others } = self;
        let (previous_mode, previous_me) = (course.mode, me.estimate());
        course::advance(course, percept);
        for event in &percept.events {
            course::follow(course, event);
            me.follow(event);
            others.follow(event, course.side);
        }

        let done = me.predict(percept, sent, previous_mode, rules, random);
        if let Some(sight) = &percept.sight {
            me.correct(sight, course.side, &rules.server);
        }
        let eye = me.eye(&rules.server);

        for cycle in 0..=percept.skipped.min(10) {
            let own_touch = done.filter(|_| cycle == 0).map(|command| (command, &previous_me));
            let drift =
                Drift::new(others.tracks(), (course, &previous_me, &ball.estimate()), setup);
            others.predict(&drift, rules, random);
            ball.predict(own_touch, rules, random);
        }
        if course.mode_age == 0 {
            ball.place(course);
            others.place(course.mode);
        }
        if percept.body.collision.ball {
            ball.rebound();
        }

        if let Some(report) = report {
            others.hear(&report.players);
        }
        if let Some(sight) = &percept.sight {
            others.correct(&sight.players, &eye, &setup.parameters.motion);
        }
        let kicker = ball.correct(percept.sight.as_ref(), report, &eye, course, others, random);
        course::note_touches(
            course,
            done,
            kicker,
            report,
            others.holder(ball.estimate().motion.position),
            ball.estimate().motion.velocity.norm(),
        );
    }

    /// Starts every set again. He keeps what he is told only once: the mode, types and red cards.
    pub fn forget(&mut self, random: &mut Random) {
        let count = self.setup.budget.particles();
        self.me.forget(self.course.side, &self.rules, Lattice::new(2 * count, random));
        self.ball = BallBelief::new(Lattice::new(2 * count, random));
        self.others.forget(&Lattice::new(count, random));
    }

    /// Takes in the opponents' types, by shirt number less one.
    pub fn learn_types(&mut self, types: &[Option<usize>; TEAM_SIZE]) {
        self.others.learn_types(types);
    }

    /// The sets of himself, the ball and everyone in his [`World`].
    pub fn clouds(&self) -> Vec<Cloud> {
        [self.me.cloud(), self.ball.cloud()].into_iter().chain(self.others.clouds()).collect()
    }

    /// The means of the sets.
    pub fn world(&self) -> World {
        World {
            course: self.course,
            me: self.me.estimate(),
            ball: self.ball.estimate(),
            teammates: self.others.estimates(Team::Ours).collect(),
            opponents: self.others.estimates(Team::Theirs).collect(),
        }
    }
}
