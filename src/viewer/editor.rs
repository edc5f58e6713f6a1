//! Formation files, as the formation page reads and saves them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::Error;
use crate::game::{TEAM_SIZE, Vector, vector};
use crate::model::formation::{self, Formation, Role, Sample};
use crate::store::{self, At};

/// The page names a file by its place in this list, and so can name no other.
pub struct Editor {
    files: Vec<PathBuf>,
    saving: Mutex<()>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Point {
    x: f64,
    y: f64,
}

#[derive(Serialize, Deserialize)]
struct Placing {
    ball: Point,
    players: [Point; TEAM_SIZE],
}

#[derive(Serialize)]
pub struct Sheet {
    roles: Vec<serde_json::Value>,
    samples: Vec<Placing>,
    stamp: String,
}

#[derive(Deserialize)]
pub struct Revision {
    samples: Vec<Placing>,
    /// Of the file that was edited.
    stamp: String,
}

#[derive(Serialize)]
pub struct Receipt {
    stamp: String,
    /// Where the file was copied, if its format or comments would have been lost.
    backup: Option<String>,
}

#[derive(Deserialize)]
pub struct Trial {
    samples: Vec<Placing>,
    ball: Point,
}

impl Editor {
    /// Takes a formation file, or a folder of `.conf` files.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut files = vec![path.to_owned()];
        if path.is_dir() {
            files = store::list(path)?;
            files.retain(|file| {
                file.extension().is_some_and(|end| end.eq_ignore_ascii_case("conf"))
            });
        }
        let first = files.first().ok_or_else(|| formation::Error::Empty(path.to_owned()))?;
        Formation::load(first)?;
        Ok(Self { files, saving: Mutex::default() })
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.files.iter().map(|file| file.display().to_string()).collect()
    }

    pub(super) fn read(&self, index: usize) -> Result<Sheet, Error> {
        let path = self.files.get(index).ok_or(Error::Unknown)?;
        let stamp = stamp(&contents(path)?);
        let formation = Formation::load(path)?;
        let role = |role: &Role| serde_json::json!({ "name": role.name, "partner": role.partner });
        let placing = |sample: &Sample| Placing {
            ball: sample.ball.into(),
            players: sample.players.map(Point::from),
        };
        Ok(Sheet {
            roles: formation.roles().iter().map(role).collect(),
            samples: formation.samples().iter().map(placing).collect(),
            stamp,
        })
    }

    pub(super) fn save(&self, index: usize, revision: &Revision) -> Result<Receipt, Error> {
        let _turn = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let path = self.files.get(index).ok_or(Error::Unknown)?;
        // Replacing a link would cut it from the file that it names.
        let path = &path.canonicalize().at(path)?;
        let old_bytes = contents(path)?;
        if stamp(&old_bytes) != revision.stamp {
            return Err(Error::Changed(path.clone()));
        }
        let old = Formation::load(path)?;
        let text = build(old.roles().clone(), &revision.samples)?.to_json();
        let is_foreign = old.to_json().as_bytes() != old_bytes;
        let backup = is_foreign.then(|| back_up(path, &old_bytes)).transpose()?;
        store::write(path, text.as_bytes())?;
        Ok(Receipt { stamp: stamp(text.as_bytes()), backup })
    }
}

impl Trial {
    /// Where the team would stand with these samples and this ball.
    pub fn positions(&self) -> Result<[Point; TEAM_SIZE], Error> {
        Ok(build(Default::default(), &self.samples)?.positions(self.ball.into()).map(Point::from))
    }
}

fn build(roles: [Role; TEAM_SIZE], placings: &[Placing]) -> Result<Formation, Error> {
    let sample = |placing: &Placing| Sample {
        ball: placing.ball.into(),
        players: placing.players.map(Vector::from),
    };
    Ok(Formation::new(roles, placings.iter().map(sample).collect())?)
}

/// Cut off past the limit, where [`Formation::load`] refuses the file.
fn contents(path: &Path) -> Result<Vec<u8>, store::Error> {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).at(path)?;
    file.take(formation::FILE_LIMIT + 1).read_to_end(&mut bytes).at(path)?;
    Ok(bytes)
}

fn back_up(path: &Path, bytes: &[u8]) -> Result<String, store::Error> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (copy, mut file) = store::create_unused(path.parent().unwrap_or(path), &name, "orig")?;
    file.write_all(bytes).and_then(|()| file.sync_all()).at(&copy)?;
    Ok(copy.display().to_string())
}

fn stamp(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl From<Vector> for Point {
    fn from(place: Vector) -> Self {
        Self { x: place.x, y: place.y }
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        vector(point.x, point.y)
    }
}
