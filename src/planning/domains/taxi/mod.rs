//! Dietterich's Taxi with slippery moves, on a grid of any size (eTaxi). y points up.

mod hierarchy;

pub use hierarchy::Task;

use std::ops::RangeInclusive;

use rand::RngExt;

use crate::planning::{Mdp, Outcome, Random};

type Cell = (i16, i16);

const DELIVERY_REWARD: f64 = 20.0;
const STEP_REWARD: f64 = -1.0;
const MISTAKE_REWARD: f64 = -10.0;
/// The chance of slipping to each side.
const SLIP: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Taxi {
    size: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub taxi: Cell,
    pub passenger: Passenger,
    pub destination: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passenger {
    Waiting(Cell),
    Aboard,
    Delivered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    North,
    South,
    East,
    West,
    Pickup,
    Putdown,
}

const MOVES: [Action; 4] = [Action::North, Action::South, Action::East, Action::West];

impl Taxi {
    /// The classic problem has size 5.
    ///
    /// # Panics
    /// If the size is under 5, where the walls would not fit.
    pub fn new(size: u8) -> Self {
        assert!(size >= 5, "a Taxi grid is at least 5 cells wide");
        Self { size: i16::from(size) }
    }

    pub fn size(&self) -> u32 {
        self.size.unsigned_abs().into()
    }

    fn stops(&self) -> [Cell; 4] {
        let last = self.size - 1;
        [(0, 0), (0, last), (last - 1, 0), (last, last)]
    }

    /// Every start, all equally likely.
    pub fn starts(&self) -> impl Iterator<Item = State> {
        let (size, stops) = (self.size, self.stops());
        let cells = (0..size).flat_map(move |x| (0..size).map(move |y| (x, y)));
        cells.flat_map(move |taxi| {
            stops.into_iter().flat_map(move |origin| {
                let others = stops.into_iter().filter(move |&stop| stop != origin);
                others.map(move |destination| State {
                    taxi,
                    passenger: Passenger::Waiting(origin),
                    destination,
                })
            })
        })
    }

    /// The rows in which no wall stands between this column and the next.
    fn gap(&self, column: i16) -> RangeInclusive<i16> {
        let (length, last) = ((self.size - 1) / 2, self.size - 1);
        let from_bottom = if column == 0 || column == self.size - 3 { length } else { 0 };
        from_bottom..=if column == 1 { last - length } else { last }
    }

    fn drive(&self, (x, y): Cell, (east, north): Cell) -> Cell {
        let walled = east != 0 && !self.gap(x.min(x + east)).contains(&y);
        let inside = |coordinate: i16| coordinate.clamp(0, self.size - 1);
        if walled { (x, y) } else { (inside(x + east), inside(y + north)) }
    }

    /// A `slip` of 0 goes as intended, and 1 and 2 to the sides.
    fn after(&self, state: &State, action: Action, slip: usize) -> State {
        let Some((east, north)) = action.way() else {
            return State { passenger: state.served(action).unwrap_or(state.passenger), ..*state };
        };
        let way = [(east, north), (north, east), (-north, -east)][slip];
        State { taxi: self.drive(state.taxi, way), ..*state }
    }
}

impl Action {
    fn way(self) -> Option<Cell> {
        match self {
            Self::North => Some((0, 1)),
            Self::South => Some((0, -1)),
            Self::East => Some((1, 0)),
            Self::West => Some((-1, 0)),
            Self::Pickup | Self::Putdown => None,
        }
    }
}

impl State {
    /// What a pickup or a putdown makes of the passenger, if it is legal.
    fn served(&self, action: Action) -> Option<Passenger> {
        match (action, self.passenger) {
            (Action::Pickup, Passenger::Waiting(cell)) if cell == self.taxi => {
                Some(Passenger::Aboard)
            }
            (Action::Putdown, Passenger::Aboard) if self.destination == self.taxi => {
                Some(Passenger::Delivered)
            }
            _ => None,
        }
    }
}

impl Mdp for Taxi {
    type State = State;
    type Action = Action;

    fn is_terminal(&self, state: &State) -> bool {
        state.passenger == Passenger::Delivered
    }

    fn actions(&self, _: &State) -> impl Iterator<Item = Action> {
        MOVES.into_iter().chain([Action::Pickup, Action::Putdown])
    }

    fn reward(&self, state: &State, action: Action) -> f64 {
        match (action, state.served(action)) {
            (_, Some(Passenger::Delivered)) => DELIVERY_REWARD,
            (Action::Pickup | Action::Putdown, None) => MISTAKE_REWARD,
            _ => STEP_REWARD,
        }
    }

    fn successors(&self, state: &State, action: Action, outcomes: &mut Vec<Outcome<State>>) {
        let chances: &[f64] =
            if action.way().is_some() { &[1.0 - 2.0 * SLIP, SLIP, SLIP] } else { &[1.0] };
        outcomes.extend(chances.iter().enumerate().map(|(slip, &probability)| Outcome {
            probability,
            state: self.after(state, action, slip),
        }));
    }

    fn sample(&self, state: &State, action: Action, random: &mut Random) -> State {
        let luck: f64 = random.random();
        self.after(state, action, usize::from(luck < 2.0 * SLIP) + usize::from(luck < SLIP))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;

    use super::*;
    use crate::planning::maxq::Planner;
    use crate::planning::{run_episode, value_iteration};

    fn optimum(taxi: &Taxi) -> f64 {
        let values = value_iteration(taxi, taxi.starts()).unwrap();
        taxi.starts().map(|start| values.value(&start).unwrap()).sum::<f64>()
            / taxi.starts().count() as f64
    }

    #[test]
    fn value_iteration_finds_the_known_optima() {
        assert!((optimum(&Taxi::new(5)) - 3.955).abs() < 0.0005);
        assert!((optimum(&Taxi::new(10)) + 12.94).abs() < 0.005);
    }

    #[test]
    fn maxq_op_plays_as_well_as_value_iteration() {
        let taxi = Taxi::new(5);
        let (mut planner, mut random) = (Planner::default(), Xoshiro256PlusPlus::seed_from_u64(1));
        let starts: Vec<State> = taxi.starts().collect();
        let episodes = 100 * starts.len();
        let returns = starts.iter().cycle().take(episodes).map(|&start| {
            run_episode(&taxi, start, 100, &mut random, |state, random| {
                planner.plan(&taxi, Task::Root, state, random).primitive()?.action()
            })
        });
        let mean = returns.sum::<f64>() / episodes as f64;
        println!("MAXQ-OP {mean:.3} over {episodes} episodes; optimum {:.3}", optimum(&taxi));
        // Three standard errors: given the start, a return varies by about 2.7.
        assert!((mean - optimum(&taxi)).abs() < 0.05, "{mean}");
    }
}
