//! The files. The two of version 1 beside this one must stay readable, and are never to be edited.

use std::path::Path;

use lanner::game::pitch::{Landmark, Line};
use lanner::game::*;
use lanner::model::Budget;
use lanner::recording::{Agent, Answer, Follower, Recorder, Recording, Replay, Stamp};
use lanner::tasks::{Intention, IntentionKind};

use crate::{PLAYED, json};

const PLAYER: &str = "tests/replay/version-1-player.jsonl";

fn polar(distance: f64, direction: f64) -> Polar {
    Polar { distance, direction }
}

fn open_bytes(bytes: &[u8]) -> Result<Recording, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Recording::open(file.path()).map_err(|error| error.to_string())
}

#[test]
fn a_version_1_header_is_read_by_name() {
    let recording = Recording::open(Path::new(PLAYER)).unwrap();
    let (header, rules) = (recording.header(), &recording.header().rules);
    let Agent::Player { id, seed, setup, .. } = &header.agent else { panic!("a coach") };
    assert_eq!((id.side, id.number, *seed, setup.budget), (Side::Right, 7, u64::MAX, Budget::Fast));
    assert_eq!((rules.server.ball_decay, rules.server.half_time), (0.9, 30));
    assert_eq!((rules.server.synch_mode, &*rules.server.game_log_dir), (true, "a \"b\""));
    assert_eq!((rules.player.subs_max, rules.types[1].player_decay), (2, 0.45));
    assert_eq!(recording.warnings(), ["this build ignores the recorded since.removed"]);
    let stamps: Vec<_> = recording.stamps().iter().map(Stamp::to_string).collect();
    assert_eq!(stamps, ["12", "12,1", "12,4", "13", "14", "16"]);
    let index = |stamp: &str| recording.index(stamp.parse().unwrap());
    assert_eq!(["11", "12,1", "15"].map(index), [None, Some(1), Some(4)]);
}

#[test]
fn a_version_1_percept_is_read_and_written_in_full() {
    let recording = Recording::open(Path::new(PLAYER)).unwrap();
    let percept = recording.percept(0).unwrap();
    let (body, sight) = (percept.body, percept.sight.as_ref().unwrap());
    assert_eq!((percept.time, percept.skipped, body.view_width), (12, 1, ViewWidth::Wide));
    assert_eq!([body.stamina, body.effort, body.capacity, body.neck], [7954.5, 0.9, 130600., -45.]);
    assert!(body.velocity == polar(0.31, 0.0) && body.velocity.direction.is_sign_negative());
    assert_eq!((body.counts.kick, body.counts.moves, body.counts.change_focus), (1, 5, 12));
    assert_eq!((body.arm_movable, body.arm_expires, body.arm_target), (3, 18, polar(10., 20.)));
    assert_eq!((body.tackle_freeze, body.foul_freeze, body.card), (9, 4, Card::Yellow));
    assert_eq!(body.collision, Collision { ball: true, player: true, post: true });
    assert_eq!((body.attention, body.focus), (PlayerId::all().last(), polar(15., -5.)));
    let marks: Vec<_> = sight.landmarks.iter().map(|seen| seen.landmark).collect();
    let centre = SeenLandmark::Known(Landmark::all().find(|mark| mark.name() == "f c").unwrap());
    assert_eq!(marks, [centre, SeenLandmark::SomeFlag, SeenLandmark::SomeGoal]);
    assert_eq!(sight.landmarks[0].sighting.place, polar(123.0 * 0.1, 4.0));
    assert_eq!(sight.lines[..], [(Line::Top, polar(30., -60.))]);
    assert_eq!(sight.ball, Some(Sighting { place: polar(5., 6.), change: Some(polar(7., 8.)) }));
    let goalie = PlayerSighting {
        team: Some(Team::Theirs),
        number: Some(1),
        goalie: true,
        sighting: Sighting { place: polar(9., 10.), change: None },
        facing: Some((11., 12.)),
        pointing: Some(13.),
        tackling: true,
        kicked: true,
    };
    assert_eq!(sight.players[..], [goalie, PlayerSighting::default()]);
    let events = [
        Event::Referee(Call::Goal(Side::Left, 2)),
        Event::Heard { team: Team::Ours, number: Some(3), speech: "a(b)".parse().unwrap() },
        Event::Advice("press".into()),
        Event::Substitution { team: Team::Theirs, number: 4, player_type: None },
    ];
    assert_eq!(percept.events, events);

    // Never finished, as if he had been killed.
    let folder = tempfile::tempdir().unwrap();
    let mut player = Replay::new(&recording).unwrap().player().clone();
    let mut recorder = Recorder::start(folder.path(), recording.header());
    recorder.player(&mut player, &percept);
    let again = Recording::open(&folder.path().join("right-07.jsonl.gz")).unwrap();
    assert_eq!(format!("{:?}", again.percept(0)), format!("{:?}", Some(percept)));
    assert_eq!(again.header().rules, recording.header().rules);
}

