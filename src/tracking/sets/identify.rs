//! Expectation-maximisation of who is who across the particles.

use std::collections::BTreeMap;

use super::{Member, Set};
use crate::tracking::assign;

const MOST_ROUNDS: usize = 10;
/// A detection founds an identity only if this share of those matched to it are newcomers.
const FOUNDING_SHARE: f64 = 0.9;
/// The cost of a label that he may keep for want of a better, and of none.
const LAST_RESORT: f64 = 20.0;
const NO_LABEL: f64 = 1e4;

/// Relabels the members, so that those who made the same detection agree as far as each set's
/// labels can stay distinct. Labels from `first_new` on are this frame's newcomers'.
pub fn identify(sets: &mut [Set], first_new: usize) {
    for _ in 0..MOST_ROUNDS {
        let costs = maximise(sets, first_new);
        if !sets.iter_mut().fold(false, |changed, set| relabel(set, &costs) | changed) {
            break;
        }
    }
}

impl Member {
    /// The detection that tells who he is. Where two people cross, their detections tell nothing,
    /// and to relabel by them would lose what their velocities know.
    fn witness(&self) -> Option<usize> {
        self.detection.filter(|_| self.is_sure)
    }
}

/// For each detection whose label is in dispute, minus the log score of each label for it.
type Costs = BTreeMap<usize, Vec<(usize, f64)>>;

fn maximise(sets: &[Set], first_new: usize) -> Costs {
    let mut votes = Costs::new();
    for member in sets.iter().flatten() {
        let Some(detection) = member.witness() else { continue };
        let pool = votes.entry(detection).or_default();
        match pool.iter_mut().find(|(label, _)| *label == member.label) {
            Some((_, count)) => *count += 1.0,
            None => pool.push((member.label, 1.0)),
        }
    }
    votes.retain(|_, pool| pool.len() > 1);
    for pool in votes.values_mut() {
        let total: f64 = pool.iter().map(|(_, count)| count).sum();
        for (label, count) in pool {
            let is_unfounded = *label >= first_new && *count < FOUNDING_SHARE * total;
            *count = if is_unfounded { LAST_RESORT } else { libm::log(sets.len() as f64 / *count) };
        }
    }
    votes
}

/// The E step, which says whether it changed a label. Who has no disputed detection keeps his.
fn relabel(set: &mut Set, costs: &Costs) -> bool {
    let pools = set
        .iter()
        .enumerate()
        .filter_map(|(place, member)| Some((place, costs.get(&member.witness()?)?)));
    let pools: Vec<_> = pools.collect();
    let mut labels: Vec<usize> =
        pools.iter().flat_map(|(_, pool)| *pool).map(|one| one.0).collect();
    labels.sort_unstable();
    labels.dedup();
    for (place, member) in set.iter().enumerate() {
        if pools.iter().all(|&(disputed, _)| disputed != place) {
            labels.retain(|&label| label != member.label);
        }
    }
    let chosen = assign(pools.len(), labels.len(), NO_LABEL, |row, column| {
        let entry = pools[row].1.iter().find(|(label, _)| *label == labels[column]);
        entry.map_or(f64::INFINITY, |(_, cost)| *cost)
    });
    let mut changed = false;
    for ((place, _), column) in pools.into_iter().zip(chosen) {
        let label = column.map_or(set[place].label, |column| labels[column]);
        changed |= std::mem::replace(&mut set[place].label, label) != label;
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A set is pairs of a label and a detection.
    fn identified(sets: &[&[(usize, Option<usize>)]], first_new: usize) -> Vec<Vec<usize>> {
        let member =
            |&(label, detection): &_| Member { person: 0, label, detection, is_sure: true };
        let mut sets: Vec<Set> = sets.iter().map(|set| set.iter().map(member).collect()).collect();
        identify(&mut sets, first_new);
        sets.iter().map(|set| set.iter().map(|member| member.label).collect()).collect()
    }

    #[test]
    fn the_minority_takes_the_labels_of_the_majority() {
        let (usual, swapped) = ([(0, Some(0)), (1, Some(1))], [(1, Some(0)), (0, Some(1))]);
        assert_eq!(identified(&[&usual, &swapped, &usual], 2), [[0, 1]; 3]);
    }

    #[test]
    fn a_newcomer_joins_an_old_identity_unless_his_set_has_it_elsewhere() {
        let (old, new, both) = ([(0, Some(0))], [(1, Some(0))], [(0, None), (1, Some(0))]);
        assert_eq!(identified(&[&old, &new, &new, &both], 1), [&[0][..], &[0], &[0], &[0, 1]]);
    }
}
