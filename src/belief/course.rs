//! Following the referee, and who last played the ball.

use super::Report;
use crate::game::{BodyCommand, Call, Course, Event, Penalty, Percept, PlayMode, Restart, Team};

/// A restart's taker who has seen nobody play the ball for this long has probably missed it.
const BAR_CYCLES: u32 = 60;

pub(super) fn advance(course: &mut Course, percept: &Percept) {
    course.time = percept.time;
    course.mode_age = course.mode_age.saturating_add(1 + percept.skipped);
}

pub(super) fn follow(course: &mut Course, event: &Event) {
    let Event::Referee(call) = *event else { return };
    match call {
        Call::Mode(mode) => enter(course, mode),
        Call::Goal(side, total) => {
            course.goals[usize::from(side != course.side)] = total;
            enter(course, PlayMode::AfterGoal(side));
        }
        Call::Catch(side) => course.caught_by = Some(course.team_of(side)),
        Call::PenaltyOnField(side) => course.shoot_out_goal = Some(side),
        _ => {}
    }
}

fn enter(course: &mut Course, mode: PlayMode) {
    match (course.mode, mode) {
        (PlayMode::Restart(_, side), PlayMode::PlayOn) => {
            course.last_touch = Some(course.team_of(side))
        }
        (_, PlayMode::PlayOn) => {}
        _ => (course.last_touch, course.barred, course.pass_to) = (None, false, None),
    }
    if !matches!(mode, PlayMode::Restart(Restart::FreeKick, _)) {
        course.caught_by = None;
    }
    if matches!(mode, PlayMode::ShootOut(Penalty::Miss | Penalty::Score, side) if side == course.side)
    {
        course.penalties_taken += 1;
    }
    course.barred &= course.mode != PlayMode::PlayOn;
    (course.mode, course.mode_age) = (mode, 0);
}

/// `kicker` is the team that changed the ball's course, if someone else was seen to, and `holder`
/// the only team with another player in reach of it.
pub(super) fn note_touches(
    course: &mut Course,
    done: Option<BodyCommand>,
    kicker: Option<Team>,
    report: Option<&Report>,
    holder: Option<Team>,
    ball_speed: f64,
) {
    let announced = report.and_then(|report| report.ball?.kicked_to);
    if let Some(BodyCommand::Kick { .. }) = done {
        let restarting = match course.mode {
            PlayMode::PlayOn => course.mode_age == 0,
            mode => matches!(mode, PlayMode::Restart(..)),
        };
        (course.last_touch, course.barred, course.pass_to) = (Some(Team::Ours), restarting, None);
    } else if let Some(BodyCommand::Tackle { .. }) = done {
        course.last_touch = Some(Team::Ours);
    } else if announced.is_some() {
        (course.last_touch, course.barred, course.pass_to) = (Some(Team::Ours), false, announced);
    } else if kicker.is_some() || holder.is_some() {
        // A teammate's touch on a slow ball may be too gentle to see.
        let suspect = holder.filter(|&team| team == Team::Ours && ball_speed < 1.0);
        course.last_touch = kicker.or(suspect).or(course.last_touch);
        course.pass_to = None;
        // Someone merely near the ball may not have played it.
        course.barred &= kicker.is_none();
    }
    course.barred &= course.mode != PlayMode::PlayOn || course.mode_age < BAR_CYCLES;
}
