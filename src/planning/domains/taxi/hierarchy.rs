//! Taxi's MAXQ graph.

use std::fmt;

use super::{Action, Cell, DELIVERY_REWARD, MOVES, Passenger, SLIP, STEP_REWARD, State, Taxi};
use crate::planning::maxq::{Child, Hierarchy, Search, Status};
use crate::planning::{Mdp, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Task {
    Root,
    Get,
    Put,
    Nav(Cell),
    Act(Action),
}

impl Task {
    pub fn action(&self) -> Option<Action> {
        if let Self::Act(action) = self { Some(*action) } else { None }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nav((x, y)) => write!(out, "Nav({x}, {y})"),
            Self::Act(action) => write!(out, "{action:?}"),
            _ => write!(out, "{self:?}"),
        }
    }
}

impl Taxi {
    /// The reward for driving between two cells: the min-min distance, at the pace that slips allow.
    /// A heuristic that hopes for more makes idling until the depth limit look better than driving.
    fn drive_reward(&self, from: Cell, to: Cell) -> f64 {
        let (mut row, mut climbed, east) = (from.1, 0, (to.0 - from.0).signum());
        for passed in 0..(to.0 - from.0).abs() {
            let column = from.0 + passed * east;
            let gap = self.gap(column.min(column + east));
            let next = row.clamp(*gap.start(), *gap.end());
            (row, climbed) = (next, climbed + (next - row).abs());
        }
        let moves = (to.0 - from.0).abs() + climbed + (to.1 - row).abs();
        STEP_REWARD * f64::from(moves) / (1.0 - 2.0 * SLIP)
    }
}

impl Hierarchy for Taxi {
    type State = State;
    type Task = Task;
    type Context = (Task, State);

    fn status(&self, task: &Task, state: &State) -> Status {
        match (*task, state.passenger) {
            (Task::Act(action), _) => Status::Primitive(self.reward(state, action)),
            (Task::Nav(stop), _) if stop == state.taxi => Status::Terminal(0.0),
            (Task::Root | Task::Put, Passenger::Delivered) | (Task::Get, Passenger::Aboard) => {
                Status::Terminal(0.0)
            }
            (Task::Get, Passenger::Delivered) | (Task::Put, Passenger::Waiting(_)) => {
                Status::Inactive
            }
            _ => Status::Active,
        }
    }

    fn search(&self, task: &Task) -> Search {
        // Deep enough to see round the walls on the way across the grid.
        let across = 3 * self.size();
        Search::exhaustive(if let Task::Nav(_) = task { across } else { 2 })
    }

    fn heuristic(&self, task: &Task, state: &State) -> f64 {
        let get = |origin| self.drive_reward(state.taxi, origin) + STEP_REWARD;
        let put = |origin| self.drive_reward(origin, state.destination) + DELIVERY_REWARD;
        match (*task, state.passenger) {
            (Task::Nav(stop), _) => self.drive_reward(state.taxi, stop),
            (Task::Get, Passenger::Waiting(origin)) => get(origin),
            (_, Passenger::Waiting(origin)) => get(origin) + put(origin),
            _ => put(state.taxi),
        }
    }

    fn children(&self, task: &Task, _: &State, out: &mut Vec<Child<Task>>) {
        let mut errand = |action| {
            out.extend(self.stops().map(|stop| Child::from(Task::Nav(stop))));
            out.push(Task::Act(action).into());
        };
        match task {
            Task::Get => errand(Action::Pickup),
            Task::Put => errand(Action::Putdown),
            Task::Root => out.extend([Task::Get, Task::Put].map(Child::from)),
            Task::Nav(_) => out.extend(MOVES.map(|action| Child::from(Task::Act(action)))),
            Task::Act(_) => {}
        }
    }

    /// A composite task is taken to reach its goal.
    fn outcomes(&self, task: &Task, state: &State, out: &mut Vec<Outcome<State>>) {
        let (taxi, passenger) = match (*task, state.passenger) {
            (Task::Act(action), _) => return self.successors(state, action, out),
            (Task::Nav(stop), passenger) => (stop, passenger),
            (Task::Get, Passenger::Waiting(origin)) => (origin, Passenger::Aboard),
            _ => (state.destination, Passenger::Delivered),
        };
        out.push(Outcome { probability: 1.0, state: State { taxi, passenger, ..*state } });
    }

    /// What a task ignores is blanked, so that more states share a result.
    fn context(&self, task: &Task, state: &State) -> Option<(Task, State)> {
        let relevant = match task {
            Task::Nav(_) => State { passenger: Passenger::Aboard, destination: (0, 0), ..*state },
            Task::Get => State { destination: (0, 0), ..*state },
            _ => *state,
        };
        Some((*task, relevant))
    }
}
