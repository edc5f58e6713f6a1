//! RockSample (Smith and Simmons, 2004): sample the good rocks, then leave by the east. y points up.

use rand::{Rng, RngExt};

use super::bits::{any_member, members};
use crate::planning::{Pomdp, Random, Step};

type Cell = (u8, u8);

const MOST_ROCKS: usize = 16;
const PRIZE: f64 = 10.0;
/// At this distance a check is right three times in four.
const HALF_RANGE: f64 = 20.0;

/// The four moves are 0 to 3: north, east, south, west.
const EAST: u8 = 1;
pub const SAMPLE: u8 = 4;
/// The check of the first rock. The others follow it.
pub const CHECK: u8 = 5;

#[derive(Clone, Debug)]
pub struct RockSample {
    size: u8,
    rocks: usize,
    /// By x × size + y.
    sites: Vec<Site>,
}

/// What holds at one cell. Sets of rocks and of moves are bits.
#[derive(Clone, Debug)]
struct Site {
    underfoot: u16,
    moves: u8,
    /// By move: where it leads, and the rocks that it nears.
    next: [u8; 4],
    ahead: [u16; 4],
    /// By rock: the chance of a wrong reading, out of 2³².
    error: [u32; MOST_ROCKS],
}

/// Only `good` is hidden. The fields after `left` sum up the readings, for the rollouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rover {
    site: u8,
    good: u16,
    left: u16,
    /// Rocks with at least as many good readings as bad.
    hopeful: u16,
    worth_checking: u16,
    /// By rock: its bad readings and its good ones.
    readings: [[u8; 2]; MOST_ROCKS],
}

impl RockSample {
    /// The layouts of the POMCP paper: \[7,8\], \[11,11\] and \[15,15\].
    pub fn published(size: u32) -> Option<Self> {
        #[rustfmt::skip]
        let rocks: &[Cell] = match size {
            7 => &[(2, 0), (0, 1), (3, 1), (6, 3), (2, 4), (3, 4), (5, 5), (1, 6)],
            11 => &[(0, 3), (0, 7), (1, 8), (2, 4), (3, 3), (3, 8), (4, 3), (5, 8), (6, 1), (9, 3), (9, 9)],
            15 => &[(1, 13), (10, 12), (10, 8), (12, 1), (1, 9), (7, 2), (4, 5), (1, 8), (6, 0), (1, 7),
                    (8, 11), (9, 12), (5, 2), (13, 2), (10, 7)],
            _ => return None,
        };
        let size = size as u8;
        let sites = (0..size).flat_map(|x| (0..size).map(move |y| Site::new((x, y), size, rocks)));
        Some(Self { size, rocks: rocks.len(), sites: sites.collect() })
    }

    pub fn start(&self, random: &mut Random) -> Rover {
        let all = u16::MAX >> (MOST_ROCKS - self.rocks);
        Rover {
            site: self.size / 2,
            good: random.random::<u16>() & all,
            left: all,
            hopeful: all,
            worth_checking: all,
            readings: [[0; 2]; MOST_ROCKS],
        }
    }

    fn legal(&self, rover: &Rover) -> u32 {
        let site = &self.sites[usize::from(rover.site)];
        let sample = u32::from(site.underfoot & rover.left != 0) << SAMPLE;
        u32::from(site.moves) | sample | u32::from(rover.left) << CHECK
    }
}

impl Site {
    fn new((x, y): Cell, size: u8, rocks: &[Cell]) -> Self {
        let set = |has: &dyn Fn(Cell) -> bool| {
            rocks.iter().rev().fold(0, |set, &rock| set << 1 | u16::from(has(rock)))
        };
        let mut error = [0; MOST_ROCKS];
        for (error, rock) in error.iter_mut().zip(rocks) {
            let distance = libm::hypot(rock.0.abs_diff(x).into(), rock.1.abs_diff(y).into());
            *error =
                ((1.0 - libm::exp2(-distance / HALF_RANGE)) / 2.0 * f64::from(u32::MAX)) as u32;
        }
        let here = x * size + y;
        Self {
            underfoot: set(&|rock| rock == (x, y)),
            moves: u8::from(y + 1 < size) | 1 << EAST | u8::from(y > 0) << 2 | u8::from(x > 0) << 3,
            next: [here + 1, here + size, here.wrapping_sub(1), here.wrapping_sub(size)],
            ahead: [
                set(&|rock| rock.1 > y),
                set(&|rock| rock.0 > x),
                set(&|rock| rock.1 < y),
                set(&|rock| rock.0 < x),
            ],
            error,
        }
    }
}

impl Rover {
    /// Whether the rock reads as good.
    fn check(&mut self, site: &Site, rock: usize, random: &mut Random) -> bool {
        let bit = 1 << rock;
        let reading = (self.good & bit != 0) != (random.next_u32() < site.error[rock]);
        let count = &mut self.readings[rock][usize::from(reading)];
        *count = count.saturating_add(1);
        let [bad, good] = self.readings[rock];
        let is_open =
            (site.underfoot != bit) & (good.abs_diff(bad) < 2) & (good.saturating_add(bad) < 5);
        self.hopeful = self.hopeful & !bit | u16::from(good >= bad) << rock;
        self.worth_checking = self.worth_checking & !bit | u16::from(is_open) << rock;
        reading
    }
}

impl Pomdp for RockSample {
    type State = Rover;
    /// A move, [`SAMPLE`], or [`CHECK`] plus a rock's number.
    type Action = u8;
    /// Whether a check said "good".
    type Observation = bool;

    fn actions(&self, rover: &Rover) -> impl Iterator<Item = u8> {
        members(self.legal(rover).into())
    }

    #[inline(always)]
    fn step(&self, rover: &mut Rover, action: u8, random: &mut Random) -> Step<bool> {
        let site = &self.sites[usize::from(rover.site)];
        let mut step = Step { reward: 0.0, observation: false, ended: false };
        match action {
            ..SAMPLE => {
                let next = site.next[usize::from(action)];
                if usize::from(next) < self.sites.len() {
                    rover.site = next;
                } else {
                    (step.reward, step.ended) = (PRIZE, true);
                }
            }
            SAMPLE => {
                step.reward = if rover.good & site.underfoot != 0 { PRIZE } else { -PRIZE };
                rover.left &= !site.underfoot;
            }
            CHECK.. => {
                step.observation =
                    rover.check(site, usize::from(action - CHECK) % MOST_ROCKS, random)
            }
        }
        step
    }

    fn discount(&self) -> f64 {
        0.95
    }

    /// Silver and Veness's preferred actions.
    #[inline(always)]
    fn rollout_action(&self, rover: &Rover, random: &mut Random) -> Option<u8> {
        let site = &self.sites[usize::from(rover.site)];
        let hopeful = rover.hopeful & rover.left;
        if hopeful & site.underfoot != 0 {
            let [bad, good] = rover.readings[site.underfoot.trailing_zeros() as usize];
            if good > bad {
                return Some(SAMPLE);
            }
        }
        if hopeful == 0 {
            return Some(EAST);
        }
        let moves = site
            .ahead
            .iter()
            .rev()
            .fold(0, |moves, ahead| moves << 1 | u32::from(ahead & hopeful != 0));
        any_member::<3>(moves | u32::from(rover.worth_checking & rover.left) << CHECK, random)
            .or_else(|| any_member::<3>(self.legal(rover), random))
    }

    fn fingerprint(&self, rover: &Rover) -> u64 {
        (rover.good & rover.left).into()
    }

    fn perturb(&self, rover: &mut Rover, random: &mut Random) {
        rover.good ^= 1 << random.random_range(0..self.rocks);
    }
}
