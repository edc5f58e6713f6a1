//! Messages recorded from rcssserver 19.0.0, as members of the team `Ours` received them.

use lanner::game::pitch::Line;
use lanner::game::*;
use lanner::protocol::message::global::Occasion;
use lanner::protocol::message::hearing::Sound;
use lanner::protocol::message::{Message, body, fullstate, global, hearing, parameters, sight};
use lanner::protocol::names::TeamNames;

pub const RECORDINGS: [(u32, &str); 3] = [
    (19, include_str!("recorded/player19.txt")),
    (19, include_str!("recorded/coach19.txt")),
    (15, include_str!("recorded/player15.txt")),
];
pub const NAMES: TeamNames = TeamNames { ours: "Ours", theirs: "Theirs" };

fn parse(text: &str) -> Message<'_> {
    Message::parse(text, NAMES.ours).unwrap_or_else(|| panic!("cannot read {text}"))
}

fn recorded(start: &str) -> Message<'static> {
    parse(RECORDINGS[0].1.lines().find(|line| line.starts_with(start)).unwrap())
}

fn polar(distance: f64, direction: f64) -> Polar {
    Polar { distance, direction }
}

#[test]
fn every_recorded_sense_is_written_back_to_the_letter() {
    let mut compared = 0;
    for (version, recording) in RECORDINGS {
        for line in recording.lines() {
            let occasion =
                if line.starts_with("(ok") { Occasion::Look } else { Occasion::EachCycle };
            let written = match parse(line) {
                Message::Body { time, body } => body::text(time, &body, version).to_string(),
                Message::Sight { time, sight } => sight::text(time, &sight, NAMES, 4.0).to_string(),
                Message::Hear { time, sound } => hearing::text(time, sound, NAMES).to_string(),
                Message::FullState(state) => fullstate::text(&state, version).to_string(),
                Message::GlobalView { time, view } => {
                    global::text(time, &view, NAMES, occasion).to_string()
                }
                _ => continue,
            };
            assert_eq!(written, line);
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn recorded_parameters_are_written_back_to_the_letter() {
    for (version, recording) in RECORDINGS {
        let mut rules = Rules { types: Vec::new(), ..Rules::default() };
        let mut lines = Vec::new();
        for line in recording.lines() {
            let errors = match parse(line) {
                Message::ServerParameters(values) => values.apply(&mut rules.server),
                Message::PlayerParameters(values) => values.apply(&mut rules.player),
                Message::PlayerType(values) => {
                    values.apply(rules.types.push_mut(PlayerType::default()))
                }
                _ => continue,
            };
            assert_eq!(errors, []);
            lines.push(line);
        }
        assert_eq!((rules.server.half_time, rules.types.len()), (6, 18));
        assert_eq!(parameters::texts(&rules, version), lines);
    }
}

#[test]
fn a_body_sense_has_its_fields_in_their_places() {
    let Message::Body { time: 8, body } = recorded("(sense_body 8 ") else { panic!() };
    let counts = Counts {
        dash: 1,
        turn_neck: 1,
        moves: 3,
        change_view: 1,
        change_focus: 1,
        point_to: 1,
        attention_to: 1,
        ..Counts::default()
    };
    let expected = BodySense {
        view_width: ViewWidth::Narrow,
        stamina: 8000.0,
        effort: 1.0,
        capacity: 130_525.0,
        velocity: polar(0.0, -30.0),
        neck: 29.0,
        counts,
        arm_expires: 10,
        arm_target: polar(10.8, -24.0),
        attention: Some(PlayerId { side: Side::Left, number: 2 }),
        collision: Collision { ball: true, player: true, post: false },
        focus: polar(5.0, 10.0),
        ..BodySense::default()
    };
    assert_eq!(body, expected);
}

#[test]
fn a_sight_has_its_fields_in_their_places() {
    let Message::Sight { time: 5, sight } = recorded("(see 5 ") else { panic!() };
    let SeenLandmark::Known(first) = sight.landmarks[0].landmark else { panic!() };
    assert_eq!((first.name(), sight.landmarks.len()), ("f c b", 8));
    assert_eq!(sight.lines[..], [(Line::Bottom, polar(40.9, -56.0))]);
    assert_eq!(
        sight.ball,
        Some(Sighting { place: polar(4.0, -8.0), change: Some(polar(-1.6, 26.2)) })
    );
    let felt = Sighting { place: polar(2.5, 113.0), change: None };
    let teammate = PlayerSighting {
        team: Some(Team::Ours),
        number: Some(3),
        sighting: Sighting { place: polar(5.5, -23.0), change: Some(polar(-0.11, 1.0)) },
        facing: Some((-56.0, -56.0)),
        pointing: Some(-34.0),
        kicked: true,
        ..PlayerSighting::default()
    };
    assert_eq!(
        sight.players[..],
        [PlayerSighting { sighting: felt, ..Default::default() }, teammate]
    );
}

#[test]
fn each_voice_is_told_apart() {
    for (text, expected) in [
        (
            r#"(hear 0 165 our 2 "a (b) c")"#,
            Sound::Player { direction: 165, teammate: Some(2), speech: "a (b) c" },
        ),
        (
            r#"(hear 0 -12 opp ")(")"#,
            Sound::Player { direction: -12, teammate: None, speech: ")(" },
        ),
        ("(hear 0 our 3)", Sound::Partial { teammate: Some(3) }),
        ("(hear 0 opp)", Sound::Partial { teammate: None }),
        (r#"(hear 0 self "me")"#, Sound::Own("me")),
        ("(hear 0 referee goal_r_3)", Sound::Referee(Call::Goal(Side::Right, 3))),
        (
            "(hear 0 online_coach_right (unsupported_clang))",
            Sound::Coach(Side::Right, "(unsupported_clang)"),
        ),
    ] {
        assert_eq!(parse(text), Message::Hear { time: 0, sound: expected });
    }
    assert_eq!(hearing::freeform(r#"(freeform "go (left)")"#), Some("go (left)"));
}

#[test]
fn short_messages_are_read() {
    let id = PlayerId { side: Side::Right, number: 4 };
    assert_eq!(parse("(change_player_type r 4 goalie)"), Message::NewGoalie(id));
    assert_eq!(parse("(reconnect r play_on)"), Message::Reconnected(Side::Right, PlayMode::PlayOn));
    assert_eq!(parse("(score 7 2 1)"), Message::Score { time: 7, ours: 2, theirs: 1 });
    assert_eq!(parse("(ok team_names (team l A))\n"), Message::Ok("team_names (team l A)"));
}

#[test]
fn what_a_newer_server_adds_is_passed_over() {
    let Message::Body { body, .. } = parse("(sense_body 1 (mood (a 1) \")\") (kick 4))") else {
        panic!()
    };
    assert_eq!(body.counts.kick, 4);

    let text = r#"(server_param (new_rule 1 2)(team_l_start "a "b" (c)")(ball_decay 0.9))"#;
    let Message::ServerParameters(values) = parse(text) else { panic!() };
    let mut server = ServerParameters::default();
    assert_eq!(values.apply(&mut server).len(), 1);
    assert_eq!((server.team_l_start.as_str(), server.ball_decay), (r#"a "b" (c)"#, 0.9));
}

#[test]
fn impossible_values_are_refused() {
    for text in [
        "(see 1 ((b) nan 0))",
        "(see 1 ((b) 1e999 0))",
        "(see 1 ((b) 1 2 3))",
        "(see 1 ((f x y) 1 2))",
        "(see 1 ((p \"A\" 12) 1 2))",
        "(init l 0 play_on)",
        "(sense_body -1)",
        "(think) (think)",
        &format!("(see 1{})", " ((p) 50 0)".repeat(23)),
    ] {
        assert_eq!(Message::parse(text, "Ours"), None, "{text}");
    }
}
