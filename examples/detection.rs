//! Holds the passes and shots that `analysis` finds against what our own agents meant.
//!
//! `cargo run --release --example detection FIRST_SEED MATCHES`

use std::collections::HashMap;
use std::sync::Arc;

use lanner::analysis::{Analyst, EventKind};
use lanner::arena::Match;
use lanner::game::{Attempt, PlayMode, PlayerId, Rules, Side};
use lanner::model::Setup;
use lanner::sim;
use lanner::tasks::IntentionKind::{self, Pass, Shoot};

/// A kick by its cycle and its player, and for a pass the receiver.
type Kicks = HashMap<(u32, PlayerId), (IntentionKind, Option<u8>)>;

/// What was meant, and what was found.
fn play(seed: u64) -> [Kicks; 2] {
    let mut rules = Rules::default();
    (rules.server.nr_extra_halfs, rules.server.penalty_shoot_outs) = (0, false);
    let rules = sim::draw_rules(rules.server, rules.player, seed);
    let setup = Arc::new(Setup::default());
    let mut analyst = Analyst::new(rules.clone(), setup.parameters.value.clone());
    let mut game = Match::new(Arc::new(rules), [setup.clone(), setup], seed);
    let mut meant = Kicks::new();
    while !game.is_over() {
        let cycle = game.frame().time;
        game.step();
        analyst.observe(game.frame());
        for id in PlayerId::all() {
            // A kick that missed the ball, or that the referee stopped, leaves nothing to find.
            let struck = matches!(
                game.frame().player(id).attempt,
                Some(Attempt::Kick { succeeded: true } | Attempt::Tackle { succeeded: true })
            );
            let intention = game.player(id).decision().and_then(|decision| decision.intention());
            if let Some(intention) = intention
                && struck
                && !matches!(game.frame().mode, PlayMode::Offence(..))
                && game.command(id).body.is_some()
            {
                meant.insert((cycle, id), (intention.kind, intention.receiver));
            }
        }
    }
    let kick = |cycle, side: Side, number| (cycle, PlayerId { side, number });
    let found = analyst.finish().events.into_iter().filter_map(|event| match event.kind {
        EventKind::Pass(pass) => {
            Some((kick(event.cycle, event.side, pass.number), (Pass, pass.receiver)))
        }
        EventKind::Shot(shot) => Some((kick(event.cycle, event.side, shot.number), (Shoot, None))),
        _ => None,
    });
    [meant, found.collect()]
}

/// The share with Wilson's 95% interval.
fn share(trials: &[bool]) -> String {
    let (hits, count) = (trials.iter().filter(|&&hit| hit).count() as f64, trials.len() as f64);
    let square = 1.96 * 1.96;
    let middle = (hits + square / 2.0) / (count + square);
    let margin = 1.96 * (hits * (count - hits) / count + square / 4.0).sqrt() / (count + square);
    format!("{:.3} ({:.3} to {:.3}) of {count}", hits / count, middle - margin, middle + margin)
}

fn main() -> anyhow::Result<()> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|text| text.parse()).collect::<Result<_, _>>()?;
    let [first, count] = numbers[..] else {
        anyhow::bail!("give the first seed and the number of matches")
    };
    let matches: Vec<_> = (first..first + count).map(play).collect();
    for kind in [Pass, Shoot] {
        // Of the kicks of this kind on one list, which are the same on the other.
        let agreed = |list: usize| -> Vec<bool> {
            let of_match = |lists: &[Kicks; 2]| -> Vec<bool> {
                let kicks = lists[list].iter().filter(|(_, (own, _))| *own == kind);
                kicks
                    .map(|(kick, _)| lists[1 - list].get(kick).is_some_and(|other| other.0 == kind))
                    .collect()
            };
            matches.iter().flat_map(of_match).collect()
        };
        println!("{kind:?}: precision {}, recall {}", share(&agreed(1)), share(&agreed(0)));
    }
    let receivers = matches.iter().flat_map(|[meant, found]| {
        let passes = meant.iter().filter(|(_, (kind, _))| *kind == Pass);
        passes.filter_map(|(kick, pass)| {
            Some(found.get(kick).filter(|other| other.0 == Pass)? == pass)
        })
    });
    println!("Receiver: right in {}", share(&receivers.collect::<Vec<_>>()));
    Ok(())
}
