//! What a tuning run is asked to do. All that it plays follows from this alone.

use super::space::section;
use super::{Cut, Moment};
use crate::arena::drill::Scene;
use crate::arena::{Conditions, Entrant, Error, Lineup, Signature};
use crate::store::At;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Drills that lean on a section's parameters.
const DRILLS: &[(&str, &[&str])] = &[
    ("pass", &["passing", "positioning", "attack"]),
    ("dribble", &["dribbling", "attack"]),
    ("shoot", &["shooting", "attack"]),
    ("intercept", &["interception", "passing", "attack"]),
    ("position", &["positioning", "attack"]),
    ("defense", &["blocking", "defending"]),
    ("goalie", &["goalkeeping", "defending"]),
];
const OTHER_DRILLS: &[&str] = &["attack", "defending", "possession"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Sections of the parameter table, or single parameters, in lower case.
    pub tasks: Vec<String>,
    pub start: Entrant,
    pub opponents: Vec<Entrant>,
    pub ground: Ground,
    pub conditions: Conditions,
    pub seed: u64,
    pub population: usize,
    /// For each candidate, shared among the drills and opponents.
    pub episodes: usize,
    /// The least spread of the candidates, as a share of each range.
    pub step: f64,
    pub finish: Finish,
}

/// The part that may change when a run is resumed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    pub generations: usize,
    /// Episodes for each of the start and the result.
    pub check: usize,
    /// The parameter file to write.
    pub out: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// With cuts, the scenes only do the scoring.
    Drills {
        scenes: Vec<String>,
        cuts: Vec<Cut>,
    },
    Matches,
}

impl Ground {
    /// With no scene named, those that suit the tasks or the moments.
    pub fn drills(
        named: &[String],
        tasks: &[String],
        cuts: Option<(Moment, Vec<Cut>)>,
    ) -> Result<Self, Error> {
        let suiting = |task: &String| {
            let listed = DRILLS.iter().find(|(name, _)| *name == section(task));
            listed.map_or(OTHER_DRILLS, |(_, drills)| drills).iter().map(|&name| name.to_owned())
        };
        let mut scenes: Vec<_> = match (named, &cuts) {
            ([], None) => tasks.iter().flat_map(suiting).collect(),
            ([], Some((moment, _))) => vec![moment.scene().to_owned()],
            _ => named.iter().map(|name| locate(name)).collect::<Result<_, _>>()?,
        };
        scenes.sort();
        scenes.dedup();
        Ok(Self::Drills { scenes, cuts: cuts.map(|(_, cuts)| cuts).unwrap_or_default() })
    }

    pub fn unit(&self) -> &'static str {
        if *self == Self::Matches { "matches" } else { "episodes" }
    }
}

/// A name that finds the scene from any folder.
fn locate(name: &str) -> Result<String, Error> {
    let scene = Scene::find(name)?;
    if Scene::built_in(name).is_some() {
        return Ok(scene.name);
    }
    Ok(Path::new(name).canonicalize().at(name)?.to_string_lossy().into_owned())
}

impl Plan {
    pub(super) fn lineup(&self) -> Result<&Lineup, Error> {
        let refusal = || Error::Setup(format!("only this build can be tuned, not {}", self.start));
        self.start.this_build().ok_or_else(refusal)
    }

    /// Whether two servers would want the same port. Only a match can have a network of its own.
    pub fn plays_one_at_a_time(&self) -> bool {
        let is_stubborn = self.opponents.iter().any(Entrant::knows_only_port_6000);
        self.conditions.port.is_some() || is_stubborn && self.ground != Ground::Matches
    }

    /// Hashes all that decides the scores, given the hash of this build.
    pub(super) fn identity(&self, build: Signature) -> Result<Signature, Error> {
        let Self { tasks, ground, seed, population, episodes, step, .. } = self;
        let mut identity = build;
        identity.add(format!("{:?}", (tasks, ground, seed, population, episodes, step)).as_bytes());
        for entrant in self.opponents.iter().chain([&self.start]) {
            entrant.sign(&mut identity)?;
        }
        if let Ground::Drills { scenes, .. } = ground {
            for name in scenes {
                identity.add(format!("{:?}", Scene::find(name)?).as_bytes());
            }
        }
        self.conditions.sign(&mut identity)?;
        Ok(identity)
    }
}
