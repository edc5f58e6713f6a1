//! The two teams: their names, and the processes that `server::team_l_start` and its twin start.

use std::fmt;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use super::client::Seat;
use crate::game::{ServerParameters, Side};
use crate::protocol::command::TeamName;
use crate::protocol::log;
use crate::protocol::names::TeamNames;

#[derive(Default)]
pub struct Teams {
    names: [Option<TeamName>; 2],
    launched: [bool; 2],
    group: Option<Group>,
}

impl Teams {
    pub fn all(&self) -> log::Teams<'_> {
        self.names.each_ref().map(Option::as_ref)
    }

    pub fn side_of(&self, name: &str) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.real_name(side) == name && !name.is_empty())
    }

    /// The side that a team has, or the one that it would get.
    pub fn side_for(&self, name: &TeamName) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|side| self.all()[side.index()].is_none_or(|known| known == name))
    }

    pub fn name(&mut self, side: Side, name: TeamName) {
        self.names[side.index()] = Some(name);
    }

    fn real_name(&self, side: Side) -> &str {
        self.names[side.index()].as_ref().map_or("", TeamName::as_str)
    }

    /// A side may know the other by a fixed name only. The trainer, who has no side, looks from
    /// the left and knows the real ones.
    pub fn known_to<'a>(
        &'a self,
        side: Option<Side>,
        server: &'a ServerParameters,
    ) -> TeamNames<'a> {
        let own = side.unwrap_or(Side::Left);
        let fixed = [&server.fixed_teamname_l, &server.fixed_teamname_r][own.other().index()];
        let disguised = side.is_some() && !fixed.is_empty();
        let theirs = if disguised { fixed } else { self.real_name(own.other()) };
        TeamNames { ours: self.real_name(own), theirs }
    }

    /// A client's name in the text log.
    pub fn label(&self, seat: Seat) -> impl fmt::Display {
        fmt::from_fn(move |out| match seat {
            Seat::Player(id) => write!(out, "{}_{}", self.real_name(id.side), id.number),
            Seat::Coach(side) => write!(out, "{}_Coach", self.real_name(side)),
            Seat::Trainer => out.write_str("Coach"),
            Seat::Monitor(_) => out.write_str("a monitor"),
        })
    }

    /// Starts the left team, and the right one once the left has taken its side.
    pub fn launch(&mut self, server: &ServerParameters) {
        let due = [(&server.team_l_start, true), (&server.team_r_start, self.names[0].is_some())];
        for (side, (script, due)) in due.into_iter().enumerate() {
            if due
                && !std::mem::replace(&mut self.launched[side], true)
                && !script.is_empty()
                && let Err(cause) = self.run(script)
            {
                tracing::error!("cannot run {script:?}: {cause}");
            }
        }
    }

    fn run(&mut self, script: &str) -> io::Result<()> {
        let group = match &mut self.group {
            Some(group) => group,
            empty => {
                empty.insert(Group { keeper: crate::net::spawn_keeper()?, shells: Vec::new() })
            }
        };
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).process_group(group.keeper.id() as i32);
        // Standard output is for the result.
        group.shells.push(shell.stdin(Stdio::null()).stdout(io::stderr()).spawn()?);
        Ok(())
    }
}

/// Dropping it ends the teams, with all that their scripts left running.
struct Group {
    keeper: Child,
    shells: Vec<Child>,
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the keeper's input, which is its signal.
        self.keeper.wait().ok();
        for shell in &mut self.shells {
            shell.kill().and_then(|()| shell.wait()).ok();
        }
    }
}
