//! This build of `lanner`, held still for a long run.

use super::{Error, Signature};
use crate::store::At;
use std::path::Path;

/// Tells one build from another.
pub fn fingerprint(program: &Path) -> Result<Signature, Error> {
    Ok(Signature::of(&std::fs::read(program).at(program)?))
}

/// A copy of this build that outlasts a recompilation during the run.
pub fn pin(program: &Path, folder: &Path) -> Result<tempfile::TempPath, Error> {
    let folder = folder.canonicalize().at(folder)?;
    let copy = tempfile::Builder::new().prefix("lanner-").tempfile_in(&folder).at(folder)?;
    let copy = copy.into_temp_path();
    std::fs::metadata(program).at(program)?;
    std::fs::copy(program, &copy).at(&copy)?;
    Ok(copy)
}
