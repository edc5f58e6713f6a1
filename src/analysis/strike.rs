//! One touch of the ball, and what the player must have meant by it.

use super::event::PassKind;
use crate::game::pitch::{self, HALF_LENGTH};
use crate::game::{
    Attempt, Frame, Mobility, Motion, Offence, Plane, PlayerId, Rules, Side, Vector, vector,
};
use crate::model::Runner;

/// A shot starts this near the goal, and would cross its line at most this far outside a post.
const SHOT_RANGE: f64 = 35.0;
const SHOT_WIDE: f64 = 2.0;
/// The least speed at which it would cross the line.
const SHOT_ARRIVAL: f64 = 0.8;
/// The fastest that a player lets the ball run when he means to keep it.
const DRIBBLE_SPEED: f64 = 1.2;
/// The cycles within which a pass must be reached.
const HORIZON: u32 = 30;
/// A receiver who runs further than this is not played to his feet.
const FEET: f64 = 3.0;
/// A cross comes from beyond this x and |y|, and ends within this |y|.
const WING: Vector = vector(30.0, 15.0);
const GOAL_MOUTH: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Kick,
    Tackle,
    Catch,
    /// A kick in the same cycle as an opponent's touch.
    Contested,
}

#[derive(Clone, Debug)]
pub struct Strike {
    pub by: PlayerId,
    pub contact: Contact,
    /// The moment at which he chose it.
    pub scene: Frame,
    /// The ball's first step.
    pub velocity: Vector,
    /// Since then, one of his team has kicked at the ball and missed, or he has run into it.
    pub miskick: Option<PlayerId>,
    /// Since then, a teammate has had the ball in reach and let it go.
    pub untrapped: Option<PlayerId>,
}

/// What ends the ball's run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Touch(PlayerId),
    /// It left the pitch, and this side restarts.
    Out(Side),
    Goal(Side),
    Offence(Offence, Side),
    /// The half or the log ended.
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Shot {
        aim: Vector,
    },
    Pass {
        receiver: Option<PlayerId>,
        target: Vector,
    },
    /// To keep the ball himself.
    Carry,
    /// A tackle or a duel, which shows no plan.
    Unclear,
}

/// Who is first to a rolling ball.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub player: PlayerId,
    pub cycles: u32,
    pub place: Vector,
}

/// What a player did to the ball between two frames.
pub fn contact(id: PlayerId, before: &Frame, after: &Frame) -> Option<Contact> {
    match after.player(id).attempt? {
        Attempt::Kick { succeeded: true } => Some(Contact::Kick),
        Attempt::Catch { succeeded: true } => Some(Contact::Catch),
        Attempt::Tackle { succeeded: true } if tackled(id, before, after) => Some(Contact::Tackle),
        _ => None,
    }
}

/// Whether he went into a tackle between two frames. It shows for as long as he is frozen.
pub fn tackled(id: PlayerId, before: &Frame, after: &Frame) -> bool {
    let [before, after] = [before, after].map(|frame| frame.player(id));
    after.is_down() && (!before.is_down() || after.counts.tackle > before.counts.tackle)
}

pub fn in_reach(id: PlayerId, frame: &Frame, rules: &Rules) -> bool {
    let state = frame.player(id);
    let reach = rules.player_type(state.player_type).kick_reach(&rules.server);
    state.on_pitch && state.motion.position.distance(frame.ball.position) <= reach
}

/// The players of a side who are on the pitch.
pub fn team(side: Side, frame: &Frame) -> impl Iterator<Item = PlayerId> + Clone {
    let members = (0..frame.players.len()).map(PlayerId::from_index);
    members.filter(move |id| id.side == side && frame.player(*id).on_pitch)
}

impl Strike {
    pub fn origin(&self) -> Vector {
        self.scene.ball.position
    }

    pub fn position(&self, id: PlayerId) -> Vector {
        self.scene.player(id).motion.position
    }

    /// Notes slips between two frames in which nobody played the ball.
    pub fn watch(&mut self, before: &Frame, after: &Frame, rules: &Rules) {
        for id in team(self.by.side, after) {
            let state = after.player(id);
            let tripped = id == self.by && state.collision.ball;
            if tripped || state.attempt == Some(Attempt::Kick { succeeded: false }) {
                self.miskick = Some(id);
            } else if id != self.by && in_reach(id, before, rules) {
                self.untrapped = Some(id);
            }
        }
    }

