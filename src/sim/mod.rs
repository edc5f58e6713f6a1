//! rcssserver 19 as a value: no sockets, no text, no clock. Everything is in the server's frame.
//!
//! A cycle is: read each [`Simulator::percept`], [`Simulator::submit`] the commands, then
//! [`Simulator::step`]. The same seed and the same calls in the same order give the same match.

mod advice;
mod officials;
mod options;
mod player_types;
mod referee;
mod refusal;
mod senses;
mod squad;
mod stadium;

use std::sync::Arc;

use rand::SeedableRng;

pub use advice::{Advice, AdviceKind};
pub use options::{OptionError, UNIMPLEMENTED_OPTIONS, check_options};
pub use player_types::draw_rules;
pub use refusal::Refusal;
pub use senses::{Ear, Eyes, Voice};
pub use stadium::{Foot, News, Notice};

use crate::game::{
    Call, Card, CoachCommand, CoachPercept, Command, Frame, GlobalView, Leg, Percept, PlayMode,
    PlayerId, Random, Rules, Side, TEAM_SIZE,
};
use advice::Adviser;
use senses::Senses;
use squad::Squad;
use stadium::Stadium;

/// The pitch, the referee and the senses of all who have joined.
#[derive(Clone, Debug)]
pub struct Simulator {
    stadium: Stadium,
    senses: Senses,
    squads: [Squad; 2],
    advisers: [Adviser; 2],
    /// What the present percepts were told.
    published: Vec<Notice>,
    /// Cycles that `auto_mode` has waited for players, and then for the kick-off.
    waited: [i32; 2],
}

impl Simulator {
    /// An empty pitch before kick-off. Pass options that users gave through [`check_options`].
    pub fn new(rules: Arc<Rules>, seed: u64) -> Self {
        // Two streams, so that where players look does not change how the ball rolls.
        let mut seeds = Random::seed_from_u64(seed);
        let mut simulator = Self {
            senses: Senses::new(&rules, Random::from_rng(&mut seeds)),
            squads: Side::BOTH.map(|side| Squad::new(side, &rules)),
            advisers: Side::BOTH.map(|_| Adviser::new(&rules.server)),
            stadium: Stadium::new(rules, Random::from_rng(&mut seeds)),
            published: Vec::new(),
            waited: [0; 2],
        };
        simulator.senses.brief_coaches(&simulator.stadium, &[]);
        simulator
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.stadium.rules
    }

    pub fn frame(&self) -> &Frame {
        &self.stadium.frame
    }

    /// Whether the result is final.
    pub fn is_over(&self) -> bool {
        self.frame().mode == PlayMode::TimeOver
    }

    /// Whether `auto_mode` would shut the server down now.
    pub fn should_close(&self) -> bool {
        let server = &self.rules().server;
        server.auto_mode
            && self.is_over()
            && self.frame().stopped as i32 + 1 >= server.game_over_wait
    }

    /// Adds a player of protocol 19 under the next number. His percept is ready at once, and
    /// tells the play mode and the substitutions so far.
    pub fn join(&mut self, side: Side, goalie: bool) -> Result<PlayerId, Refusal> {
        let id = self.stadium.enter(side, goalie)?;
        self.squads[side.index()].enrol();
        self.senses.welcome(id, &self.stadium, self.substitutions().collect());
        Ok(id)
    }

    /// Takes a player off the pitch. He keeps his number and may [`Simulator::reconnect`].
    pub fn leave(&mut self, id: PlayerId) {
        self.stadium.remove(id);
    }

    /// Puts one who has left back on the pitch, which is allowed only while play is stopped.
    pub fn reconnect(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if self.frame().mode == PlayMode::PlayOn {
            return Err(Refusal::ReconnectInPlay);
        }
        if !self.stadium.has_joined(id) {
            return Err(Refusal::NoSuchPlayer);
        }
        if self.frame().player(id).card == Card::Red {
            return Err(Refusal::SentOff);
        }
        self.stadium.readmit(id);
        self.senses.welcome(id, &self.stadium, self.substitutions().collect());
        Ok(())
    }

    /// What reached a player at the last step. One who is off the pitch sees nothing.
    pub fn percept(&self, id: PlayerId) -> &Percept {
        self.senses.percept(id)
    }

    pub fn coach_percept(&self, side: Side) -> &CoachPercept {
        self.senses.coach_percept(side)
    }

    /// What a coach would see at this moment, with all that has happened since the last step.
    pub fn look(&self, side: Side) -> GlobalView {
        let mut view = GlobalView::default();
        senses::survey(side, &self.stadium, &mut view);
        view
    }

    /// The goalie who has the ball in his hands.
    pub fn holder(&self) -> Option<PlayerId> {
        self.stadium.holder
    }

    /// What a player heard at the last step, with the details that a percept leaves out.
    pub fn voices(&self, id: PlayerId) -> &[Voice] {
        self.senses.voices(id)
    }

