//! Candidates that play the same episodes: a generation, or the check.
//!
//! The work is cut into pieces, and each piece's scores are a file. So any machine can play any
//! piece, and a run that was stopped loses only the pieces that were under way.

use super::trial::{Trial, Venue};
use crate::arena::series::Shard;
use crate::arena::{Entrant, Error, Lineup, Team, nth_seed};
use crate::store::{self, At, Document};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::path::PathBuf;

/// Other teams crash now and then, and that should not end a night's run.
const ATTEMPTS: usize = 3;

/// By candidate, trial and episode.
pub type Scores = Vec<Vec<Vec<f64>>>;

pub struct Batch<'a> {
    pub folder: PathBuf,
    /// The text of each one's parameter file.
    pub candidates: Vec<String>,
    /// All else about them.
    pub lineup: &'a Lineup,
    pub trials: &'a [Trial],
    pub seed: u64,
    /// In each trial.
    pub indices: Range<usize>,
}

struct Piece {
    candidate: usize,
    trial: usize,
    indices: Range<usize>,
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Sheet {
    scores: Vec<f64>,
}

impl Document for Sheet {
    const FORMAT: &'static str = "lanner scores";
    const VERSION: u32 = 1;
}

impl Batch<'_> {
    fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (trial, kind) in self.trials.iter().enumerate() {
            for indices in kind.pieces(self.indices.clone()) {
                pieces.extend((0..self.candidates.len()).map(|candidate| {
                    let name =
                        format!("{candidate}-{trial}-{}-{}.json", indices.start, indices.end);
                    let path = self.folder.join(name);
                    Piece { candidate, trial, indices: indices.clone(), path }
                }));
            }
        }
        pieces
    }

    fn pending(&self, shard: Shard) -> impl Iterator<Item = Piece> + use<> {
        let own = self.pieces().into_iter().enumerate().filter(move |(at, _)| shard.takes(*at));
        own.map(|(_, piece)| piece).filter(|piece| !piece.path.exists())
    }

    pub fn episodes(&self) -> usize {
        self.candidates.len() * self.trials.len() * self.indices.len()
    }

    pub fn episodes_left(&self) -> usize {
        self.pending(Shard::WHOLE).map(|piece| piece.indices.len()).sum()
    }

    /// Plays the shard's pending pieces on rayon's threads. `ended` is told each one's episodes.
    pub fn play(
        &self,
        shard: Shard,
        venue: Venue,
        ended: &(dyn Fn(usize) + Sync),
    ) -> Result<(), Error> {
        let pending: Vec<_> = self.pending(shard).collect();
        pending.par_iter().with_max_len(1).try_for_each(|piece| {
            let scores = self.play_piece(piece, venue)?;
            store::save(&piece.path, &Sheet { scores })?;
            ended(piece.indices.len());
            Ok(())
        })
    }

    fn play_piece(&self, piece: &Piece, venue: Venue) -> Result<Vec<f64>, Error> {
        std::fs::create_dir_all(&self.folder).at(&self.folder)?;
        let file = self.folder.join(format!("candidate-{}.toml", piece.candidate));
        if !file.exists() {
            store::write(&file, self.candidates[piece.candidate].as_bytes())?;
        }
        let candidate = Entrant {
            label: format!("lanner:parameters={}", file.display()),
            team: Team::Lanner(Lineup { parameters: Some(file), ..self.lineup.clone() }),
        };
        let (trial, seed) = (&self.trials[piece.trial], nth_seed(self.seed, piece.trial));
        let play = || trial.play(&candidate, seed, piece.indices.clone(), venue);
        for _ in 1..ATTEMPTS {
            match play() {
                // A signal to stop may have reached the teams first.
                Err(Error::Failed(failure)) => {
                    (venue.pulse)(0)?;
                    tracing::warn!("{failure}; playing that again");
                }
                result => return result,
            }
        }
        play()
    }

    /// Once no episode is left.
    pub fn scores(&self) -> Result<Scores, Error> {
        let mut scores = vec![vec![Vec::new(); self.trials.len()]; self.candidates.len()];
        for Piece { candidate, trial, indices, path } in self.pieces() {
            let sheet: Sheet = store::load(&path)?;
            if sheet.scores.len() != indices.len() {
                return Err(Error::Setup(format!("{} is damaged; remove it", path.display())));
            }
            scores[candidate][trial].extend(sheet.scores);
        }
        Ok(scores)
    }
}

/// One candidate's scores as a number to maximise.
pub fn fitness(trials: &[Trial], scores: &[Vec<f64>]) -> f64 {
    let part = |(trial, scores): (&Trial, &Vec<f64>)| {
        trial.weight * scores.iter().sum::<f64>() / scores.len() as f64
    };
    trials.iter().zip(scores).map(part).sum::<f64>() / trials.len() as f64
}
