//! The file that says which run a folder holds, so that two are never mixed.

use super::Signature;
use crate::store::{self, Document};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// It is stored in the plan's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charter<P> {
    /// A hash of all that decides the results. The rest of the plan may change.
    pub identity: Signature,
    #[serde(flatten)]
    pub plan: P,
}

impl<P: Document> Document for Charter<P> {
    const FORMAT: &'static str = P::FORMAT;
    const VERSION: u32 = P::VERSION;
}

impl<P: Document + PartialEq> Charter<P> {
    /// Stores it. False, with nothing written, if the file is another run's.
    pub fn claim(&self, path: &Path) -> Result<bool, store::Error> {
        match path.exists().then(|| store::load::<Self>(path)).transpose()? {
            Some(before) if before.identity != self.identity => Ok(false),
            Some(before) if before == *self => Ok(true),
            _ => store::save(path, self).map(|()| true),
        }
    }
}
