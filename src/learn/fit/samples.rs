//! What is kept of a match: each action as the models saw it, and what came of it.

use super::witness::Witness;
use crate::analysis::{Contact, contact, tackled};
use crate::game::{Attempt, Frame, Motion, Plane, PlayMode, PlayerId, Rules, Side, Team};
use crate::model::fitted::Reading;
use crate::model::movement::Flow;
use crate::model::{Forecast, Setup};
use crate::tasks::{Action, Appraisal};

/// The cycles after a touch at which those near the ball are asked about their run for it.
const CHASE_CYCLES: [u32; 2] = [2, 6];
const CHASE_RANGE: f64 = 15.0;
/// Movement is sampled this often, and a step is the mean over this many cycles.
const STEP_INTERVAL: u32 = 40;
const STEP_CYCLES: u32 = 6;

#[derive(Clone, Debug)]
pub struct Trial {
    pub appraisal: Appraisal,
    /// Whether that was from his beliefs, not from the true state.
    pub believed: bool,
    pub by: PlayerId,
    /// The cycles of open play before it.
    pub clock: u32,
    /// None if he gave it up, or if play ended first.
    pub succeeded: Option<bool>,
}

/// Play from a kick-off or a fork, to a goal or to where it was cut off.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub trials: Vec<Trial>,
    /// Who scored, and the clock.
    pub goal: Option<(Side, u32)>,
    pub forked: bool,
}

/// An opponent's situation and his coming step, along the pitch and across it.
pub type Step = [(Reading, f64); 2];

#[derive(Clone, Debug, Default)]
pub struct Samples {
    pub passages: Vec<Passage>,
    pub steps: Vec<Step>,
}

pub struct Sampler<'a> {
    rules: &'a Rules,
    setup: &'a Setup,
    samples: Samples,
    passage: Passage,
    /// The passage's trials from this one on may still await their result.
    open: usize,
    clock: u32,
    untouched: u32,
    /// The frame from which steps are being measured.
    outset: Option<Box<Frame>>,
}

impl<'a> Sampler<'a> {
    pub fn new(rules: &'a Rules, setup: &'a Setup) -> Self {
        let (samples, passage) = Default::default();
        Self { rules, setup, samples, passage, open: 0, clock: 0, untouched: 0, outset: None }
    }

    /// Takes what happened between two frames. The witness is asked about the first.
    pub fn observe(&mut self, last: &Frame, frame: &Frame, witness: &mut impl Witness) {
        if !matches!(last.mode, PlayMode::PlayOn | PlayMode::Restart(..)) {
            self.outset = None;
            return;
        }
        self.clock += u32::from(last.mode == PlayMode::PlayOn);
        self.follow_players(last, frame, witness);
        // The touch that is an offence does not count as having played the ball.
        if !matches!(frame.mode, PlayMode::Offence(..)) {
            self.follow_ball(last, frame, witness);
        }
        match frame.mode {
            mode if mode == last.mode => {}
            PlayMode::PlayOn | PlayMode::DropBall => {}
            PlayMode::Restart(_, side) => self.settle(side, false),
            PlayMode::Offence(_, offender) => self.settle(offender.other(), false),
            PlayMode::AfterGoal(side) => {
                self.settle(side, true);
                self.passage.goal = Some((side, self.clock));
                self.cut();
            }
            _ => self.cut(),
        }
    }

    /// The kicks so far in this passage.
    pub fn kicks(&self) -> usize {
        self.passage.trials.iter().filter(|trial| trial.appraisal.endings.is_some()).count()
    }

    pub fn finish(mut self) -> Samples {
        self.cut();
        self.samples
    }

    fn cut(&mut self) {
        self.passage.trials.shrink_to_fit();
        self.samples.passages.push(std::mem::take(&mut self.passage));
        self.open = 0;
    }

