//! Rules for choosing among arms that win or lose.

use rand::RngExt;
use rand_distr::Gamma;

use super::{Random, best};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The best draw from each arm's posterior, which starts as Beta(1, 1).
    Thompson,
    /// The best mean plus √(2 ln pulls / the arm's pulls).
    Ucb1,
    /// The same with √pulls for ln pulls, so it explores far more.
    UcbRoot,
    /// The best mean half of the time, and otherwise any arm.
    Greedy,
    RoundRobin,
    Uniform,
}

/// What a [`Rule`] has learned of the arms: `choose` one, pull it, and `record` the result.
#[derive(Clone, Debug)]
pub struct Bandit {
    rule: Rule,
    arms: Vec<Arm>,
    pulls: usize,
}

#[derive(Clone, Copy, Debug)]
struct Arm {
    /// Losses and wins.
    counts: [u32; 2],
    mean: f64,
    /// √(2 / pulls).
    doubt: f64,
    /// A beta draw is one gamma draw's share of two.
    posterior: [Gamma<f64>; 2],
}

fn gamma_after(count: u32) -> Gamma<f64> {
    Gamma::new(f64::from(count) + 1.0, 1.0).expect("a positive shape")
}

impl Bandit {
    /// # Panics
    /// If there are no arms.
    pub fn new(rule: Rule, arms: usize) -> Self {
        assert!(arms > 0, "a bandit needs an arm");
        let arm =
            Arm { counts: [0; 2], mean: 0.0, doubt: f64::INFINITY, posterior: [gamma_after(0); 2] };
        Self { rule, arms: vec![arm; arms], pulls: 0 }
    }

    /// The arm to pull next. Every rule starts with one pull of each.
    pub fn choose(&self, random: &mut Random) -> usize {
        match self.rule {
            _ if self.pulls < self.arms.len() => self.pulls,
            Rule::Thompson => self.best_arm(|arm| {
                let [loss, win] = arm.posterior.map(|gamma| random.sample(gamma));
                win / (win + loss)
            }),
            Rule::Ucb1 => self.upper_bound(libm::log(self.pulls as f64)),
            Rule::UcbRoot => self.upper_bound((self.pulls as f64).sqrt()),
            Rule::Greedy if random.random() => self.recommend(),
            Rule::Greedy | Rule::Uniform => random.random_range(0..self.arms.len()),
            Rule::RoundRobin => self.pulls % self.arms.len(),
        }
    }

    fn upper_bound(&self, age: f64) -> usize {
        let urge = age.sqrt();
        self.best_arm(|arm| arm.mean + urge * arm.doubt)
    }

    pub fn record(&mut self, arm: usize, won: bool) {
        self.pulls += 1;
        let (arm, side) = (&mut self.arms[arm], usize::from(won));
        arm.counts[side] += 1;
        arm.posterior[side] = gamma_after(arm.counts[side]);
        let [losses, wins] = arm.counts.map(f64::from);
        (arm.mean, arm.doubt) = (wins / (wins + losses), (2.0 / (wins + losses)).sqrt());
    }

    /// The arm with the best mean so far.
    pub fn recommend(&self) -> usize {
        self.best_arm(|arm| arm.mean)
    }

    fn best_arm(&self, mut score: impl FnMut(&Arm) -> f64) -> usize {
        best(self.arms.iter().enumerate(), |(_, arm)| score(arm)).map_or(0, |((index, _), _)| index)
    }
}
