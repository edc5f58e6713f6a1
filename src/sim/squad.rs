//! Which player types a team has used, and which it may still bring on.

use super::Refusal;
use super::stadium::{News, Stadium};
use crate::game::{Card, PlayMode, PlayerId, Rules, Side, TEAM_SIZE};

#[derive(Clone, Debug)]
pub struct Squad {
    side: Side,
    substituted: [bool; TEAM_SIZE],
    /// Players who have not been dealt a type.
    undealt: i32,
    /// By type: how many are playing now, and how many have played since the kick-off.
    playing: Vec<i32>,
    used: Vec<i32>,
    substitutions: i32,
}

impl Squad {
    pub fn new(side: Side, rules: &Rules) -> Self {
        Self {
            side,
            substituted: [false; TEAM_SIZE],
            undealt: 0,
            playing: vec![0; rules.types.len()],
            used: vec![0; rules.types.len()],
            substitutions: 0,
        }
    }

    pub fn enrol(&mut self) {
        self.undealt += 1;
    }

    pub fn was_substituted(&self, id: PlayerId) -> bool {
        self.substituted[id.index() % TEAM_SIZE]
    }

    fn dealt_type(&self, id: PlayerId, stadium: &Stadium) -> Option<usize> {
        self.was_substituted(id).then(|| stadium.frame.player(id).player_type)
    }

    /// The count of players who have this type, or none.
    fn tally(&mut self, player_type: Option<usize>) -> &mut i32 {
        player_type.map_or(&mut self.undealt, |player_type| &mut self.playing[player_type])
    }

    /// Whether an online coach may make this substitution.
    pub fn check(
        &self,
        id: PlayerId,
        player_type: usize,
        stadium: &Stadium,
    ) -> Result<(), Refusal> {
        let Rules { server, player: limits, types, .. } = &*stadium.rules;
        let limited = player_type != 0 || !limits.allow_mult_default_type;
        Err(if stadium.frame.mode == PlayMode::PlayOn {
            Refusal::SubstitutionInPlay
        } else if server.half_time >= 0 && stadium.frame.time as i32 >= server.full_cycles() {
            Refusal::SubstitutionInShootOut
        } else if self.substitutions >= limits.subs_max {
            Refusal::NoSubstitutionsLeft
        } else if player_type >= types.len() {
            Refusal::NoSuchType
        } else if limited && self.used[player_type] >= limits.pt_max.max(1) {
            Refusal::TypeUsedUp
        } else if !stadium.has_joined(id) {
            Refusal::NoSuchPlayer
        } else if limited
            && self.playing[player_type] >= limits.pt_max
            && self.dealt_type(id, stadium) != Some(player_type)
        {
            Refusal::TypeOnPitch
        } else {
            return Ok(());
        })
    }

    pub fn substitute(
        &mut self,
        id: PlayerId,
        player_type: usize,
        stadium: &mut Stadium,
    ) -> Result<(), Refusal> {
        if player_type >= stadium.rules.types.len() {
            return Err(Refusal::NoSuchType);
        }
        if !stadium.has_joined(id) {
            return Err(Refusal::NoSuchPlayer);
        }
        // A player whom the kick-off left with type 0 is in no tally that he could be taken from.
        // The server then announces a change that it does not make.
        let tally = self.tally(self.dealt_type(id, stadium));
        if *tally > 0 {
            *tally -= 1;
            self.playing[player_type] += 1;
            if stadium.frame.time > 0 {
                self.substitutions += 1;
                self.used[player_type] += 1;
            }
            self.bring_on(id, player_type, stadium);
        }
        stadium.announce(News::Substitution(id, player_type));
        Ok(())
    }

    /// At kick-off, gives each player without a lawful type the lowest free one, goalie first.
    pub fn deal_remaining_types(&mut self, stadium: &mut Stadium) {
        let mut members: Vec<_> =
            PlayerId::all().filter(|&id| id.side == self.side && stadium.has_joined(id)).collect();
        members.sort_by_key(|&id| !stadium.frame.player(id).goalie);
        self.undealt = 0;
        self.playing.fill(0);
        for &id in &members {
            *self.tally(self.dealt_type(id, stadium)) += 1;
        }
        let Rules { server, player: limits, .. } = &*stadium.rules;
        let most = limits.pt_max;
        if limits.allow_mult_default_type || server.nr_normal_halfs + server.nr_extra_halfs == 0 {
            members.clear();
        }
        for id in members {
            let dealt = self.dealt_type(id, stadium);
            if dealt.is_some_and(|dealt| self.playing[dealt] <= most) {
                continue;
            }
            let Some(free) = self.playing.iter().position(|&count| count < most) else { continue };
            *self.tally(dealt) -= 1;
            self.playing[free] += 1;
            if stadium.frame.player(id).player_type != free {
                self.bring_on(id, free, stadium);
                stadium.announce(News::Substitution(id, free));
            }
        }
        self.used.clone_from(&self.playing);
    }

    fn bring_on(&mut self, id: PlayerId, player_type: usize, stadium: &mut Stadium) {
        self.substituted[id.index() % TEAM_SIZE] = true;
        let state = &mut stadium.frame.players[id.index()];
        (state.player_type, state.card) = (player_type, Card::None);
        stadium.refresh(id);
    }
}
