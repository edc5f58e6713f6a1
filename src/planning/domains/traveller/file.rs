//! The graph format of Eyerich, Keller and Helmert: `p TOWNS ROADS`, then a line for each road.

use rand::SeedableRng;

use super::{MOST_ROADS, MOST_TOWNS, Road, Traveller};
use crate::planning::Random;
use crate::planning::domains::{Malformed, lines};

/// Arriving has an outcome for each way that snow may lie on a town's roads.
const MOST_ROADS_A_TOWN: usize = 16;
const COST_LIMIT: f64 = 1e9;
/// An episode draws weather until it leaves a way to the goal, so one of this many must.
const WEATHER_DRAWS: usize = 100_000;

/// The numbers after a line's opening `letter`.
fn numbers<const COUNT: usize>(line: &str, letter: &str) -> Option<[f64; COUNT]> {
    let mut words = line.split_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case(letter))?;
    words.map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()?.try_into().ok()
}

fn whole(number: f64, least: usize, most: usize) -> Option<usize> {
    (number.fract() == 0.0 && (least as f64..=most as f64).contains(&number))
        .then_some(number as usize)
}

fn add_road(roads: &mut [Vec<Road>], number: usize, text: &str) -> Result<(), String> {
    let [from, to, open_chance, cost] =
        numbers(text, "e").ok_or("expected `e FROM TO CHANCE COST`")?;
    let town = |town| {
        whole(town, 1, roads.len()).ok_or(format!("{town} is not a town from 1 to {}", roads.len()))
    };
    let ends = [town(from)? - 1, town(to)? - 1];
    if ends[0] == ends[1] {
        return Err("a road must join two towns".into());
    }
    if !(0.0..=1.0).contains(&open_chance) {
        return Err(format!("{open_chance} is not a chance from 0 to 1"));
    }
    if !(0.0..=COST_LIMIT).contains(&cost) {
        return Err(format!("{cost} is not a cost from 0 to {COST_LIMIT}"));
    }
    for [from, to] in [ends, [ends[1], ends[0]]] {
        if roads[from].len() == MOST_ROADS_A_TOWN {
            return Err(format!("town {} has over {MOST_ROADS_A_TOWN} roads", from + 1));
        }
        roads[from].push(Road {
            number: number as u16,
            to: to as u8,
            cost: cost as f32,
            open_chance,
        });
    }
    Ok(())
}

impl std::str::FromStr for Traveller {
    type Err = Malformed;

    fn from_str(text: &str) -> Result<Self, Malformed> {
        let mut lines = lines(text);
        let (line, header) = lines.next().unwrap_or((1, ""));
        let [towns, count] =
            numbers(header, "p").ok_or_else(|| Malformed::at(line, "expected `p TOWNS ROADS`"))?;
        let limits = format!("a graph has 2 to {MOST_TOWNS} towns and 1 to {MOST_ROADS} roads");
        let size = whole(towns, 2, MOST_TOWNS).zip(whole(count, 1, MOST_ROADS));
        let (towns, count) = size.ok_or_else(|| Malformed::at(line, limits))?;
        let found = lines.clone().count();
        if found != count {
            return Err(Malformed::at(
                line,
                format!("this promises {count} roads, but {found} lines follow"),
            ));
        }
        let mut roads = vec![Vec::new(); towns];
        for (number, (line, text)) in lines.enumerate() {
            add_road(&mut roads, number, text).map_err(|fault| Malformed::at(line, fault))?;
        }
        let mut graph = Self { roads, clear_costs: Vec::new(), optimistic_rollouts: true };
        let costs = graph.paths(graph.goal(), false, |_, _| true).costs;
        graph.clear_costs = costs[..towns].to_vec();
        for roads in &mut graph.roads {
            roads.sort_by(|a, b| costs[usize::from(b.to)].total_cmp(&costs[usize::from(a.to)]));
        }
        let random = &mut Random::seed_from_u64(0);
        if (0..WEATHER_DRAWS).all(|_| graph.passable_snow(random).is_none()) {
            return Err(Malformed::whole(format!(
                "there is hardly ever a way from town 1 to town {towns}"
            )));
        }
        Ok(graph)
    }
}
