//! Follows the ball from touch to touch, and writes down the events and the losses.

use super::Analysis;
use super::books::Books;
use super::cause::{self, Reception};
use super::event::{Dribble, Event, EventKind, Pass, Shot};
use super::ledger::Loss;
use super::strike::{self, Contact, Ending, Purpose, Strike};
use crate::game::{Attempt, Frame, Plane, PlayMode, PlayerId, Restart, Rules, Side, Vector};
use crate::model::Models;

/// How far a player must take the ball for a dribble.
const DRIBBLE_DISTANCE: f64 = 3.0;

/// Makes an [`Analysis`] from frames, as they come.
#[derive(Clone, Debug)]
pub struct Analyst {
    rules: Rules,
    found: Analysis,
    last: Option<Box<Frame>>,
    /// The latest touch, while the ball runs on from it.
    strike: Option<Box<Strike>>,
    /// When and where its player first had the ball.
    carry: Option<(u32, Vector)>,
    books: Books,
}

impl Analyst {
    /// `models` price the losses.
    pub fn new(rules: Rules, models: Models) -> Self {
        let (found, books) = (Analysis::default(), Books::new(models));
        Self { rules, found, last: None, strike: None, carry: None, books }
    }

    /// So far. A kick shows once its result is known, so these are only roughly in order.
    pub fn events(&self) -> &[Event] {
        &self.found.events
    }

    /// So far, in order of time.
    pub fn losses(&self) -> &[Loss] {
        &self.books.losses
    }

    /// Takes the next frame of the match.
    pub fn observe(&mut self, frame: &Frame) {
        let mut last = self.last.take().unwrap_or_else(|| Box::new(before_kick_off(frame)));
        // A log leaves out the wait for a kick-off, in which everyone is moved.
        let restarted = matches!(last.mode, PlayMode::AfterGoal(_)) && frame.mode != last.mode;
        if restarted || frame.time.wrapping_sub(last.time) > 1 {
            self.interrupt(&last);
            *last = before_kick_off(frame);
        }
        if !matches!(frame.mode, PlayMode::ShootOut(..))
            && !matches!(last.mode, PlayMode::ShootOut(..))
        {
            self.note_players(&last, frame);
            self.follow_ball(&last, frame);
        }
        if frame.mode != last.mode {
            self.note_call(&last, frame);
        }
        let owner = self.books.owner();
        for (side, workload) in Side::BOTH.into_iter().zip(&mut self.found.workloads) {
            workload.add(side, owner, [&last, frame], &self.rules.server);
        }
        if frame.mode == PlayMode::PlayOn && frame.time.is_multiple_of(10) {
            self.found.trail.push((frame.time, frame.ball.position.x));
        }
        (*last).clone_from(frame);
        self.last = Some(last);
    }

    /// The analysis, but for what only a log knows: its name, version, teams and warnings.
    pub fn finish(mut self) -> Analysis {
        if let Some(last) = self.last.take() {
            self.interrupt(&last);
            (self.found.cycles, self.found.scores) = (last.time, last.scores);
        }
        self.found.events.sort_by_key(|event| event.cycle);
        Analysis { losses: self.books.losses, ..self.found }
    }

    fn note_players(&mut self, last: &Frame, frame: &Frame) {
        for id in PlayerId::all() {
            let (state, number) = (frame.player(id), id.number);
            if state.attempt.is_some() && strike::tackled(id, last, frame) {
                let reached_ball = state.attempt == Some(Attempt::Tackle { succeeded: true });
                self.note(Event::by(id, last.time, EventKind::Tackle { number, reached_ball }));
            }
            if state.card as u8 > last.player(id).card as u8 {
                self.note(Event::by(id, frame.time, EventKind::Card { number, card: state.card }));
            }
        }
    }

    fn follow_ball(&mut self, last: &Frame, frame: &Frame) {
        // The touch that is an offence does not count as having played the ball.
        if matches!(frame.mode, PlayMode::Offence(..)) {
            return;
        }
        let touch = |side| {
            let touches = strike::team(side, frame);
            let touches = touches.filter_map(|id| Some((id, strike::contact(id, last, frame)?)));
            touches.max_by_key(|&(_, contact)| contact == Contact::Catch)
        };
        let holders = self.books.owner().unwrap_or(Side::Left);
        let (by, contact) = match (touch(holders), touch(holders.other())) {
            (Some(only), None) | (None, Some(only)) => only,
            (Some(catch @ (_, Contact::Catch)), _) | (_, Some(catch @ (_, Contact::Catch))) => {
                catch
            }
            (Some((holder, _)), Some(_)) => (holder, Contact::Contested),
            (None, None) => {
                if let Some(strike) = &mut self.strike {
                    strike.watch(last, frame, &self.rules);
                }
                return;
            }
        };
        self.end_run(Ending::Touch(by), last);
        if matches!(contact, Contact::Kick | Contact::Catch) {
            self.books.give_ball(by.side, last.time, last.ball.position);
        }
        self.carry.get_or_insert((last.time, last.ball.position));
        let (scene, velocity) = (last.clone(), frame.ball.position - last.ball.position);
        let strike = Strike { by, contact, scene, velocity, miskick: None, untrapped: None };
        self.strike = Some(Box::new(strike));
    }

