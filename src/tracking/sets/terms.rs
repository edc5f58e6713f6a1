//! The likelihood of a set is a sum over who made which detection. Three ways to take it.

use std::collections::BinaryHeap;

use smallvec::{SmallVec, smallvec};

use crate::tracking::murty::{Columns, ranked};

/// Murty's method stops at a term of this share of the best: for `Ranked`, and for `Pairs`.
const LEAST_TERM: f64 = 0.01;
const LEAST_ASSIGNMENT: f64 = 0.1;
/// `Pairs` stops at a pair of this share of the first that fits.
const LEAST_PAIR: f64 = 0.001;
const MOST_PAIRS: usize = 1000;
/// A table of n people gets at most this many terms over n, so a throng costs bounded time.
const EFFORT: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Pruning {
    /// One ranking by Murty's method, with misses and false detections among the choices
    Ranked,
    /// As published: pairs of false and missed subsets by a heap, and Murty's method within each
    Pairs,
}

/// The factors of a likelihood.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// For each person, the chance that he goes undetected.
    pub misses: Vec<f64>,
    /// For each detection, its density as a false one.
    pub clutter: Vec<f64>,
    /// For each person and then each detection, the density of that pair.
    pub pairs: Vec<f64>,
}

/// One association.
#[derive(Clone, Debug)]
pub struct Term {
    /// The logarithm of its weight, over that of missing everyone and believing no detection.
    pub gain: f64,
    /// For each person, his detection, or a number past the last.
    pub detections: Columns,
}

impl Table {
    /// The terms worth summing, of which there is at least one, best first.
    pub fn terms(&self, pruning: Pruning) -> Vec<Term> {
        let mut terms = match pruning {
            Pruning::Ranked => Vec::new(),
            Pruning::Pairs if self.misses.len().max(self.clutter.len()) > 64 => Vec::new(),
            Pruning::Pairs => self.by_pairs(),
        };
        if terms.is_empty() {
            terms = self.by_rank();
        }
        terms.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        terms
    }

    fn odds(&self, person: usize, detection: usize) -> f64 {
        self.pairs[person * self.clutter.len() + detection]
            / (self.misses[person] * self.clutter[detection])
    }

    fn cost(&self, person: usize, detection: usize) -> f64 {
        -libm::log(self.odds(person, detection))
    }

    fn most_terms(&self) -> usize {
        (EFFORT / self.misses.len().max(1)).max(1)
    }

    fn by_rank(&self) -> Vec<Term> {
        let (people, detections) = (self.misses.len(), self.clutter.len());
        let mut costs = Vec::with_capacity(people * (detections + people));
        for person in 0..people {
            costs.extend((0..detections).map(|detection| self.cost(person, detection)));
            costs.extend((0..people).map(|own| if own == person { 0.0 } else { f64::INFINITY }));
        }
        let found = ranked(people, &costs, -libm::log(LEAST_TERM), self.most_terms());
        found.into_iter().map(|(cost, detections)| Term { gain: -cost, detections }).collect()
    }

    fn by_pairs(&self) -> Vec<Term> {
        let (false_sets, missed_sets) = (subsets(&self.clutter), subsets(&self.misses));
        // Positive floats are in the order of their bits.
        let entry = |i: usize, j: usize| {
            Some(((false_sets.get(i)?.0 * missed_sets.get(j)?.0).to_bits(), i, j))
        };
        let mut heap = BinaryHeap::from_iter(entry(0, 0));
        let (mut terms, mut floor) = (Vec::new(), 0.0_f64);
        for _ in 0..MOST_PAIRS {
            let Some((bits, i, j)) = heap.pop().filter(|top| f64::from_bits(top.0) >= floor) else {
                break;
            };
            // Each pair has one parent, so it is pushed once.
            heap.extend(entry(i, j + 1).into_iter().chain(entry(i + 1, 0).filter(|_| j == 0)));
            self.add_bijections(false_sets[i].1, missed_sets[j].1, &mut terms);
            if !terms.is_empty() {
                floor = floor.max(LEAST_PAIR * f64::from_bits(bits));
            }
        }
        terms
    }

