//! Dietterich's Taxi with slippery moves, on a grid of any size (eTaxi). y points up.

mod hierarchy;

pub use hierarchy::Task;

use crate::planning::{Mdp, Outcome};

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

    fn drive(&self, (x, y): Cell, (east, north): Cell) -> Cell {
        let length = (self.size - 1) / 2;
        let column = x.min(x + east);
        let walled = east != 0
            && (((column == 0 || column == self.size - 3) && y < length)
                || (column == 1 && y >= self.size - length));
        let inside = |coordinate: i16| coordinate.clamp(0, self.size - 1);
        if walled { (x, y) } else { (inside(x + east), inside(y + north)) }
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
        let (east, north) = match action {
            Action::North => (0, 1),
            Action::South => (0, -1),
            Action::East => (1, 0),
            Action::West => (-1, 0),
            Action::Pickup | Action::Putdown => {
                let passenger = state.served(action).unwrap_or(state.passenger);
                return outcomes
                    .push(Outcome { probability: 1.0, state: State { passenger, ..*state } });
            }
        };
        let ways =
            [(1.0 - 2.0 * SLIP, (east, north)), (SLIP, (north, east)), (SLIP, (-north, -east))];
        outcomes.extend(ways.map(|(probability, way)| Outcome {
            probability,
            state: State { taxi: self.drive(state.taxi, way), ..*state },
        }));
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
        let values = value_iteration(taxi, taxi.starts(), 1e-9);
        taxi.starts().map(|start| values[&start]).sum::<f64>() / taxi.starts().count() as f64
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
