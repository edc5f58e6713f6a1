//! PocMan (Silver and Veness, 2010): Pac-Man who senses only what is near. y points up.

use std::hash::BuildHasher;

use rand::RngExt;
use rustc_hash::FxBuildHasher;

use super::bits::{any_member, members};
use crate::planning::{Pomdp, Random, Step};

/// `#` is a wall, `.` holds food half of the time, `o` is a power pill, and `-` is empty.
const MAZE: [&[u8; WIDTH as usize]; HEIGHT as usize] = [
    b".................",
    b".##.###.#.###.##.",
    b"o...............o",
    b".##.#.#####.#.##.",
    b"....#...#...#....",
    b"###.###.#.###.###",
    b"###.#-------#.###",
    b"###.#-#---#-#.###",
    b"---.#-#---#-#.---",
    b"###.#-#####-#.###",
    b"###.#-------#.###",
    b"###.#.#####.#.###",
    b".................",
    b".##.###.#.###.##.",
    b"o.#...........#.o",
    b"#.#.#.#####.#.#.#",
    b"....#...#...#....",
    b".######.#.######.",
    b".................",
];
const WIDTH: i8 = 17;
const HEIGHT: i8 = 19;
/// This row's ends are joined.
const TUNNEL: i8 = 10;
const START: Cell = (8, 6);
const LAIR: Cell = (8, 10);
/// North, east, south and west. Sets of them are bits.
const WAYS: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

const POWER_STEPS: u8 = 15;
const CHASING_RANGE: i8 = 5;
const HEARING_RANGE: i8 = 2;
const CHASE_CHANCE: f64 = 0.75;
const STALL_CHANCE: f64 = 0.25;

type Cell = (i8, i8);

#[derive(Clone, Debug)]
pub struct PocMan {
    /// By cell: how far one can see each way.
    views: Vec<[i8; 4]>,
    /// By cell: the ways that are open.
    open: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pocman: Walker,
    ghosts: [Walker; 4],
    /// A row's bits, with an empty border all round.
    food: [u32; HEIGHT as usize + 2],
    power: u8,
    /// The ways in which a ghost was last seen.
    seen: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Walker {
    at: Cell,
    /// The way that would reverse its heading, as a set, which is empty if it has none.
    back: u8,
}

fn tile((x, y): Cell) -> u8 {
    let is_inside = (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y);
    if is_inside { MAZE[(HEIGHT - 1 - y) as usize][x as usize] } else { b'#' }
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
}

fn index((x, y): Cell) -> usize {
    y as usize * WIDTH as usize + x as usize
}

fn beside((x, y): Cell, way: u8) -> Cell {
    let (east, north) = WAYS[usize::from(way % 4)];
    (if y == TUNNEL { (x + east).rem_euclid(WIDTH) } else { x + east }, y + north)
}

impl Walker {
    fn standing(at: Cell) -> Self {
        Self { at, back: 0 }
    }

    fn moved(self, way: u8) -> Self {
        Self { at: beside(self.at, way), back: 1 << ((way + 2) % 4) }
    }

    /// How far `other` lies each way; negative if it lies behind.
    fn offsets(self, other: Self) -> [i8; 4] {
        let (east, north) = (other.at.0 - self.at.0, other.at.1 - self.at.1);
        [north, east, -north, -east]
    }

    fn distance(self, other: Self) -> i8 {
        (other.at.0 - self.at.0).abs() + (other.at.1 - self.at.1).abs()
    }
}

impl Board {
    /// Answers whether there was food before.
    fn set_food(&mut self, (x, y): Cell, is_there: bool) -> bool {
        let (row, bit) = (&mut self.food[y as usize + 1], 2 << x);
        std::mem::replace(row, *row & !bit | (bit * u32::from(is_there))) & bit != 0
    }
}

impl Default for PocMan {
    fn default() -> Self {
        let view = |(x, y): Cell| {
            WAYS.map(|(east, north)| {
                (1..).take_while(|far| tile((x + far * east, y + far * north)) != b'#').count()
                    as i8
            })
        };
        let open = |cell| (0..4).map(|way| u8::from(tile(beside(cell, way)) != b'#') << way).sum();
        Self { views: cells().map(view).collect(), open: cells().map(open).collect() }
    }
}

impl PocMan {
    pub fn start(&self, random: &mut Random) -> Board {
        let ghosts = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(x, y)| Walker::standing((LAIR.0 + x, LAIR.1 + y)));
        let mut board =
            Board { pocman: Walker::standing(START), ghosts, food: [0; _], power: 0, seen: 0 };
        for cell in cells() {
            board.set_food(cell, tile(cell) == b'o' || (tile(cell) == b'.' && random.random()));
        }
        board
    }

