//! The clients, with simple agents, against a scripted server.

use std::future::pending;
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lanner::game::*;
use lanner::net::block_on;
use lanner::net::client::{ClientError, CoachClient, Connection, Ending, PlayerClient};

use crate::mock::{GREETING, PATIENCE, Peer, free_port};

const SYNCHRONOUS: &str = "(server_param (synch_mode 1))";

pub fn connection(port: u16) -> Connection {
    let team = "Ours".parse().unwrap();
    Connection { host: "localhost".into(), port, team, compression: None, patience: PATIENCE }
}

/// A goalie who turns by the time times the ball's decay, and passes on what he perceives.
struct Goalie {
    percepts: Receiver<Percept>,
    thread: JoinHandle<Result<Ending, ClientError>>,
}

impl Goalie {
    fn start(connection: Connection) -> Self {
        let (sender, percepts) = channel();
        let make = move |rules: std::sync::Arc<Rules>| {
            move |percept: &Percept| {
                sender.send(percept.clone()).unwrap();
                let moment = f64::from(percept.time) * rules.server.ball_decay;
                Command { body: Some(BodyCommand::Turn { moment }), ..Command::default() }
            }
        };
        let play =
            async move { PlayerClient::join(&connection, true).await?.play(make, pending()).await };
        Self { percepts, thread: thread::spawn(|| block_on(play).unwrap()) }
    }

    fn joined(parameters: &str) -> (Self, Peer) {
        let mut door = Peer::on(0);
        let goalie = Self::start(connection(door.port()));
        assert_eq!(door.receive(), "(init Ours (version 19) (goalie))");
        let mut server = door.welcome("(init r 1 before_kick_off)");
        assert_eq!(server.receive_any(), GREETING);
        server.send(parameters);
        (goalie, server)
    }

    fn ending(self) -> Result<Ending, ClientError> {
        self.thread.join().unwrap()
    }
}

fn send_all(server: &mut Peer, messages: &[&str]) {
    messages.iter().for_each(|message| server.send(message));
}

#[test]
fn a_synchronous_cycle_becomes_one_percept_and_one_datagram() {
    let (goalie, mut server) =
        Goalie::joined("(server_param (synch_mode 1)(novel 3)(ball_decay 0.5))");
    send_all(
        &mut server,
        &[
            "(change_player_type 4)",
            "(sense_body 10 (head_angle 5))",
            "(nonsense",
            "(hear 10 30 our 7 \"hi\")",
            "(hear 10 online_coach_right (freeform \"press\"))",
            "(see 10 ((b) 3 4))",
            "(think)",
        ],
    );
    assert_eq!(server.receive(), "(turn 5)(done)");
    let percept = goalie.percepts.recv().unwrap();
    assert_eq!((percept.time, percept.body.neck), (10, 5.0));
    assert_eq!(percept.sight.unwrap().ball.unwrap().place.distance, 3.0);
    assert_eq!(
        percept.events,
        [
            Event::Referee(Call::Mode(PlayMode::BeforeKickOff)),
            Event::Substitution { team: Team::Theirs, number: 4, player_type: None },
            Event::Heard { team: Team::Ours, number: Some(7), speech: Speech::from("hi").unwrap() },
            Event::Advice("press".into()),
        ]
    );

    server.send("(think)");
    assert_eq!(server.receive(), "(done)");
    server.send("(hear 10 referee time_over)");
    assert_eq!(server.receive(), "(bye)");
    assert_eq!(goalie.ending().unwrap(), Ending::TimeOver);
}

#[test]
fn a_missed_cycle_keeps_the_referees_calls_but_not_its_sight_or_voices() {
    let (goalie, mut server) = Goalie::joined(SYNCHRONOUS);
    send_all(&mut server, &["(sense_body 1)", "(hear 1 0 our 2 \"old\")", "(see 1 ((b) 1 0))"]);
    send_all(&mut server, &["(hear 2 referee play_on)", "(sense_body 2)", "(think)"]);
    let percept = goalie.percepts.recv().unwrap();
    assert_eq!((percept.time, percept.skipped, percept.sight), (2, 1, None));
    assert_eq!(percept.events[1..], [Event::Referee(Call::Mode(PlayMode::PlayOn))]);
    send_all(&mut server, &["(sense_body 3)", "(think)"]);
    assert_eq!(goalie.percepts.recv().unwrap().skipped, 0);
}

#[test]
fn in_real_time_a_sight_is_answered_without_waiting_for_the_deadline() {
    let (goalie, mut server) = Goalie::joined("(server_param (simulator_step 100000000))");
    send_all(&mut server, &["(sense_body 100)", "(see 100 ((b) 1 0))"]);
    assert_eq!(server.receive(), "(turn 94)");
    assert!(goalie.percepts.recv().unwrap().sight.is_some());
}

