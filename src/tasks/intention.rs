//! What a kick is for, and the ways to hold a player to one kind of kick.

use rand::RngExt;

use super::task::Children;
use super::{Ending, Prospect, Task};
use crate::game::{Other, Plane, Random, Vector, World};
use crate::model::Variant;
use crate::planning::maxq::Child;

/// An opponent nearer than this makes the hand-coded variant pass.
const PRESSED: f64 = 3.0;

/// What a kick or a tackle is meant to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intention {
    pub kind: IntentionKind,
    /// Nobody, for a clearance or a shot.
    pub receiver: Option<u8>,
    pub target: Vector,
    /// His estimate that it works.
    pub chance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntentionKind {
    Pass,
    Dribble,
    Shoot,
}

/// An option that he would not choose, tried to learn what comes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Whim {
    pub kind: IntentionKind,
    /// Among those of its kind, from 0 for the best to 1 for the worst.
    pub rank: f64,
}

impl Intention {
    pub(super) fn of(behaviour: &Task) -> Option<Self> {
        let &Prospect { chance, success, .. } = behaviour.prospect()?;
        let kind = match behaviour {
            Task::Pass(_) => IntentionKind::Pass,
            Task::Dribble(_) => IntentionKind::Dribble,
            Task::Own(own) if own.offer.receiver.is_some() => IntentionKind::Pass,
            _ if success == Ending::Goal => IntentionKind::Shoot,
            _ => return None,
        };
        Some(Self { kind, receiver: behaviour.receiver(), target: behaviour.target()?, chance })
    }
}

impl IntentionKind {
    /// Which of passing and dribbling this variant leaves a holder, if not both.
    pub(super) fn bound_by(variant: Variant, world: &World, random: &mut Random) -> Option<Self> {
        let presses =
            |other: &Other| other.motion.position.distance(world.me.motion.position) < PRESSED;
        let passes = match variant {
            Variant::Full => return None,
            Variant::Random => random.random(),
            Variant::HandCoded => world.opponents.iter().any(presses),
        };
        Some(if passes { Self::Pass } else { Self::Dribble })
    }
}

impl Whim {
    /// Leaves only that option, if there is one of its kind.
    pub(super) fn narrow(self, first: usize, out: &mut Children) {
        let fits = |child: &&Child<Task>| {
            Intention::of(&child.task).is_some_and(|it| it.kind == self.kind)
        };
        let mut options: Vec<_> = out[first..].iter().filter(fits).copied().collect();
        options.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        if let Some(option) = options.get((self.rank * options.len() as f64) as usize) {
            out.truncate(first);
            out.push(*option);
        }
    }
}