    fn add_bijections(&self, false_set: u64, missed_set: u64, terms: &mut Vec<Term>) {
        let rest = |set: u64, count| (0..count).filter(|one| set >> one & 1 == 0).collect();
        let people: Columns = rest(missed_set, self.misses.len());
        let believed: Columns = rest(false_set, self.clutter.len());
        if people.len() != believed.len() {
            return;
        }
        let row = |&person| believed.iter().map(move |&detection| self.cost(person, detection));
        let costs: SmallVec<[f64; 16]> = people.iter().flat_map(row).collect();
        let margin = -libm::log(LEAST_ASSIGNMENT);
        for (cost, columns) in ranked(people.len(), &costs, margin, self.most_terms()) {
            let mut detections: Columns = smallvec![usize::MAX; self.misses.len()];
            people
                .iter()
                .zip(columns)
                .for_each(|(&one, column)| detections[one] = believed[column]);
            terms.push(Term { gain: -cost, detections });
        }
    }

    /// The gain of all the terms together, in time exponential in the number of detections.
    pub fn exact_gain(&self) -> f64 {
        // For each subset of the detections, the sum over the ways that the people so far use it.
        let mut sums = vec![0.0; 1 << self.clutter.len()];
        sums[0] = 1.0;
        for person in 0..self.misses.len() {
            for used in (0..sums.len()).rev() {
                for detection in (0..self.clutter.len()).filter(|one| used >> one & 1 == 1) {
                    sums[used] += sums[used ^ 1 << detection] * self.odds(person, detection);
                }
            }
        }
        libm::log(sums.iter().sum())
    }

    /// How many terms the whole sum has.
    pub fn exact_count(&self) -> f64 {
        let (people, detections) = (self.misses.len(), self.clutter.len());
        let of_each_size = (0..people.min(detections)).scan(1.0, |count, matched| {
            *count *= ((people - matched) * (detections - matched)) as f64 / (matched + 1) as f64;
            Some(*count)
        });
        1.0 + of_each_size.sum::<f64>()
    }
}

/// The heaviest subsets as bits, each after the product of its members' weights, heaviest first.
fn subsets(weights: &[f64]) -> Vec<(f64, u64)> {
    let mut sets = vec![(1.0, 0)];
    for (index, weight) in weights.iter().enumerate() {
        for set in 0..sets.len() {
            sets.push((sets[set].0 * weight, sets[set].1 | 1 << index));
        }
        sets.sort_by(|a, b| b.0.total_cmp(&a.0));
        sets.truncate(MOST_PAIRS);
    }
    sets
}

/// The gain of these terms together. The best must be first.
pub fn total_gain(terms: &[Term]) -> f64 {
    let shares = terms.iter().map(|term| libm::exp(term.gain - terms[0].gain));
    terms[0].gain + libm::log(shares.sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_abs_diff_eq;

    #[test]
    fn every_way_to_sum_gives_the_figure_worked_by_hand() {
        let table =
            Table { misses: vec![0.5; 2], clutter: vec![0.5; 2], pairs: vec![1.0, 0.5, 0.75, 1.0] };
        // Nobody detected; four single pairs; two bijections.
        let expected = libm::log(1.0 + (4.0 + 2.0 + 3.0 + 4.0) + (16.0 + 6.0));
        assert_abs_diff_eq!(table.exact_gain(), expected, epsilon = 1e-12);
        assert_eq!(table.exact_count(), 7.0);
        for pruning in [Pruning::Ranked, Pruning::Pairs] {
            let terms = table.terms(pruning);
            assert_eq!((terms.len(), &terms[0].detections[..]), (7, &[0, 1][..]));
            assert_abs_diff_eq!(total_gain(&terms), expected, epsilon = 1e-12);
        }
    }

    #[test]
    fn pruning_a_plain_case_keeps_few_terms_and_nearly_all_the_sum() {
        let pairs = (0..25).map(|cell| if cell % 6 == 0 { 2.0 } else { 0.01 }).collect();
        let table = Table { misses: vec![0.1; 5], clutter: vec![0.01; 5], pairs };
        assert_eq!(table.exact_count(), 1546.0);
        for pruning in [Pruning::Ranked, Pruning::Pairs] {
            let terms = table.terms(pruning);
            assert!(terms.len() < 30);
            assert!((0.0..0.01).contains(&(table.exact_gain() - total_gain(&terms))));
        }
    }
}
