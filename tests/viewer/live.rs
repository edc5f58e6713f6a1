//! Following a match in play.

use std::net::UdpSocket;

use lanner::protocol::log::GameLogReader;
use rustix::process::{Pid, Signal, kill_process};

use crate::{Running, Site, lanner};

#[test]
fn a_match_is_shown_whole_in_this_process_and_on_a_server() {
    for (server, log) in
        [(None, "logs/match-1.rcg"), (Some("--server=serve"), "logs/match-1/match.rcg")]
    {
        let folder = tempfile::tempdir().unwrap();
        let mut command = lanner(folder.path(), &["match", "--view", "--seed=1", "--budget=fast"]);
        command.args(server).args(["server::half_time=3", "server::kick_off_wait=10"]);
        let mut site = Site::open(command);
        let summary = site.final_summary();
        let frames = GameLogReader::open(folder.path().join(log)).unwrap().count();
        assert_eq!(summary["frames"], frames);
        assert_eq!(summary["teams"][1], "Lanner_R");
        assert!(summary["notice"].is_null(), "{summary}");

        kill_process(Pid::from_child(&site.process.0), Signal::INT).unwrap();
        assert!(site.process.0.wait().unwrap().success());
    }
}

#[test]
fn a_server_is_followed_and_its_silence_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let sockets = [(); 3].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let [port, trainer, coach] = sockets.map(|socket| socket.local_addr().unwrap().port());
    let mut serve = lanner(folder.path(), &["serve"]);
    for (name, port) in [("port", port), ("coach_port", trainer), ("olcoach_port", coach)] {
        serve.arg(format!("server::{name}={port}"));
    }
    let server = Running(serve.spawn().unwrap());
    let address = format!("127.0.0.1:{port}");
    let site = Site::open(lanner(folder.path(), &["view", "--connect", &address, "--wait=3"]));
    assert_eq!(site.json("/api/match?from=1")["complete"], false);

    let player = ["player", "--teamname=Guests", "--port", &port.to_string()];
    let _player = Running(lanner(folder.path(), &player).spawn().unwrap());
    assert_eq!(site.json("/api/match?from=2")["teams"][0], "Guests");
    drop(server);
    assert_eq!(site.final_summary()["notice"], "the server fell silent at cycle 0");
}
