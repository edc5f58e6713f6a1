//! Learning real-time A* (Korf, 1990), for a walker who learns where a move leads only by making it.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::best;

/// A world of certain moves with positive costs.
pub trait Terrain {
    type Place: Clone + Hash + Eq;
    type Move: Copy + PartialEq;

    fn is_goal(&self, place: &Self::Place) -> bool;
    /// Ties go to the earliest.
    fn moves(&self, place: &Self::Place) -> impl Iterator<Item = Self::Move>;
    /// Where a move leads, and its cost.
    fn go(&self, place: &Self::Place, way: Self::Move) -> (Self::Place, f64);
    /// The cost to a goal, at the least.
    fn heuristic(&self, place: &Self::Place) -> f64;
    /// The move that undoes this one at the same cost, for [`Habits::assume_reversible`].
    fn reverse(&self, _way: Self::Move) -> Option<Self::Move> {
        None
    }
}

/// Departures from the textbook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    /// Having made a move, know the way back without trying it.
    pub assume_reversible: bool,
    /// Take an untried move whenever there is one.
    pub untried_first: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Trial {
    pub moves: u64,
    pub cost: f64,
    pub arrived: bool,
    /// Whether it changed the tables. A trial that arrives without doing so took a shortest path.
    pub learned: bool,
}

/// The tables, which last from trial to trial. Each move takes constant time.
pub struct Lrta<T: Terrain> {
    habits: Habits,
    indices: FxHashMap<T::Place, u32>,
    places: Vec<Known<T::Place>>,
    exits: Vec<Exit<T::Move>>,
}

struct Known<Place> {
    place: Place,
    heuristic: f64,
    /// The learned cost to a goal.
    estimate: f64,
    exits: Range<u32>,
}

#[derive(Clone, Copy)]
struct Exit<Move> {
    way: Move,
    /// Where it leads and its cost, once tried.
    result: Option<(u32, f64)>,
}

impl<T: Terrain> Lrta<T> {
    pub fn new(habits: Habits) -> Self {
        Self { habits, indices: FxHashMap::default(), places: Vec::new(), exits: Vec::new() }
    }

    /// The learned cost to a goal from a place that has been visited.
    pub fn estimate(&self, place: &T::Place) -> Option<f64> {
        self.indices.get(place).map(|&index| self.places[index as usize].estimate)
    }

    /// Walks from `start` until a goal, a dead end or `move_limit`, and tells `moved` of each move.
    pub fn trial(
        &mut self,
        terrain: &T,
        start: T::Place,
        move_limit: u64,
        mut moved: impl FnMut(T::Move),
    ) -> Trial {
        let (mut here, mut trial) = (self.index(terrain, start), Trial::default());
        loop {
            trial.arrived = terrain.is_goal(&self.places[here].place);
            if trial.arrived || trial.moves == move_limit {
                return trial;
            }
            let untried = self
                .exits(here)
                .find(|&exit| self.habits.untried_first && self.exits[exit].result.is_none());
            let Some(exit) = untried.or_else(|| Some(self.cheapest(here)?.0)) else { return trial };
            let Exit { way, result } = self.exits[exit];
            let (next, cost) = result.unwrap_or_else(|| self.explore(terrain, here, exit));
            let estimate = self.cheapest(here).map_or(f64::INFINITY, |(_, cost)| cost);
            trial.learned |= result.is_none() || estimate != self.places[here].estimate;
            self.places[here].estimate = estimate;
            trial.moves += 1;
            trial.cost += cost;
            moved(way);
            here = next as usize;
        }
    }

    fn index(&mut self, terrain: &T, place: T::Place) -> usize {
        *self.indices.entry(place).or_insert_with_key(|place| {
            let first = self.exits.len() as u32;
            self.exits.extend(terrain.moves(place).map(|way| Exit { way, result: None }));
            let heuristic = if terrain.is_goal(place) { 0.0 } else { terrain.heuristic(place) };
            let exits = first..self.exits.len() as u32;
            self.places.push(Known { place: place.clone(), heuristic, estimate: heuristic, exits });
            self.places.len() as u32 - 1
        }) as usize
    }

    fn exits(&self, index: usize) -> Range<usize> {
        let Range { start, end } = self.places[index].exits;
        start as usize..end as usize
    }

    /// The exit with the least cost to a goal, and that cost. An untried one is hoped to be ideal.
    fn cheapest(&self, index: usize) -> Option<(usize, f64)> {
        let saving = |&exit: &usize| match self.exits[exit].result {
            Some((next, cost)) => -(cost + self.places[next as usize].estimate),
            None => -self.places[index].heuristic,
        };
        best(self.exits(index), saving).map(|(exit, saving)| (exit, -saving))
    }

    fn explore(&mut self, terrain: &T, here: usize, exit: usize) -> (u32, f64) {
        let way = self.exits[exit].way;
        let (place, cost) = terrain.go(&self.places[here].place, way);
        let next = self.index(terrain, place);
        self.exits[exit].result = Some((next as u32, cost));
        let back = terrain.reverse(way).filter(|_| self.habits.assume_reversible);
        if let Some(back) = self.exits(next).find(|&exit| Some(self.exits[exit].way) == back) {
            self.exits[back].result = Some((here as u32, cost));
        }
        (next as u32, cost)
    }
}