    /// Judges by who got the ball if his team did, and else by where it was going. `place` and
    /// `cycle` are those of the ending.
    pub fn purpose(&self, ending: Ending, place: Vector, cycle: u32, rules: &Rules) -> Purpose {
        let side = self.by.side;
        let aim = self.shot_aim(rules);
        let set_up = cycle.saturating_sub(self.scene.time) <= 2;
        let on_goal = |aim: Vector| aim.y.abs() < rules.server.goal_width / 2.0;
        match (ending, aim) {
            (Ending::Goal(scorer), _) if scorer == side => {
                Purpose::Shot { aim: aim.unwrap_or(place) }
            }
            _ if matches!(self.contact, Contact::Catch | Contact::Contested) => Purpose::Unclear,
            (Ending::Touch(next), _) if next == self.by && (set_up || aim.is_none()) => {
                Purpose::Carry
            }
            (Ending::Touch(next), Some(aim)) if next.side == side && !on_goal(aim) => {
                self.unless_tackle(Purpose::Pass { receiver: Some(next), target: place })
            }
            (_, Some(aim)) => Purpose::Shot { aim },
            (Ending::Touch(next), _) if next.side == side => {
                self.unless_tackle(Purpose::Pass { receiver: Some(next), target: place })
            }
            _ => self.unless_tackle(match self.first_of(side, rules) {
                Some(first) if first.player == self.by => Purpose::Carry,
                Some(first) => Purpose::Pass { receiver: Some(first.player), target: first.place },
                None => Purpose::Pass { receiver: None, target: place },
            }),
        }
    }

    fn unless_tackle(&self, purpose: Purpose) -> Purpose {
        if self.contact == Contact::Tackle { Purpose::Unclear } else { purpose }
    }

    /// Where the ball would cross their goal line, if it goes as a shot does.
    fn shot_aim(&self, rules: &Rules) -> Option<Vector> {
        let goal = vector(HALF_LENGTH * self.by.side.sign(), 0.0);
        let steps = (goal.x - self.origin().x) / self.velocity.x;
        let aim = self.origin() + self.velocity * steps;
        // A rolling ball loses the same speed for each metre.
        let speed = self.velocity.norm() * (1.0 - steps * (1.0 - rules.server.ball_decay));
        let near = self.origin().distance(goal) <= SHOT_RANGE;
        let at_goal = aim.y.abs() <= rules.server.goal_width / 2.0 + SHOT_WIDE;
        (steps > 0.0 && near && at_goal && speed >= SHOT_ARRIVAL).then_some(aim)
    }

    /// Which of a side could be first to the ball, starting a cycle after the kick, unopposed.
    pub fn first_of(&self, side: Side, rules: &Rules) -> Option<Arrival> {
        let runner = |id| {
            let state = self.scene.player(id);
            let kind = rules.player_type(state.player_type);
            (id, Runner::new(state.motion, Some(state.body.unit()), 1.0, kind, &rules.server))
        };
        let runners: Vec<_> = team(side, &self.scene).map(runner).collect();
        let mobility = Mobility::of_ball(&rules.server);
        let mut ball = Motion { position: self.origin(), velocity: self.velocity };
        for cycles in 1..=HORIZON {
            ball = mobility.coast(ball);
            if pitch::depth_inside(ball.position) < -rules.server.ball_size {
                break;
            }
            let able = runners
                .iter()
                .filter(|(id, _)| *id != self.by || ball.velocity.norm() <= DRIBBLE_SPEED);
            let times = able.map(|(id, runner)| (*id, runner.cycles_to(ball.position)));
            if let Some((player, time)) = times.min_by(|a, b| a.1.total_cmp(&b.1))
                && time <= f64::from(cycles - 1)
            {
                return Some(Arrival { player, cycles, place: ball.position });
            }
        }
        None
    }

    pub fn pass_kind(&self, receiver: Option<PlayerId>, target: Vector, rules: &Rules) -> PassKind {
        let Some(receiver) = receiver else { return PassKind::Clearance };
        let side = self.by.side;
        let [from, to] = [self.origin(), target].map(|place| place * side.sign());
        let into_box = pitch::in_near_penalty_area(-to, 0.0) && to.y.abs() < GOAL_MOUTH;
        let defenders = team(side.other(), &self.scene).filter(|id| !self.scene.player(*id).goalie);
        let last_defender =
            defenders.map(|id| self.position(id).x * side.sign()).fold(0.0, f64::max);
        // He may come to meet a ball that would have rolled on to him.
        let rest = self.origin() + self.velocity / (1.0 - rules.server.ball_decay);
        let place = self.position(receiver);
        if from.x > WING.x && from.y.abs() > WING.y && into_box {
            PassKind::Cross
        } else if place.distance(place.nearest_on(target, rest)) <= FEET {
            PassKind::Direct
        } else if to.x > last_defender.max(from.x + FEET) {
            PassKind::Through
        } else {
            PassKind::Lead
        }
    }
}
