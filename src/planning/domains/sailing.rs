//! Sailing across a square lake in a shifting wind. y points up.

use rand::RngExt;

use super::bits::{any_member, members};
use crate::planning::{Mdp, Outcome, Random};

/// Headings and winds are numbered clockwise from +y.
const WAYS: [(i16, i16); 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// The headings that cross the north, east, south and west shores.
const TOWARD_SHORE: [u8; 4] = [0b1000_0011, 0b0000_1110, 0b0011_1000, 0b1110_0000];
/// For each wind, in tenths: the chances that it backs, holds and veers.
const SHIFTS: [[u8; 3]; 8] =
    [[3, 4, 3], [4, 3, 3], [4, 3, 3], [4, 3, 3], [4, 2, 4], [3, 3, 4], [3, 3, 4], [3, 3, 4]];
/// By the angle from the wind to the heading.
const COSTS: [f64; 8] = [1.0, 2.0, 3.0, 4.0, 5.0, 4.0, 3.0, 2.0];

#[derive(Clone, Copy, Debug)]
pub struct Sailing {
    /// The goal is (`last`, `last`).
    last: i16,
}

/// The default is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Boat {
    pub x: i16,
    pub y: i16,
    pub wind: u8,
}

impl Sailing {
    /// The published lake has size 100.
    ///
    /// # Panics
    /// If the size is under 2.
    pub fn new(size: i16) -> Self {
        assert!(size >= 2, "a lake is at least 2 cells wide");
        Self { last: size - 1 }
    }

    /// Neither ashore nor into the wind.
    fn headings(&self, boat: &Boat) -> u8 {
        let at_shore = [boat.y == self.last, boat.x == self.last, boat.y == 0, boat.x == 0];
        let ashore = TOWARD_SHORE
            .iter()
            .zip(at_shore)
            .fold(0, |all, (ways, is_at)| all | (ways * u8::from(is_at)));
        !(ashore | 1 << ((boat.wind + 4) % 8))
    }
}

impl Boat {
    /// `shift` indexes [`SHIFTS`].
    fn after(&self, heading: u8, shift: u8) -> Self {
        let (east, north) = WAYS[usize::from(heading % 8)];
        Self { x: self.x + east, y: self.y + north, wind: (self.wind + 7 + shift) % 8 }
    }
}

impl Mdp for Sailing {
    type State = Boat;
    /// The heading.
    type Action = u8;

    fn is_terminal(&self, boat: &Boat) -> bool {
        (boat.x, boat.y) == (self.last, self.last)
    }

    fn actions(&self, boat: &Boat) -> impl Iterator<Item = u8> {
        members(self.headings(boat).into())
    }

    fn reward(&self, boat: &Boat, heading: u8) -> f64 {
        -COSTS[usize::from(heading.wrapping_sub(boat.wind) % 8)]
    }

    fn successors(&self, boat: &Boat, heading: u8, outcomes: &mut Vec<Outcome<Boat>>) {
        outcomes.extend((0..).zip(SHIFTS[usize::from(boat.wind)]).map(|(shift, tenths)| Outcome {
            probability: f64::from(tenths) / 10.0,
            state: boat.after(heading, shift),
        }));
    }

    fn discount(&self) -> f64 {
        0.95
    }

    #[inline]
    fn sample(&self, boat: &Boat, heading: u8, random: &mut Random) -> Boat {
        let ([backs, holds, _], luck) =
            (SHIFTS[usize::from(boat.wind % 8)], random.random_range(0..10));
        boat.after(heading, u8::from(luck >= backs) + u8::from(luck >= backs + holds))
    }

    #[inline]
    fn rollout_action(&self, boat: &Boat, random: &mut Random) -> Option<u8> {
        any_member::<1>(self.headings(boat).into(), random)
    }
}
