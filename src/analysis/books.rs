//! Whose ball it is, and what each change of hands cost.

use super::cause::{self, Spell};
use super::ledger::{Cause, Duel, Loss};
use super::strike::{Ending, Purpose, Strike};
use crate::game::{Frame, Rules, Side, Vector, pitch};
use crate::model::Models;

#[derive(Clone, Debug)]
pub struct Books {
    models: Models,
    /// In order of time.
    pub losses: Vec<Loss>,
    pub spell: Option<Spell>,
    /// The loss that it will be if the opponents, who have touched the ball, now get hold of it.
    lapse: Option<Loss>,
}

impl Books {
    pub fn new(models: Models) -> Self {
        Self { models, losses: Vec::new(), spell: None, lapse: None }
    }

    pub fn owner(&self) -> Option<Side> {
        self.spell.map(|spell| spell.side)
    }

    /// A side has the ball under control, or is awarded it.
    pub fn give_ball(&mut self, side: Side, cycle: u32, place: Vector) {
        let lapse = self.lapse.take();
        if self.owner() == Some(side) {
            return;
        }
        let loss = lapse.map(|lapse| {
            let cost = (lapse.cost + self.worth(side, place)).max(0.0);
            self.losses.push(Loss { cost, ..lapse });
            self.losses.len() - 1
        });
        self.spell = Some(Spell { side, since: cycle, won_at: place, loss, last_pass: None });
    }

    /// The ball is nobody's.
    pub fn take_ball(&mut self) {
        (self.spell, self.lapse) = (None, None);
    }

    /// A strike has ended with the opponents. `last` is the frame before the ending.
    pub fn note_lapse(
        &mut self,
        strike: &Strike,
        purpose: Purpose,
        ending: Ending,
        last: &Frame,
        rules: &Rules,
    ) {
        if self.lapse.is_some() || self.owner() != Some(strike.by.side) {
            return;
        }
        let (cause, culprit) = cause::of_lost_ball(strike, purpose, ending, last, rules);
        let duel = match (cause, ending) {
            (Cause::PassCutOut | Cause::DribbleCutOut, Ending::Touch(winner)) => {
                Some(Duel { winner, velocity: strike.velocity })
            }
            _ => None,
        };
        self.lapse = Some(Loss {
            side: strike.by.side,
            cycle: strike.scene.time,
            cause,
            cost: self.worth(strike.by.side, strike.origin()),
            number: Some(culprit.number),
            place: strike.origin(),
            conceded: false,
            duel,
        });
    }

    /// `side` has scored from this strike, which ended a run of `carried` metres.
    pub fn note_goal(
        &mut self,
        side: Side,
        strike: Option<&Strike>,
        carried: f64,
        last: &Frame,
        rules: &Rules,
    ) {
        let shot = strike.filter(|strike| strike.by.side == side);
        if let Some(shot) = shot {
            self.give_ball(side, shot.scene.time, shot.origin());
        }
        let spell = self.spell.filter(|spell| spell.side == side);
        let (cause, culprit) = match shot.zip(spell) {
            Some((shot, spell)) => cause::of_goal(shot, &spell, carried, rules),
            None => (Cause::OwnGoal, strike.map(|strike| strike.by)),
        };
        let mut cost = 1.0;
        if let Some(Spell { loss: Some(index), won_at, .. }) = spell {
            self.losses[index].conceded = true;
            cost -= self.worth(side, won_at).max(0.0);
        }
        let scene = strike.map_or(last, |strike| &strike.scene);
        self.losses.push(Loss {
            side: side.other(),
            cycle: scene.time,
            cause,
            cost,
            number: culprit.map(|id| id.number),
            place: scene.ball.position,
            conceded: true,
            duel: None,
        });
    }

    /// What having the ball at a place is worth to a side.
    fn worth(&self, side: Side, place: Vector) -> f64 {
        self.models.ours(pitch::clamp_inside(place, 0.0) * side.sign())
    }
}
