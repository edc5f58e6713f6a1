//! `lanner serve`, as its clients and its user meet it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use lanner::game::Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use crate::mock::{Peer, Process};
use crate::rcssserver::SHORT_MATCH;

pub const LANNER: &str = env!("CARGO_BIN_EXE_lanner");
/// Synchronous, and moving only when the test's clients say `(done)`.
const STEPPED: [&str; 4] = [
    "server::synch_mode=true",
    "--answer-wait=60000",
    "--lobby-wait=1",
    "server::coach_w_referee=true",
];

pub struct Server {
    pub process: Process,
    /// For players, the trainer and coaches.
    pub ports: [u16; 3],
    folder: TempDir,
}

fn command(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(LANNER);
    command.args([
        "serve",
        "--seed=1",
        "server::port=0",
        "server::coach_port=0",
        "server::olcoach_port=0",
    ]);
    command.args(arguments).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

impl Server {
    pub fn start(arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut process = Process(command(&folder, arguments).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert!(line.starts_with("Listening on 127.0.0.1:"), "{line}");
        let mut numbers = line.split([' ', ',', ';']).filter_map(|word| word.parse().ok());
        Self { process, ports: [(); 3].map(|()| numbers.next().unwrap()), folder }
    }

    /// Returns the client and the first answer.
    pub fn knock(&self, door: usize, init: &str) -> (Peer, String) {
        knock(self.ports[door], init)
    }

    /// Has two clients hold the clock: the trainer, and a player who joined while he held it.
    fn with_trainer(&self, init: &str) -> (Peer, Peer) {
        let mut trainer = self.knock(1, "(init (version 19))").0;
        trainer.send("(eye on)");
        until(&mut trainer, "(think)");
        (trainer, self.knock(0, init).0)
    }

    pub fn interrupt(&self) {
        self.process.signal("-INT");
    }

    /// Waits for the end, and returns what was printed.
    pub fn result(&mut self) -> String {
        let mut output = String::new();
        self.process.0.stdout.as_mut().unwrap().read_to_string(&mut output).unwrap();
        assert!(self.process.0.wait().unwrap().success());
        output
    }

    pub fn file(&self, ending: &str) -> String {
        let mut files = self.folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        let path = files.find(|path| path.to_string_lossy().ends_with(ending)).unwrap();
        std::fs::read_to_string(path).unwrap()
    }
}

pub fn knock(port: u16, init: &str) -> (Peer, String) {
    let mut client = Peer::on(0);
    client.other = Some(([127, 0, 0, 1], port).into());
    client.send(init);
    let answer = client.receive();
    (client, answer)
}

/// The next message that starts so.
pub fn until(client: &mut Peer, start: &str) -> String {
    std::iter::repeat_with(|| client.receive()).find(|text| text.starts_with(start)).unwrap()
}

pub fn ask(client: &mut Peer, request: &str, start: &str) -> String {
    client.send(request);
    until(client, start)
}

#[test]
fn joining_is_refused_in_the_servers_words() {
    let server = Server::start(&[]);
    let no_place = "(error no_more_player_or_goalie_or_illegal_client_version)";
    let mut clients = Vec::new();
    for (door, init, answer) in [
        (0, "(init Old (version 14))", no_place),
        (2, "(init A (version 19))", "(error no_such_team)"),
        (0, "(init A (version 19) (goalie))", "(init l 1 before_kick_off)"),
        (0, "(init A (version 19) (goalie))", no_place),
        (0, "(init B (version 15.1))", "(init r 1 before_kick_off)"),
        (0, "(init C (version 19))", "(error no_more_team)"),
        (0, "(reconnect B 2)", "(error no_such_team_or_player)"),
        (0, "(reconnect B 1)", "(reconnect r before_kick_off)"),
        (2, "(init B Bob (version 15))", "(init r ok)"),
        (2, "(init B (version 19))", "(error already_have_coach)"),
        (1, "(init (version 19))", "(error connected_offline_coach_without_coach_mode)"),
        (0, "(dispinit version 2)", "(error illegal_client_version)"),
        (0, "hello", "(error unknown_command)"),
    ] {
        let (client, heard) = server.knock(door, init);
        assert_eq!(heard, answer, "{init}");
        clients.push(client);
    }
}

#[test]
fn a_repeated_init_does_not_join_twice() {
    let server = Server::start(&[]);
    let mut player = server.knock(0, "(init A (version 19))").0;
    player.other = Some(([127, 0, 0, 1], server.ports[0]).into());
    let answer = ask(&mut player, "(init A (version 19))", "(error");
    assert_eq!(answer, "(error only_init_allowed_on_init_port)");
}

#[test]
fn a_trainer_sets_up_a_goal_that_everyone_is_told_of() {
    let mut server = Server::start(&[&STEPPED[..], &["server::fullstate_l=true"]].concat());
    let (mut trainer, mut player) = server.with_trainer("(init A (version 19))");
    let mut monitor = server.knock(0, "(dispinit version -1)").0;
    assert_eq!(ask(&mut player, "(compression 5)", "(ok comp"), "(ok compression 5)");
    player.encoder.set_compression(Some(5));
    for request in ["(change_mode play_on)", "(move (player A 1) 51 0 0)", "(move (ball) 51.5 0)"] {
        trainer.send(request);
    }
    assert!(
        ask(&mut trainer, "(look)", "(ok look")
            .ends_with(r#"((b) 51.5 0 0 0) ((p "A" 1) 51 0 0 0 0 0))"#)
    );
    trainer.send("(done)");
    assert!(until(&mut player, "(fullstate 1 ").contains("(pmode play_on)"));
    player.send("(kick 100 0)(done)");
    assert_eq!(ask(&mut trainer, "(ear on)", "(ok ear"), "(ok ear on)");
    assert_eq!(ask(&mut trainer, "(done)", "(hear"), "(hear referee 2 goal_l_1)");
    assert_eq!(until(&mut player, "(hear"), "(hear 2 referee goal_l_1)");
    assert!(player.last_was_compressed);
    let show: serde_json::Value =
        serde_json::from_str(&until(&mut monitor, r#"{"show":{"time":2"#)).unwrap();
    assert_eq!(show["show"]["team"]["l"], serde_json::json!({"name": "A", "score": 1}));

    server.interrupt();
    assert!(server.result().ends_with("\t'A' vs null\n\tScore: 1 - 0\n"));
    assert!(server.file("-A_1-vs-null.rcl").contains("1,0\tRecv A_1: (kick 100 0)(done)\n"));
    assert!(server.file("-A_1-vs-null.rcg").contains("(playmode 2 goal_l)\n"));
}

#[test]
fn a_coach_reaches_players_who_know_his_language_and_his_logo_reaches_monitors() {
    let server = Server::start(&STEPPED);
    let (mut trainer, mut fluent) = server.with_trainer("(init A (version 19))");
    let mut other = server.knock(0, "(init A (version 15))").0;
    let mut monitor = server.knock(0, "(dispinit version 5)").0;
    ask(&mut fluent, "(clang (ver 7 8))", "(ok clang");
    let mut coach = server.knock(2, "(init A (version 19))").0;
    assert_eq!(until(&mut coach, "(clang"), r#"(clang (ver (p "A" 1) 7 8))"#);
    let clang = "(info (6000 (true) (do our {2} (pos (pt 0 0)))))";
    let rows = r#" "aaaaaaaa""#.repeat(8);
    for (request, answer) in [
        (format!("(say {clang})"), "(ok say)"),
        ("(say (info) (hear 0 referee goal_l_1))".into(), "(error could_not_parse_say)"),
        ("(change_player_type 12 1)".into(), "(warning no_such_player)"),
        ("(change_player_type 0 goalie)".into(), "(warning no_such_player)"),
        ("(change_player_type 1 -1)".into(), "(error out_of_range_player_type)"),
        ("(start)".into(), "(error unknown_command)"),
        (format!(r#"(team_graphic (1 2 "8 8 1 1"{rows}))"#), "(error invalid_xpm_data)"),
        (format!(r#"(team_graphic (1 2 "8 8 1 1" "a c None"{rows}))"#), "(ok team_graphic 1 2)"),
    ] {
        assert_eq!(ask(&mut coach, &request, ""), answer);
    }
    trainer.send("(done)");
    assert_eq!(until(&mut fluent, "(hear"), format!("(hear 0 online_coach_left {clang})"));
    assert_eq!(until(&mut other, "(hear"), "(hear 0 online_coach_left (unsupported_clang))");
    assert!(until(&mut monitor, "(msg").starts_with(r#"(msg 0 1 "(team_graphic_l (1 2 "8 8 1 1""#));
    assert_eq!(
        ask(&mut monitor, "(dispstart)", "(msg"),
        r#"(msg 0 1 "(change_player_type l 2 1)")"#
    );
    assert_eq!(until(&mut coach, "(hear"), "(hear 0 referee kick_off_l)");
}

#[test]
fn silent_and_flooding_clients_do_not_stop_a_match() {
    let waits = ["server::synch_mode=true", "--answer-wait=20", "--json"];
    let mut server = Server::start(&[&SHORT_MATCH[..], &waits].concat());
    let _silent = server.knock(0, "(init A (version 19))");
    let mut flooder = server.knock(0, "(init B (version 19))").0;
    while server.process.0.try_wait().unwrap().is_none() {
        (0..1000).for_each(|_| flooder.send("(score)(sense_body)(turn 1)(say \"x\")"));
    }
    let result: serde_json::Value = serde_json::from_str(&server.result()).unwrap();
    assert_eq!((&result["cycles"], &result["finished"]), (&40.into(), &true.into()));
}

#[test]
fn wild_commands_of_every_kind_of_client_leave_it_running() {
    let forms: [&[&str]; 4] = [
        &[
            "(move # #)",
            "(dash (l # #) (r # #))",
            "(kick # #)",
            "(tackle # on)",
            "(catch #)",
            "(turn #)",
            "(pointto # #)",
            "(change_focus # #)",
            "(attentionto opp #)",
            "(clang (ver # #))",
            "(say #)",
        ],
        &[
            "(move (ball) # # # # #)",
            "(move (player A #) # # # # #)",
            "(change_player_type A # #)",
            "(change_mode play_on)",
            "(change_mode penalty_taken_r)",
            "(change_mode goal_kick_l)",
            "(change_mode offside_r)",
            "(change_mode penalty_setup_l)",
            "(start)",
            "(say #)",
            "(look)",
        ],
        &[
            "(change_player_type # #)",
            "(change_player_type # goalie)",
            "(say (freeform \"#\"))",
            "(team_graphic (# # \"# # # #\"))",
            "(check_ball)",
            "#",
            "((((#",
        ],
        &[
            "(dispfoul # # #)",
            "(dispplayer # # # # #)",
            "(dispcard # # yellow)",
            "(dispdiscard # 9)",
        ],
    ];
    let values = ["0", "1", "1", "-1", "2", "12", "255", "1e308", "-1e308", "1e-320", "52.44", "é"];
    let mut server = Server::start(&[&STEPPED[..], &["server::fullstate_l=true"]].concat());
    let (mut clock, player) = server.with_trainer("(init A (version 19) (goalie))");
    let coach = server.knock(2, "(init A (version 19))").0;
    let mut others = [player, coach, server.knock(0, "(dispinit version 5)").0];
    let mut random = Random::seed_from_u64(1);
    for _ in 0..500 {
        for (kind, forms) in forms.iter().enumerate() {
            let mut text = forms.choose(&mut random).unwrap().to_string();
            while text.contains('#') {
                text = text.replacen('#', values.choose(&mut random).unwrap(), 1);
            }
            let cut = if random.random_bool(0.1) {
                random.random_range(0..=text.len())
            } else {
                text.len()
            };
            let client = if kind == 1 { &mut clock } else { &mut others[kind.saturating_sub(1)] };
            client.send(&text[..text.floor_char_boundary(cut)]);
        }
        others[0].send("(done)");
        let view = ask(&mut clock, "(done)", "(see_global");
        assert!(!view.contains("NaN") && !view.contains("inf"), "{view}");
    }
    server.process.signal("-TERM");
    assert!(server.result().contains("Score: "));
}

#[test]
fn a_team_that_it_starts_ends_with_it() {
    let script = "server::team_l_start=sleep 600 & echo started";
    let mut server = Server::start(&[&SHORT_MATCH[..], &STEPPED, &[script]].concat());
    assert_eq!(server.result(), "Game Results:\n\tnull vs null\n\tScore: 0 - 0\n");
    // This ends only when the `sleep`, which shares the pipe, is gone.
    server.process.0.stderr.as_mut().unwrap().read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn options_that_it_cannot_honour_are_refused_by_name() {
    let (folder, taken) = (tempfile::tempdir().unwrap(), Peer::on(0));
    for rule in [
        "server::wind_force=1",
        "server::send_comms=true",
        "server::game_log_version=3",
        "server::sense_body_step=50",
        "server::log_date_format=%D",
        "server::port=70000",
        &format!("server::olcoach_port={}", taken.port()),
    ] {
        let output = command(&folder, &[rule]).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && message.lines().count() == 1, "{message}");
        assert!(message.contains(rule.split('=').next().unwrap()), "{message}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
