//! The wire names of play modes and referee calls, and the numbers that monitors know modes by.

use std::fmt;

use crate::game::Side::{self, Left, Right};
use crate::game::{
    Call, Halt, Offence, Penalty, PlayMode, PlayerId, Restart, TEAM_SIZE, Team, ViewWidth,
};

/// In the order of their numbers, which start at 1.
const MODES: [(&str, PlayMode); 51] = [
    ("before_kick_off", PlayMode::BeforeKickOff),
    ("time_over", PlayMode::TimeOver),
    ("play_on", PlayMode::PlayOn),
    ("kick_off_l", PlayMode::Restart(Restart::KickOff, Left)),
    ("kick_off_r", PlayMode::Restart(Restart::KickOff, Right)),
    ("kick_in_l", PlayMode::Restart(Restart::KickIn, Left)),
    ("kick_in_r", PlayMode::Restart(Restart::KickIn, Right)),
    ("free_kick_l", PlayMode::Restart(Restart::FreeKick, Left)),
    ("free_kick_r", PlayMode::Restart(Restart::FreeKick, Right)),
    ("corner_kick_l", PlayMode::Restart(Restart::CornerKick, Left)),
    ("corner_kick_r", PlayMode::Restart(Restart::CornerKick, Right)),
    ("goal_kick_l", PlayMode::Restart(Restart::GoalKick, Left)),
    ("goal_kick_r", PlayMode::Restart(Restart::GoalKick, Right)),
    ("goal_l", PlayMode::AfterGoal(Left)),
    ("goal_r", PlayMode::AfterGoal(Right)),
    ("drop_ball", PlayMode::DropBall),
    ("offside_l", PlayMode::Offence(Offence::Offside, Left)),
    ("offside_r", PlayMode::Offence(Offence::Offside, Right)),
    ("penalty_kick_l", PlayMode::Restart(Restart::PenaltyKick, Left)),
    ("penalty_kick_r", PlayMode::Restart(Restart::PenaltyKick, Right)),
    ("first_half_over", PlayMode::Halted(Halt::FirstHalfOver)),
    ("pause", PlayMode::Halted(Halt::Pause)),
    ("human_judge", PlayMode::Halted(Halt::HumanJudge)),
    ("foul_charge_l", PlayMode::Offence(Offence::FoulCharge, Left)),
    ("foul_charge_r", PlayMode::Offence(Offence::FoulCharge, Right)),
    ("foul_push_l", PlayMode::Offence(Offence::FoulPush, Left)),
    ("foul_push_r", PlayMode::Offence(Offence::FoulPush, Right)),
    ("foul_multiple_attack_l", PlayMode::Offence(Offence::FoulMultipleAttack, Left)),
    ("foul_multiple_attack_r", PlayMode::Offence(Offence::FoulMultipleAttack, Right)),
    ("foul_ballout_l", PlayMode::Offence(Offence::FoulBallOut, Left)),
    ("foul_ballout_r", PlayMode::Offence(Offence::FoulBallOut, Right)),
    ("back_pass_l", PlayMode::Offence(Offence::BackPass, Left)),
    ("back_pass_r", PlayMode::Offence(Offence::BackPass, Right)),
    ("free_kick_fault_l", PlayMode::Offence(Offence::FreeKickFault, Left)),
    ("free_kick_fault_r", PlayMode::Offence(Offence::FreeKickFault, Right)),
    ("catch_fault_l", PlayMode::Offence(Offence::CatchFault, Left)),
    ("catch_fault_r", PlayMode::Offence(Offence::CatchFault, Right)),
    ("indirect_free_kick_l", PlayMode::Restart(Restart::IndirectFreeKick, Left)),
    ("indirect_free_kick_r", PlayMode::Restart(Restart::IndirectFreeKick, Right)),
    ("penalty_setup_l", PlayMode::ShootOut(Penalty::Setup, Left)),
    ("penalty_setup_r", PlayMode::ShootOut(Penalty::Setup, Right)),
    ("penalty_ready_l", PlayMode::ShootOut(Penalty::Ready, Left)),
    ("penalty_ready_r", PlayMode::ShootOut(Penalty::Ready, Right)),
    ("penalty_taken_l", PlayMode::ShootOut(Penalty::Taken, Left)),
    ("penalty_taken_r", PlayMode::ShootOut(Penalty::Taken, Right)),
    ("penalty_miss_l", PlayMode::ShootOut(Penalty::Miss, Left)),
    ("penalty_miss_r", PlayMode::ShootOut(Penalty::Miss, Right)),
    ("penalty_score_l", PlayMode::ShootOut(Penalty::Score, Left)),
    ("penalty_score_r", PlayMode::ShootOut(Penalty::Score, Right)),
    ("illegal_defense_l", PlayMode::Offence(Offence::IllegalDefense, Left)),
    ("illegal_defense_r", PlayMode::Offence(Offence::IllegalDefense, Right)),
];

