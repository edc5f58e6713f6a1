//! An agent's input and commands on disk, and replay.
//!
//! ```no_run
//! # use lanner::recording::{Recording, Replay};
//! let recording = Recording::open("recordings/left-07.jsonl.gz".as_ref())?;
//! let mut replay = Replay::new(&recording).expect("a player, not a coach");
//! while let Some(step) = replay.step() {
//!     let ball = replay.player().world().ball.motion.position;
//!     println!("{}: {:?} with the ball at {ball:?}", step.stamp, step.sent.body);
//! }
//! # Ok::<(), lanner::recording::Error>(())
//! ```

mod accuracy;
mod follower;
mod form;
mod header;
mod lines;
mod reader;
mod recorder;
mod records;
mod replay;
mod rerun;
mod schema;
mod shapes;
mod stamp;
mod truth;

use std::path::PathBuf;

pub use accuracy::{Accuracy, Average};
pub use follower::Follower;
pub use header::{Agent, Header};
pub use reader::{Answer, Recording, find};
pub use recorder::Recorder;
pub use replay::{Replay, Step};
pub use rerun::{Change, ChangeKind, Choice, Rerun};
pub use stamp::Stamp;
pub use truth::{Pose, Snapshot, Truth, fingerprint};

const EXTENSION: &str = "jsonl.gz";

/// Why a recording cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] crate::store::Error),
    #[error("{}: line {line}: {}", path.display(), crate::complaint::tamed(cause))]
    Malformed { path: PathBuf, line: usize, cause: String },
    #[error("{}: no recording here, such as left-07.{EXTENSION}", .0.display())]
    Empty(PathBuf),
}
