//! `start.sh` with `lanner team`, `lanner player` and `lanner coach`, as processes.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::mock::{Peer, Process, free_port};
use crate::rcssserver::{self, SHORT_MATCH};
use crate::serve::{LANNER, Server};

pub fn start(ports: [u16; 3], arguments: &[&str]) -> Process {
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/start.sh"));
    script.args([
        "-h",
        "127.0.0.1",
        "-p",
        &ports[0].to_string(),
        &format!("--coach-port={}", ports[2]),
    ]);
    script.env("LANNER", env!("CARGO_BIN_EXE_lanner-agent"));
    spawn(script.args(["--budget", "fast"]).args(arguments))
}

pub fn spawn(command: &mut Command) -> Process {
    Process(
        command
            .env_remove("RUST_LOG")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    )
}

pub fn first_lines(process: &mut Process, count: usize) -> Vec<String> {
    BufReader::new(process.0.stdout.as_mut().unwrap())
        .lines()
        .take(count)
        .map(Result::unwrap)
        .collect()
}

/// Whether it succeeded, and its log. The log closes only when all its children have ended too.
pub fn ending(mut process: Process) -> (bool, String) {
    let mut log = String::new();
    process.0.stderr.as_mut().unwrap().read_to_string(&mut log).unwrap();
    (process.0.wait().unwrap().success(), log)
}

#[test]
fn two_teams_play_a_match_with_no_command_rejected_and_leave() {
    let mut server =
        Server::start(&[&SHORT_MATCH[..], &["server::synch_mode=true", "--lockstep"]].concat());
    let recordings = tempfile::tempdir().unwrap();
    let folder = recordings.path().to_str().unwrap();
    let mut left = start(server.ports, &["-t", "A", "--compression", "1", "--record", folder]);
    let lines = first_lines(&mut left, 12);
    assert_eq!([&lines[0], &lines[11]], ["A 1 joined on the left", "A coach joined on the left"]);
    let right = start(server.ports, &[]);
    assert!(server.result().contains("'A' vs 'Lanner'"));
    assert_eq!([ending(left), ending(right)], [(true, String::new()), (true, String::new())]);
    assert!(server.file(".rcl").contains("Recv Lanner_1: (init Lanner (version 19) (goalie))"));
    let mut replay = Command::new(env!("CARGO_BIN_EXE_lanner"));
    let report = replay.args(["replay", folder]).output().unwrap().stdout;
    let report = String::from_utf8(report).unwrap();
    assert!(report.starts_with("No difference") && report.contains("12 agents"), "{report}");
}

#[test]
fn stopping_the_script_ends_its_own_agents_and_no_others() {
    let mut server = Server::start(&[]);
    let teams = ["A", "B"].map(|name| {
        let mut team = start(server.ports, &["-t", name, "-n", "2", "-C"]);
        first_lines(&mut team, 2);
        team
    });
    let (succeeded, log) = ending(start(server.ports, &["-t", "Third"]));
    let refusal = "lanner: the server refused Third: two other teams are playing (no_more_team)\n";
    assert_eq!((succeeded, log.as_str()), (false, refusal));

    let [first, mut second] = teams;
    first.signal("-TERM");
    assert!(ending(first).0);
    assert!(second.0.try_wait().unwrap().is_none());
    server.interrupt();
    assert!(!server.result().is_empty() && ending(second).0);
}

#[test]
fn agents_leave_when_their_team_is_killed() {
    let server = Server::start(&[]);
    let mut team = start(server.ports, &["-n", "2", "-v"]);
    first_lines(&mut team, 3);
    team.signal("-KILL");
    assert_eq!(ending(team).1.matches("leaving: Stopped").count(), 3);
}

#[test]
fn an_agent_on_the_wrong_port_is_refused_and_takes_no_seat() {
    let server = Server::start(&[]);
    let _first = server.knock(0, "(init Lanner (version 19))");
    let [players, _, coaches] = server.ports.map(|port| port.to_string());
    for (role, port, hint) in
        [("coach", players, "check the port"), ("player", coaches, "for coaches")]
    {
        let (succeeded, log) = ending(spawn(Command::new(LANNER).args([role, "-p", &port])));
        assert!(!succeeded && log.contains(hint), "{log}");
    }
    assert_eq!(server.knock(0, "(init Lanner (version 19))").1, "(init l 2 before_kick_off)");
}

#[test]
fn a_bad_name_is_one_line_and_a_failure() {
    let (succeeded, log) = ending(start([free_port(); 3], &["-t", "a) (bye"]));
    assert!(!succeeded && log.lines().count() == 1 && log.contains("a team name has"), "{log}");
}

#[test]
fn a_player_logs_a_kind_of_nonsense_once_and_says_goodbye_on_a_signal() {
    for signal in ["-INT", "-TERM"] {
        let mut door = Peer::on(0);
        let player =
            spawn(Command::new(LANNER).args(["player", "--port", &door.port().to_string()]));
        door.receive();
        let mut server = door.welcome("(init l 7 play_on)");
        server.receive_any();
        for message in ["(weather 1)", "(weather 2)", "(error too_many_moves)", "(think)"] {
            server.send(message);
        }
        assert_eq!(server.receive(), "(done)");
        player.signal(signal);
        assert_eq!(server.receive(), "(bye)");
        let (succeeded, log) = ending(player);
        assert!(succeeded && log.lines().count() == 2, "{log}");
        assert!(
            log.contains("(weather 1)") && log.contains("says (error too_many_moves)"),
            "{log}"
        );
    }
}

#[test]
#[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
fn rcssserver_rejects_nothing_that_the_team_sends() {
    let (folder, ports) = (tempfile::tempdir().unwrap(), [(); 3].map(|()| free_port()));
    let mut team = start(ports, &[]);
    let _server = rcssserver::start(folder.path(), ports, &["server::synch_mode=true"]);
    assert_eq!(first_lines(&mut team, 12)[11], "Lanner coach joined on the left");
    assert_eq!(ending(team), (true, String::new()));
}
