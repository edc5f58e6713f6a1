//! What the server makes of clients' commands.

use lanner::game::*;
use lanner::protocol::command;
use lanner::protocol::request::{Join, PlayerRequest, TeamChoice};

fn requests(text: &str) -> Vec<Option<PlayerRequest<'_>>> {
    PlayerRequest::all(text).collect()
}

fn act(command: Command) -> Option<PlayerRequest<'static>> {
    Some(PlayerRequest::Act(command))
}

fn says(words: &str) -> Option<PlayerRequest<'static>> {
    act(Command { say: Speech::from(words).ok(), ..Command::default() })
}

#[test]
fn each_command_that_we_write_reads_back() {
    let (none, place) = (Command::default(), Polar { distance: 1e-5, direction: -20.5 });
    let bodies = [
        BodyCommand::dash(100.0, -45.0),
        BodyCommand::Turn { moment: -0.25 },
        BodyCommand::Kick { power: 99.5, direction: 180.0 },
        BodyCommand::Tackle { direction: 3.0, foul: true },
        BodyCommand::Tackle { direction: 3.0, foul: false },
        BodyCommand::Catch { direction: -90.0 },
        BodyCommand::Move(vector(-50.0, 0.5)),
    ];
    let others = [
        Command { turn_neck: Some(12.0), ..none },
        Command { change_view: Some(ViewWidth::Wide), ..none },
        Command { change_focus: Some(place), ..none },
        Command { say: Speech::from(")(turn 1)").ok(), ..none },
        Command { attention: Some(Attention::Off), ..none },
        Command { arm: Some(Arm::Point(place)), ..none },
        Command { arm: Some(Arm::Down), ..none },
    ];
    for sent in bodies.map(|body| Command { body: Some(body), ..none }).into_iter().chain(others) {
        assert_eq!(requests(&command::text(&sent).to_string()), [act(sent)]);
    }
}

#[test]
fn words_that_cannot_be_said_are_not_sent() {
    for words in ["", "a\")(bye", "é"] {
        let command = Command { say: Speech::from(words).ok(), ..Command::default() };
        assert_eq!(command::text(&command).to_string(), "");
    }
}

#[test]
fn a_syntax_error_loses_only_the_rest_of_the_datagram() {
    for broken in
        ["(dash 1.)", "(turn NaN)", "(kick 1)", "(dash (l 1 0) (l 1 0))", "(pointto false)"]
    {
        assert_eq!(
            requests(&format!("(score) {broken}(done)")),
            [Some(PlayerRequest::Score), None]
        );
    }
}

#[test]
fn an_unquoted_say_swallows_later_commands() {
    assert_eq!(requests("(say hi)(turn 1)"), [says("hi)(turn 1")]);
    assert_eq!(requests("(say \"hi\")(done)"), [says("hi"), Some(PlayerRequest::Done)]);
}

#[test]
fn legs_and_ears_take_their_several_forms() {
    let leg = |power| Some(Leg { power, direction: 0.0 });
    let ear =
        |team, complete, partial| Some(PlayerRequest::Ear { on: false, team, complete, partial });
    let read =
        requests("(dash (r 2 0)(left 1 0))(dash (r 2 0))(ear (off))(ear (off p))(ear (off A c))");
    assert_eq!(
        read,
        [
            Some(PlayerRequest::Legs([leg(1.0), leg(2.0)])),
            Some(PlayerRequest::Legs([None, leg(2.0)])),
            ear(None, true, true),
            ear(None, false, true),
            ear(Some(TeamChoice::Named("A")), true, false),
        ]
    );
}

#[test]
fn a_team_name_cannot_reach_outside_a_file_name() {
    let team = "WE".parse().unwrap();
    let joined = Join::player_or_monitor("(init WE (goalie) (version 15.1))\n");
    assert_eq!(joined, Ok(Join::Player { team, version: 15, goalie: true }));
    for name in ["../x", "sixteen_letters_", "a;b"] {
        let text = format!("(init {name} (version 19))");
        assert_eq!(Join::player_or_monitor(&text), Err("illegal_teamname"));
    }
}
