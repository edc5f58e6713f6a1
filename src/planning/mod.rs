//! Planners that know nothing of soccer, and the domains that prove them.
//!
//! | Implement | To plan with |
//! |---|---|
//! | [`Mdp`] | [`value_iteration`], [`Lrtdp`], [`aot`], and through [`Observed`] UCT and DNG-MCTS |
//! | [`Pomdp`] | POMCP and D²NG-POMCP: [`mcts::Search`] and a [`Belief`] |
//! | [`maxq::Hierarchy`] | MAXQ-OP |
//! | [`lrta::Terrain`] | LRTA* |

mod aot;
pub mod bandit;
mod belief;
pub mod bench;
mod budget;
pub mod domains;
mod graph;
pub mod lrta;
mod lrtdp;
pub mod maxq;
pub mod mcts;
mod pomdp;
mod problem;
mod value_iteration;

pub use aot::aot;
pub use belief::Belief;
pub use budget::{Budget, thread_time};
pub use lrtdp::Lrtdp;
pub use pomdp::{Observed, Pomdp, Step};
pub use problem::{Mdp, Outcome, draw_outcome, run_episode};
pub use value_iteration::{Solution, Unsolved, min_min, value_iteration};

/// Fast, and the same on every machine.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The first item of greatest score, with that score.
fn best<T>(
    items: impl IntoIterator<Item = T>,
    mut score: impl FnMut(&T) -> f64,
) -> Option<(T, f64)> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(score, item)| (item, score))
}
