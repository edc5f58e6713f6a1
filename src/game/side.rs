//! Who is who.

pub const TEAM_SIZE: usize = 11;

/// The left team defends -x in the server's frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The sign of x in the direction of attack. Multiplying by it turns the server's frame into
    /// the team's, and back.
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    pub fn index(self) -> usize {
        self as usize
    }

    /// What the members of `viewer`'s side call this one.
    pub fn seen_by(self, viewer: Self) -> Team {
        if self == viewer { Team::Ours } else { Team::Theirs }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Left => 'l',
            Self::Right => 'r',
        }
    }
}

/// A side and a shirt number from 1 to 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId {
    pub side: Side,
    pub number: u8,
}

impl PlayerId {
    /// Left 1 to 11, then right 1 to 11.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..2 * TEAM_SIZE).map(Self::from_index)
    }

    pub fn from_index(index: usize) -> Self {
        Self { side: Side::BOTH[index / TEAM_SIZE], number: (index % TEAM_SIZE) as u8 + 1 }
    }

    /// The place in [`PlayerId::all`].
    pub fn index(self) -> usize {
        self.side.index() * TEAM_SIZE + usize::from(self.number) - 1
    }
}

/// A team as one of its own members names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Ours,
    Theirs,
}
