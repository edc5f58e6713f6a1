//! Monte-Carlo tree search. One [`Search`] is four planners:
//!
//! | | [`Rule::Ucb`] | [`Rule::Thompson`] |
//! |---|---|---|
//! | On an [`Observed`](super::Observed) MDP | UCT | DNG-MCTS |
//! | On any other [`Pomdp`](super::Pomdp) | POMCP | D²NG-POMCP |
//!
//! ```
//! use lanner::planning::domains::taxi::{Action, Taxi};
//! use lanner::planning::mcts::{NormalGamma, Rule, Search};
//! use lanner::planning::{Budget, Observed, Random, min_min};
//! use rand::SeedableRng;
//!
//! let taxi = Taxi::new(5);
//! let at_the_passenger = taxi.starts().next().unwrap();
//! let guide = min_min(&taxi, taxi.starts()).unwrap();
//! let mut search = Search::new(Rule::Thompson(NormalGamma::prior(10.0)), 100);
//! let (problem, random) = (Observed::guided(&taxi, &guide), &mut Random::seed_from_u64(1));
//! let action = search.plan(&problem, &[at_the_passenger], Budget::Iterations(5000), random);
//! assert_eq!(action, Some(Action::Pickup));
//! ```

mod dirichlet;
mod posterior;
mod search;
mod statistics;
mod thompson;
mod ucb;

pub use posterior::NormalGamma;
pub use search::Search;
pub use statistics::{Backup, Rule};
pub use ucb::Exploration;
