//! Which matches make a series. Each follows from its index alone, so any machine can play any.

use crate::arena::{Conditions, Entrant, Error, Signature, nth_seed};
use crate::estimate::Sprt;
use crate::game::Side;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

const MATCH_LIMIT: usize = 1_000_000;

/// Who meets whom, how often, and under what conditions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// One team, or two to compare.
    pub candidates: Vec<Entrant>,
    pub opponents: Vec<Entrant>,
    /// For each candidate against each opponent.
    pub games: usize,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    pub conditions: Conditions,
}

/// One match of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub index: usize,
    /// Counts the meetings of this candidate and this opponent, from 0.
    pub game: usize,
    pub candidate: usize,
    pub opponent: usize,
    pub seed: u64,
}

impl Slot {
    /// The candidate's side.
    pub fn side(&self) -> Side {
        Side::BOTH[self.game % 2]
    }

    /// Turns left and right into candidate and opponent, or back.
    pub fn orient<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        if self.side() == Side::Left { [first, second] } else { [second, first] }
    }
}

impl Plan {
    pub fn matches(&self) -> usize {
        self.games.saturating_mul(self.candidates.len() * self.opponents.len())
    }

    /// The game number changes slowest, so a series can be cut short or extended.
    pub fn slot(&self, index: usize) -> Slot {
        let (meeting, candidate) = (index / self.candidates.len(), index % self.candidates.len());
        let (game, opponent) = (meeting / self.opponents.len(), meeting % self.opponents.len());
        Slot { index, game, candidate, opponent, seed: nth_seed(self.seed, meeting) }
    }

    /// Left, then right.
    pub fn entrants(&self, slot: Slot) -> [&Entrant; 2] {
        slot.orient([&self.candidates[slot.candidate], &self.opponents[slot.opponent]])
    }

    pub fn check(&self) -> Result<(), Error> {
        if !(1..=2).contains(&self.candidates.len()) {
            return Err(Error::Setup("a series has one candidate, or two to compare".into()));
        }
        if !(1..=MATCH_LIMIT).contains(&self.matches()) {
            return Err(Error::Setup(format!("a series has 1 to {MATCH_LIMIT} matches")));
        }
        Ok(())
    }

    /// Hashes all that decides the results, given the hash of this build. Results that differ in
    /// it are never mixed.
    pub(super) fn identity(&self, build: Signature) -> Result<Signature, Error> {
        let mut identity = build;
        identity.add_number(self.seed);
        identity.add_number(self.candidates.len() as u64);
        for entrant in self.candidates.iter().chain(&self.opponents) {
            entrant.sign(&mut identity)?;
        }
        self.conditions.sign(&mut identity)?;
        Ok(identity)
    }
}

/// Part `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Matches that are compared with each other share a shard, and so a machine.
    pub fn holds(self, plan: &Plan, slot: Slot) -> bool {
        self.takes(slot.index / plan.candidates.len())
    }

    /// Of pieces of work that are dealt round the shards in turn.
    pub fn takes(self, index: usize) -> bool {
        index % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (number, count) = text.split_once('/')?;
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard = read().filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("expected I/N with I from 1 to N, such as 1/4")
    }
}
