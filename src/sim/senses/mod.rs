//! Filling the percepts. Their buffers are reused, so a cycle allocates nothing.

mod body;
mod hearing;
mod sight;

pub use body::survey;
pub use hearing::{Ear, Voice};

use super::stadium::{News, Notice, Stadium};
use super::{Advice, AdviceKind};
use crate::game::{
    Call, CoachPercept, Event, Percept, PlayerId, PlayerState, Random, Rules, Side, Speech,
    TEAM_SIZE, Team,
};
use hearing::{Ears, Utterances};
use sight::Scenery;

/// How a player sees. The default is protocol 18 or 19.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Eyes {
    /// Protocol 17 or before: team names fade from 40 m to 60 m, and the focus point is ignored.
    pub legacy: bool,
    /// Such a player before `(synch_see)`: other cones, and a sight every so many milliseconds.
    pub asynchronous: bool,
    /// After `(gaussian_see)`.
    pub gaussian: bool,
}

#[derive(Clone, Debug, Default)]
struct Head {
    percept: Percept,
    eyes: Eyes,
    /// Cycles since his last sight, or ticks of the old timer.
    blind_for: u32,
    ears: Ears,
}

#[derive(Clone, Debug)]
pub struct Senses {
    heads: Vec<Head>,
    coaches: [CoachPercept; 2],
    scenery: Scenery,
    utterances: Utterances,
    /// Quarter milliseconds since the old timer last ticked.
    timer: u32,
    random: Random,
}

impl Senses {
    pub fn new(rules: &Rules, random: Random) -> Self {
        Self {
            heads: vec![Head::default(); 2 * TEAM_SIZE],
            coaches: Default::default(),
            scenery: Scenery::new(&rules.server),
            utterances: Utterances::default(),
            timer: 0,
            random,
        }
    }

    pub fn percept(&self, id: PlayerId) -> &Percept {
        &self.heads[id.index()].percept
    }

    pub fn coach_percept(&self, side: Side) -> &CoachPercept {
        &self.coaches[side.index()]
    }

    pub fn voices(&self, id: PlayerId) -> &[Voice] {
        &self.heads[id.index()].ears.voices
    }

    pub fn eyes(&self, id: PlayerId) -> Eyes {
        self.heads[id.index()].eyes
    }

    pub fn set_eyes(&mut self, id: PlayerId, eyes: Eyes) {
        self.heads[id.index()].eyes = eyes;
    }

    pub fn ear_mut(&mut self, id: PlayerId, side: Side) -> &mut Ear {
        &mut self.heads[id.index()].ears.settings[side.index()]
    }

    pub fn say(&mut self, speaker: PlayerId, speech: Speech, stadium: &Stadium) {
        self.utterances.add(speaker, speech, stadium);
    }

    /// Gives one who has just connected his first percept.
    pub fn welcome(&mut self, id: PlayerId, stadium: &Stadium, types: Vec<(PlayerId, usize)>) {
        let changes = types.into_iter().map(|(id, kind)| News::Substitution(id, kind));
        let news = [News::Call(Call::Mode(stadium.frame.mode))].into_iter().chain(changes);
        let percept = Percept {
            time: stadium.frame.time,
            body: body::sense(id, stadium),
            events: news.filter_map(|news| event(news, id.side)).collect(),
            ..Percept::default()
        };
        let head = &mut self.heads[id.index()];
        *head = Head { percept, eyes: head.eyes, ..Head::default() };
    }

    pub fn refresh(&mut self, stadium: &Stadium, notices: &[Notice], advice: [&[Advice]; 2]) {
        let server = &stadium.rules.server;
        self.timer += 4 * server.simulator_step.max(0) as u32;
        let period = server.send_step.max(1) as u32;
        let ticks = self.timer / period;
        self.timer %= period;
        for (id, head) in PlayerId::all().zip(&mut self.heads) {
            if !stadium.has_joined(id) {
                continue;
            }
            let state = stadium.frame.player(id);
            let sees = state.on_pitch && head.sight_is_due(state, ticks);
            let Percept { time, body, sight, events, .. } = &mut head.percept;
            (*time, *body, *sight) = (stadium.frame.time, body::sense(id, stadium), None);
            events.clear();
            events.extend(notices.iter().filter_map(|notice| event(notice.news, id.side)));
            let freeforms =
                advice[id.side.index()].iter().filter(|advice| advice.kind == AdviceKind::Freeform);
            events.extend(freeforms.map(|advice| Event::Advice(advice.text.clone())));
            head.ears.listen(id, &self.utterances, stadium, &mut self.random, events);
            if sees {
                self.scenery.look(
                    id,
                    head.eyes,
                    stadium,
                    &mut self.random,
                    sight.get_or_insert_default(),
                );
            }
        }
        self.brief_coaches(stadium, notices);
        self.utterances.clear();
    }

    pub fn brief_coaches(&mut self, stadium: &Stadium, notices: &[Notice]) {
        for (side, percept) in Side::BOTH.into_iter().zip(&mut self.coaches) {
            percept.time = stadium.frame.time;
            body::survey(side, stadium, &mut percept.view);
            percept.events.clear();
            percept.events.extend(notices.iter().filter_map(|notice| event(notice.news, side)));
            percept.events.extend(self.utterances.overheard_by(side));
        }
    }
}

impl Head {
    /// Goes by the present view width, so narrowing it brings the next sight forward.
    fn sight_is_due(&mut self, state: &PlayerState, ticks: u32) -> bool {
        let (elapsed, interval) = if self.eyes.asynchronous {
            (ticks, state.view_width.asynchronous_interval())
        } else {
            (1, state.view_width.interval())
        };
        let wait = interval.saturating_sub(self.blind_for).max(1);
        let due = elapsed >= wait;
        self.blind_for = if due { (elapsed - wait) % interval } else { self.blind_for + elapsed };
        due
    }
}

fn event(news: News, listener: Side) -> Option<Event> {
    match news {
        News::Call(call) => Some(Event::Referee(call)),
        News::Substitution(id, kind) => {
            let team = id.side.seen_by(listener);
            let player_type = (team == Team::Ours).then_some(kind);
            Some(Event::Substitution { team, number: id.number, player_type })
        }
        News::NewGoalie(_) => None,
    }
}

/// Whole degrees toward zero. The server keeps radians, and so 30° can come back as 29.
fn truncated(degrees: f64) -> f64 {
    f64::from(degrees.to_radians().to_degrees() as i32)
}
