//! The pruned likelihood, held against the exact one.

use super::Set;
use super::likelihood::Likelihood;
use crate::estimate::Mean;

/// The exact sum takes too long with more detections than this.
const MOST_DETECTIONS: usize = 14;

/// Each has a sample for one particle of each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Audit {
    pub terms: Mean,
    pub exact_terms: Mean,
    /// The share of the exact sum that was left out.
    pub error: Mean,
}

impl Audit {
    pub(super) fn add(&mut self, set: &Set, likelihood: &mut Likelihood) {
        let detections: Vec<usize> = (0..likelihood.detections.len()).collect();
        if set.is_empty() || !(1..=MOST_DETECTIONS).contains(&detections.len()) {
            return;
        }
        let people: Vec<usize> = set.iter().map(|member| member.person).collect();
        let table = likelihood.table(&people, &detections, true);
        let explanation = likelihood.explain(set);
        let (terms, gain) = likelihood.effort(&explanation);
        self.terms.add(terms as f64);
        self.exact_terms.add(table.exact_count());
        self.error.add(-libm::expm1(gain - table.exact_gain()));
    }
}
