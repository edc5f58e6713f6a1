//! The planners and the tracker.

#[path = "../common/command.rs"]
mod command;
mod tracker;
mod tracker_command;
