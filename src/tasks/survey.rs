//! What all tasks need to know about this cycle, worked out once.

use std::cell::OnceCell;

use arrayvec::ArrayVec;

use super::decide::Memory;
use super::{Arrival, Ending, Prospect, Scene, Task};
use crate::game::pitch::{self, CLEAR_DISTANCE, HALF_LENGTH};
use crate::game::{
    BodyCommand, Mobility, Motion, ORIGIN, Other, Plane, PlayMode, PlayerType, Restart, Rules,
    ServerParameters, TEAM_SIZE, Team, Vector, World, vector,
};
use crate::model::race::Race;
use crate::model::value::Company;
use crate::model::{Budget, Formations, Models, Parameters, RoleKind, Runner, Setup, Situation};

/// How many cycles of the ball's path are looked at.
pub(super) const HORIZON: usize = 50;
/// The ball is always worth having, whatever a model says.
const LEAST_STAKE: f64 = 0.01;

pub(super) type Runners = ArrayVec<Runner, { TEAM_SIZE + 1 }>;

/// One player's view of this cycle. Places are in his team's frame, in which it attacks +x.
pub struct Survey<'a> {
    /// What he believes.
    pub world: &'a World,
    pub server: &'a ServerParameters,
    pub(super) two_leg_dash: bool,
    /// His own body.
    pub kind: &'a PlayerType,
    pub parameters: &'a Parameters,
    pub formations: &'a Formations,
    pub models: &'a Models,
    pub budget: Budget,
    pub(super) without: &'a [String],
    pub(super) memory: &'a Memory,
    /// Where every plan starts.
    pub(super) now: Scene,
    pub ball_mobility: Mobility,
    /// Where the ball will be if nobody plays it, from now on.
    pub ball_path: [Vector; HORIZON],
    /// Whether he has the ball in reach.
    pub kickable: bool,
    pub me: Runner,
    /// Field players only.
    pub teammates: Runners,
    pub opponents: Runners,
    pub my_arrival: Arrival,
    /// The first of the other field players to reach the ball.
    pub teammate_arrival: Arrival,
    /// The first opponent to reach it.
    pub opponent_arrival: Arrival,
    /// Where the ball will next be played.
    pub focus: Vector,
    /// What hangs on who has the ball there.
    pub stake: f64,
    /// The x beyond which our players are offside.
    pub offside_line: f64,
    pub(super) lazy: Lazy,
}

