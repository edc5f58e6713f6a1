//! Reading logs, finding what happened in them, and `lanner stats`.

mod events;
mod ledger;
mod play;
mod reading;
#[allow(dead_code)]
#[path = "../simulator/scene.rs"]
mod scene;
mod stats;
mod story;
