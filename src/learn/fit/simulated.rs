//! Samples from a match in this process. A log shows only what was chosen, so now and then the
//! match is forked, and in the fork the holder tries something else.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use super::samples::{Passage, Sampler, Samples};
use super::witness::{Mind, Witness};
use crate::analysis::in_reach;
use crate::arena::Match;
use crate::game::{Frame, Plane, PlayMode, PlayerId, Random};
use crate::model::Setup;
use crate::model::value::THEIR_GOAL;
use crate::protocol::options::Options;
use crate::sim::draw_rules;
use crate::tasks::{IntentionKind, Whim};

/// What is tried, at what share of a holder's decisions, and down to what rank. Most passes and
/// touches are never in the running, while shots are rare and all of interest.
const FORKS: [(IntentionKind, f64, f64); 4] = [
    (IntentionKind::Pass, 0.07, 0.5),
    (IntentionKind::Dribble, 0.07, 0.9),
    (IntentionKind::Shoot, 1.0, 1.0),
    (IntentionKind::Shoot, 1.0, 1.0),
];
/// The most kicks that it takes to make one, and the most cycles that are played after it.
const MOST_KICKS: u32 = 3;
const LONGEST_FORK: u32 = 60;

pub fn sample(options: &Options, setup: &Arc<Setup>, seed: u64) -> Samples {
    let rules = Arc::new(draw_rules(options.server.clone(), options.player.clone(), seed));
    let mut game = Match::new(rules.clone(), [setup.clone(), setup.clone()], seed);
    let (mut sampler, mut forked) = (Sampler::new(&rules, setup), Vec::new());
    let mut random = Random::seed_from_u64(!seed);
    while !game.is_over() {
        if let Some(holder) = holder(&game) {
            let from_goal = (game.frame().ball.position * holder.side.sign()).distance(THEIR_GOAL);
            for (kind, share, worst) in FORKS {
                let in_range =
                    kind != IntentionKind::Shoot || from_goal < setup.parameters.shoot.range;
                if in_range && random.random_bool(share) {
                    let whim = Whim { kind, rank: worst * random.random::<f64>() };
                    let samples = fork(&game, holder, whim, Sampler::new(&rules, setup));
                    let passages = samples.into_iter().flat_map(|samples| samples.passages);
                    forked.extend(passages.map(|passage| Passage { forked: true, ..passage }));
                }
            }
        }
        step(&mut game, &mut sampler);
    }
    let mut samples = sampler.finish();
    samples.passages.append(&mut forked);
    samples
}

fn holder(game: &Match) -> Option<PlayerId> {
    let (frame, rules) = (game.frame(), game.simulator().rules());
    let mut holders = PlayerId::all().filter(|&id| in_reach(id, frame, rules));
    holders.next().filter(|_| frame.mode == PlayMode::PlayOn)
}

/// Plays on to the next kick, whose worth stands for the rest. None if he does not make the kick.
fn fork(game: &Match, holder: PlayerId, whim: Whim, mut sampler: Sampler) -> Option<Samples> {
    // Alone first, since that is cheap, and he may have no such kick.
    let mut player = game.player(holder).clone();
    player.indulge(whim);
    player.decide(game.simulator().percept(holder));
    player.decision()?.purpose().filter(|&purpose| purpose == whim.kind)?;

    let mut game = game.clone();
    for _ in 0..MOST_KICKS {
        game.player_mut(holder).indulge(whim);
        step(&mut game, &mut sampler);
        if game.player(holder).decision()?.intention().is_some() {
            break;
        }
    }
    let kicks = sampler.kicks();
    for _ in 0..LONGEST_FORK {
        let is_dead = game.frame().mode != PlayMode::PlayOn && whim.kind == IntentionKind::Shoot;
        if sampler.kicks() != kicks || is_dead || game.is_over() {
            break;
        }
        step(&mut game, &mut sampler);
    }
    Some(sampler.finish())
}

fn step(game: &mut Match, sampler: &mut Sampler) {
    let last = game.frame().clone();
    game.step();
    sampler.observe(&last, game.frame(), &mut &*game);
}

/// Just after a step, each player is as he was when he decided on it.
impl Witness for &Match {
    fn knows(&self, _: PlayerId) -> bool {
        true
    }

    fn mind(&mut self, id: PlayerId, _: &Frame) -> Option<Mind> {
        let player = self.player(id);
        let intention = player.decision()?.intention();
        Some(Mind { world: player.world(), command: self.command(id).body, intention })
    }
}