    fn follow_ball(&mut self, last: &Frame, frame: &Frame, witness: &mut impl Witness) {
        if CHASE_CYCLES.contains(&self.untouched) && last.mode == PlayMode::PlayOn {
            for id in PlayerId::all() {
                let state = last.player(id);
                if !state.goalie && state.motion.position.distance(last.ball.position) < CHASE_RANGE
                {
                    self.try_out(id, Action::Chase, last, witness);
                }
            }
        }
        let touch = |id| Some((id, contact(id, last, frame)?));
        let touches: Vec<_> = PlayerId::all().filter_map(touch).collect();
        self.untouched = if touches.is_empty() { self.untouched + 1 } else { 0 };
        let catch = touches.iter().find(|(_, contact)| *contact == Contact::Catch);
        match (catch, &touches[..]) {
            (None, [(id, Contact::Kick)]) => {
                self.receive(*id);
                let velocity = (frame.ball.position - last.ball.position) * id.side.sign();
                self.try_out(*id, Action::Seen(velocity), last, witness);
            }
            (Some((id, _)), _) | (None, [(id, _)]) => self.settle(id.side, false),
            // A duel settles nothing: the next touch will.
            _ => {}
        }
    }

    fn follow_players(&mut self, last: &Frame, frame: &Frame, witness: &mut impl Witness) {
        for id in PlayerId::all().filter(|&id| tackled(id, last, frame)) {
            let reached = frame.player(id).attempt == Some(Attempt::Tackle { succeeded: true });
            if let Some(trial) = self.try_out(id, Action::Tackle, last, witness) {
                trial.succeeded = Some(reached);
            }
        }
        if frame.mode != PlayMode::PlayOn {
            self.outset = None;
        } else if frame.time.is_multiple_of(STEP_INTERVAL) {
            self.outset = Some(Box::new(frame.clone()));
        } else if let Some(outset) = self.outset.take_if(|at| frame.time == at.time + STEP_CYCLES) {
            let strangers = PlayerId::all().filter(|&id| !witness.knows(id));
            self.samples.steps.extend(strangers.filter_map(|id| step(id, &outset, frame)));
        }
    }

    fn try_out(
        &mut self,
        id: PlayerId,
        action: Action,
        frame: &Frame,
        witness: &mut impl Witness,
    ) -> Option<&mut Trial> {
        let account = witness.account(id, action, frame)?;
        let appraisal = Appraisal::of(account.action, &account.world, self.rules, self.setup)?;
        let (believed, by, clock) = (account.believed, id, self.clock);
        self.passage.trials.push(Trial { appraisal, believed, by, clock, succeeded: None });
        self.passage.trials.last_mut()
    }

    /// A kick that he cuts short himself says nothing of how it would have ended.
    fn receive(&mut self, id: PlayerId) {
        let open = self.open;
        self.settle(id.side, false);
        for trial in self.passage.trials[open..].iter_mut().filter(|trial| trial.by == id) {
            let patience = trial.appraisal.endings.as_ref().map_or(0, |endings| endings.patience);
            trial.succeeded.take_if(|_| self.clock - trial.clock < patience);
        }
    }

    /// The ball, or a goal, has gone to this side.
    fn settle(&mut self, side: Side, scored: bool) {
        for trial in &mut self.passage.trials[self.open..] {
            let enough = scored || trial.appraisal.forecast != Forecast::Shot;
            trial.succeeded.get_or_insert(enough && trial.by.side == side);
        }
        self.open = self.passage.trials.len();
    }
}

/// As the other team sees it. The goalie, and the one who goes for the ball, move by other rules.
fn step(id: PlayerId, outset: &Frame, end: &Frame) -> Option<Step> {
    let (viewer, state) = (id.side.other(), outset.player(id));
    let turned = |Motion { position, velocity }| Motion {
        position: position * viewer.sign(),
        velocity: velocity * viewer.sign(),
    };
    // He is the one who has not been seen.
    let players = PlayerId::all().filter(|&other| outset.player(other).on_pitch).map(|other| {
        let age = if other == id { 100 } else { 1 };
        (other.side.seen_by(viewer), turned(outset.player(other).motion), age)
    });
    let (flow, place) = (Flow::new(turned(outset.ball), players), turned(state.motion).position);
    let step = (turned(end.player(id).motion).position - place) / f64::from(STEP_CYCLES);
    let [along, across] = flow.readings(place);
    let drifts = end.player(id).on_pitch && !state.goalie && !flow.is_chaser(Team::Theirs, place);
    (state.on_pitch && drifts).then_some([(along, step.x), (across, step.y)])
}
