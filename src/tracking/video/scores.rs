//! A detector's scores as confidences.

use super::Entry;
use crate::tracking::sets::Detection;

/// Raw scores are ranked among this many of the latest.
const REMEMBERED: usize = 2000;

/// Scores are taken as they are until one falls outside 0 to 1. From then on they are raw, and
/// their ranks are spread from a half to 1.
#[derive(Default)]
pub struct Confidences {
    latest: std::collections::VecDeque<f64>,
    are_raw: bool,
}

impl Confidences {
    pub fn of(&mut self, frame: &[Entry]) -> Vec<f64> {
        for score in frame.iter().filter_map(|entry| entry.score) {
            self.are_raw |= !(0.0..=1.0).contains(&score);
            self.latest.push_back(score);
        }
        self.latest.drain(..self.latest.len().saturating_sub(REMEMBERED));
        let confidence = |score: f64| {
            if !self.are_raw {
                return score;
            }
            let beaten = |&other: &f64| u32::from(other < score) + u32::from(other <= score);
            0.5 + f64::from(self.latest.iter().map(beaten).sum::<u32>())
                / (4 * self.latest.len()) as f64
        };
        frame.iter().map(|entry| entry.score.map_or(Detection::UNSCORED, confidence)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_stand_and_raw_scores_are_ranked() {
        let of = |scores: [f64; 2]| {
            Confidences::default().of(&scores.map(|s| Entry { score: Some(s), ..Entry::default() }))
        };
        assert_eq!(of([0.2, 1.0]), [0.2, 1.0]);
        assert_eq!(of([80.0, 0.5]), [0.875, 0.625]);
        assert_eq!(of([-1.0, -1.0]), [Detection::UNSCORED; 2]);
    }
}
