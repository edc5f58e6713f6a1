//! The commands that start each kind of team.

use super::{HOST, Network, Ports};
use crate::arena::entrant::PLACEHOLDERS;
use crate::arena::{Fixture, Team};
use crate::game::{Side, TEAM_SIZE};
use crate::net::team::Roster;
use std::process::Command;

/// Each command comes with the number of players that must have joined before the next is run:
/// shirt numbers go by arrival, and a coach may only follow a player.
pub fn commands(
    fixture: &Fixture,
    side: Side,
    network: &Network,
    ports: Ports,
) -> Vec<(Command, usize)> {
    let (name, seed) = (fixture.team_name(side), fixture.seed.to_string());
    match &fixture.entrants[side.index()].team {
        // Without `lanner team`, which would restart a player whose death should fail the match.
        Team::Lanner(lineup) => {
            let mut options = lineup.arguments();
            options.extend(["--host", HOST, "--teamname", &name, "--seed", &seed].map(Into::into));
            if let Some(folder) = &fixture.conditions.record {
                options.extend(["--record".into(), folder.into()]);
            }
            let (port, coach_port) = (ports.player, Some(ports.coach));
            let roster = Roster { players: TEAM_SIZE, port, coach_port, options };
            one_by_one(roster.agents().map(|arguments| {
                let mut command =
                    network.command(lineup.build.as_deref().unwrap_or(fixture.program));
                command.args(arguments);
                command
            }))
        }
        Team::Folder(folder) => one_by_one((1..=TEAM_SIZE + 1).map(|number| {
            // Through a shell, as the tournament manager does: some scripts lack a `#!` line.
            let mut command = network.command("sh");
            command.args(["-c", r#"exec ./start "$@""#, "sh", HOST]).arg(folder);
            command.args([&number.to_string(), "default"]).current_dir(folder);
            command
        })),
        Team::Command { line, folder } => {
            let [port, coach_port] = [ports.player, ports.coach].map(|port| port.to_string());
            let values = PLACEHOLDERS.into_iter().zip([HOST, &port, &coach_port, &name, &seed]);
            let line = values.fold(line.clone(), |line, (key, value)| line.replace(key, value));
            let mut command = network.command("sh");
            command.args(["-c", &line]).current_dir(folder);
            vec![(command, TEAM_SIZE)]
        }
    }
}

fn one_by_one(agents: impl Iterator<Item = Command>) -> Vec<(Command, usize)> {
    agents.zip(1..).map(|(command, number)| (command, TEAM_SIZE.min(number))).collect()
}
