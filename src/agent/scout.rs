//! The coach makes out the opponents' player types, and tells the team.
//!
//! He sees exact positions and velocities, and a velocity is the last step times the type's decay.

use crate::game::{Event, GlobalView, Plane, Rules, TEAM_SIZE, Team, Vector};

/// By shirt number less one.
pub(super) type Types = [Option<usize>; TEAM_SIZE];

const PREFIX: &str = "types ";
/// Steps that must agree before a type is believed.
const VOTES_NEEDED: u32 = 5;

#[derive(Clone, Debug, Default)]
pub(super) struct Scout {
    opponents: [Opponent; TEAM_SIZE],
    told: Types,
}

#[derive(Clone, Copy, Debug, Default)]
struct Opponent {
    place: Vector,
    /// The majority so far, and its lead.
    guess: usize,
    lead: u32,
}

impl Scout {
    pub(super) fn watch(&mut self, view: &GlobalView, events: &[Event], rules: &Rules) {
        for player in view.players.iter().filter(|player| player.team == Team::Theirs) {
            let index = usize::from(player.number).wrapping_sub(1);
            let Some(opponent) = self.opponents.get_mut(index) else { continue };
            let replaced = |event: &Event| match *event {
                Event::Substitution { team: Team::Theirs, number, .. } => number == player.number,
                _ => false,
            };
            if events.iter().any(replaced) {
                opponent.lead = 0;
            }
            let step = player.motion.position - opponent.place;
            opponent.place = player.motion.position;
            if step.norm() < 0.4 || opponent.lead > 20 * VOTES_NEEDED {
                continue;
            }
            let misses = rules
                .types
                .iter()
                .map(|kind| (step * kind.player_decay).distance(player.motion.velocity));
            // A collision or a referee's move fits no type.
            let best = misses
                .enumerate()
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .filter(|&(_, miss)| miss < 0.001);
            match best {
                Some((id, _)) if id == opponent.guess || opponent.lead == 0 => {
                    (opponent.guess, opponent.lead) = (id, opponent.lead + 1);
                }
                Some(_) => opponent.lead -= 1,
                None => {}
            }
        }
    }

    /// A message for the players, if he knows more than he last told them.
    pub(super) fn news(&mut self) -> Option<String> {
        let types = self
            .opponents
            .map(|opponent| (opponent.lead >= VOTES_NEEDED).then_some(opponent.guess));
        let letter =
            |id: Option<usize>| id.and_then(|id| char::from_digit(id as u32, 36)).unwrap_or('_');
        (std::mem::replace(&mut self.told, types) != types)
            .then(|| PREFIX.chars().chain(types.map(letter)).collect())
    }
}

/// The types in a message of [`Scout::news`].
pub(super) fn read(event: &Event, rules: &Rules) -> Option<Types> {
    let Event::Advice(text) = event else { return None };
    let letters: [u8; TEAM_SIZE] = text.strip_prefix(PREFIX)?.as_bytes().try_into().ok()?;
    let id = |letter: u8| char::from(letter).to_digit(36).map(|id| id as usize);
    Some(letters.map(|letter| id(letter).filter(|&id| id < rules.types.len())))
}