#[test]
fn in_real_time_a_lost_sight_costs_no_command_and_a_late_one_adds_none() {
    let (_goalie, mut server) = Goalie::joined("(server_param (ball_decay 1))");
    server.send("(sense_body 1 (view_mode high narrow))");
    assert_eq!(server.receive(), "(turn 1)");
    send_all(&mut server, &["(see 1)", "(sense_body 2 (view_mode high wide))"]);
    assert_eq!(server.receive(), "(turn 2)");
}

#[test]
fn a_player_waits_for_the_server_and_joins_once_however_slow_its_answer() {
    let port = free_port();
    let _goalie = Goalie::start(connection(port));
    thread::sleep(Duration::from_millis(250));
    let mut door = Peer::on(port);
    door.receive();
    let first_port = door.other;
    // The server takes a request from the same port for the same client's.
    door.receive();
    assert_eq!(door.other, first_port);
    assert_eq!(door.welcome("(init l 1 before_kick_off)").receive_any(), GREETING);
}

#[test]
fn patience_runs_out() {
    let patience = Duration::from_millis(50);
    let ending = Goalie::start(Connection { patience, ..connection(free_port()) }).ending();
    assert!(matches!(ending, Err(ClientError::NoServer { .. })), "{ending:?}");
}

#[test]
fn a_player_leaves_when_the_server_goes_away() {
    let (goalie, server) = Goalie::joined(SYNCHRONOUS);
    drop(server);
    assert_eq!(goalie.ending().unwrap(), Ending::ServerGone);
}

#[test]
fn compression_starts_after_the_request_and_stops_if_the_server_lacks_it() {
    let mut door = Peer::on(0);
    let _goalie = Goalie::start(Connection { compression: Some(6), ..connection(door.port()) });
    door.receive();
    let mut server = door.welcome("(init l 1 before_kick_off)");
    assert_eq!((server.receive(), server.last_was_compressed), ("(compression 6)".into(), false));
    assert_eq!((server.receive_any(), server.last_was_compressed), (GREETING.into(), true));
    server.encoder.set_compression(Some(6));
    send_all(&mut server, &[SYNCHRONOUS, "(sense_body 100)", "(think)"]);
    assert_eq!(server.receive(), "(turn 94)(done)");
    server.send("(warning compression_unsupported)");
    while server.receive_any() != GREETING || server.last_was_compressed {}
    send_all(&mut server, &["(sense_body 200)", "(think)"]);
    assert_eq!((server.receive(), server.last_was_compressed), ("(turn 188)(done)".into(), false));
}

#[test]
fn a_greeting_is_repeated_and_in_plain_if_the_request_to_compress_was_lost() {
    let mut door = Peer::on(0);
    let _goalie = Goalie::start(Connection { compression: Some(6), ..connection(door.port()) });
    door.receive();
    let mut server = door.welcome("(init l 1 before_kick_off)");
    assert_eq!(server.receive(), "(compression 6)");
    for compressed in [true, false] {
        assert_eq!(
            (server.receive_any(), server.last_was_compressed),
            (GREETING.into(), compressed)
        );
    }
}

#[test]
fn parameters_that_overtake_the_welcome_are_kept() {
    let mut door = Peer::on(0);
    let _goalie = Goalie::start(connection(door.port()));
    door.receive();
    let mut server = door.welcome("(server_param (synch_mode 1)(ball_decay 0.5))");
    send_all(&mut server, &["(init l 1 play_on)", "(sense_body 10)", "(think)"]);
    assert_eq!(server.receive(), "(turn 5)(done)");
}

#[test]
fn a_synchronous_server_is_not_kept_waiting_by_one_who_lacks_his_welcome() {
    let mut door = Peer::on(0);
    let _goalie = Goalie::start(connection(door.port()));
    door.receive();
    assert_eq!(door.welcome("(think)").receive(), "(done)");
}

#[test]
fn what_comes_late_or_twice_is_dropped_and_a_lost_cycle_is_counted() {
    let (goalie, mut server) = Goalie::joined(SYNCHRONOUS);
    let mut cycle = |messages: &[&str]| {
        send_all(&mut server, &[messages, &["(think)"]].concat());
        server.receive();
        goalie.percepts.try_recv().ok()
    };
    let play_on = "(hear 5 referee play_on)";
    let percept =
        cycle(&[play_on, play_on, "(sense_body 5)", "(see 5)", "(sense_body 5)"]).unwrap();
    assert_eq!((percept.events.len(), percept.skipped, percept.sight.is_some()), (2, 0, true));
    assert_eq!(cycle(&["(sense_body 5)"]), None);
    let late =
        ["(sense_body 4)", "(hear 4 referee kick_in_l)", "(hear 5 0 our 2 \"x\")", "(see 5)"];
    let percept = cycle(&[&["(sense_body 8)"], &late[..]].concat()).unwrap();
    assert_eq!(
        (percept.time, percept.skipped, percept.sight, percept.events),
        (8, 2, None, vec![])
    );
}

