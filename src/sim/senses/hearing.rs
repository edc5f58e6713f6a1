//! Who hears whom.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::truncated;
use crate::game::{Event, Plane, PlayerId, Random, Side, Speech, Team, contact};
use crate::sim::stadium::Stadium;

/// How many messages of one player a cycle carries. The server has no limit.
const UTTERANCES_MAX: usize = 4;
const SIDE_UTTERANCES_MAX: usize = UTTERANCES_MAX * crate::game::TEAM_SIZE;

/// The `ear` command's switches for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ear {
    pub complete: bool,
    /// Whether he is told of those who spoke and were not understood.
    pub partial: bool,
}

impl Default for Ear {
    fn default() -> Self {
        Self { complete: true, partial: false }
    }
}

/// What a player hears of a `say`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    Own(Speech),
    /// The direction is in whole degrees from the listener's body.
    Complete {
        speaker: PlayerId,
        direction: f64,
        speech: Speech,
    },
    Partial {
        speaker: PlayerId,
    },
}

#[derive(Clone, Debug)]
struct Utterance {
    speaker: PlayerId,
    speech: Speech,
    /// A bit for each player who was in range when it was said.
    audience: u32,
}

/// What each side has said in this cycle.
#[derive(Clone, Debug, Default)]
pub struct Utterances([Vec<Utterance>; 2]);

impl Utterances {
    pub fn add(&mut self, speaker: PlayerId, speech: Speech, stadium: &Stadium) {
        let said = &mut self.0[speaker.side.index()];
        if said.iter().filter(|earlier| earlier.speaker == speaker).count() >= UTTERANCES_MAX {
            return;
        }
        let (from, range) =
            (stadium.position(speaker), stadium.rules.server.audio_cut_dist.next_up());
        let audience = stadium.frame.players.iter().enumerate().fold(0, |bits, (index, state)| {
            let near = contact::overlap(from, state.motion.position, range);
            bits | u32::from(near & state.on_pitch) << index
        });
        said.push(Utterance { speaker, speech, audience });
    }

    /// A coach hears everything, and knows who said it.
    pub fn overheard_by(&self, coach: Side) -> impl Iterator<Item = Event> {
        self.0.iter().flatten().map(move |utterance| utterance.heard_by(coach, true))
    }

    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }
}

impl Utterance {
    fn heard_by(&self, listener: Side, by_coach: bool) -> Event {
        let team = self.speaker.side.seen_by(listener);
        let number = (team == Team::Ours || by_coach).then_some(self.speaker.number);
        Event::Heard { team, number, speech: self.speech }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Ears {
    /// By the speaker's side.
    pub settings: [Ear; 2],
    /// How much of `hear_max` is spent.
    fatigue: [i32; 2],
    pub voices: Vec<Voice>,
}

impl Ears {
    pub fn listen(
        &mut self,
        id: PlayerId,
        utterances: &Utterances,
        stadium: &Stadium,
        random: &mut Random,
        events: &mut Vec<Event>,
    ) {
        let (state, server) = (stadium.frame.player(id), &stadium.rules.server);
        self.voices.clear();
        if !state.on_pitch {
            return;
        }
        let own = utterances.0[id.side.index()].iter().filter(|said| said.speaker == id);
        self.voices.extend(own.map(|said| Voice::Own(said.speech)));
        for ((said, ear), fatigue) in utterances.0.iter().zip(self.settings).zip(&mut self.fatigue)
        {
            *fatigue = (*fatigue - server.hear_inc).max(0);
            let mut audible: ArrayVec<&Utterance, SIDE_UTTERANCES_MAX> = said
                .iter()
                .filter(|said| said.speaker != id && said.audience >> id.index() & 1 == 1)
                .collect();
            let has_room = |fatigue: i32| fatigue + server.hear_decay <= server.hear_max;
            while ear.complete && has_room(*fatigue) && !audible.is_empty() {
                let attended =
                    audible.iter().position(|said| Some(said.speaker) == state.attention);
                let pick = attended
                    .unwrap_or_else(|| random.random_range(0..audible.len() as u32) as usize);
                let utterance = audible.swap_remove(pick);
                let Utterance { speaker, speech, .. } = *utterance;
                let bearing = (stadium.position(speaker) - state.motion.position).direction();
                let direction = truncated((bearing - state.body).degrees());
                self.voices.push(Voice::Complete { speaker, direction, speech });
                events.push(utterance.heard_by(id.side, false));
                *fatigue += server.hear_decay;
            }
            if ear.partial && !has_room(*fatigue) {
                self.voices
                    .extend(audible.iter().map(|said| Voice::Partial { speaker: said.speaker }));
            }
        }
    }
}
