//! Learns the chances, the value of the ball and the opponents' movement, from matches.
//!
//! ```no_run
//! # use lanner::learn::fit::{Fit, Sources};
//! let sources = Sources::of_logs(&["logs".into()], &[])?;
//! let setup = lanner::model::Setup::default();
//! let fit = Fit::new(&sources.gather(&setup, &|| {})?, &setup.models)?;
//! lanner::store::save("models.json".as_ref(), &fit.models)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod logged;
mod page;
mod regression;
mod returns;
mod samples;
mod score;
mod simulated;
mod sources;
mod study;
mod witness;

pub use score::{Bin, Score, Standing};
pub use sources::{Corpus, Sources};

use crate::model::Models;
use study::{FEWEST, FEWEST_GOALS, FEWEST_HELD_OUT, Study};

/// One match in this many is held out.
const HOLD_OUT: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] crate::analysis::Error),
    #[error(transparent)]
    Recording(#[from] crate::recording::Error),
    #[error("too little data: a fit needs two matches, one to learn from and one to hold out")]
    TooFewMatches,
    #[error(
        "too little data: a model needs {FEWEST} samples to learn from and {FEWEST_HELD_OUT} held \
         out, and the value needs {FEWEST_GOALS} goals; give more or longer matches"
    )]
    TooFewSamples,
}

/// Models, and how well each predicts the matches that were held out.
#[derive(Clone, Debug)]
pub struct Fit {
    pub models: Models,
    pub scores: Vec<Score>,
    /// Fitted to, and held out.
    pub matches: [usize; 2],
}

impl Fit {
    /// A model with too few samples, or that comes out no better, stays as it is in `start`.
    pub fn new(corpus: &Corpus, start: &Models) -> Result<Self, Error> {
        let mut matches = [Vec::new(), Vec::new()];
        // Counted from the end, so that the last is held out however few there are.
        for (index, samples) in corpus.matches.iter().rev().enumerate() {
            matches[usize::from(index.is_multiple_of(HOLD_OUT))].push(samples);
        }
        if matches[0].is_empty() {
            return Err(Error::TooFewMatches);
        }
        let fit = Self::of(matches, start);
        let starved = fit.scores.iter().all(|score| score.standing == Standing::TooFewSamples);
        if starved { Err(Error::TooFewSamples) } else { Ok(fit) }
    }

    /// Scores the models as they are, with every match held out.
    pub fn check(corpus: &Corpus, models: &Models) -> Self {
        Self::of([Vec::new(), corpus.matches.iter().collect()], models)
    }

    fn of(matches: [Vec<&samples::Samples>; 2], start: &Models) -> Self {
        let counts = matches.each_ref().map(Vec::len);
        let (models, scores) = Study::new(matches, start).run();
        Self { models, scores, matches: counts }
    }
}
