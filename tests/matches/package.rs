//! `lanner package`, and the folder that it writes.

use super::*;
use std::fs;
use std::net::UdpSocket;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

const AGENT: &str = env!("CARGO_BIN_EXE_lanner-agent");

impl Scratch {
    fn package(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = self.program(program);
        command.args(["package", "--json"]).args(arguments);
        command
    }

    /// Returns once he knocks at a server that never answers.
    fn waiting_agent(&self, command: &mut Command) -> (Child, UdpSocket) {
        let server = UdpSocket::bind("127.0.0.1:0").unwrap();
        server.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        let port = server.local_addr().unwrap().port().to_string();
        let child = command.env("LANNER_PORT", port).stdout(Stdio::null()).spawn().unwrap();
        server.recv(&mut [0; 100]).unwrap();
        (child, server)
    }

    fn start(&self, team: &str) -> (Child, UdpSocket) {
        let mut start = self.program(self.path(team).join("start"));
        self.waiting_agent(start.args(["localhost", team, "1", "default"]))
    }
}

/// A team whose own files have been copied, and then removed.
fn falcons() -> Scratch {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("ours")).unwrap();
    fs::write(scratch.path("ours/bold.toml"), "[shoot]\nrange = 21.5\n").unwrap();
    fs::copy("models/default.json", scratch.path("ours/fitted.json")).unwrap();
    fs::copy("formations/attack.conf", scratch.path("ours/Defense.conf")).unwrap();
    let options = "team -t Falcons --budget fast --parameters ours/bold.toml \
                   --models ours/fitted.json --formation ours";
    let mut command = scratch.package(LANNER, &Vec::from_iter(options.split_whitespace()));
    let report = succeeds(command.args(["--country", "Côte d'Ivoire: \"CI\""]));
    let files =
        "parameters.toml models.json formations/Defense.conf team.yml lanner-agent kill start";
    assert_eq!(report["files"], Value::from_iter(files.split(' ')));
    fs::remove_dir_all(scratch.path("ours")).unwrap();
    scratch
}

#[test]
fn the_folder_plays_with_its_own_files() {
    let scratch = falcons();
    let description = fs::read_to_string(scratch.path("team/team.yml")).unwrap();
    assert_eq!(description, "---\ncountry: \"Côte d'Ivoire: \\\"CI\\\"\"\n");
    let start = fs::read_to_string(scratch.path("team/start")).unwrap();
    let options =
        "--budget fast --parameters parameters.toml --models models.json --formation formations";
    assert!(start.contains(options), "{start}");

    // As the manager does, but on a free port, and waiting for each to join.
    let manager = "for n in $(seq 12); do \
        { LANNER_PORT={port} team/start {host} team $n default & } | head -n 1; done";
    let report = scratch.play(&["--right", manager]);
    assert_eq!(report["teams"][1], "Falcons");
    let commands = Path::new(report["log"].as_str().unwrap()).with_extension("rcl");
    let commands = fs::read_to_string(scratch.0.path().join(commands)).unwrap();
    for sign in
        ["Falcons_1: (init Falcons (version 19) (goalie))", "Falcons_11: (", "Falcons_Coach"]
    {
        assert!(commands.contains(sign), "{sign}");
    }
}

#[test]
#[ignore = "needs user namespaces and iproute2; .ci/run runs it"]
fn the_folder_is_a_side_on_port_6000() {
    let report = falcons().play(&["--left=team"]);
    assert_eq!((&report["teams"][0], &report["cycles"]), (&"Falcons".into(), &60.into()));
}

#[test]
fn kill_ends_only_what_its_own_start_began() {
    let scratch = Scratch::new();
    for team in ["ours", "theirs"] {
        succeeds(&mut scratch.package(LANNER, &[team]));
    }
    let [mut gentle, mut frozen, mut rival] =
        ["ours", "ours", "theirs"].map(|team| scratch.start(team));
    let by_hand = r#"cd ours && exec ./lanner-agent player -h 127.0.0.1 -p "$LANNER_PORT""#;
    let mut by_hand = scratch.waiting_agent(scratch.program("sh").args(["-c", by_hand]));
    send(rustix::process::Signal::STOP, &frozen.0);

    scratch.shell("ours/kill", &[]);
    assert!(gentle.0.wait().unwrap().success());
    assert_eq!(frozen.0.wait().unwrap().signal(), Some(9));
    // With nobody left to end, it still succeeds.
    scratch.shell("ours/kill", &[]);
    for (bystander, _) in [&mut rival, &mut by_hand] {
        assert_eq!(bystander.try_wait().unwrap(), None);
        bystander.kill().unwrap();
        bystander.wait().unwrap();
    }
}

#[test]
fn the_small_agent_is_packed_only_if_it_is_of_the_same_sources() {
    let scratch = Scratch::new();
    let packed = |folder: &str| {
        succeeds(&mut scratch.package(scratch.path("lanner"), &[folder]));
        fs::read(scratch.path(folder).join("lanner-agent")).unwrap()
    };
    let own = || fs::read(scratch.path("lanner")).unwrap();
    scratch.shell(r#"cp "$LANNER" lanner"#, &[]);
    assert!(packed("alone") == own());
    scratch.shell(r#"cp "$1" lanner-agent"#, &[AGENT]);
    assert!(packed("twin") == fs::read(AGENT).unwrap());
    scratch.shell("LC_ALL=C sed -i 's/\\(lanner sources \\)[0-9a-f]\\{16\\}/\\1of-another-build/' lanner-agent", &[]);
    assert!(packed("stale") == own());
    // Another crate's program has no mark at all.
    scratch.shell(r#"cp "$1" lanner-agent && objcopy --remove-section=.comment lanner"#, &[AGENT]);
    assert!(packed("foreign") == own());
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let scratch = Scratch::new();
    fs::write(scratch.path("start"), "mine").unwrap();
    is_refused(&mut scratch.package(LANNER, &["."]), "is not empty");
    is_refused(&mut scratch.package(LANNER, &["team", "-t", "two words"]), "a team name has");
    is_refused(&mut scratch.package(LANNER, &["team", "--parameters=start"]), "start");

    // This test is a program of another crate, and linked as usual.
    let (name, lineup) = ("Falcons".parse().unwrap(), Default::default());
    let package = lanner::arena::package::Package { name, country: String::new(), lineup };
    let refusal = package.write(&scratch.path("team"), &std::env::current_exe().unwrap());
    assert!(refusal.unwrap_err().to_string().contains("-C target-feature=+crt-static"));
    assert_eq!(fs::read_to_string(scratch.path("start")).unwrap(), "mine");
    assert!(!scratch.path("team").exists());
}
