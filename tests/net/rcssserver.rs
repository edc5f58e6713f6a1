//! The client against the real server.

use std::future::pending;
use std::process::{Command as Program, Stdio};

use lanner::game::*;
use lanner::net::block_on;
use lanner::net::client::{Connection, Ending, PlayerClient};

use crate::client::connection;
use crate::mock::{Process, free_port};

/// Two halves of twenty cycles, with no more to follow.
pub const SHORT_MATCH: [&str; 7] = [
    "server::auto_mode=true",
    "server::half_time=2",
    "server::connect_wait=40",
    "server::kick_off_wait=5",
    "server::game_over_wait=5",
    "server::nr_extra_halfs=0",
    "server::penalty_shoot_outs=false",
];

pub fn start(
    folder: &std::path::Path,
    [players, trainer, coaches]: [u16; 3],
    rules: &[&str],
) -> Process {
    let server = Program::new(std::env::var_os("RCSSSERVER").unwrap())
        .args(SHORT_MATCH)
        .args(rules)
        .arg(format!("server::port={players}"))
        .arg(format!("server::coach_port={trainer}"))
        .arg(format!("server::olcoach_port={coaches}"))
        .current_dir(folder)
        .env("HOME", folder)
        .stdout(Stdio::null())
        .spawn();
    Process(server.unwrap())
}

/// Sends one of everything each cycle, and returns the cycles decided and the server's counts.
fn play_short_match(synchronous: bool, compression: Option<u32>) -> (u32, Counts) {
    let folder = tempfile::tempdir().unwrap();
    let ports = [(); 3].map(|()| free_port());
    let _server = start(folder.path(), ports, &[&format!("server::synch_mode={synchronous}")]);
    let (mut decided, mut counts) = (0, Counts::default());
    let decide = |percept: &Percept| {
        (decided, counts) = (decided + 1, percept.body.counts);
        let (left, right) =
            (Leg { power: 1e-7, direction: -0.0 }, Leg { power: 50.0, direction: 1.0 });
        Command {
            body: Some(BodyCommand::Dash { left, right }),
            turn_neck: Some(1.0),
            change_view: Some(ViewWidth::ALL[decided as usize / 7 % 3]),
            change_focus: Some(Polar { distance: 0.1, direction: 0.0 }),
            say: Speech::from(")(a b").ok(),
            attention: Some(Attention::Off),
            arm: Some(Arm::Point(Polar { distance: 1e7, direction: 3.0 })),
        }
    };
    let connection = Connection { compression, ..connection(ports[0]) };
    let play =
        async { PlayerClient::join(&connection, false).await?.play(|_| decide, pending()).await };
    assert_eq!(block_on(play).unwrap().unwrap(), Ending::TimeOver);
    (decided, counts)
}

#[test]
#[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
fn the_server_carries_out_every_command_compressed_or_not() {
    for compression in [None, Some(6)] {
        let (decided, counts) = play_short_match(true, compression);
        let Counts { dash, turn_neck, change_view, change_focus, say, attention_to, .. } = counts;
        assert!(decided > 30 && counts.point_to > 5, "{decided} {counts:?}");
        assert_eq!(
            [dash, turn_neck, change_view, change_focus, say, attention_to],
            [decided - 1; 6]
        );
    }
}

#[test]
#[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
fn a_real_time_match_is_played_to_its_end() {
    let (decided, counts) = play_short_match(false, None);
    assert!(decided > 0 && counts.dash > 0, "{decided} {counts:?}");
}