    fn note_call(&mut self, last: &Frame, frame: &Frame) {
        let cycle = frame.time;
        match frame.mode {
            PlayMode::PlayOn | PlayMode::DropBall => {}
            PlayMode::AfterGoal(side) => self.note_goal(side, cycle, last),
            PlayMode::Offence(offence, side) => {
                self.end_run(Ending::Offence(offence, side), last);
                self.books.give_ball(side.other(), cycle, frame.ball.position);
                self.note(Event { cycle, side, kind: EventKind::Offence(offence) });
            }
            PlayMode::Restart(restart, side) => {
                let out =
                    matches!(restart, Restart::KickIn | Restart::CornerKick | Restart::GoalKick);
                self.end_run(if out { Ending::Out(side) } else { Ending::Interrupted }, last);
                self.books.give_ball(side, cycle, frame.ball.position);
                self.note(Event { cycle, side, kind: EventKind::Restart(restart) });
            }
            _ => self.interrupt(last),
        }
    }

    fn note_goal(&mut self, side: Side, cycle: u32, last: &Frame) {
        let strike = self.strike.clone();
        let shot = strike.as_deref().filter(|strike| strike.by.side == side);
        let run =
            shot.zip(self.carry).map_or(0.0, |(shot, (_, from))| from.distance(shot.origin()));
        self.end_run(Ending::Goal(side), last);
        let scorer = shot.map(|shot| shot.by.number);
        self.note(Event { cycle, side, kind: EventKind::Goal { scorer } });
        self.books.note_goal(side, strike.as_deref(), run, last, &self.rules);
        self.interrupt(last);
    }

    /// Ends play with the ball nobody's.
    fn interrupt(&mut self, last: &Frame) {
        self.end_run(Ending::Interrupted, last);
        self.books.take_ball();
    }

    /// Writes down what the latest strike turned out to be. `last` is the frame before the ending.
    fn end_run(&mut self, ending: Ending, last: &Frame) {
        let Some(strike) = self.strike.take() else { return };
        let (by, from, to) = (strike.by, strike.origin(), last.ball.position);
        let purpose = strike.purpose(ending, to, last.time, &self.rules);
        let lost = match ending {
            Ending::Touch(PlayerId { side, .. }) | Ending::Out(side) => side != by.side,
            Ending::Offence(_, offender) => offender == by.side,
            Ending::Goal(_) | Ending::Interrupted => false,
        };
        let (number, cycle) = (by.number, strike.scene.time);
        match purpose {
            Purpose::Shot { aim } => {
                let result = cause::shot_result(&strike, ending, last);
                let shot = Shot { number, from, aim, result };
                self.note(Event::by(by, cycle, EventKind::Shot(shot)));
            }
            Purpose::Pass { receiver, target } if ending != Ending::Interrupted => {
                let completed = receiver.is_some_and(|receiver| ending == Ending::Touch(receiver));
                if let (Some(receiver), Some(spell), true) =
                    (receiver, &mut self.books.spell, completed)
                {
                    let place = strike.position(receiver);
                    let marker = cause::nearest_defender(by.side.other(), place, &strike.scene);
                    spell.last_pass = Some(Reception { cycle: last.time, marker });
                }
                let (kind, receiver) =
                    (strike.pass_kind(receiver, target, &self.rules), receiver.map(|id| id.number));
                let pass = Pass { number, receiver, kind, from, to, completed };
                self.note(Event::by(by, cycle, EventKind::Pass(pass)));
            }
            _ => {}
        }
        if ending != Ending::Touch(by)
            && let Some((since, start)) = self.carry.take()
        {
            let (to, kept) = if purpose == Purpose::Carry { (to, !lost) } else { (from, true) };
            if start.distance(to) >= DRIBBLE_DISTANCE && cycle > since {
                let dribble = Dribble { number, from: start, to, kept };
                self.note(Event::by(by, since, EventKind::Dribble(dribble)));
            }
        }
        if lost {
            self.books.note_lapse(&strike, purpose, ending, last, &self.rules);
        }
    }

    fn note(&mut self, event: Event) {
        self.found.events.push(event);
    }
}

/// Stands in for the frame before this one, where a log has none.
fn before_kick_off(frame: &Frame) -> Frame {
    let mut before = Frame { mode: PlayMode::BeforeKickOff, ..frame.clone() };
    before.ball.position -= frame.ball.velocity;
    before
}
