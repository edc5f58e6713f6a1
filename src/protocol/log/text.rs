//! The records of log versions 4 to 6.

use std::fmt::{self, Formatter};

use super::{Audience, Format, Teams, angle, counts, length, state_flags};
use crate::game::{Frame, Motion, PlayerId, PlayerState, ServerParameters};
use crate::protocol::Real;
use crate::protocol::names::{mode_name, mode_number};

pub fn play_mode(frame: &Frame, out: &mut Formatter) -> fmt::Result {
    write!(out, "(playmode {} {})", frame.time, mode_name(frame.mode))
}

pub fn teams(frame: &Frame, teams: Teams, out: &mut Formatter) -> fmt::Result {
    write!(out, "(team {} ", frame.time)?;
    scores(frame, teams, out)
}

fn scores(frame: &Frame, teams: Teams, out: &mut Formatter) -> fmt::Result {
    let [left, right] = teams.map(|team| team.map_or("null", |name| name.as_str()));
    write!(out, "{left} {right} {} {}", frame.scores[0].goals, frame.scores[1].goals)?;
    if frame.scores.iter().any(|score| score.penalties_taken() > 0) {
        for score in frame.scores {
            write!(out, " {} {}", score.penalties_scored, score.penalties_missed)?;
        }
    }
    out.write_str(")")
}

pub fn show(
    format: Format,
    frame: &Frame,
    teams: Teams,
    server: &ServerParameters,
    audience: Audience,
    out: &mut Formatter,
) -> fmt::Result {
    write!(out, "(show {}", frame.time)?;
    if audience == Audience::Monitor {
        write!(out, " (pm {}) (tm ", mode_number(frame.mode))?;
        scores(frame, teams, out)?;
    }
    write!(out, " ((b) {})", motion(frame.ball))?;
    for (id, state) in PlayerId::all().zip(&frame.players) {
        player(format, id, state, server, out)?;
    }
    out.write_str(")")
}

fn motion(Motion { position, velocity }: Motion) -> impl fmt::Display {
    let [x, y, vx, vy] = [position.x, position.y, velocity.x, velocity.y].map(length);
    fmt::from_fn(move |out| write!(out, "{x} {y} {vx} {vy}"))
}

fn player(
    format: Format,
    id: PlayerId,
    state: &PlayerState,
    server: &ServerParameters,
    out: &mut Formatter,
) -> fmt::Result {
    write!(out, " (({} {}) {} ", id.side.letter(), id.number, state.player_type)?;
    match state_flags(state) {
        0 => out.write_str("0")?,
        flags => write!(out, "{flags:#x}")?,
    }
    write!(out, " {} {} {}", motion(state.motion), angle(state.body.degrees()), angle(state.neck))?;
    if let Some(target) = state.pointing_at {
        write!(out, " {} {}", length(target.x), length(target.y))?;
    }
    write!(out, " (v h {})", angle(state.view_degrees(server)))?;
    let has_focus = format >= Format::Version6;
    if has_focus {
        write!(out, " (fp {} {})", length(state.focus.distance), length(state.focus.direction))?;
    }
    let stamina = state.stamina;
    write!(out, " (s {} {} {}", Real(stamina.level), Real(stamina.effort), Real(stamina.recovery))?;
    if format >= Format::Version5 {
        write!(out, " {}", Real(stamina.capacity))?;
    }
    if let Some(target) = state.attention.filter(|_| state.on_pitch) {
        write!(out, ") (f {} {}", target.side.letter(), target.number)?;
    }
    out.write_str(") (c")?;
    for (_, count) in counts(&state.counts).into_iter().take(if has_focus { 12 } else { 11 }) {
        write!(out, " {count}")?;
    }
    out.write_str("))")
}
