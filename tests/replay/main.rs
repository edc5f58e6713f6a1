//! Recording and replay.

mod command_line;
mod format;
mod truth;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use assert_cmd::Command;
use lanner::model::Parameters;
use serde_json::Value;

fn lanner(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lanner"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

fn json(folder: &Path, arguments: &str) -> Value {
    let done = lanner(folder, arguments).arg("--json").assert().success();
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

fn complaint(folder: &Path, arguments: &str) -> String {
    let done = lanner(folder, arguments).assert().failure();
    String::from_utf8_lossy(&done.get_output().stderr).into()
}

const SHORT: &str = "match --budget fast server::half_time=10";

/// Holds `rec`, `logs/match-1.rcg` and `bold.toml`, the parameters that the left side played with.
static PLAYED: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("replay");
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir_all(&folder).unwrap();
    let mut parameters = Parameters::default();
    for entry in parameters.entries() {
        *entry.value += 0.2 * (entry.range.end() - *entry.value);
    }
    std::fs::write(folder.join("bold.toml"), parameters.to_toml()).unwrap();
    json(&folder, &format!("{SHORT} --seed 1 --left lanner:parameters=bold.toml --record rec"));
    folder
});