#[test]
fn version_1_answers_are_read() {
    let recording = Recording::open(Path::new(PLAYER)).unwrap();
    let answers = (0..6).map(|index| recording.answer(index).unwrap());
    let texts = answers.map(|answer| lanner::protocol::command::text(&answer.command).to_string());
    let first = "(dash (l 100 0) (r -20.5 90))(turn_neck 0)(change_view narrow)\
                 (change_focus 1 2)(pointto 3 4)(attentionto our 9)(say \"hi\")";
    let second = "(turn 1)(pointto off)(attentionto off)";
    let expected = [first, second, "(kick 1 2)", "(tackle 1 on)", "(catch 1)", "(move 1 2)"];
    assert_eq!(texts.collect::<Vec<_>>(), expected);
    let Answer { plan, intention, .. } = recording.answer(0).unwrap();
    let (kind, target) = (IntentionKind::Shoot, vector(52.5, -1.0));
    assert_eq!(intention, Some(Intention { kind, receiver: Some(9), target, chance: 0.25 }));
    assert_eq!(plan, "Root > Attack");
}

#[test]
fn a_version_1_coach_is_read() {
    let recording = Recording::open(Path::new("tests/replay/version-1-coach.jsonl")).unwrap();
    assert_eq!(recording.header().agent.to_string(), "right-coach");
    let motion = Motion { position: vector(1., 2.), velocity: vector(3., 4.) };
    let player = GlobalPlayer {
        team: Team::Theirs,
        number: 2,
        goalie: true,
        motion,
        body: Angle::new(-180.),
        neck: 5.,
        pointing: Some(Angle::new(6.)),
        tackling: true,
        kicked: true,
        fouled: true,
        card: Card::Red,
    };
    let view = GlobalView { ball: motion, players: [player].into_iter().collect() };
    let events = vec![Event::Referee(Call::Mode(PlayMode::PlayOn))];
    assert_eq!(recording.coach_percept(0), Some(CoachPercept { time: 5, view, events }));
    let change = CoachCommand::ChangePlayerType { number: 2, player_type: 17 };
    let commands = vec![change, CoachCommand::SayFreeform("press".into())];
    assert_eq!(recording.coach_answer(0), Some(commands));
}

#[test]
fn a_file_cut_anywhere_gives_what_it_holds() {
    let path = PLAYED.join("rec/left-07.jsonl.gz");
    let (whole, bytes) = (Recording::open(&path).unwrap(), std::fs::read(&path).unwrap());
    assert_eq!(whole.warnings(), [""; 0]);
    let mut lengths = Vec::new();
    for size in (0..bytes.len() - 100).step_by(bytes.len() / 40) {
        match open_bytes(&bytes[..size]) {
            Err(error) => assert!(lengths.is_empty() && error.contains("cut short"), "{error}"),
            Ok(part) => {
                assert!(part.warnings()[0].contains("cut short at cycle"));
                let count = part.stamps().len();
                assert!((0..count).all(|index| part.percept(index) == whole.percept(index)));
                lengths.push(count);
            }
        }
    }
    assert!(lengths.len() > 10 && lengths.is_sorted_by(|a, b| a < b), "{lengths:?}");
}

