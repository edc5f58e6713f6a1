//! Recording and replay.

#[path = "../common/command.rs"]
mod command;
mod command_line;
mod format;
mod truth;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use command::{complaint, json, lanner};
use lanner::model::Parameters;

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
