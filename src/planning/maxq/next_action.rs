//! NextAction: which child to evaluate next, when there are too many to try them all.

use super::Child;

/// How often each child of one task has been evaluated, by its place in the list.
#[derive(Clone, Debug, Default)]
pub(super) struct Visits {
    total: u32,
    counts: Vec<u32>,
}

impl Visits {
    /// Counts start at one, so that the bonus is finite and the first choice follows the priors.
    fn bonus(&self, index: usize) -> f64 {
        let count = self.counts.get(index).copied().unwrap_or(0);
        (libm::log(f64::from(self.total) + 1.0) / (f64::from(count) + 1.0)).sqrt()
    }

    pub(super) fn record(&mut self, index: usize) {
        if self.counts.len() <= index {
            self.counts.resize(index + 1, 0);
        }
        self.counts[index] = self.counts[index].saturating_add(1);
        self.total = self.total.saturating_add(1);
    }
}

/// The place of the most promising child, which is marked so that it is not chosen again.
pub(super) fn next_action<Task>(
    children: &mut [Child<Task>],
    visits: Option<&Visits>,
    exploration: f64,
) -> Option<usize> {
    let mut best = (None, f64::NEG_INFINITY);
    for (index, child) in children.iter().enumerate() {
        let score = child.prior + visits.map_or(0.0, |visits| exploration * visits.bonus(index));
        if score > best.1 {
            best = (Some(index), score);
        }
    }
    let index = best.0?;
    children[index].prior = f64::NEG_INFINITY;
    Some(index)
}
