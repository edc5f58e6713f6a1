//! How well a model predicts matches that it was not fitted to.

use serde::Serialize;

use super::regression::Link;

const BINS: usize = 10;

/// What was predicted, and what came of it.
pub type Prediction = (f64, f64);

#[derive(Clone, Debug, Serialize)]
pub struct Score {
    pub name: &'static str,
    pub standing: Standing,
    /// Fitted to, and held out.
    pub samples: usize,
    pub held_out_samples: usize,
    /// Whether those are from players' beliefs, not from the true state.
    pub believed: bool,
    /// Of the model that is in the file: log loss for a chance, and else squared error.
    pub held_out_loss: f64,
    /// Of the best constant for the samples that were fitted to.
    pub baseline_loss: f64,
    /// Of the model that the fit started from.
    pub previous_loss: f64,
    pub hand_set_loss: Option<f64>,
    /// The mean gap between a chance and how often it came true, over ten even bins.
    pub calibration_error: Option<f64>,
    pub calibration: Vec<Bin>,
    pub hand_set_calibration: Vec<Bin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Fitted,
    /// The starting model is kept in both cases.
    TooFewSamples,
    NoBetter,
    /// No fit was asked for.
    Checked,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Bin {
    pub predicted: f64,
    pub observed: f64,
    pub count: usize,
}

pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

pub fn loss(link: Link, predictions: &[Prediction]) -> f64 {
    mean(predictions.iter().map(|&(predicted, outcome)| link.loss(predicted, outcome)))
}

/// Those that are empty are left out.
pub fn bins(predictions: &[Prediction]) -> Vec<Bin> {
    let mut bins = [Bin::default(); BINS];
    for &(predicted, outcome) in predictions {
        let bin = &mut bins[((predicted * BINS as f64) as usize).min(BINS - 1)];
        bin.count += 1;
        bin.predicted += (predicted - bin.predicted) / bin.count as f64;
        bin.observed += (outcome - bin.observed) / bin.count as f64;
    }
    bins.into_iter().filter(|bin| bin.count > 0).collect()
}

pub fn calibration_error(bins: &[Bin]) -> f64 {
    let gaps = bins.iter().map(|bin| (bin.predicted - bin.observed).abs() * bin.count as f64);
    gaps.sum::<f64>() / bins.iter().map(|bin| bin.count as f64).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_calibration_error_weighs_each_bin_by_its_samples() {
        let predictions = [(0.25, 0.0), (0.25, 0.0), (0.25, 0.0), (0.25, 1.0), (1.0, 0.0)];
        assert!((calibration_error(&bins(&predictions)) - 0.2).abs() < 1e-12);
    }
}
