//! Particles for a hidden state, updated by rejection sampling.

use rand::seq::IndexedRandom;

use super::{Pomdp, Random};

/// One particle in this many is perturbed at each update.
const PERTURBED_ONE_IN: usize = 16;
/// How many draws are spent, for each particle wanted, on matching an unlikely observation.
const ATTEMPTS: usize = 32;

#[derive(Clone, Debug)]
pub struct Belief<State> {
    particles: Vec<State>,
    size: usize,
}

impl<State: Clone> FromIterator<State> for Belief<State> {
    fn from_iter<I: IntoIterator<Item = State>>(particles: I) -> Self {
        let particles = Vec::from_iter(particles);
        Self { size: particles.len(), particles }
    }
}

impl<State: Clone> Belief<State> {
    pub fn particles(&self) -> &[State] {
        &self.particles
    }

    /// Follows a real step that did not end the episode. If no particle can explain the
    /// observation, they all just take the action, and the answer is false.
    pub fn update<P: Pomdp<State = State>>(
        &mut self,
        problem: &P,
        action: P::Action,
        observation: &P::Observation,
        random: &mut Random,
    ) -> bool {
        let explains = |state: &mut State, random: &mut Random| {
            let step = problem.step(state, action, random);
            !step.ended && step.observation == *observation
        };
        let mut kept = Vec::with_capacity(self.size);
        // In turn rather than at random, so that a step which tells nothing loses no particle.
        for particle in self.particles.iter().cycle().take(ATTEMPTS * self.size) {
            let mut state = particle.clone();
            if explains(&mut state, random) {
                kept.push(state);
            }
            if kept.len() == self.size {
                break;
            }
        }
        let wanted = kept.len() + self.size.div_ceil(PERTURBED_ONE_IN);
        for _ in 0..ATTEMPTS * self.size {
            let Some(mut state) = self.particles.choose(random).cloned() else { break };
            problem.perturb(&mut state, random);
            if explains(&mut state, random) {
                kept.push(state);
            }
            if kept.len() == wanted {
                break;
            }
        }
        if kept.is_empty() {
            for state in &mut self.particles {
                problem.step(state, action, random);
            }
            return false;
        }
        // The next update may not reach the end of the list.
        rand::seq::SliceRandom::shuffle(&mut kept[..], random);
        self.particles = kept;
        true
    }
}
