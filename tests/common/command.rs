//! Running the binary in a folder, with arguments split at spaces.

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

pub fn lanner(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lanner"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

pub fn json(folder: &Path, arguments: &str) -> Value {
    let done = lanner(folder, arguments).arg("--json").assert().success();
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

pub fn complaint(folder: &Path, arguments: &str) -> String {
    let done = lanner(folder, arguments).assert().failure();
    String::from_utf8_lossy(&done.get_output().stderr).into()
}
