//! Shortest paths. A search runs millions of them on a few dozen towns, so they allocate nothing.

use arrayvec::ArrayVec;

use super::{Journey, MOST_TOWNS, Road, Snow, Traveller};

/// The cheapest ways from one town.
pub(super) struct Paths<'a> {
    pub costs: [f32; MOST_TOWNS],
    /// The towns whose costs are final.
    reached: u128,
    /// Each road that improved a town's cost, with the town that it leaves.
    improvements: ArrayVec<(u8, &'a Road), { 2 * super::MOST_ROADS }>,
}

impl Traveller {
    /// A* to the goal, or with `to_goal` false, Dijkstra's search to every town.
    #[inline]
    pub(super) fn paths(
        &self,
        from: u8,
        to_goal: bool,
        is_usable: impl Fn(u8, &Road) -> bool,
    ) -> Paths<'_> {
        let mut paths =
            Paths { costs: [f32::INFINITY; MOST_TOWNS], reached: 0, improvements: ArrayVec::new() };
        // A rank above a town's number: floats that are not negative sort as their bits do.
        let mut open = ArrayVec::<u64, { 2 * super::MOST_ROADS }>::new();
        paths.costs[usize::from(from)] = 0.0;
        open.push(from.into());
        while let Some((place, _)) = open.iter().enumerate().min_by_key(|&(_, &key)| key) {
            let town = open.swap_remove(place) as u8;
            if paths.reached >> town & 1 == 1 {
                continue;
            }
            paths.reached |= 1 << town;
            if to_goal && town == self.goal() {
                break;
            }
            for road in &self.roads[usize::from(town)] {
                let (to, cost) = (usize::from(road.to), paths.costs[usize::from(town)] + road.cost);
                if (cost < paths.costs[to]) & is_usable(town, road) && paths.reached >> to & 1 == 0
                {
                    paths.costs[to] = cost;
                    paths.improvements.push((town, road));
                    let rank = if to_goal { cost + self.clear_costs[to] } else { cost };
                    open.push(u64::from(rank.to_bits()) << 8 | u64::from(road.to));
                }
            }
        }
        paths
    }

    /// The cost of each town by roads seen to be open, and the towns that those reach.
    pub(super) fn known_costs(&self, journey: &Journey) -> ([f32; MOST_TOWNS], u128) {
        let is_seen = |town, road: &Road| journey.has_visited(town) | journey.has_visited(road.to);
        let paths = self.paths(journey.at, false, |town, road| {
            is_seen(town, road) & !journey.snow.blocks(road)
        });
        (paths.costs, paths.reached)
    }

    /// The best route to the goal if unseen roads are open, last road first.
    pub(super) fn hopeful_route(&self, journey: &Journey) -> Option<ArrayVec<&Road, MOST_TOWNS>> {
        let paths = self.paths(journey.at, true, |_, road| !journey.snow.blocks(road));
        let (mut route, mut town) = (ArrayVec::new(), self.goal());
        for &(from, road) in paths.improvements.iter().rev() {
            if road.to == town {
                route.push(road);
                town = from;
            }
        }
        (town == journey.at).then_some(route)
    }

    /// The cost of that route: a heuristic. It is zero at a dead end.
    pub fn hopeful_cost(&self, journey: &Journey) -> f64 {
        self.hopeful_route(journey).iter().flatten().map(|road| f64::from(road.cost)).sum()
    }

    pub(super) fn leads_to_goal(&self, from: u8, snow: &Snow) -> bool {
        let (mut found, mut open) = ([false; MOST_TOWNS], ArrayVec::<u8, MOST_TOWNS>::new());
        found[usize::from(from)] = true;
        open.push(from);
        while let Some(town) = open.pop().filter(|_| !found[usize::from(self.goal())]) {
            for road in &self.roads[usize::from(town)] {
                if !found[usize::from(road.to)] & !snow.blocks(road) {
                    found[usize::from(road.to)] = true;
                    open.push(road.to);
                }
            }
        }
        found[usize::from(self.goal())]
    }
}
