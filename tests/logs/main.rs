//! Reading logs, finding what happened in them, and `lanner stats`; and bad input of every kind.

#[path = "../common/command.rs"]
mod command;
mod damage;
mod events;
#[path = "../fuzzing/mod.rs"]
mod fuzzing;
mod ledger;
mod limits;
mod play;
mod reading;
#[allow(dead_code)]
#[path = "../simulator/scene.rs"]
mod scene;
mod stats;
mod story;
