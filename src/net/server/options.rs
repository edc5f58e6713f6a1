//! Which options about ports, timing and logs the server honours. `sim` checks those about play.

use crate::game::{ParameterTable, ServerParameters};
use crate::protocol::command::TeamName;
use crate::protocol::log::Format;

const UNIMPLEMENTED: [&str; 7] = [
    "log_times",
    "profile",
    "record_messages",
    "send_comms",
    "synch_offset",
    "synch_see_offset",
    "verbose",
];

/// An option that the server would not honour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`server::{name}` {problem}")]
pub struct UnsupportedOption {
    name: &'static str,
    problem: &'static str,
}

pub fn check(server: &ServerParameters) -> Result<(), UnsupportedOption> {
    let require = |met: bool, name, problem| {
        if met { Ok(()) } else { Err(UnsupportedOption { name, problem }) }
    };
    let defaults = ServerParameters::default();
    for ((name, value), (_, default)) in server.entries().into_iter().zip(defaults.entries()) {
        let honoured = value == default || !UNIMPLEMENTED.contains(&name);
        require(honoured, name, "is not implemented; leave it at its default")?;
    }
    for (name, step) in
        [("sense_body_step", server.sense_body_step), ("send_vi_step", server.send_vi_step)]
    {
        require(
            step == server.simulator_step,
            name,
            "is implemented only as equal to `server::simulator_step`",
        )?;
    }
    for (name, port) in [
        ("port", server.port),
        ("coach_port", server.coach_port),
        ("olcoach_port", server.olcoach_port),
    ] {
        require(u16::try_from(port).is_ok(), name, "must be from 0 to 65535")?;
    }
    for (name, level) in [
        ("game_log_compression", server.game_log_compression),
        ("text_log_compression", server.text_log_compression),
    ] {
        require((0..=9).contains(&level), name, "must be from 0 to 9")?;
    }
    for (name, team) in [
        ("fixed_teamname_l", &server.fixed_teamname_l),
        ("fixed_teamname_r", &server.fixed_teamname_r),
    ] {
        require(
            team.is_empty() || team.parse::<TeamName>().is_ok(),
            name,
            "is not a valid team name",
        )?;
    }
    let known = Format::of_log(server.game_log_version).is_some();
    require(known, "game_log_version", "is implemented for 4, 5, 6 and -1 (JSON) only")?;
    let dated = super::logs::now(&server.log_date_format).is_some_and(|date| !date.contains('/'));
    require(dated, "log_date_format", "must be a strftime format that gives no `/`")
}
