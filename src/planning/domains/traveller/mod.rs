//! The Canadian traveller: go from the first town to the last, by roads that snow may have blocked.
//! A road's state is seen from either end. A dead end, with no way left to the goal, costs nothing.

mod file;
mod routes;

use rand::RngExt;

use super::bits::members;
use crate::planning::{Mdp, Outcome, Random, run_episode};

const MOST_TOWNS: usize = 128;
const MOST_ROADS: usize = 320;

#[derive(Clone, Debug)]
pub struct Traveller {
    /// By town. Those that lead nearest to the goal come last.
    roads: Vec<Vec<Road>>,
    /// By town: the cost to the goal with no snow.
    clear_costs: Vec<f32>,
    /// Whether rollouts take the best route as if unseen roads were open, or go anywhere.
    pub optimistic_rollouts: bool,
}

#[derive(Clone, Copy, Debug)]
struct Road {
    number: u16,
    to: u8,
    cost: f32,
    open_chance: f64,
}

/// The roads that are blocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Snow([u64; MOST_ROADS / 64]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Journey {
    at: u8,
    visited: u128,
    /// As far as it has been seen.
    snow: Snow,
    is_over: bool,
}

/// To a new town, by the shortest way that is known to be open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub to: u8,
    pub cost: f32,
}

impl Snow {
    fn blocks(&self, road: &Road) -> bool {
        self.0[usize::from(road.number / 64)] >> (road.number % 64) & 1 == 1
    }

    fn fall(&mut self, road: &Road, is_blocked: bool) {
        self.0[usize::from(road.number / 64)] |= u64::from(is_blocked) << (road.number % 64);
    }
}

impl Journey {
    fn has_visited(&self, town: u8) -> bool {
        self.visited >> town & 1 == 1
    }
}

fn draw_blocked(road: &Road, random: &mut Random) -> bool {
    random.random::<f64>() >= road.open_chance
}

impl Traveller {
    fn goal(&self) -> u8 {
        (self.roads.len() - 1) as u8
    }

    pub fn towns(&self) -> u32 {
        self.roads.len() as u32
    }

    /// Snow that leaves a way to the goal.
    pub fn weather(&self, random: &mut Random) -> Snow {
        loop {
            if let Some(snow) = self.passable_snow(random) {
                return snow;
            }
        }
    }

    fn passable_snow(&self, random: &mut Random) -> Option<Snow> {
        let mut snow = Snow::default();
        for (town, roads) in self.roads.iter().enumerate() {
            for road in roads.iter().filter(|road| usize::from(road.to) > town) {
                snow.fall(road, draw_blocked(road, random));
            }
        }
        self.leads_to_goal(0, &snow).then_some(snow)
    }

    /// The journey after a leg in this weather. The first leg of the default journey is to the
    /// first town, and is free.
    pub fn travel(&self, journey: &Journey, leg: Leg, weather: &Snow) -> Journey {
        self.arrive(journey, leg.to, |road| weather.blocks(road))
    }

    fn unseen_roads(&self, journey: &Journey, town: u8) -> impl Iterator<Item = &Road> {
        let visited = if town == self.goal() { u128::MAX } else { journey.visited };
        self.roads[usize::from(town)].iter().filter(move |road| visited >> road.to & 1 == 0)
    }

    /// Moves to `town` and sees its roads.
    fn enter(&self, journey: &mut Journey, town: u8, mut is_blocked: impl FnMut(&Road) -> bool) {
        for road in self.unseen_roads(&{ *journey }, town) {
            journey.snow.fall(road, is_blocked(road));
        }
        journey.at = town;
        journey.visited |= 1 << town;
    }

    fn arrive(
        &self,
        journey: &Journey,
        town: u8,
        is_blocked: impl FnMut(&Road) -> bool,
    ) -> Journey {
        let mut next = *journey;
        self.enter(&mut next, town, is_blocked);
        let is_stuck = next.snow != journey.snow && !self.leads_to_goal(town, &next.snow);
        Journey { is_over: town == self.goal() || is_stuck, ..next }
    }

    /// The optimist's route stays the best until he finds it blocked, so only then is it planned.
    fn roll_out_optimistically(
        &self,
        mut journey: Journey,
        mut legs: u32,
        random: &mut Random,
    ) -> f64 {
        let mut cost = 0.0;
        while let Some(route) = self.hopeful_route(&journey) {
            for road in route.iter().rev() {
                if journey.snow.blocks(road) {
                    break;
                }
                cost += f64::from(road.cost);
                if journey.has_visited(road.to) {
                    journey.at = road.to;
                    continue;
                }
                self.enter(&mut journey, road.to, |road| draw_blocked(road, random));
                legs -= 1;
                if legs == 0 || road.to == self.goal() {
                    return -cost;
                }
            }
        }
        -cost
    }
}

impl Mdp for Traveller {
    type State = Journey;
    type Action = Leg;

    fn is_terminal(&self, journey: &Journey) -> bool {
        journey.is_over
    }

    fn actions(&self, journey: &Journey) -> impl Iterator<Item = Leg> {
        let (costs, reached) = self.known_costs(journey);
        members(reached & !journey.visited).map(move |to| Leg { to, cost: costs[usize::from(to)] })
    }

    fn reward(&self, _: &Journey, leg: Leg) -> f64 {
        -f64::from(leg.cost)
    }

    fn successors(&self, journey: &Journey, leg: Leg, outcomes: &mut Vec<Outcome<Journey>>) {
        for weather in 0..1_u32 << self.unseen_roads(journey, leg.to).count() {
            let (mut probability, mut bits) = (1.0, weather);
            let state = self.arrive(journey, leg.to, |road| {
                let is_blocked = bits & 1 == 1;
                probability *= if is_blocked { 1.0 - road.open_chance } else { road.open_chance };
                bits >>= 1;
                is_blocked
            });
            outcomes.push(Outcome { probability, state });
        }
    }

    fn sample(&self, journey: &Journey, leg: Leg, random: &mut Random) -> Journey {
        self.arrive(journey, leg.to, |road| draw_blocked(road, random))
    }

    fn rollout_action(&self, journey: &Journey, random: &mut Random) -> Option<Leg> {
        if !self.optimistic_rollouts || journey.visited == 0 {
            return rand::seq::IteratorRandom::choose(self.actions(journey), random);
        }
        let mut cost = 0.0;
        self.hopeful_route(journey)?.iter().rev().find_map(|road| {
            cost += road.cost;
            (!journey.has_visited(road.to)).then_some(Leg { to: road.to, cost })
        })
    }

    fn rollout(&self, journey: Journey, steps: u32, random: &mut Random) -> f64 {
        if self.optimistic_rollouts && journey.visited != 0 && !journey.is_over && steps > 0 {
            return self.roll_out_optimistically(journey, steps, random);
        }
        run_episode(self, journey, steps, random, |journey, random| {
            self.rollout_action(journey, random)
        })
    }
}
