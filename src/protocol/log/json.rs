//! The records of a JSON log, each an object with one key.

use std::fmt::{self, Formatter};

use serde_json::Value;

use super::{Audience, Board, Teams, angle, counts, length, state_flags};
use crate::game::{
    Frame, Motion, ParameterTable, ParameterValue, PlayerId, PlayerState, Rules, ServerParameters,
};
use crate::protocol::Real;
use crate::protocol::names::mode_name;

pub fn parameters(rules: &Rules) -> Vec<String> {
    let tables = [table("server_param", &rules.server), table("player_param", &rules.player)];
    tables.into_iter().chain(rules.types.iter().map(|kind| table("player_type", kind))).collect()
}

fn table(key: &str, table: &impl ParameterTable) -> String {
    let member = |(name, value)| match value {
        ParameterValue::Switch(on) => format!(r#""{name}":{on}"#),
        ParameterValue::Whole(number) => format!(r#""{name}":{number}"#),
        ParameterValue::Real(number) => format!(r#""{name}":{}"#, Real(number)),
        ParameterValue::Text(text) => format!(r#""{name}":{}"#, Value::from(text)),
    };
    let members: Vec<_> = table.entries().into_iter().map(member).collect();
    format!(r#"{{"{key}":{{{}}}}}"#, members.join(","))
}

fn open(key: &str, frame: &Frame, out: &mut Formatter) -> fmt::Result {
    write!(out, r#"{{"{key}":{{"time":{},"#, frame.time)?;
    if frame.stopped > 0 { write!(out, r#""stime":{},"#, frame.stopped) } else { Ok(()) }
}

pub fn play_mode(frame: &Frame, out: &mut Formatter) -> fmt::Result {
    open("playmode", frame, out)?;
    write!(out, r#""mode":"{}"}}}}"#, mode_name(frame.mode))
}

pub fn message(frame: &Frame, board: Board, words: &str, out: &mut Formatter) -> fmt::Result {
    open("msg", frame, out)?;
    write!(out, r#""board":{},"message":{}}}}}"#, board as u8, Value::from(words))
}

pub fn teams(frame: &Frame, teams: Teams, out: &mut Formatter) -> fmt::Result {
    open("team", frame, out)?;
    scores(frame, teams, out)?;
    out.write_str("}}")
}

fn scores(frame: &Frame, teams: Teams, out: &mut Formatter) -> fmt::Result {
    for ((key, team), score) in [r#""l""#, r#","r""#].into_iter().zip(teams).zip(frame.scores) {
        let name = Value::from(team.map(|name| name.as_str()));
        write!(out, r#"{key}:{{"name":{name},"score":{}"#, score.goals)?;
        if score.penalties_taken() > 0 {
            let (scored, missed) = (score.penalties_scored, score.penalties_missed);
            write!(out, r#","pen_score":{scored},"pen_miss":{missed}"#)?;
        }
        out.write_str("}")?;
    }
    Ok(())
}

pub fn show(
    frame: &Frame,
    teams: Teams,
    server: &ServerParameters,
    audience: Audience,
    out: &mut Formatter,
) -> fmt::Result {
    open("show", frame, out)?;
    if audience == Audience::Monitor {
        write!(out, r#""mode":"{}","team":{{"#, mode_name(frame.mode))?;
        scores(frame, teams, out)?;
        out.write_str("},")?;
    }
    write!(out, r#""ball":{{{}}},"players":"#, motion(frame.ball))?;
    for (id, state) in PlayerId::all().zip(&frame.players) {
        out.write_str(if id.index() == 0 { "[" } else { "," })?;
        player(id, state, server, audience, out)?;
    }
    out.write_str("]}}")
}

fn motion(Motion { position, velocity }: Motion) -> impl fmt::Display {
    let [x, y, vx, vy] = [position.x, position.y, velocity.x, velocity.y].map(length);
    fmt::from_fn(move |out| write!(out, r#""x":{x},"y":{y},"vx":{vx},"vy":{vy}"#))
}

/// As on the server, only a monitor gets the focus point and only a log the counts.
fn player(
    id: PlayerId,
    state: &PlayerState,
    server: &ServerParameters,
    audience: Audience,
    out: &mut Formatter,
) -> fmt::Result {
    write!(out, r#"{{"side":"{}","unum":{},"#, id.side.letter(), id.number)?;
    write!(out, r#""type":{},"state":{},"#, state.player_type, state_flags(state))?;
    let (body, neck) = (angle(state.body.degrees()), angle(state.neck));
    write!(out, r#"{},"body":{body},"neck":{neck}"#, motion(state.motion))?;
    if let Some(target) = state.pointing_at {
        write!(out, r#","px":{},"py":{}"#, length(target.x), length(target.y))?;
    }
    write!(out, r#","vq":"h","vw":{}"#, angle(state.view_degrees(server)))?;
    if audience == Audience::Monitor {
        let (distance, direction) = (length(state.focus.distance), angle(state.focus.direction));
        write!(out, r#","fdist":{distance},"fdir":{direction}"#)?;
    }
    let stamina = state.stamina;
    write!(out, r#","stamina":{},"effort":{}"#, Real(stamina.level), Real(stamina.effort))?;
    write!(out, r#","recovery":{},"capacity":{}"#, Real(stamina.recovery), Real(stamina.capacity))?;
    if let Some(target) = state.attention.filter(|_| state.on_pitch) {
        write!(out, r#","fside":"{}","fnum":{}"#, target.side.letter(), target.number)?;
    }
    if audience == Audience::Log {
        for (name, count) in counts(&state.counts) {
            write!(out, r#","{name}":{count}"#)?;
        }
    }
    out.write_str("}")
}
