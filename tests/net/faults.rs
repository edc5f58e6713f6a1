//! The team on a bad day: a bad network, a server that is late, slow, old or dead, and players who
//! crash.

use std::collections::HashSet;
use std::future::pending;
use std::io::{BufRead, BufReader};
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use lanner::agent::Player;
use lanner::game::*;
use lanner::model::Setup;
use lanner::net::block_on;
use lanner::net::client::{CoachClient, Ending, PlayerClient};
use lanner::net::relay::{Fate, Relay, Way, Weather};
use rand::SeedableRng;

use crate::client::connection;
use crate::mock::{Peer, Process, free_port};
use crate::rcssserver::{self, SHORT_MATCH};
use crate::serve::{Server, ask, knock};
use crate::start::{ending, first_lines, start};

const NO_HURRY: &str = "--answer-wait=60000";

/// Returns the port of a relay that runs until the tests end.
fn relay(port: u16, judge: impl FnMut(Way, &mut String) -> Fate + Send + 'static) -> u16 {
    let (sender, opened) = channel();
    thread::spawn(move || {
        block_on(async {
            let relay = Relay::open(port).await?;
            sender.send(relay.port()?).unwrap();
            relay.run(judge).await
        })
    });
    opened.recv().unwrap()
}

/// Loses the first datagram that starts in each of these ways.
fn lose_once(starts: &[&'static str]) -> impl FnMut(Way, &mut String) -> Fate + use<> {
    let mut starts = starts.to_vec();
    move |_, text| match starts.iter().position(|start| text.starts_with(start)) {
        Some(index) => {
            starts.remove(index);
            Fate::Lost
        }
        None => Fate::Delivered,
    }
}

/// Synchronous, and waiting for a monitor to start the match.
fn patient_server(rules: &[&str]) -> Server {
    let waits = ["server::synch_mode=true", "server::connect_wait=1000000", "--json"];
    Server::start(&[&SHORT_MATCH[..], &waits, rules].concat())
}

/// Returns a monitor, whose order would go unread if his port closed at once.
fn kick_off(server: &Server) -> Peer {
    let mut monitor = server.knock(0, "(dispinit version 5)").0;
    monitor.send("(dispstart)");
    monitor
}

/// Waits until the coach has dealt the types, and any order of his that is late has come too. The
/// server would refuse one that came after the kick-off.
fn await_the_deal(server: &Server) {
    let cycles_since = || {
        let text_log = server.file(".rcl");
        let since =
            text_log.rsplit_once("Lanner_Coach: (change_player_type ").unwrap_or_default().1;
        let clocks = since.lines().filter_map(|line| Some(line.split_once('\t')?.0));
        clocks.collect::<HashSet<_>>().len()
    };
    while cycles_since() < 3 {
        thread::sleep(Duration::from_millis(20));
    }
}

/// Kicks off `team`, which has this many agents, against a lone goalie. Returns the text log and
/// what the team logged.
fn play_out(mut server: Server, mut team: Process, agents: usize) -> (String, String) {
    first_lines(&mut team, agents);
    let mut goalie = start(server.ports, &["-t", "Lone", "-n", "1", "-C"]);
    first_lines(&mut goalie, 1);
    let _monitor = kick_off(&server);
    assert!(server.result().contains(r#""finished":true"#));
    let (succeeded, log) = ending(team);
    assert!(succeeded, "{log}");
    (server.file(".rcl"), log)
}

/// In how many cycles after the kick-off a player's body was given a command.
fn active_cycles(text_log: &str, player: &str) -> usize {
    let is_his = |line: &&str| {
        let commands = line.split_once(&format!("Recv {player}: ")).unwrap_or_default().1;
        ["(dash ", "(turn ", "(kick "].iter().any(|name| commands.starts_with(name))
    };
    let clocks = text_log.lines().filter(is_his).map(|line| line.split_once(',').unwrap().0);
    clocks.filter(|time| *time != "0").collect::<HashSet<_>>().len()
}

#[test]
fn the_team_plays_on_through_a_bad_network() {
    let server = patient_server(&[NO_HURRY, "server::half_time=20"]);
    let ports = server.ports.map(|port| {
        let mut random = Random::seed_from_u64(1);
        // The relay would not tell either end that the other had closed.
        relay(port, move |_, text| match text.contains("time_over") || text == "(bye)" {
            true => Fate::Delivered,
            false => Weather::BAD.draw(text, &mut random),
        })
    });
    let mut team = start(ports, &[]);
    first_lines(&mut team, 12);
    await_the_deal(&server);
    let (text_log, log) = play_out(server, team, 0);
    assert_eq!(log, "");
    for number in 1..=11 {
        let active = active_cycles(&text_log, &format!("Lanner_{number}"));
        assert!(active > 360, "player {number} acted in {active} of 400 cycles");
    }
    let is_kick = |line: &&str| line.contains("Recv Lanner_") && line.contains("(kick ");
    assert!(text_log.lines().filter(is_kick).count() > 10);
}

/// Each loses his request, then the welcome and a parameter message.
fn find_out_who_they_are([players, _, coaches]: [u16; 3]) {
    let lossy = |port, welcome| {
        connection(relay(port, lose_once(&["(init Ours", welcome, "(player_type"])))
    };
    let mut seated = Vec::new();
    let join = |side, number| {
        let id = async { PlayerClient::join(&lossy(players, "(init "), false).await.unwrap().id() };
        assert_eq!(block_on(id).unwrap(), PlayerId { side, number });
    };
    seated.push(knock(players, "(init Theirs (version 19))"));
    join(Side::Right, 1);
    seated.push(knock(players, "(init Ours (version 19))"));
    join(Side::Right, 3);
    let side = async { CoachClient::join(&lossy(coaches, "(init ")).await.unwrap().side() };
    assert_eq!(block_on(side).unwrap(), Side::Right);
}

#[test]
fn agents_whose_welcome_is_lost_find_out_who_they_are() {
    let server = Server::start(&[]);
    find_out_who_they_are(server.ports);
}

#[test]
#[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
fn agents_whose_welcome_is_lost_find_out_who_they_are_on_rcssserver() {
    let (folder, ports) = (tempfile::tempdir().unwrap(), [(); 3].map(|()| free_port()));
    let _server = rcssserver::start(folder.path(), ports, &["server::auto_mode=false"]);
    // It answers nobody until it is up.
    block_on(lanner::net::monitor::Monitor::join("127.0.0.1", ports[0], crate::mock::PATIENCE))
        .unwrap()
        .unwrap();
    find_out_who_they_are(ports);
}

#[test]
fn lost_pacing_parameters_and_greetings_stop_nobody() {
    let server = patient_server(&["--misses=1000", "server::half_time=5"]);
    let lost = ["(init l", "(server_param", "(player_param", "(think)", "(done)", "(eye on)"];
    let ports = server.ports.map(|port| relay(port, lose_once(&lost)));
    let mut team = start(ports, &["-n", "1"]);
    assert_eq!(first_lines(&mut team, 2)[0], "Lanner 1 joined on the left");
    await_the_deal(&server);
    let (text_log, _) = play_out(server, team, 0);
    assert!(active_cycles(&text_log, "Lanner_1") > 50);
}

#[test]
fn on_server_18_the_team_falls_back_and_uses_both_legs_alike() {
    let server = patient_server(&[NO_HURRY, "server::half_time=10"]);
    // Our server refuses version 20 in the words in which server 18 refuses 19.
    let ports = server.ports.map(|port| {
        relay(port, |_, text| {
            *text = text.replace("(version 19)", "(version 20)");
            Fate::Delivered
        })
    });
    let recordings = tempfile::tempdir().unwrap();
    let folder = recordings.path().to_str().unwrap();
    let (text_log, log) = play_out(server, start(ports, &["-n", "7", "--record", folder]), 8);
    assert_eq!(log, "");
    assert!(text_log.contains("Lanner_Coach: (init Lanner (version 18)"));
    assert!(active_cycles(&text_log, "Lanner_7") > 190);
    let two_legs = |team| text_log.lines().any(|l| l.contains(team) && l.contains("(dash (l"));
    assert_eq!(["Lanner_", "Lone_"].map(two_legs), [false, true]);
    let replay = std::process::Command::new(crate::serve::LANNER).args(["replay", folder]).output();
    assert!(replay.unwrap().stdout.starts_with(b"No difference"));
}

#[test]
fn the_team_waits_for_a_late_server_sits_out_its_pause_and_leaves_when_it_dies() {
    let ports = [(); 3].map(|()| free_port());
    let mut team = start(ports, &["-n", "3"]);
    thread::sleep(Duration::from_millis(500));
    let rules =
        [format!("server::port={}", ports[0]), format!("server::olcoach_port={}", ports[2])];
    let server = Server::start(&[&rules[0], &rules[1]]);
    first_lines(&mut team, 4);
    let _monitor = kick_off(&server);

    server.process.signal("-STOP");
    thread::sleep(Duration::from_secs(10));
    let activity =
        || [1, 2, 3].map(|n| active_cycles(&server.file(".rcl"), &format!("Lanner_{n}")));
    let before = activity();
    server.process.signal("-CONT");
    while activity().iter().zip(before).any(|(now, before)| *now < before + 3) {
        assert!(team.0.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(50));
    }

    server.process.signal("-KILL");
    let (succeeded, log) = ending(team);
    assert!(succeeded && log.matches("the server has gone").count() == 4, "{log}");
}

#[cfg(target_os = "linux")]
fn reconnect_at_the_next_stoppage(ports: [u16; 3]) {
    use rustix::process::{Pid, Signal, kill_process};

    let mut team = start(ports, &["-n", "2", "-C", "-v"]);
    first_lines(&mut team, 2);
    let mut trainer = knock(ports[1], "(init (version 19))").0;
    let mut log = BufReader::new(team.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    for signal in [Signal::KILL, Signal::TERM] {
        ask(&mut trainer, "(change_mode play_on)", "(ok change_mode");
        let children = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", team.0.id()));
        let youngest = children.unwrap().split_whitespace().last().unwrap().parse().unwrap();
        kill_process(Pid::from_raw(youngest).unwrap(), signal).unwrap();
        log.find(|line| line.contains("player 2 died")).unwrap();
        log.find(|line| line.contains("waiting for a stoppage")).unwrap();
        let mut look = || ask(&mut trainer, "(look)", "(ok look");
        while look().contains(r#"(p "Lanner" 2)"#) {}

        ask(&mut trainer, "(change_mode kick_in_r)", "(ok change_mode");
        assert_eq!(first_lines(&mut team, 1), ["Lanner 2 joined on the left"]);
        // He comes back from his seat beside the pitch.
        while ask(&mut trainer, "(look)", "(ok look").contains(r#"(p "Lanner" 2) -6 -37"#) {
            thread::sleep(Duration::from_millis(50));
        }
    }
    team.signal("-TERM");
    assert!(team.0.wait().unwrap().success());
}

const TRAINED: [&str; 3] =
    ["server::coach_w_referee=true", "server::drop_ball_time=0", "server::half_time=-1"];

#[test]
#[cfg(target_os = "linux")]
fn a_player_who_is_killed_reconnects_at_the_next_stoppage() {
    let server = Server::start(&TRAINED);
    reconnect_at_the_next_stoppage(server.ports);
}

#[test]
#[cfg(target_os = "linux")]
#[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
fn a_player_who_is_killed_reconnects_at_the_next_stoppage_on_rcssserver() {
    let (folder, ports) = (tempfile::tempdir().unwrap(), [(); 3].map(|()| free_port()));
    let rules = [&TRAINED[..], &["server::auto_mode=false"]].concat();
    let _server = rcssserver::start(folder.path(), ports, &rules);
    reconnect_at_the_next_stoppage(ports);
}

#[test]
fn a_player_whose_decision_panics_acts_in_that_cycle_and_the_next() {
    let mut server = patient_server(&[NO_HURRY, "server::half_time=4"]);
    let recovered = Mutex::new(Vec::new());
    let play = async {
        let client = PlayerClient::join(&connection(server.ports[0]), false).await?;
        let id = client.id();
        let _monitor = kick_off(&server);
        let make = |rules| {
            let mut player = Player::new(Arc::new(Setup::default()), rules, id, false, 1);
            let recovered = &recovered;
            move |percept: &Percept| {
                let command = player.guard(percept, |player, percept| {
                    let command = player.decide(percept);
                    assert!(![10, 20, 21].contains(&percept.time), "this panic is the test's");
                    command
                });
                if player.decision().is_none() {
                    recovered.lock().unwrap().push(percept.time);
                }
                command
            }
        };
        client.play(make, pending()).await
    };
    assert_eq!(block_on(play).unwrap().unwrap(), Ending::TimeOver);
    assert_eq!(*recovered.lock().unwrap(), [10, 20, 21]);
    server.result();
    let text_log = server.file(".rcl");
    for time in [10, 11, 20, 21, 22] {
        let cycle = text_log.lines().filter(|line| line.starts_with(&format!("{time},0\t")));
        assert_eq!(active_cycles(&cycle.collect::<Vec<_>>().join("\n"), "Ours_1"), 1, "{time}");
    }
}
