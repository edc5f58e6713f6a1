//! Running the binary in a folder, with arguments split as a shell would.

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

pub const LANNER: &str = env!("CARGO_BIN_EXE_lanner");

pub fn lanner(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(LANNER);
    command.current_dir(folder).args(shlex::split(arguments).unwrap());
    command
}

#[track_caller]
pub fn printed(folder: &Path, arguments: &str) -> String {
    let done = lanner(folder, arguments).assert().success();
    String::from_utf8_lossy(&done.get_output().stdout).into()
}

#[track_caller]
pub fn json(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&printed(folder, &format!("{arguments} --json"))).unwrap()
}

/// What a command says that fails with nothing to report.
#[track_caller]
pub fn complaint(folder: &Path, arguments: &str) -> String {
    let done = lanner(folder, arguments).assert().failure().stdout("");
    String::from_utf8_lossy(&done.get_output().stderr).into()
}
