//! Finds the logs that the user means, and analyses them on every core.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::{Analysis, Recordings};
use crate::model::Models;
use crate::protocol::log::{Log, LogError};

/// Logs for each thread between two hand-overs. It bounds the memory.
const ROUND: usize = 32;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Log(#[from] LogError),
    #[error(transparent)]
    Recording(#[from] crate::recording::Error),
    #[error("{0}")]
    Folder(#[from] walkdir::Error),
    #[error("{}: no .rcg or .rcl file is in this folder", .0.display())]
    NoLog(PathBuf),
}

/// Files are taken whatever their names, and folders are searched for `.rcg` and `.rcl`. A text log
/// is left out if its game log is there too, so that no match counts twice.
pub fn find_logs(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut logs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            logs.push(path.clone());
            continue;
        }
        let before = logs.len();
        for entry in WalkDir::new(path).sort_by_file_name() {
            let file = entry?.into_path();
            if ["rcg", "rcl"].iter().any(|kind| stem(&file, kind).is_some()) && !file.is_dir() {
                logs.push(file);
            }
        }
        if logs.len() == before {
            return Err(Error::NoLog(path.clone()));
        }
    }
    let games: HashSet<_> = logs.iter().filter_map(|log| stem(log, "rcg")).collect();
    logs.retain(|log| stem(log, "rcl").is_none_or(|stem| !games.contains(&stem)));
    Ok(logs)
}

/// The path without this extension, and without `.gz` after it.
fn stem(path: &Path, extension: &str) -> Option<PathBuf> {
    let strip = |path: &Path, extension| {
        path.extension()?.eq_ignore_ascii_case(extension).then(|| path.with_extension(""))
    };
    strip(strip(path, "gz").as_deref().unwrap_or(path), extension)
}

/// Hands each log's result to `take`, in the order of `logs`. `models` price the losses.
pub fn analyse_all(
    logs: &[PathBuf],
    models: &Models,
    recordings: &Recordings,
    mut take: impl FnMut(Result<Analysis, Error>),
) {
    let analyse = |path: &PathBuf| {
        let mut analysis = Analysis::of(Log::open(path)?, models)?;
        recordings.explain(path, &mut analysis).map(|()| analysis)
    };
    for round in logs.chunks(ROUND * rayon::current_num_threads()) {
        let results: Vec<_> = round.par_iter().with_max_len(1).map(analyse).collect();
        results.into_iter().for_each(&mut take);
    }
}
