//! Formations: where each of the eleven belongs, given the ball, in the team's frame.

mod csv;
mod json;
mod lines;
mod mesh;
mod role;
mod situation;
#[cfg(test)]
mod tests;
mod text;

pub use role::{Flank, Role, RoleKind};
pub use situation::{Formations, Situation};

use crate::game::{TEAM_SIZE, Vector, vector};
use crate::{complaint, store};
use mesh::Mesh;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The largest file that is read, in bytes.
pub const FILE_LIMIT: u64 = 4 << 20;
const SAMPLE_LIMIT: usize = 1024;
/// In metres. Samples may lie off the pitch, but one this far off is a slip of the keyboard.
const COORDINATE_LIMIT: f64 = 200.0;

/// Why a file or a folder of formations is refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Unreadable(#[from] store::Error),
    #[error("{}: {flaw}", path.display())]
    Malformed { path: PathBuf, flaw: Flaw },
    #[error("{}: no formation here, such as attack.conf or offense-formation.conf", .0.display())]
    Empty(PathBuf),
    #[error("{} and {} differ only in case; remove one", .0.display(), .1.display())]
    Ambiguous(PathBuf, PathBuf),
}

/// What is wrong with a formation, and on which line if one is to blame.
#[derive(Debug, thiserror::Error)]
#[error("{}{}", line.map(|line| format!("line {line}: ")).unwrap_or_default(), complaint::tamed(cause))]
pub struct Flaw {
    pub line: Option<usize>,
    pub cause: String,
}

impl Flaw {
    fn overall(cause: String) -> Self {
        Self { line: None, cause }
    }
}

/// The team's positions for one position of the ball.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub ball: Vector,
    /// By shirt number, from 1.
    pub players: [Vector; TEAM_SIZE],
}

/// Samples, between which positions are interpolated. It parses from any of the league's formats.
#[derive(Clone, Debug, PartialEq)]
pub struct Formation {
    roles: [Role; TEAM_SIZE],
    samples: Vec<Sample>,
    mesh: Mesh,
}

impl Formation {
    /// One sample makes a static formation.
    pub fn new(roles: [Role; TEAM_SIZE], samples: Vec<Sample>) -> Result<Self, Flaw> {
        check(&samples).map_err(Flaw::overall)?;
        let balls: Vec<_> = samples.iter().map(|sample| sample.ball).collect();
        Ok(Self { roles, samples, mesh: Mesh::new(&balls) })
    }

    /// Reads a file in any of the league's formats.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let text = store::read_text(path, FILE_LIMIT)?;
        text.parse().map_err(|flaw| Error::Malformed { path: path.to_owned(), flaw })
    }

    /// The league's JSON format, one role or sample a line.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// By shirt number, from 1.
    pub fn roles(&self) -> &[Role; TEAM_SIZE] {
        &self.roles
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// By shirt number, from 1. Outside the samples' hull the nearest sample holds, as it does in
    /// the league's editor.
    pub fn positions(&self, ball: Vector) -> [Vector; TEAM_SIZE] {
        let Some(corners) = self.mesh.locate(ball) else {
            let gap = |sample: &&Sample| (sample.ball - ball).norm_squared();
            let nearest = self.samples.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            return nearest.expect("a formation has a sample").players;
        };
        let [a, b, c] = corners.map(|(sample, weight)| (&self.samples[sample].players, weight));
        std::array::from_fn(|player| a.0[player] * a.1 + b.0[player] * b.1 + c.0[player] * c.1)
    }
}

impl FromStr for Formation {
    type Err = Flaw;

    fn from_str(text: &str) -> Result<Self, Flaw> {
        let (number, first) =
            lines::content(text).next().ok_or(Flaw::overall("the file is empty".into()))?;
        let opening = first.trim_start_matches('"').to_ascii_lowercase();
        if opening.starts_with('{') {
            json::read(text)
        } else if opening.starts_with("formation") {
            text::read(text)
        } else if opening.starts_with("method") {
            csv::read(text, first)
        } else {
            let cause = "a formation starts with `{`, `Formation` or `Method,`".into();
            Err(Flaw { line: Some(number), cause })
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Static,
    Delaunay,
}

impl Method {
    fn name(self) -> &'static str {
        match self {
            Self::Static => "Static",
            Self::Delaunay => "DelaunayTriangulation",
        }
    }
}

impl FromStr for Method {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        lines::one_of(word, "method", [Self::Static, Self::Delaunay], Self::name)
    }
}

fn point(x: f64, y: f64) -> Result<Vector, String> {
    if x.abs() <= COORDINATE_LIMIT && y.abs() <= COORDINATE_LIMIT {
        Ok(vector(x, y))
    } else {
        Err(format!("({x}, {y}) is not within {COORDINATE_LIMIT} m of the centre spot"))
    }
}

fn check(samples: &[Sample]) -> Result<(), String> {
    if !(1..=SAMPLE_LIMIT).contains(&samples.len()) {
        return Err(format!("{} samples; a formation has 1 to {SAMPLE_LIMIT}", samples.len()));
    }
    for (index, sample) in samples.iter().enumerate() {
        for place in sample.players.iter().chain([&sample.ball]) {
            point(place.x, place.y)?;
        }
        let clashes = |other: &Sample| other.ball == sample.ball && other != sample;
        if let Some(other) = samples[..index].iter().position(clashes) {
            let (x, y) = (sample.ball.x, sample.ball.y);
            return Err(format!("samples {other} and {index} disagree on the ball at ({x}, {y})"));
        }
    }
    Ok(())
}
