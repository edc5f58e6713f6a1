//! `lanner drill`, `fit`, `tune`, `improve` and the help, run as a user would.

#[path = "../common/command.rs"]
mod command;
mod fitting;
#[path = "../common/folder.rs"]
mod folder;
mod formations;
mod help;
mod improving;
mod local;
mod manual;
mod scenes;
#[cfg(target_os = "linux")]
mod servers;
mod stray_shot;
mod tuning;

use command::{LANNER, complaint, json, lanner, printed};
use folder::Folder;
use lanner::arena::drill::{Drill, Scene};
use lanner::game::{Plane, PlayerId};
use serde_json::Value;
use stray_shot::{STRAY_SHOT, check_stray_shots, watch};

const DRILL: &str = "drill --budget=fast";

fn folder() -> Folder {
    Folder::with(&[("shot.toml", STRAY_SHOT)])
}

#[track_caller]
fn drill(folder: &Folder, arguments: &str) -> Value {
    json(folder, &format!("{DRILL} {arguments}"))
}

fn results(report: &Value, row: usize) -> &[Value] {
    report["rows"][row]["results"].as_array().unwrap()
}