    /// The coach's messages that reached this side's players at the last step.
    pub fn advice(&self, side: Side) -> &[Advice] {
        self.advisers[side.index()].delivered()
    }

    /// All that was announced between the end of the step before last and the end of the last.
    pub fn notices(&self) -> &[Notice] {
        &self.published
    }

    /// What has been announced since the last step, for those who pass it on at once. It will
    /// head the next [`Simulator::notices`].
    pub fn pending_notices(&self) -> &[Notice] {
        &self.stadium.notices
    }

    /// The referee's part of [`Simulator::notices`].
    pub fn calls(&self) -> impl Iterator<Item = Call> {
        self.published.iter().filter_map(|notice| match notice.news {
            News::Call(call) => Some(call),
            _ => None,
        })
    }

    /// Every player who has been given a type, and that type.
    pub fn substitutions(&self) -> impl Iterator<Item = (PlayerId, usize)> {
        PlayerId::all()
            .filter(|&id| self.squads[id.side.index()].was_substituted(id))
            .map(|id| (id, self.frame().player(id).player_type))
    }

    /// Carries out a player's commands, in the order of the fields. Of several calls in a cycle
    /// the first body command and the first neck turn count. Kicks, tackles, catches and moves
    /// act, and are judged, at once. Returns the complaint that the server would send, if any.
    pub fn submit(&mut self, id: PlayerId, command: &Command) -> Option<Refusal> {
        if !self.stadium.is_on_pitch(id) {
            return Some(Refusal::NoSuchPlayer);
        }
        let complaint = self.stadium.obey(id, command);
        if complaint != Some(Refusal::NotFinite)
            && let Some(speech) = command.say
            && speech.len() as i32 <= self.rules().server.say_msg_size
        {
            self.stadium.frame.players[id.index()].counts.say += 1;
            self.senses.say(id, speech, &self.stadium);
        }
        complaint
    }

    /// One leg of `(dash (l ..) (r ..))`. As on the server, and unlike a dash given to
    /// [`Simulator::submit`], it also runs after a kick or a catch and while he is frozen.
    pub fn dash_leg(&mut self, id: PlayerId, foot: Foot, leg: Leg) {
        if self.stadium.is_on_pitch(id) {
            self.stadium.dash_leg(id, foot, leg);
        }
    }

    pub fn eyes(&self, id: PlayerId) -> Eyes {
        self.senses.eyes(id)
    }

    /// Changes how a player sees, for an older protocol, `synch_see` or `gaussian_see`.
    pub fn set_eyes(&mut self, id: PlayerId, eyes: Eyes) {
        self.stadium.frame.players[id.index()].asynchronous_sight = eyes.asynchronous;
        self.senses.set_eyes(id, eyes);
    }

    /// How a player listens to one side.
    pub fn ear_mut(&mut self, id: PlayerId, side: Side) -> &mut Ear {
        self.senses.ear_mut(id, side)
    }

    /// Carries out an online coach's command, within the limits on him.
    pub fn submit_coach(&mut self, side: Side, command: &CoachCommand) -> Result<(), Refusal> {
        match *command {
            CoachCommand::ChangePlayerType { number, player_type } => {
                let id = PlayerId { side, number };
                self.squads[side.index()].check(id, player_type, &self.stadium)?;
                self.substitute(id, player_type)
            }
            CoachCommand::SayFreeform(ref text) => self.advise(side, AdviceKind::Freeform, text),
        }
    }

    /// Queues a coach's message. Only a freeform's text is looked at.
    pub fn advise(&mut self, side: Side, kind: AdviceKind, text: &str) -> Result<(), Refusal> {
        self.advisers[side.index()].queue(kind, text, &self.stadium)
    }

    /// Plays one cycle and refills the percepts.
    pub fn step(&mut self) {
        for adviser in &mut self.advisers {
            adviser.deliver(&self.stadium);
        }
        self.stadium.step();
        for adviser in &mut self.advisers {
            adviser.renew_freeforms(&self.stadium);
        }
        self.run_auto_mode();
        std::mem::swap(&mut self.published, &mut self.stadium.notices);
        self.stadium.notices.clear();
        let advice = self.advisers.each_ref().map(Adviser::delivered);
        self.senses.refresh(&self.stadium, &self.published, advice);
    }

    fn run_auto_mode(&mut self) {
        let (server, frame) = (&self.stadium.rules.server, &self.stadium.frame);
        if !server.auto_mode
            || frame.mode != PlayMode::BeforeKickOff
            || frame.time as i32 >= server.full_cycles()
        {
            self.waited = [0; 2];
            return;
        }
        let ready = frame.time > 0 || self.stadium.players().count() == 2 * TEAM_SIZE;
        self.waited[usize::from(ready)] += 1;
        if self.waited[0] >= server.connect_wait || self.waited[1] >= server.kick_off_wait {
            self.kick_off();
        }
    }
}
