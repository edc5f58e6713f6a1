//! Soccer as a MAXQ graph.
//!
//! ```text
//! Root ─┬─ Attack ──── Shoot, Dribble, Pass, Intercept, Position
//!       ├─ Defense ─── Block, Trap, Mark, Formation, KeepGoal
//!       └─ Restart ─── LineUp, Take, Wait, and those above that the rules allow
//!                         │
//!                      KickTo, TackleTo, NavTo ── kick, tackle, dash, turn, catch, move
//! ```
//!
//! A behaviour in the middle row is a bet, a [`Prospect`]: a chance, and where the ball is after
//! success and after failure. Its parent proposes many and the planner works out the best few.
//! Every value is in expected goals. Another crate adds behaviours as [`OwnTask`]s.

mod appraisal;
mod arrival;
mod attack;
mod chance;
mod decide;
mod defense;
mod explanation;
mod intention;
mod own;
mod pace;
mod practice;
mod prospect;
mod restart;
mod root;
mod scene;
mod skills;
mod survey;
mod task;

pub use appraisal::{Action, Appraisal, Endings};
pub use arrival::Arrival;
pub use decide::{Decider, Decision};
pub use explanation::{Branch, Candidate, Explanation};
pub use intention::{Intention, IntentionKind, Whim};
pub use own::{Offer, OwnTask, Parent};
pub use practice::Skill;
pub use prospect::{Ending, Prospect};
pub use scene::Scene;
pub use survey::Survey;
pub use task::Task;
