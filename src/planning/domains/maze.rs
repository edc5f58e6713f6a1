//! A maze of square cells, with unit moves up, down, left and right. y points down.

use pathfinding::prelude::{astar, bfs_reach};
use rand::RngExt;

pub use super::grid::Cell;
use super::grid::Grid;
use super::{Malformed, lines};
use crate::planning::Random;
use crate::planning::lrta::Terrain;

pub const SIDE_LIMIT: i16 = 2048;
/// The share of a random maze that is wall.
const WALL_CHANCE: f64 = 0.3;
const SMALL: &str = "...#G\n##.#.\n.#.#.\nS....";

#[derive(Clone, Debug)]
pub struct Maze {
    /// Whether each cell is open.
    grid: Grid<bool>,
    pub start: Cell,
    pub goal: Cell,
    pub heuristic: Heuristic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Heuristic {
    /// One move, from anywhere
    Constant,
    #[default]
    Manhattan,
    Euclidean,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

/// The small maze of five cells by four, whose shortest path has seven moves.
impl Default for Maze {
    fn default() -> Self {
        Self::parse(SMALL, None, None).expect("a sound maze")
    }
}

impl Maze {
    /// Reads rows of `#`, `.`, `S` and `G`, or a Moving AI map. The start is the one given, or `S`,
    /// or the first open cell; the goal is the one given, or `G`, or the farthest from the start.
    pub fn parse(text: &str, start: Option<Cell>, goal: Option<Cell>) -> Result<Self, Malformed> {
        let is_map =
            lines(text).next().is_some_and(|(_, line)| line.to_lowercase().starts_with("type"));
        let letters = if is_map { moving_ai(text)? } else { drawing(text)? };
        let find = |letter| {
            let mut cells =
                letters.all().filter(|&(_, found)| found == letter).map(|(cell, _)| cell);
            let (first, second) = (cells.next(), cells.next());
            second.map_or(Ok(first), |_| {
                Err(Malformed::whole(format!("there is more than one {letter}")))
            })
        };
        let first_open = letters.all().find(|&(_, letter)| letter != '#').map(|(cell, _)| cell);
        let start = start
            .or(find('S')?)
            .or(first_open)
            .ok_or_else(|| Malformed::whole("no cell is open"))?;
        let goal = goal.or(find('G')?);
        let cells = letters.cells.iter().map(|&letter| letter != '#').collect();
        let grid = Grid { width: letters.width, height: letters.height, cells };
        let mut maze = Self { grid, start, goal: start, heuristic: Heuristic::default() };
        if let Some((x, y)) = goal.into_iter().chain([start]).find(|&cell| !maze.is_open(cell)) {
            return Err(Malformed::whole(format!("{x},{y} is not an open cell")));
        }
        maze.goal = goal
            .or_else(|| bfs_reach(start, |&cell| maze.neighbours(cell)).last())
            .unwrap_or(start);
        Ok(maze)
    }

    /// Scattered walls that leave a way from the bottom left corner to the top right.
    ///
    /// # Panics
    /// If the size is under 2.
    pub fn random(size: i16, random: &mut Random) -> Self {
        assert!(size >= 2, "a maze is at least 2 cells wide");
        loop {
            let cells = (0..i32::from(size).pow(2)).map(|_| !random.random_bool(WALL_CHANCE));
            let grid = Grid { width: size, height: size, cells: cells.collect() };
            let maze = Self {
                grid,
                start: (0, size - 1),
                goal: (size - 1, 0),
                heuristic: Heuristic::default(),
            };
            if maze.is_open(maze.start) && maze.is_open(maze.goal) && maze.shortest().is_some() {
                return maze;
            }
        }
    }

    /// Its width and height.
    pub fn size(&self) -> Cell {
        (self.grid.width, self.grid.height)
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.grid.get(cell) == Some(true)
    }

    /// The moves in a shortest path, by A*.
    pub fn shortest(&self) -> Option<u32> {
        let steps = |&cell: &Cell| self.neighbours(cell).map(|next| (next, 1));
        let manhattan =
            |cell: &Cell| u32::from(cell.0.abs_diff(self.goal.0) + cell.1.abs_diff(self.goal.1));
        astar(&self.start, steps, manhattan, |cell| self.is_goal(cell)).map(|(_, moves)| moves)
    }

    fn exits(&self, cell: Cell) -> impl Iterator<Item = Move> {
        let ways = [Move::Up, Move::Down, Move::Left, Move::Right];
        ways.into_iter().filter(move |&way| self.is_open(self.go(&cell, way).0))
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.exits(cell).map(move |way| self.go(&cell, way).0)
    }
}

fn drawing(text: &str) -> Result<Grid<char>, Malformed> {
    let read =
        |letter: char| Some(letter.to_ascii_uppercase()).filter(|&letter| "#.SG".contains(letter));
    Grid::parse(lines(text), SIDE_LIMIT, "# (wall), . (open), S (start), G (goal)", read)
}

/// `type`, `height` and `width` lines, then `map`. There `G` is ground and `S` swamp, both open.
fn moving_ai(text: &str) -> Result<Grid<char>, Malformed> {
    let mut lines = lines(text);
    let header: Vec<_> = lines.by_ref().take(4).map(|(_, line)| line.to_lowercase()).collect();
    let number = |key| header.iter().find_map(|line| line.strip_prefix(key)?.trim().parse().ok());
    let size = number("height")
        .zip(number("width"))
        .filter(|_| header.last().is_some_and(|line| line == "map"));
    let (rows, columns) = size.ok_or_else(|| {
        Malformed::whole("a map opens with the lines `type`, `height N`, `width N` and `map`")
    })?;
    let grid = Grid::parse(lines, SIDE_LIMIT, ". G S (open), @ O T W (blocked)", |letter| {
        match letter.to_ascii_uppercase() {
            '.' | 'G' | 'S' => Some('.'),
            '@' | 'O' | 'T' | 'W' => Some('#'),
            _ => None,
        }
    })?;
    grid.check_size(rows, columns)?;
    Ok(grid)
}

impl Terrain for Maze {
    type Place = Cell;
    type Move = Move;

    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == self.goal
    }

    fn moves(&self, cell: &Cell) -> impl Iterator<Item = Move> {
        self.exits(*cell)
    }

    fn go(&self, &(x, y): &Cell, way: Move) -> (Cell, f64) {
        let next = match way {
            Move::Up => (x, y - 1),
            Move::Down => (x, y + 1),
            Move::Left => (x - 1, y),
            Move::Right => (x + 1, y),
        };
        (next, 1.0)
    }

    fn heuristic(&self, cell: &Cell) -> f64 {
        let (across, down) = (f64::from(cell.0 - self.goal.0), f64::from(cell.1 - self.goal.1));
        match self.heuristic {
            Heuristic::Constant => 1.0,
            Heuristic::Manhattan => across.abs() + down.abs(),
            Heuristic::Euclidean => (across * across + down * down).sqrt(),
        }
    }

    fn reverse(&self, way: Move) -> Option<Move> {
        Some(match way {
            Move::Up => Move::Down,
            Move::Down => Move::Up,
            Move::Left => Move::Right,
            Move::Right => Move::Left,
        })
    }
}