#[test]
fn a_sight_without_its_sense_body_makes_him_ask_for_that() {
    let (goalie, mut server) = Goalie::joined("(server_param (simulator_step 100000000))");
    send_all(&mut server, &["(see 100 ((b) 1 0))", "(think)"]);
    assert_eq!(server.receive(), "(sense_body)");
    server.send("(sense_body 100)");
    assert_eq!(server.receive(), "(turn 94)(done)");
    assert!(goalie.percepts.recv().unwrap().sight.is_some());
}

/// One who turns his neck and speaks in every cycle, and whose first three turns are not counted.
fn loser(parameters: &str, pacing: &[&str]) -> Peer {
    let mut door = Peer::on(0);
    let connection = connection(door.port());
    let say = Speech::from("hi").ok();
    let command =
        Command { body: Some(BodyCommand::REST), turn_neck: Some(5.0), say, ..Command::default() };
    let play = async move {
        PlayerClient::join(&connection, false)
            .await?
            .play(|_| move |_: &Percept| command, pending())
            .await
    };
    thread::spawn(|| block_on(play));
    door.receive();
    let mut server = door.welcome("(init l 1 play_on)");
    server.send(parameters);
    for (time, counted) in (1..=7).zip([0, 1, 2, 3, 3, 3, 3]) {
        let body = format!("(sense_body {time} (turn_neck {counted}))");
        send_all(&mut server, &[&[&*body], pacing].concat());
        if time == 7 {
            assert_eq!(server.receive(), SPARE);
        }
        assert!(server.receive().starts_with(&format!("{SPARE}(say")), "{time}");
    }
    server
}

const SPARE: &str = "(turn 0)(turn_neck 5)";

#[test]
fn after_three_losses_he_sends_twice_what_is_safe_to_and_asks_for_a_missing_cycle() {
    let mut server = loser(SYNCHRONOUS, &["(think)"]);
    server.send("(think)");
    assert_eq!(server.receive(), "(sense_body)");
}

#[test]
fn in_real_time_he_asks_when_a_cycle_is_overdue_and_plays_none_twice() {
    let mut server = loser("(server_param (simulator_step 100))", &[]);
    assert_eq!(server.receive(), "(sense_body)");
    send_all(&mut server, &["(sense_body 7 (turn_neck 4))", "(think)"]);
    assert_eq!([server.receive(), server.receive()], ["(sense_body)", "(done)"]);
    send_all(&mut server, &["(sense_body 8 (turn_neck 4))", "(think)"]);
    assert_eq!(server.receive(), SPARE);
}

#[test]
fn a_lost_call_is_made_up_for_by_the_clock_or_the_ball() {
    let (goalie, mut server) = Goalie::joined(SYNCHRONOUS);
    let mut news = |time: u32, call: &str, ball: &str| {
        if !call.is_empty() {
            server.send(&format!("(hear {time} referee {call})"));
        }
        let (body, sight) = (format!("(sense_body {time})"), format!("(see {time} {ball})"));
        send_all(&mut server, &[&body, &sight, "(think)"]);
        goalie.percepts.recv().unwrap().events.pop()
    };
    let (still, rolling) = ("((b) 10 0 0 0)", "((b) 10 0 0 6)");
    let called = |mode| Some(Event::Referee(Call::Mode(mode)));
    news(10, "offside_l", still);
    assert_eq!(news(11, "", still), None);
    assert_eq!(news(12, "", still), called(PlayMode::Restart(Restart::FreeKick, Side::Right)));
    assert_eq!(news(20, "", still), None);
    assert_eq!(news(21, "", rolling), called(PlayMode::PlayOn));
    news(30, "goal_kick_l", still);
    assert_eq!(news(40, "", rolling), None);
    assert_eq!(news(150, "", still), called(PlayMode::PlayOn));
    // A half that has overrun is set back.
    assert_eq!(news(202, "before_kick_off", still), called(PlayMode::BeforeKickOff));
    assert_eq!(news(200, "", still), None);
    assert_eq!(
        news(201, "kick_off_r", still),
        called(PlayMode::Restart(Restart::KickOff, Side::Right))
    );
}

#[test]
fn a_coach_sends_each_command_in_a_datagram_of_its_own() {
    let mut door = Peer::on(0);
    let connection = connection(door.port());
    let decide = |percept: &CoachPercept| {
        let number = percept.view.players[0].number;
        let say = |words: &str| CoachCommand::SayFreeform(words.into());
        vec![CoachCommand::ChangePlayerType { number, player_type: 3 }, say("\""), say("go")]
    };
    let play =
        async move { CoachClient::join(&connection).await?.play(|_| decide, pending()).await };
    thread::spawn(|| block_on(play));
    assert_eq!(door.receive(), "(init Ours (version 19) (coach))");
    let mut server = door.welcome("(init l ok)");
    assert_eq!(server.receive_any(), "(eye on)");
    send_all(&mut server, &[SYNCHRONOUS, "(see_global 0 ((p \"Ours\" 9) 1 2 0 0 0 0))", "(think)"]);
    for expected in ["(change_player_type 9 3)", "(say (freeform \"go\"))", "(done)"] {
        assert_eq!(server.receive(), expected);
    }
}