#[test]
fn a_file_saved_by_an_editor_reads_as_the_clean_one() {
    let text = std::fs::read_to_string(PLAYER).unwrap();
    let saved = format!("\u{feff}\r\n{}", text.trim_end().replace('\n', " \r\n\r\n"));
    let clean = open_bytes(text.as_bytes()).unwrap();
    for saved in [saved, text.replace('\n', "\r")].map(|text| open_bytes(text.as_bytes()).unwrap())
    {
        assert_eq!((saved.stamps(), saved.warnings()), (clean.stamps(), clean.warnings()));
        assert_eq!(saved.percept(0), clean.percept(0));
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_line() {
    let text = std::fs::read_to_string(PLAYER).unwrap();
    let crowd = format!("{}{{}}]", "{},".repeat(30));
    for (right, wrong, cause) in [
        ("\"version\":1", "\"version\":2", "line 1: has version 2"),
        ("lanner-recording", "series", "line 1: not a Lanner recording"),
        ("\"r7\"", "\"r0\"", "line 1: invalid value: string \"r0\""),
        ("\"formations\":{}", "\"formations\":{\"attack.conf\":\"?\"}", "line 1: attack.conf"),
        ("\"f c\"", "\"f x\"", "line 2: invalid value: string \"f x\""),
        ("\"number\":1", "\"number\":0", "line 2: 0 is not from 1 to 11"),
        ("\"skipped\":1", "\"skipped\":4294967295", "line 2: 4294967295 is not from 0 to"),
        ("{}]", &crowd, "line 2: a list of over 22"),
        ("{\"percept\":{\"time\":13}}\n", "", "line 8: this agent's percepts and answers must"),
    ] {
        let error = open_bytes(text.replacen(right, wrong, 1).as_bytes()).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
    assert!(open_bytes(&vec![b'['; 17 << 20]).err().unwrap().contains("limit of 16777216 bytes"));
}

#[test]
fn a_shoot_out_is_explained_in_the_teams_frame_at_either_goal() {
    let recording = Recording::open(&PLAYED.join("rec/left-01.jsonl.gz")).unwrap();
    let mut replay = Replay::new(&recording).unwrap();
    replay.advance_to(60);
    for goal in Side::BOTH {
        let calls = [
            Call::PenaltyOnField(goal),
            Call::Mode(PlayMode::ShootOut(Penalty::Setup, Side::Right)),
        ];
        let events = calls.map(Event::Referee).into();
        let percept = Percept { events, ..recording.percept(60).unwrap() };
        let (_, explanation) = replay.player().clone().explain(&percept);
        let mut path = std::iter::successors(Some(&explanation.tree), |it| it.children.first());
        let [x, _] = path.find_map(|branch| branch.target).unwrap();
        assert!(-goal.sign() * x > 35.0, "the goalie is sent to x = {x} for {goal:?}'s goal");
    }
}

#[test]
fn a_shoot_out_is_recorded_in_the_teams_frame_at_either_goal() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "half_time=1 kick_off_wait=10 penalty_shoot_outs=true pen_nr_kicks=1 \
                 pen_max_extra_kicks=0 pen_before_setup_wait=2 pen_taken_wait=20";
    let rules: String = rules.split(' ').map(|rule| format!(" server::{rule}")).collect();
    json(folder.path(), &format!("match --budget fast --seed 1 --record rec{rules}"));
    let mut ends = Vec::new();
    for path in lanner::recording::find(&folder.path().join("rec")).unwrap() {
        let recording = Recording::open(&path).unwrap();
        let Some(mut follower) = Follower::open(&path, |_| {}).unwrap() else { continue };
        for (index, stamp) in recording.stamps().iter().enumerate() {
            let Some(meant) = recording.answer(index).unwrap().intention else { continue };
            follower.watch_to(stamp.time).unwrap();
            let world = follower.player().world();
            if matches!(world.course.mode, PlayMode::ShootOut(..)) {
                let ball = world.ball.motion.position;
                assert!(meant.target.x * ball.x > 0.0, "{meant:?} from {ball:?}");
                ends.push(ball.x > 0.0);
            }
        }
    }
    assert!(ends.contains(&true) && ends.contains(&false), "{ends:?}");
}

#[test]
fn a_follower_misses_no_cycle_and_runs_ahead_of_none() {
    let path = PLAYED.join("rec/right-09.jsonl.gz");
    let recording = Recording::open(&path).unwrap();
    let mut follower = Follower::open(&path, |_| {}).unwrap().unwrap();
    let mut watcher = Replay::new(&recording).unwrap().player().clone();
    for (index, stamp) in recording.stamps().iter().enumerate() {
        let (percept, answer) = recording.percept(index).zip(recording.answer(index)).unwrap();
        watcher.observe(&percept);
        watcher.overrule(answer.command);
        if recording.stamps().get(index + 1).is_none_or(|next| next.time > stamp.time) {
            follower.watch_to(stamp.time).unwrap();
            assert_eq!(follower.cycle(), Some((&percept, &answer)));
            assert_eq!(follower.player().world(), watcher.world());
        }
    }
}

#[test]
fn a_clone_of_a_replay_goes_on_alike_whether_or_not_it_explains() {
    let recording = Recording::open(&PLAYED.join("rec/right-09.jsonl.gz")).unwrap();
    let mut replay = Replay::new(&recording).unwrap();
    replay.advance_to(100);
    let mut clone = replay.clone();
    while let Some(step) = replay.step() {
        let (explained, _) = clone.explain().unwrap();
        assert_eq!((explained.decided, step.decided), (step.sent, step.sent));
        assert_eq!(clone.player().world(), replay.player().world());
    }
    assert!(clone.position() == recording.stamps().len() && clone.position() > 200);
}
