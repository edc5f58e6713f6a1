//! A density over sets, fitted to a population of them.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::Set;
use super::likelihood::Likelihood;
use crate::tracking::Point;

/// The deviation of the kernel, in metres.
pub const BANDWIDTH: f64 = 0.25;

/// A negative binomial count of people, each placed by a kernel estimate.
pub struct Density {
    /// The parameters of the count.
    alpha: f64,
    chance: f64,
    floor: f64,
    /// For each person who was asked for, what each label's members add to the estimate there.
    kernels: BTreeMap<usize, Vec<(usize, f64)>>,
}

impl Density {
    /// Fits `population`, to be evaluated on the sets of `asked`.
    pub fn fit(population: &[Set], asked: &[Set], likelihood: &Likelihood) -> Self {
        let place = |person: usize| likelihood.people[person].0.state.mean.xy();
        let counts = census(population);
        let centres: Vec<(usize, Point<2>, f64)> =
            counts.iter().map(|(&(label, person), &count)| (label, place(person), count)).collect();
        let (alpha, particles) = (2.0 + counts.values().sum::<f64>(), population.len() as f64);
        let variance = BANDWIDTH * BANDWIDTH;
        let kernels_at = |place: Point<2>| {
            let of_labels = centres.chunk_by(|a, b| a.0 == b.0).map(|pool| {
                let near = pool.iter().filter_map(|(_, centre, count)| {
                    let squares = (centre - place).norm_squared() / variance;
                    (squares < 25.0).then(|| count * libm::exp(-squares / 2.0))
                });
                (pool[0].0, near.sum::<f64>() / (TAU * variance))
            });
            of_labels.filter(|&(_, sum)| sum > 0.0).collect()
        };
        let mut kernels = BTreeMap::new();
        for member in asked.iter().flatten() {
            kernels.entry(member.person).or_insert_with(|| kernels_at(place(member.person)));
        }
        // A newcomer may be anywhere, so the estimate has a floor.
        let floor = particles * likelihood.settings.births;
        Self { alpha, chance: 1.0 / (2.0 + particles), floor, kernels }
    }

    /// The logarithm of n! · C(n + α - 1, n) · pⁿ · (1 - p)^α · Π K(s). K leaves out the labels of
    /// the set's other members, or each person would vouch for a twin at his side.
    pub fn log(&self, set: &Set) -> f64 {
        let members = set.iter().enumerate().map(|(earlier, member)| {
            let counts = |label| label == member.label || set.iter().all(|one| one.label != label);
            let kernels = self.kernels[&member.person].iter().filter(|(label, _)| counts(*label));
            let place = (kernels.map(|(_, sum)| sum).sum::<f64>() + self.floor) / self.alpha;
            libm::log((self.alpha + earlier as f64) * self.chance * place)
        });
        members.sum::<f64>() + self.alpha * libm::log1p(-self.chance)
    }
}

/// How many there are of each label and person.
fn census(population: &[Set]) -> BTreeMap<(usize, usize), f64> {
    let mut counts = BTreeMap::new();
    for member in population.iter().flatten() {
        *counts.entry((member.label, member.person)).or_default() += 1.0;
    }
    counts
}
