//! The racetrack of Barto, Bradtke and Singh (1995): reach the finish in the fewest steps.

use rand::RngExt;

use super::grid::{Cell, Grid};
use super::{Malformed, lines};
use crate::planning::{Mdp, Outcome, Random};

const SIDE_LIMIT: i16 = 256;
/// The chance that the wheels spin, and the car keeps its velocity.
const SKID: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct Racetrack {
    grid: Grid<Ground>,
    starts: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ground {
    Wall,
    Track,
    Start,
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Car {
    /// The first step puts it on one of the start cells.
    Waiting,
    Racing {
        at: Cell,
        velocity: Cell,
    },
    Finished,
}

impl std::str::FromStr for Racetrack {
    type Err = Malformed;

    /// `dim: ROWS COLUMNS`, and then the grid.
    fn from_str(text: &str) -> Result<Self, Malformed> {
        let mut lines = lines(text);
        let (line, header) = lines.next().unwrap_or((1, ""));
        let header = header.to_lowercase();
        let words: Vec<_> =
            header.split([':', ' ', '\t']).filter(|word| !word.is_empty()).collect();
        let size = if let ["dim", rows, columns] = words[..] {
            rows.parse().ok().zip(columns.parse().ok())
        } else {
            None
        };
        let (rows, columns) =
            size.ok_or_else(|| Malformed::at(line, "expected `dim: ROWS COLUMNS`"))?;
        let grid =
            Grid::parse(lines, SIDE_LIMIT, "x (wall), . (track), s (start), g (goal)", |letter| {
                match letter.to_ascii_lowercase() {
                    'x' => Some(Ground::Wall),
                    '.' => Some(Ground::Track),
                    's' => Some(Ground::Start),
                    'g' => Some(Ground::Goal),
                    _ => None,
                }
            })?;
        grid.check_size(rows, columns)?;
        let starts: Vec<_> = grid
            .all()
            .filter(|&(_, ground)| ground == Ground::Start)
            .map(|(cell, _)| cell)
            .collect();
        if starts.is_empty() || !grid.cells.contains(&Ground::Goal) {
            return Err(Malformed::whole("a track needs a start `s` and a goal `g`"));
        }
        Ok(Self { grid, starts })
    }
}

impl Racetrack {
    /// The car meets one cell in each row that it enters, or every cell if it keeps to its row.
    #[inline]
    fn drive(&self, (x, y): Cell, velocity @ (across, down): Cell) -> Car {
        let mut at = (x, y);
        let (rows, length) = (down.abs(), if down == 0 { across.abs() } else { down.abs() });
        for part in 1..=length {
            let next = match rows {
                0 => (x + part * across.signum(), y),
                1 => (x + across, y + down),
                _ => {
                    (x + (2 * part * across + rows).div_euclid(2 * rows), y + part * down.signum())
                }
            };
            match self.grid.get(next) {
                None | Some(Ground::Wall) => return at_rest(at),
                Some(Ground::Goal) => return Car::Finished,
                Some(Ground::Track | Ground::Start) => at = next,
            }
        }
        Car::Racing { at, velocity }
    }
}

/// One of nine, by number.
fn acceleration(number: u8) -> Cell {
    (i16::from(number % 3) - 1, i16::from(number / 3) - 1)
}

fn at_rest(at: Cell) -> Car {
    Car::Racing { at, velocity: (0, 0) }
}

impl Mdp for Racetrack {
    type State = Car;
    /// The acceleration.
    type Action = Cell;

    fn is_terminal(&self, car: &Car) -> bool {
        *car == Car::Finished
    }

    fn actions(&self, car: &Car) -> impl Iterator<Item = Cell> {
        if *car == Car::Waiting { 4..5 } else { 0..9 }.map(acceleration)
    }

    fn reward(&self, _: &Car, _: Cell) -> f64 {
        -1.0
    }

    fn successors(&self, car: &Car, (across, down): Cell, outcomes: &mut Vec<Outcome<Car>>) {
        if let Car::Racing { at, velocity } = *car {
            let ways = [(1.0 - SKID, (velocity.0 + across, velocity.1 + down)), (SKID, velocity)];
            outcomes.extend(
                ways.map(|(probability, way)| Outcome { probability, state: self.drive(at, way) }),
            );
        } else {
            let probability = 1.0 / self.starts.len() as f64;
            outcomes
                .extend(self.starts.iter().map(|&at| Outcome { probability, state: at_rest(at) }));
        }
    }

    #[inline]
    fn sample(&self, car: &Car, (across, down): Cell, random: &mut Random) -> Car {
        let Car::Racing { at, velocity } = *car else {
            return at_rest(self.starts[random.random_range(0..self.starts.len())]);
        };
        let grip = i16::from(!random.random_bool(SKID));
        self.drive(at, (velocity.0 + grip * across, velocity.1 + grip * down))
    }

    fn rollout_action(&self, _: &Car, random: &mut Random) -> Option<Cell> {
        Some(acceleration(random.random_range(0..9)))
    }
}