    #[inline]
    fn haunt(
        &self,
        ghost: Walker,
        pocman: Walker,
        is_powered: bool,
        random: &mut Random,
    ) -> Walker {
        let ways = self.open[index(ghost.at)] & !ghost.back;
        if ghost.distance(pocman) > CHASING_RANGE
            || !(is_powered || random.random_bool(CHASE_CHANCE))
        {
            return any_member::<1>(ways.into(), random).map_or(ghost, |way| ghost.moved(way));
        }
        let gains = ghost.offsets(pocman).map(|toward| if is_powered { -toward } else { toward });
        let stalls = is_powered && ghost.back != 0 && random.random_bool(STALL_CHANCE);
        let way =
            (0..4).filter(|way| ways >> way & 1 == 1).max_by_key(|&way| gains[usize::from(way)]);
        let way = way.filter(|&way| !stalls && (!is_powered || gains[usize::from(way)] >= 0));
        Walker::standing(way.map_or(ghost.at, |way| beside(ghost.at, way)))
    }

    #[inline]
    fn observe(&self, board: &Board) -> u16 {
        let pocman @ Walker { at: (x, y), .. } = board.pocman;
        let (view, mut seen, mut heard) = (self.views[index((x, y))], 0, false);
        for ghost in board.ghosts {
            heard |= pocman.distance(ghost) <= HEARING_RANGE;
            if ghost.at.0 == x || ghost.at.1 == y {
                for (way, far) in pocman.offsets(ghost).into_iter().enumerate() {
                    seen |= u16::from((far > 0) & (far <= view[way])) << way;
                }
            }
        }
        let rows = &board.food[y as usize..][..3];
        let smelt = (rows[0] | rows[1] | rows[2]) >> x & 0b111 != 0;
        seen | u16::from(self.open[index((x, y))]) << 4
            | u16::from(smelt) << 8
            | u16::from(heard) << 9
    }
}

impl Pomdp for PocMan {
    type State = Board;
    /// North, east, south or west: 0 to 3.
    type Action = u8;
    /// Bits from the lowest: a ghost in sight each way, each way open, food smelt, a ghost heard.
    type Observation = u16;

    fn actions(&self, board: &Board) -> impl Iterator<Item = u8> {
        members(self.open[index(board.pocman.at)].into())
    }

    fn step(&self, board: &mut Board, way: u8, random: &mut Random) -> Step<u16> {
        board.pocman = board.pocman.moved(way);
        board.power = board.power.saturating_sub(1);
        let (at, mut reward, mut met) = (board.pocman.at, -1.0, None);
        for ghost in &mut board.ghosts {
            let before =
                std::mem::replace(ghost, self.haunt(*ghost, board.pocman, board.power > 0, random));
            if before.at == at || ghost.at == at {
                met = Some(ghost);
            }
        }
        if let Some(ghost) = met {
            if board.power == 0 {
                return Step { reward: reward - 100.0, observation: 0, ended: true };
            }
            *ghost = Walker::standing(LAIR);
            reward += 25.0;
        }
        let (observation, mut ended) = (self.observe(board), false);
        board.seen = observation as u8 & 0b1111;
        if board.set_food(at, false) {
            ended = board.food == [0; _];
            reward += if ended { 1000.0 } else { 10.0 };
            if tile(at) == b'o' {
                board.power = POWER_STEPS;
            }
        }
        Step { reward, observation, ended }
    }

    fn discount(&self) -> f64 {
        0.95
    }

    /// Toward a ghost in sight if powered; otherwise on, and not toward one.
    fn rollout_action(&self, board: &Board, random: &mut Random) -> Option<u8> {
        let open = self.open[index(board.pocman.at)];
        let is_hunting = board.power > 0 && board.seen != 0;
        let preferred =
            if is_hunting { board.seen } else { open & !board.seen & !board.pocman.back };
        any_member::<1>(if preferred == 0 { open } else { preferred }.into(), random)
    }

    fn fingerprint(&self, board: &Board) -> u64 {
        FxBuildHasher.hash_one(board)
    }

    /// Puts one or two ghosts anywhere, and draws the food beside him again.
    fn perturb(&self, board: &mut Board, random: &mut Random) {
        let (x, y) = board.pocman.at;
        for _ in 0..random.random_range(1..=2) {
            let at = (random.random_range(0..WIDTH), random.random_range(0..HEIGHT));
            if tile(at) != b'#' && at != (x, y) {
                board.ghosts[random.random_range(0..4)] = Walker::standing(at);
            }
        }
        let around = (-1..=1).flat_map(|east| (-1..=1).map(move |north| (x + east, y + north)));
        for cell in around.filter(|&cell| cell != (x, y) && tile(cell) == b'.') {
            board.set_food(cell, random.random_bool(0.25));
        }
    }
}
