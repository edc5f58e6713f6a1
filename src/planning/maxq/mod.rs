//! MAXQ-OP: online planning over a hierarchy of tasks (Bai, Wu and Chen, 2015).
//!
//! Describe the tasks with [`Hierarchy`], then ask a [`Planner`] for a [`Plan`] at every step and
//! carry out its primitive.
//!
//! ```
//! use lanner::planning::domains::taxi::{Action, Task, Taxi};
//! use lanner::planning::maxq::Planner;
//! use rand::SeedableRng;
//!
//! let taxi = Taxi::new(5);
//! let at_the_passenger = taxi.starts().next().unwrap();
//! let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
//! let plan = Planner::default().plan(&taxi, Task::Root, &at_the_passenger, &mut random);
//! assert_eq!(plan.to_string(), "Root > Get > Pickup");
//! assert_eq!(plan.primitive(), Some(&Task::Act(Action::Pickup)));
//! ```

mod hierarchy;
mod next_action;
mod plan;
mod planner;
#[cfg(test)]
mod tests;

pub use hierarchy::{Breadth, Child, Completion, Hierarchy, Search, Status};
pub use plan::{MAX_HEIGHT, Plan, Step, Trial};
pub use planner::Planner;
