//! Why a ball was lost, and why a goal was conceded, as far as the true state tells.

use super::event::ShotResult;
use super::ledger::Cause;
use super::strike::{Contact, Ending, Purpose, Strike, in_reach, team};
use super::workload::is_tired;
use crate::game::pitch::HALF_LENGTH;
use crate::game::{Frame, Offence, Plane, PlayerId, Rules, Side, Vector, vector};

/// The cycles by which a receiver must have been able to win for the loss to be his.
const CLEAR_LEAD: u32 = 2;
/// A ball won this near the goal, and scored this soon, was given away.
const GIFT_DISTANCE: f64 = 25.0;
const GIFT_CYCLES: u32 = 15;
/// How far from the line between the ball and the middle of his goal a goalie may be.
const GOALIE_LEEWAY: f64 = 4.0;
/// A runner with no defender this near, when the pass was played, is unmarked.
const MARKING_DISTANCE: f64 = 3.0;
/// A shot this soon after a pass was made by the pass, and a run this long made it alone.
const ASSIST_CYCLES: u32 = 15;
const SOLO_DISTANCE: f64 = 8.0;

/// How the side with the ball came to be where it is.
#[derive(Clone, Copy, Debug)]
pub struct Spell {
    pub side: Side,
    pub since: u32,
    pub won_at: Vector,
    /// The entry of the ledger that began it.
    pub loss: Option<usize>,
    pub last_pass: Option<Reception>,
}

#[derive(Clone, Copy, Debug)]
pub struct Reception {
    pub cycle: u32,
    /// The receiver's nearest opponent when the pass was played, and how far off he was.
    pub marker: Option<(PlayerId, f64)>,
}

/// The side's nearest field player to a place.
pub fn nearest_defender(side: Side, place: Vector, frame: &Frame) -> Option<(PlayerId, f64)> {
    team(side, frame)
        .filter(|id| !frame.player(*id).goalie)
        .map(|id| (id, frame.player(id).motion.position.distance(place)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
}

/// `last` is the frame before the ending.
pub fn shot_result(strike: &Strike, ending: Ending, last: &Frame) -> ShotResult {
    match ending {
        Ending::Goal(_) => ShotResult::Goal,
        Ending::Touch(id) if id.side != strike.by.side && last.player(id).goalie => {
            ShotResult::Saved
        }
        Ending::Touch(id) if id.side != strike.by.side => ShotResult::Blocked,
        // A corner: the ball went out off a defender.
        Ending::Out(side) if side == strike.by.side => ShotResult::Blocked,
        _ => ShotResult::Missed,
    }
}

/// Why a strike gave the ball away, and by whom. `last` is the frame before the ending.
pub fn of_lost_ball(
    strike: &Strike,
    purpose: Purpose,
    ending: Ending,
    last: &Frame,
    rules: &Rules,
) -> (Cause, PlayerId) {
    let kicker = strike.by;
    let taken = matches!(ending, Ending::Touch(_));
    let cause = match (ending, purpose) {
        (Ending::Offence(Offence::Offside, _), _) => Cause::Offside,
        (Ending::Offence(..), _) => Cause::Foul,
        (_, Purpose::Shot { .. }) => match shot_result(strike, ending, last) {
            ShotResult::Saved => Cause::ShotSaved,
            ShotResult::Blocked => Cause::ShotBlocked,
            ShotResult::Goal | ShotResult::Missed => Cause::ShotMissed,
        },
        _ if strike.contact == Contact::Contested => Cause::Dispossessed,
        (_, Purpose::Unclear) => Cause::LooseBall,
        _ if let Some(id) = strike.miskick => return (Cause::KickFailed, id),
        (_, Purpose::Carry) if taken && in_reach(kicker, last, rules) => Cause::Dispossessed,
        _ if let Some(id) = strike.untrapped => return (Cause::NotTrapped, id),
        (_, Purpose::Pass { receiver: None, .. }) if taken => Cause::Cleared,
        (_, Purpose::Pass { receiver: None, .. }) => Cause::OutOfPlay,
        (_, Purpose::Pass { receiver: Some(receiver), .. }) => {
            let lateness = lateness(strike, receiver, last, rules);
            let cause = if taken { Cause::PassCutOut } else { Cause::OutOfPlay };
            return lateness.map_or((cause, kicker), |cause| (cause, receiver));
        }
        (_, Purpose::Carry) => match lateness(strike, kicker, last, rules) {
            Some(Cause::OutOfStamina) => Cause::OutOfStamina,
            _ if taken => Cause::DribbleCutOut,
            _ => Cause::OutOfPlay,
        },
    };
    (cause, kicker)
}

/// Why the runner did not get a ball that a fresh and alert player would have had.
fn lateness(strike: &Strike, runner: PlayerId, last: &Frame, rules: &Rules) -> Option<Cause> {
    let arrival = strike.first_of(runner.side, rules)?;
    let lead = last.time.checked_sub(strike.scene.time + arrival.cycles)?;
    if lead > 0 && is_tired(last.player(runner), &rules.server) {
        Some(Cause::OutOfStamina)
    } else {
        (lead >= CLEAR_LEAD).then_some(Cause::ReceiverLate)
    }
}

/// Why a shot went in, and the defender most concerned. `carried` is the length of the scorer's run.
pub fn of_goal(
    shot: &Strike,
    spell: &Spell,
    carried: f64,
    rules: &Rules,
) -> (Cause, Option<PlayerId>) {
    let (scene, defence) = (&shot.scene, shot.by.side.other());
    let goal = vector(HALF_LENGTH * shot.by.side.sign(), 0.0);
    let recent = |cycle: u32, span| scene.time.saturating_sub(cycle) <= span;
    let goalie = team(defence, scene).find(|id| scene.player(*id).goalie);
    let in_place = goalie.map(|id| shot.position(id)).is_some_and(|position| {
        position.distance(position.nearest_on(shot.origin(), goal)) <= GOALIE_LEEWAY
    });
    let assist = spell.last_pass.filter(|pass| recent(pass.cycle, ASSIST_CYCLES));
    let marker = assist.and_then(|pass| pass.marker);
    let defender = marker.or_else(|| nearest_defender(defence, shot.origin(), scene));
    let defender = defender.map(|(id, _)| id);

    if spell.loss.is_some()
        && recent(spell.since, GIFT_CYCLES)
        && spell.won_at.distance(goal) <= GIFT_DISTANCE
    {
        (Cause::GivenAway, None)
    } else if !in_place {
        (Cause::GoalieOutOfPlace, goalie)
    } else if defender.is_some_and(|id| is_tired(scene.player(id), &rules.server)) {
        (Cause::TiredDefender, defender)
    } else if assist.is_some() && marker.is_none_or(|(_, gap)| gap > MARKING_DISTANCE) {
        (Cause::RunnerUnmarked, defender)
    } else if carried >= SOLO_DISTANCE {
        (Cause::DribbledPast, defender)
    } else {
        (Cause::ShotNotStopped, goalie)
    }
}
