//! The commands that start each kind of team.

use super::{HOST, Network, Ports};
use crate::arena::entrant::PLACEHOLDERS;
use crate::arena::{Fixture, Team};
use crate::game::{Side, TEAM_SIZE};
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
    let [port, coach_port] = [ports.player, ports.coach].map(|port| port.to_string());
    let one_by_one = |start: &dyn Fn(usize) -> Command| {
        (1..=TEAM_SIZE + 1).map(|number| (start(number), number.min(TEAM_SIZE))).collect()
    };
    match &fixture.entrants[side.index()].team {
        Team::Lanner(lineup) => one_by_one(&|number| {
            let mut command = network.command(lineup.build.as_deref().unwrap_or(fixture.program));
            if number <= TEAM_SIZE {
                command.args(["player", "--port", &port, "--seed", &seed]).args(lineup.arguments());
                command.args((number == 1).then_some("--goalie"));
            } else {
                command.args(["coach", "--port", &coach_port]);
            }
            if let Some(folder) = &fixture.conditions.record {
                command.arg("--record").arg(folder);
            }
            command.args(["--host", HOST, "--teamname", &name]);
            command
        }),
        Team::Folder(folder) => one_by_one(&|number| {
            // Through a shell, as the tournament manager does: some scripts lack a `#!` line.
            let mut command = network.command("sh");
            command.args(["-c", r#"exec ./start "$@""#, "sh", HOST]).arg(folder);
            command.args([&number.to_string(), "default"]).current_dir(folder);
            command
        }),
        Team::Command { line, folder } => {
            let values = PLACEHOLDERS.into_iter().zip([HOST, &port, &coach_port, &name, &seed]);
            let line = values.fold(line.clone(), |line, (key, value)| line.replace(key, value));
            let mut command = network.command("sh");
            command.args(["-c", &line]).current_dir(folder);
            vec![(command, TEAM_SIZE)]
        }
    }
}
