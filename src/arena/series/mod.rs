//! A series of matches, kept in a folder: the plan, and one file for each match that has ended.

mod plan;
mod report;
mod run;
#[cfg(test)]
mod tests;

pub use plan::{Plan, Shard, Slot};
pub use report::{Comparison, Cost, Report, Row, SequentialTest};

use super::{Error, Failure, Played, Signature, fingerprint};
use crate::store::{self, At, Document};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const PLAN: &str = "series.json";
const RESULTS: &str = "results";

/// One match's file in a series' folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The identity of its series.
    pub series: Signature,
    #[serde(flatten)]
    pub slot: Slot,
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl Document for Record {
    const FORMAT: &'static str = "lanner result";
    const VERSION: u32 = 1;
}

/// A score, or the reason that there is none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Played(Played),
    Failed(Failure),
}

impl Record {
    pub fn played(&self) -> Option<&Played> {
        if let Outcome::Played(played) = &self.outcome { Some(played) } else { None }
    }
}

type Charter = super::Charter<Plan>;

impl Document for Plan {
    const FORMAT: &'static str = "lanner series";
    const VERSION: u32 = 1;
}

/// A series' folder, with the results that it holds so far.
pub struct Series {
    folder: PathBuf,
    identity: Signature,
    plan: Plan,
    records: BTreeMap<usize, Record>,
}

impl Series {
    /// Begins a series in `folder`, or takes up the one there if it is the same. The number of
    /// games and the test may change. `program` is this build of `lanner`.
    pub fn begin(folder: &Path, plan: Plan, program: &Path) -> Result<Self, Error> {
        plan.check()?;
        let charter = Charter { identity: plan.identity(fingerprint(program)?)?, plan };
        std::fs::create_dir_all(folder.join(RESULTS)).at(folder)?;
        if !charter.claim(&folder.join(PLAN))? {
            return Err(another_series(folder));
        }
        Self::read(folder, charter)
    }

    /// For its plan and its report; [`Series::begin`] checks that it can go on.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let charter: Charter = store::load(&folder.join(PLAN))?;
        charter.plan.check()?;
        Self::read(folder, charter)
    }

    fn read(folder: &Path, Charter { identity, plan }: Charter) -> Result<Self, Error> {
        let mut series = Self { folder: folder.into(), identity, plan, records: BTreeMap::new() };
        series.gather(folder)?;
        Ok(series)
    }

    /// Takes in, without copying them, the new results in a folder of the same series.
    pub fn gather(&mut self, folder: &Path) -> Result<(), Error> {
        let charter: Charter = store::load(&folder.join(PLAN))?;
        if charter.identity != self.identity {
            return Err(another_series(folder));
        }
        for path in store::list(&folder.join(RESULTS))? {
            let index = path
                .file_name()
                .and_then(|name| name.to_str()?.strip_suffix(".json")?.parse().ok());
            let is_new =
                |index: &usize| *index < self.plan.matches() && !self.records.contains_key(index);
            let Some(index) = index.filter(is_new) else { continue };
            let record: Record = store::load(&path)?;
            if (record.series, record.slot) != (self.identity, self.plan.slot(index)) {
                return Err(another_series(&path));
            }
            self.records.insert(index, record);
        }
        Ok(())
    }

    /// Lets the matches that failed be played again.
    pub fn forget_failures(&mut self, shard: Shard) -> Result<(), Error> {
        let failed = |_: &usize, record: &mut Record| {
            record.played().is_none() && shard.holds(&self.plan, record.slot)
        };
        for (index, _) in self.records.extract_if(.., failed) {
            let path = result_path(&self.folder, index);
            std::fs::remove_file(&path).at(path)?;
        }
        Ok(())
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The matches still to play: none once the test has its answer.
    pub fn pending(&self, shard: Shard) -> Vec<Slot> {
        let count =
            if report::is_decided(&self.plan, &self.records) { 0 } else { self.plan.matches() };
        let missing = (0..count).filter(|index| !self.records.contains_key(index));
        missing
            .map(|index| self.plan.slot(index))
            .filter(|&slot| shard.holds(&self.plan, slot))
            .collect()
    }

    /// The candidate's goal difference in each match; with two, the first's less the second's.
    pub fn advantages(&self) -> impl Iterator<Item = f64> {
        report::samples(&self.plan, &self.records, 0..self.plan.matches())
    }

    /// What a match's logs and its folder of recordings are called.
    pub fn match_name(index: usize) -> String {
        format!("match-{index:06}")
    }

    pub fn report(&self) -> Report {
        Report::new(&self.plan, &self.records)
    }
}

fn result_path(folder: &Path, index: usize) -> PathBuf {
    folder.join(RESULTS).join(format!("{index:06}.json"))
}

fn another_series(path: &Path) -> Error {
    Error::Setup(format!(
        "{} belongs to another series: a side, one of its files, the rules, the seed, the server \
         or this build of lanner differs",
        path.display()
    ))
}