/// What only some decisions need, and then more than once.
#[derive(Default)]
pub(super) struct Lazy {
    company: OnceCell<Company>,
    pub pressure: OnceCell<f64>,
    pub hold: OnceCell<Option<(Vector, Prospect)>>,
    pub catch: OnceCell<Option<BodyCommand>>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        world: &'a World,
        rules: &'a Rules,
        setup: &'a Setup,
        memory: &'a Memory,
    ) -> Self {
        let (server, kind) = (&rules.server, rules.player_type(world.me.player_type));
        let ball_mobility = Mobility::of_ball(server);
        let mut ball = world.ball.motion;
        let ball_path = std::array::from_fn(|_| {
            let next = ball_mobility.coast(ball);
            std::mem::replace(&mut ball, next).position
        });
        let ball = world.ball.motion.position;
        let nobody = Arrival::never(ball);
        let mut survey = Self {
            world,
            server,
            two_leg_dash: rules.two_leg_dash,
            kind,
            parameters: &setup.parameters,
            formations: &setup.formations,
            models: &setup.models,
            budget: setup.budget,
            without: &setup.without,
            memory,
            now: Scene::of(world),
            ball_mobility,
            ball_path,
            kickable: ball.distance(world.me.motion.position) < kind.kick_reach(server) - 0.02
                && world.ball.spread < 1.0,
            me: Runner::default(),
            teammates: Runners::new(),
            opponents: Runners::new(),
            my_arrival: nobody,
            teammate_arrival: nobody,
            opponent_arrival: nobody,
            focus: ball,
            stake: 0.0,
            offside_line: offside_line(world, server),
            lazy: Lazy::default(),
        };
        survey.line_up_runners(rules);

        let mine = if world.course.barred { nobody } else { survey.first_arrival(&[survey.me]) };
        let (teammate, opponent) =
            (survey.first_arrival(&survey.teammates), survey.first_arrival(&survey.opponents));
        (survey.my_arrival, survey.teammate_arrival, survey.opponent_arrival) =
            (mine, teammate, opponent);
        let soonest =
            [mine, teammate, opponent].into_iter().min_by(|a, b| a.cycles.total_cmp(&b.cycles));
        survey.focus = pitch::clamp_inside(soonest.map_or(ball, |arrival| arrival.place), 0.0);
        survey.stake = (survey.worth(Ending::Ours(survey.focus))
            - survey.worth(Ending::Theirs(survey.focus)))
        .max(LEAST_STAKE);
        survey
    }

    fn line_up_runners(&mut self, rules: &Rules) {
        let (world, server, race) = (self.world, self.server, &self.parameters.race);
        self.me = self.runner(world.me.motion, world.me.body.unit(), self.sprint_power());
        self.me.number = world.me.number;
        self.me.softness = race.softness as f32;

        let runner = |other: &Other, team: Team| {
            let kind = rules.player_type(other.player_type.unwrap_or(0));
            let mut runner = Runner::new(other.motion, other.heading, 1.0, kind, server);
            let suspicion = race.suspicion * other.spread.min(6.0);
            let (reach, delay) = match team {
                Team::Ours => (-race.teammate_caution, race.teammate_delay + suspicion),
                Team::Theirs => (race.opponent_reach, race.opponent_delay - suspicion),
            };
            let hands = other.goalie && pitch::in_near_penalty_area(-other.motion.position, 0.0);
            runner.reach += (reach + if hands { 0.2 } else { 0.0 }) as f32;
            runner.delay = (delay
                + if other.frozen { f64::from(server.tackle_cycles) / 2.0 } else { 0.0 })
                as f32;
            runner.softness = (race.softness + race.softness_per_metre * other.spread) as f32;
            runner.number = other.number;
            runner
        };
        self.teammates = world
            .teammates
            .iter()
            .filter(|other| !other.goalie)
            .map(|other| runner(other, Team::Ours))
            .collect();
        self.opponents = world.opponents.iter().map(|other| runner(other, Team::Theirs)).collect();
        if !world.opponents.iter().any(|other| other.goalie) {
            // A goalie who has not been seen is in his goal.
            let position =
                vector(HALF_LENGTH - 2.5, (0.2 * world.ball.motion.position.y).clamp(-5.0, 5.0));
            let goalie = Other {
                goalie: true,
                motion: Motion { position, velocity: ORIGIN },
                spread: 3.0,
                ..Other::default()
            };
            self.opponents.push(runner(&goalie, Team::Theirs));
        }
    }

    /// Himself, dashing with this power.
    pub fn runner(&self, motion: Motion, heading: Vector, power: f64) -> Runner {
        let vigour = self.world.me.stamina.effort / self.kind.effort_max * power
            / self.server.max_dash_power;
        Runner::new(motion, Some(heading), vigour, self.kind, self.server)
    }

    pub(super) fn company(&self) -> &Company {
        self.lazy.company.get_or_init(|| {
            let teammates = self.teammates.iter().chain([&self.me]).map(Runner::origin);
            Company::new(teammates, &self.opponents, self.offside_line)
        })
    }

    /// The race for a kicked ball, between these of ours and all of theirs.
    pub fn race<'r>(&'r self, ours: &'r [Runner]) -> Race<'r> {
        Race {
            ours,
            theirs: &self.opponents,
            ball_decay: self.server.ball_decay,
            softness_per_cycle: self.parameters.race.softness_per_cycle,
        }
    }

    /// The restart that is on, or that follows the offence just called, and whose it is.
    pub fn restart(&self) -> Option<(Restart, Team)> {
        let course = &self.world.course;
        match course.mode {
            PlayMode::Restart(restart, side) => Some((restart, course.team_of(side))),
            PlayMode::Offence(_, offender) => {
                Some((Restart::FreeKick, course.team_of(offender.other())))
            }
            _ => None,
        }
    }

    /// Everyone's place in a formation, by shirt number less one.
    pub fn homes(&self, situation: Situation) -> [Vector; TEAM_SIZE] {
        self.formations.get(situation).positions(self.focus)
    }

    /// His own place in a formation.
    pub fn home(&self, situation: Situation) -> Vector {
        self.homes(situation)[usize::from(self.world.me.number) - 1]
    }

    pub fn role(&self, number: u8) -> RoleKind {
        self.formations.get(Situation::Defense).roles()[usize::from(number) - 1].kind
    }

    /// The nearest place to `target` where the referee lets him stand.
    pub fn lawful(&self, target: Vector) -> Vector {
        let ball = self.world.ball.motion.position;
        let clear = CLEAR_DISTANCE + 2.0 * self.kind.player_size;
        let kept_off =
            matches!(self.restart(), Some((_, Team::Theirs))) && target.distance(ball) < clear;
        pitch::clamp_inside(if kept_off { ball + ball.toward(target) * clear } else { target }, 0.3)
    }

    /// The behaviour that he chose last cycle.
    pub fn last(&self) -> Option<&Task> {
        self.memory.behaviour.as_ref()
    }
}

/// The furthest of halfway, the ball and the second-last opponent.
fn offside_line(world: &World, server: &ServerParameters) -> f64 {
    if !server.use_offside {
        return HALF_LENGTH;
    }
    let unseen_goalie =
        Some(HALF_LENGTH).filter(|_| !world.opponents.iter().any(|other| other.goalie));
    let depths = world.opponents.iter().map(|other| other.motion.position.x).chain(unseen_goalie);
    let (_, second) =
        depths.fold((0.0_f64, 0.0_f64), |(last, second), x| (last.max(x), second.max(last.min(x))));
    second.max(world.ball.motion.position.x)
}
