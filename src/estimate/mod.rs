//! Means with their intervals, and a sequential test on a mean.

mod mean;
mod sprt;

pub use mean::{Estimate, Mean};
pub use sprt::{Sprt, Verdict};

/// A goal difference with this mean and a standard deviation of about 2, as real matches have.
#[cfg(test)]
fn goal_difference(mean: f64, random: &mut rand::rngs::Xoshiro256PlusPlus) -> f64 {
    use rand::RngExt;
    let mut goals = |rate: f64| (0..40).filter(|_| random.random_bool(rate / 40.0)).count() as f64;
    goals(2.0 + mean) - goals(2.0)
}
