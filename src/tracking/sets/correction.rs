//! Refining, weighing and resampling the particles of one group.

use rand::RngExt;

use super::density::{BANDWIDTH, Density};
use super::likelihood::{Explanation, Likelihood};
use super::person::Person;
use super::{Member, Random, Set};

/// However sure a detection is, this share of the particles go without its newcomer. They are
/// the ones that can take it for a false one, or for someone who has come back.
const SCEPTICS: f64 = 0.5;

/// People who may have made the same detections, and those detections.
#[derive(Clone, Debug)]
pub struct Group {
    /// The part of each particle that lies here.
    pub sets: Vec<Set>,
    /// For each detection, the member that it would be as a newcomer.
    pub newcomers: Vec<Member>,
}

impl Member {
    pub(super) fn newcomer(detection: usize, label: usize, likelihood: &mut Likelihood) -> Self {
        let place = likelihood.detections[detection].place.mean;
        let person = Person::at(place, BANDWIDTH, likelihood.settings);
        Self {
            person: likelihood.add_newcomer(person, detection),
            label,
            detection: Some(detection),
            is_sure: true,
        }
    }
}

impl Group {
    /// Leaves equally likely sets, whose members have their detections.
    pub fn correct(&mut self, likelihood: &mut Likelihood, random: &mut Random) {
        let refined = self.sets.iter().map(|set| self.refined(set, likelihood, random));
        let (kept, explanations): (Vec<Set>, Vec<Explanation>) = refined.unzip();
        let mut weights: Vec<f64> = explanations.iter().map(|how| how.log).collect();
        // Without a newcomer the two populations are the same, and their densities cancel.
        if kept.iter().zip(&self.sets).any(|(after, before)| after.len() > before.len()) {
            let [prior, proposal] =
                [&self.sets, &kept].map(|sets| Density::fit(sets, &kept, likelihood));
            for (weight, set) in weights.iter_mut().zip(&kept) {
                *weight += prior.log(set) - proposal.log(set);
            }
        }
        for (set, parent) in self.sets.iter_mut().zip(resample(&weights, random)) {
            set.clone_from(&kept[parent]);
            likelihood.associate(set, &explanations[parent], Some(random));
        }
    }

    /// The set, or the set with newcomers at detections that it cannot explain, if that is likelier.
    fn refined(
        &self,
        set: &Set,
        likelihood: &mut Likelihood,
        random: &mut Random,
    ) -> (Set, Explanation) {
        let (mut larger, explanation) = (set.clone(), likelihood.explain(set));
        likelihood.associate(&mut larger, &explanation, None);
        for newcomer in &self.newcomers {
            if let Some(detection) = newcomer.detection
                && larger.iter().all(|member| member.detection != Some(detection))
                && random.random::<f64>()
                    < (2.0 * likelihood.detections[detection].confidence - 1.0).min(1.0 - SCEPTICS)
            {
                larger.push(*newcomer);
            }
        }
        let rival = (larger.len() > set.len()).then(|| likelihood.explain(&larger));
        match rival {
            Some(rival) if rival.log > explanation.log => (larger, rival),
            _ => (set.clone(), explanation),
        }
    }
}

/// Systematic resampling by logarithms of weights: the parent of each particle. A survivor keeps
/// its place, and so stays with its parts in other groups.
fn resample(logs: &[f64], random: &mut Random) -> Vec<usize> {
    let most = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let weights: Vec<f64> = logs.iter().map(|log| libm::exp(log - most)).collect();
    let scale = weights.len() as f64 / weights.iter().sum::<f64>();
    let (mut position, mut vacancies, mut copies) = (random.random::<f64>(), vec![], vec![]);
    for (index, weight) in weights.iter().enumerate() {
        position += weight * scale;
        match position as usize {
            0 => vacancies.push(index),
            children => copies.extend(std::iter::repeat_n(index, children - 1)),
        }
        position = position.fract();
    }
    let mut parents: Vec<usize> = (0..weights.len()).collect();
    vacancies.into_iter().zip(copies).for_each(|(vacancy, copy)| parents[vacancy] = copy);
    parents
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    #[test]
    fn resampling_is_in_proportion_and_survivors_keep_their_places() {
        let logs = [1e-30, 3.0, 1.0, 1e-30].map(|weight| libm::log(weight) - 900.0);
        assert_eq!(resample(&logs, &mut Random::seed_from_u64(1)), [1, 1, 2, 1]);
    }
}