/// The calls that carry no number and are not play modes.
const CALLS: [(&str, Call); 15] = [
    ("goalie_catch_ball_l", Call::Catch(Left)),
    ("goalie_catch_ball_r", Call::Catch(Right)),
    ("foul_l", Call::Foul(Left)),
    ("foul_r", Call::Foul(Right)),
    ("half_time", Call::HalfTime),
    ("time_extended", Call::TimeExtended),
    ("time_up", Call::TimeUp),
    ("time_up_without_a_team", Call::TimeUpWithoutATeam),
    ("penalty_onfield_l", Call::PenaltyOnField(Left)),
    ("penalty_onfield_r", Call::PenaltyOnField(Right)),
    ("penalty_foul_l", Call::PenaltyFoul(Left)),
    ("penalty_foul_r", Call::PenaltyFoul(Right)),
    ("penalty_winner_l", Call::PenaltyWinner(Left)),
    ("penalty_winner_r", Call::PenaltyWinner(Right)),
    ("penalty_draw", Call::PenaltyDraw),
];

/// The side that `l` or `r` names.
pub fn side_named(name: &str) -> Option<Side> {
    match name {
        "l" => Some(Left),
        "r" => Some(Right),
        _ => None,
    }
}

pub fn width_name(width: ViewWidth) -> &'static str {
    match width {
        ViewWidth::Narrow => "narrow",
        ViewWidth::Normal => "normal",
        ViewWidth::Wide => "wide",
    }
}

/// The names that one client knows the two teams by.
#[derive(Clone, Copy, Debug)]
pub struct TeamNames<'a> {
    pub ours: &'a str,
    pub theirs: &'a str,
}

impl<'a> TeamNames<'a> {
    pub fn of(self, team: Team) -> &'a str {
        match team {
            Team::Ours => self.ours,
            Team::Theirs => self.theirs,
        }
    }
}

/// Which team a name means to a member of the team called `ours`.
pub fn team_named(name: &str, ours: &str) -> Team {
    if name == ours { Team::Ours } else { Team::Theirs }
}

pub fn mode_name(mode: PlayMode) -> &'static str {
    MODES[mode_number(mode) - 1].0
}

pub fn mode_named(name: &str) -> Option<PlayMode> {
    MODES.iter().find(|(known, _)| *known == name).map(|&(_, mode)| mode)
}

/// The number in a monitor's `(pm N)`.
pub fn mode_number(mode: PlayMode) -> usize {
    1 + MODES.iter().position(|&(_, known)| known == mode).expect("every mode is in the table")
}

pub fn mode_numbered(number: usize) -> Option<PlayMode> {
    MODES.get(number.checked_sub(1)?).map(|&(_, mode)| mode)
}

/// What the referee says for a call, such as `goal_l_2`.
pub fn call_name(call: Call) -> impl fmt::Display {
    fmt::from_fn(move |out| match call {
        Call::Mode(mode) => out.write_str(mode_name(mode)),
        Call::Goal(side, total) => write!(out, "goal_{}_{total}", side.letter()),
        Call::YellowCard(id) => write!(out, "yellow_card_{}_{}", id.side.letter(), id.number),
        Call::RedCard(id) => write!(out, "red_card_{}_{}", id.side.letter(), id.number),
        _ => {
            let entry = CALLS.iter().find(|&&(_, known)| known == call);
            out.write_str(entry.expect("every other call is in the table").0)
        }
    })
}

pub fn call_named(name: &str) -> Option<Call> {
    mode_named(name)
        .map(Call::Mode)
        .or_else(|| CALLS.iter().find(|(known, _)| *known == name).map(|&(_, call)| call))
        .or_else(|| numbered_call(name))
}

fn numbered_call(name: &str) -> Option<Call> {
    let (rest, count) = name.rsplit_once('_')?;
    let (kind, side) = rest.rsplit_once('_')?;
    let side = side_named(side)?;
    let player = || {
        let number = count.parse().ok().filter(|number| (1..=TEAM_SIZE as u8).contains(number))?;
        Some(PlayerId { side, number })
    };
    match kind {
        "goal" => Some(Call::Goal(side, count.parse().ok()?)),
        "yellow_card" => player().map(Call::YellowCard),
        "red_card" => player().map(Call::RedCard),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modes_have_the_servers_numbers() {
        for (number, name) in [(1, "before_kick_off"), (16, "drop_ball"), (51, "illegal_defense_r")]
        {
            assert_eq!(mode_numbered(number).map(mode_name), Some(name));
            assert_eq!(mode_named(name).map(mode_number), Some(number));
        }
        assert_eq!((mode_numbered(0), mode_numbered(52)), (None, None));
    }

    #[test]
    fn every_call_reads_back() {
        let id = PlayerId { side: Right, number: 11 };
        let numbered = [Call::Goal(Left, 12), Call::YellowCard(id), Call::RedCard(id)];
        let modes = MODES.map(|(_, mode)| Call::Mode(mode));
        for call in modes.into_iter().chain(CALLS.map(|(_, call)| call)).chain(numbered) {
            assert_eq!(call_named(&call_name(call).to_string()), Some(call));
        }
    }

    #[test]
    fn a_card_needs_a_real_shirt_number() {
        assert_eq!(call_named("red_card_l_0"), None);
        assert_eq!(call_named("yellow_card_r_12"), None);
    }
}
