//! Dirichlet posteriors over whatever has been seen, many of them in one arena.

use super::posterior::gamma;
use crate::planning::{Random, best};

/// Further numbers join the nearest in their list, so that continuous ones stay cheap.
const MOST_NUMBERS: u32 = 6;

/// A list of counts, linked through [`Tallies`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dirichlet {
    head: u32,
    length: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Tallies<T>(Vec<Tally<T>>);

#[derive(Clone, Copy, Debug)]
pub(super) struct Tally<T> {
    pub item: T,
    pub count: u32,
    next: u32,
}

impl<T: Copy + PartialEq> Tallies<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, dirichlet: &mut Dirichlet, item: T) {
        let found = self.list(*dirichlet).find(|(_, tally)| tally.item == item);
        if let Some((at, _)) = found {
            self.0[at].count += 1;
        } else {
            self.0.push(Tally { item, count: 1, next: dirichlet.head });
            *dirichlet = Dirichlet { head: self.0.len() as u32 - 1, length: dirichlet.length + 1 };
        }
    }

    /// The sum of the items' values by their expected weights.
    pub fn mean(&self, dirichlet: Dirichlet, value: impl Fn(Tally<T>) -> f64) -> f64 {
        self.average(dirichlet, |tally| (tally.count.into(), value(tally)))
    }

    /// The sum of drawn values by drawn weights.
    pub fn draw(
        &self,
        dirichlet: Dirichlet,
        random: &mut Random,
        value: impl Fn(Tally<T>, &mut Random) -> f64,
    ) -> f64 {
        if dirichlet.length == 1 {
            return value(self.0[dirichlet.head as usize], random);
        }
        self.average(dirichlet, |tally| (gamma(tally.count.into(), random), value(tally, random)))
    }

    /// The mean and variance of that sum, given those of each value.
    pub fn moments(
        &self,
        dirichlet: Dirichlet,
        moments: impl Fn(Tally<T>) -> (f64, f64),
    ) -> (f64, f64) {
        let (mut total, mut sum, mut squares, mut doubt) = (0.0, 0.0, 0.0, 0.0);
        for (_, tally) in self.list(dirichlet) {
            let ((mean, variance), count) = (moments(tally), f64::from(tally.count));
            total += count;
            sum += count * mean;
            squares += count * mean * mean;
            doubt += count * (count + 1.0) * variance;
        }
        let mean = sum / total;
        (mean, (doubt + (squares - sum * mean).max(0.0)) / (total * (total + 1.0)))
    }

    fn list(&self, dirichlet: Dirichlet) -> impl Iterator<Item = (usize, Tally<T>)> {
        (0..dirichlet.length).scan(dirichlet.head as usize, |at, _| {
            let tally = self.0[*at];
            Some((std::mem::replace(at, tally.next as usize), tally))
        })
    }

    /// `weigh` gives a weight and a value.
    fn average(&self, dirichlet: Dirichlet, mut weigh: impl FnMut(Tally<T>) -> (f64, f64)) -> f64 {
        let (mut total, mut sum) = (0.0, 0.0);
        for (weight, value) in self.list(dirichlet).map(|(_, tally)| weigh(tally)) {
            total += weight;
            sum += weight * value;
        }
        sum / total
    }
}

impl Tallies<f64> {
    pub fn add_number(&mut self, dirichlet: &mut Dirichlet, number: f64) {
        if dirichlet.length < MOST_NUMBERS {
            return self.add(dirichlet, number);
        }
        let nearest = best(self.list(*dirichlet), |(_, tally)| -(tally.item - number).abs());
        if let Some(((at, _), _)) = nearest {
            let tally = &mut self.0[at];
            tally.count += 1;
            tally.item += (number - tally.item) / f64::from(tally.count);
        }
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use rand::SeedableRng;

    use super::super::posterior::normal;
    use super::*;
    use crate::estimate::Mean;

    fn seen(numbers: impl IntoIterator<Item = f64>) -> (Tallies<f64>, Dirichlet) {
        let (mut tallies, mut dirichlet) = (Tallies::new(), Dirichlet::default());
        numbers.into_iter().for_each(|number| tallies.add_number(&mut dirichlet, number));
        (tallies, dirichlet)
    }

    #[test]
    fn the_moments_are_those_of_the_draws() {
        let (tallies, dirichlet) = seen([1.0, 9.0, 1.0, 4.0, 1.0, 9.0]);
        let random = &mut Random::seed_from_u64(1);
        let mut draw =
            || tallies.draw(dirichlet, random, |one, random| normal(one.item, 2.0, random));
        let draws: Mean = (0..50_000).map(|_| draw()).collect();
        let (mean, variance) = tallies.moments(dirichlet, |one| (one.item, 4.0));
        assert_relative_eq!(draws.mean().unwrap(), mean, max_relative = 0.01);
        assert_relative_eq!(draws.variance().unwrap(), variance, max_relative = 0.03);
    }

    #[test]
    fn continuous_numbers_keep_their_mean_in_a_short_list() {
        let (tallies, dirichlet) = seen((0..1000).map(f64::from));
        assert_eq!(dirichlet.length, MOST_NUMBERS);
        assert_relative_eq!(tallies.mean(dirichlet, |one| one.item), 499.5, epsilon = 1e-9);
    }
}
