//! What a formation says about each player besides his place.

use super::lines::one_of;
use crate::game::TEAM_SIZE;
use std::str::FromStr;

/// One shirt's part in a formation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Role {
    pub name: String,
    pub kind: RoleKind,
    pub flank: Flank,
    /// The shirt number of his mirror image on the other flank.
    pub partner: Option<u8>,
}

/// The line that he plays in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoleKind {
    Goalie,
    Defender,
    Midfielder,
    Forward,
    #[default]
    Unknown,
}

/// Left is -y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flank {
    Left,
    #[default]
    Centre,
    Right,
}

impl Role {
    /// A role as the text formats give it: `pair` is 0 in the centre, -1 on the left, and on the
    /// right the number of the player mirrored. The name stands in for an unknown kind.
    pub(super) fn new(name: &str, kind: RoleKind, pair: i32) -> Result<Self, String> {
        let (flank, partner) = match pair {
            -1 => (Flank::Left, None),
            0 => (Flank::Centre, None),
            1..=11 => (Flank::Right, Some(pair as u8)),
            _ => return Err(format!("a pair is -1, 0 or a shirt number, not {pair}")),
        };
        let kind = if kind == RoleKind::Unknown { RoleKind::suggested_by(name) } else { kind };
        Ok(Self { name: name.to_owned(), kind, flank, partner })
    }
}

/// The text formats name a pair only from its right-hand player.
pub(super) fn pair_up(mut roles: [Role; TEAM_SIZE]) -> [Role; TEAM_SIZE] {
    for number in 1..=TEAM_SIZE {
        if let Some(partner) = roles[number - 1].partner {
            roles[usize::from(partner) - 1].partner.get_or_insert(number as u8);
        }
    }
    roles
}

impl RoleKind {
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::Goalie => "G",
            Self::Defender => "DF",
            Self::Midfielder => "MF",
            Self::Forward => "FW",
            Self::Unknown => "Unknown",
        }
    }

    fn suggested_by(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if has(&["goal"]) {
            Self::Goalie
        } else if has(&["back", "sweeper", "defender"]) {
            Self::Defender
        } else if has(&["half", "midfield"]) {
            Self::Midfielder
        } else if has(&["forward", "striker", "wing"]) {
            Self::Forward
        } else {
            Self::Unknown
        }
    }
}

impl FromStr for RoleKind {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let all = [Self::Goalie, Self::Defender, Self::Midfielder, Self::Forward, Self::Unknown];
        one_of(word, "role type", all, Self::code)
    }
}

impl Flank {
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::Left => "L",
            Self::Centre => "C",
            Self::Right => "R",
        }
    }
}

impl FromStr for Flank {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        one_of(word, "side", [Self::Left, Self::Centre, Self::Right], Self::code)
    }
}
