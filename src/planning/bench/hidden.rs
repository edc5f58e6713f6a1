//! Episodes of the POMDPs.

use super::episodes::{Dice, Episode, Scores};
use super::{Defaults, Error, Planner, Progress, Run};
use crate::planning::domains::pocman::{Board, PocMan};
use crate::planning::domains::rock_sample::{RockSample, Rover};
use crate::planning::mcts::{Backup, Exploration};
use crate::planning::{Belief, Budget, Pomdp, Random};

/// By then the discount has fallen to a thousandth.
const STEPS: u32 = 134;
/// Particles are as many as iterations, within these bounds.
const PARTICLES: [u32; 2] = [1 << 10, 1 << 16];
const TIMED_PARTICLES: u32 = 1 << 14;

pub(super) trait Domain: Pomdp + Sync {
    const DEFAULTS: Defaults;

    fn first_state(&self, random: &mut Random) -> Self::State;
}

impl Domain for RockSample {
    const DEFAULTS: Defaults = Defaults {
        steps: STEPS,
        exploration: Exploration::Fixed(20.0),
        spread: 3.0,
        backup: Backup::Return,
    };

    fn first_state(&self, random: &mut Random) -> Rover {
        self.start(random)
    }
}

impl Domain for PocMan {
    const DEFAULTS: Defaults = Defaults {
        steps: STEPS,
        exploration: Exploration::Fixed(100.0),
        spread: 30.0,
        backup: Backup::Return,
    };

    fn first_state(&self, random: &mut Random) -> Board {
        self.start(random)
    }
}

pub(super) fn measure<P: Domain>(
    run: &Run,
    problem: &P,
    progress: Progress,
) -> Result<Scores, Error> {
    match run.planner {
        Planner::Pomcp | Planner::D2ng | Planner::Rollout => {
            Ok(run.on_all_cores(progress, &|dice| play(run, problem, dice)))
        }
        other => Err(Error::Planner(other)),
    }
}

fn play<P: Domain>(run: &Run, problem: &P, Dice { world, planner: random }: &mut Dice) -> Episode {
    let searches = run.planner != Planner::Rollout;
    let particles = match run.budget {
        _ if !searches => 0,
        Budget::Iterations(count) => {
            run.particles.unwrap_or(count.clamp(PARTICLES[0], PARTICLES[1]))
        }
        Budget::Time(_) => run.particles.unwrap_or(TIMED_PARTICLES),
    };
    let mut belief: Belief<_> = (0..particles).map(|_| problem.first_state(random)).collect();
    let mut search = run.search(P::DEFAULTS);
    let mut truth = problem.first_state(world);
    let (mut score, mut undiscounted, mut weight) = (0.0, 0.0, 1.0);
    for _ in 0..run.steps(P::DEFAULTS) {
        let action = if searches {
            search.plan(problem, belief.particles(), run.budget, random)
        } else {
            problem.rollout_action(&truth, random)
        };
        let Some(action) = action else { break };
        let step = problem.step(&mut truth, action, world);
        score += weight * step.reward;
        undiscounted += step.reward;
        weight *= problem.discount();
        if step.ended {
            break;
        }
        belief.update(problem, action, &step.observation, random);
        if !run.fresh_tree {
            search.advance(action, step.observation);
        }
    }
    Episode { score, undiscounted: Some(undiscounted), iterations: search.iterations() }
}
