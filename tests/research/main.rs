//! The planners and the tracker.

#[path = "../common/command.rs"]
mod command;
#[path = "../common/folder.rs"]
mod folder;
mod planners;
mod planners_library;
mod tracker;
mod tracker_command;
