//! Every layout, whole and damaged.
//!
//! `converted/6.rcg.gz` is the story as we wrote it. librcsc's `rcgverconv` made the others from it.

use std::io::{Cursor, Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use lanner::analysis::{Analysis, Summary, report};
use lanner::game::{Frame, Plane, PlayMode, Side, vector};
use lanner::model::Models;
use lanner::protocol::log::{Format, GameLogReader, Log, LogError};
use rand::{RngExt, SeedableRng};

use crate::story::{self, TEAMS};

const VERSIONS: [&str; 7] = ["1", "2", "3", "4", "5", "6", "json"];

pub const TEXT_LOG: &str = "0,0\tRecv A_1_b_1: (init A_1_b (version 19))
0,1\tRecv Real_2_1: (init Real_2 (version 19))
0,2\tRecv Real_2_Coach: (done)
0,3\t(referee kick_off_l)
1,0\t(referee play_on)
2,0\tRecv A_1_b_1: (say \"(referee goal_r_1)\")(done)
2,0\tRecv Real_2_1: (done)
3,0\t(referee goal_l_1)
3,50\t(referee kick_off_r)
4,0\t(referee time_over)
";

fn converted(version: &str) -> Vec<u8> {
    let file = std::fs::File::open(format!("tests/logs/converted/{version}.rcg.gz")).unwrap();
    let mut bytes = Vec::new();
    GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn reader(bytes: impl Into<Vec<u8>>) -> GameLogReader {
    GameLogReader::new("log", Cursor::new(bytes.into())).unwrap()
}

fn frames(bytes: impl Into<Vec<u8>>) -> Vec<Frame> {
    reader(bytes).collect::<Result<_, _>>().unwrap()
}

fn analyse(bytes: impl Into<Vec<u8>>) -> Result<Analysis, LogError> {
    Analysis::of(Log::new("log", Cursor::new(bytes.into()))?, &Models::default())
}

#[test]
fn every_version_tells_the_same_match_plain_or_gzipped() {
    let original = frames(converted("6"));
    assert!(original.iter().any(|frame| frame.stopped == 49));
    for version in VERSIONS {
        let bytes = converted(version);
        assert_eq!(reader(&*bytes).version().name(), version);
        let read = frames(&*bytes);
        assert_eq!((read.len(), &read), (original.len(), &frames(gzip(&bytes))));
        for (own, true_one) in read.iter().zip(&original) {
            let stamp = |frame: &Frame| (frame.time, frame.stopped, frame.mode);
            assert_eq!(stamp(own), stamp(true_one), "version {version}");
            let places = |frame: &Frame| [frame.ball.position, frame.players[12].motion.position];
            let mut pairs = places(own).into_iter().zip(places(true_one));
            assert!(pairs.all(|(a, b)| a.distance(b) < 0.07), "version {version}");
        }
        let analysis = analyse(bytes).unwrap();
        assert_eq!((&analysis.teams, analysis.cycles), (&TEAMS.map(String::from), 83));
        let scores = analysis.scores.map(|score| (score.goals, score.penalties_scored));
        assert_eq!((scores, analysis.warnings), ([(1, 1), (1, 0)], vec![]), "version {version}");
    }
}

#[test]
fn we_still_write_the_bytes_that_librcsc_read() {
    let bytes = converted("6");
    let written = story::write(&frames(&*bytes), reader(&*bytes).rules(), Format::Version6, TEAMS);
    assert!(written == bytes);
}

#[test]
fn our_json_reads_as_our_text_does() {
    let [text, json] = [Format::Version6, Format::Json].map(|to| frames(story::log(to, TEAMS)));
    assert!(text == json);
}

#[test]
fn the_older_json_layout_is_read() {
    let log = r#"JSON
[
{"type":"header","version":"17.0.1"},
{"type":"server_param","params":{"ball_decay":0.9}},
{"type":"player_type","id":1,"params":{"kickable_margin":0.8}},
{"type":"playmode","time":1,"mode":"play_on"},
{"type":"team","time":1,"teams":[{"side":"l","name":"A_1","score":2},{"side":"r","name":null,"score":0}]},
{"type":"show","time":1,"ball":{"x":1,"y":2,"vx":0,"vy":0},"players":[
 {"side":"r","unum":2,"type":1,"state":1,"x":3,"y":4,"stamina":7000,"count":{"kick":5}}]}
]"#;
    let mut log = reader(log);
    assert_eq!((log.rules().server.ball_decay, log.rules().types[1].kickable_margin), (0.9, 0.8));
    assert_eq!(log.teams(), &["A_1", ""]);
    let frame = log.next_frame().unwrap().unwrap();
    assert_eq!((frame.mode, frame.scores[0].goals), (PlayMode::PlayOn, 2));
    let player = frame.players[12];
    assert_eq!((player.motion.position, player.counts.kick), (vector(3.0, 4.0), 5));
}

#[test]
fn a_text_log_gives_the_score_and_the_missed_cycles() {
    let analysis = analyse(TEXT_LOG).unwrap();
    assert_eq!((analysis.teams, analysis.cycles), (TEAMS.map(String::from), 4));
    assert_eq!(analysis.scores.map(|score| score.goals), [1, 0]);
    assert_eq!(analysis.workloads.map(|workload| workload.missed_cycles), [0, 1]);
    assert_eq!(analysis.warnings, [""; 0]);
}

#[test]
fn a_log_saved_by_an_editor_reads_the_same() {
    for version in ["6", "json"] {
        let text = String::from_utf8(converted(version)).unwrap();
        for end in ["\r\n", "\r"] {
            let saved = format!("\u{feff}{end}{}", text.replace('\n', &format!(" {end}{end}")));
            assert!(frames(saved) == frames(&*text));
        }
    }
    let analysis = analyse(TEXT_LOG.replace('\n', "\r")).unwrap();
    assert_eq!((analysis.cycles, analysis.scores[0].goals, analysis.warnings.len()), (4, 1, 0));
}

#[test]
fn a_log_cut_short_gives_what_it_holds_and_a_warning() {
    for bytes in VERSIONS.map(converted).into_iter().flat_map(|bytes| [gzip(&bytes), bytes]) {
        let cut = &bytes[..bytes.len() * 9 / 10];
        let (held, all) = (frames(cut), frames(&*bytes));
        assert!(!held.is_empty() && held.len() < all.len() && held == all[..held.len()]);
        let last = held.last().unwrap().time;
        let warning = format!("log: the log is cut short after cycle {last}");
        assert_eq!(analyse(cut).unwrap().warnings, [warning]);
    }
    for (lost, end) in (2..24).flat_map(|lost| [(lost, ""), (lost, "\n")]) {
        let cut = analyse([&TEXT_LOG[..TEXT_LOG.len() - lost], end].concat()).unwrap();
        assert_eq!((cut.scores[0].goals, cut.warnings.len(), cut.finished), (1, 1, false));
    }
}

/// rcssserver closes its log from a signal handler, wherever it is in a record.
#[test]
fn a_show_that_is_torn_at_any_byte_ends_the_log_unless_another_follows() {
    let text = [
        "ULG6\n(show 1 ((b) 1 0 0 0))\n",
        "(show 2 ((b) 2 0 0 0) ((l 1) 0 0x9 0 0 0 0 0 0 (v h 60)))",
        "(msg 2 1 \"(result 202701041927 show_0-vs-B_0)\")\n(team 2 show B 0 0)\n",
    ];
    let json = [
        r#"[{"show":{"time":1,"ball":{"x":1,"y":0,"vx":0,"vy":0}}},"#,
        r#"{"show":{"time":2,"ball":{"x":2,"y":0,"vx":0,"vy":0},"players":[{"side":"l"}]}"#,
        concat!(
            ",\n",
            r#"{"msg":{"time":2,"board":1,"message":"(result 202701041927 A_0-vs-B_0)"}},"#,
            r#"{"team":{"l":{"name":"A","score":0},"r":{"name":"B","score":0}}}]"#,
        ),
    ];
    for [start, torn, closing] in [text, json] {
        let by_server = (1..=torn.len()).map(|length| (length, closing));
        let by_editor = (1..torn.len()).map(|length| (length, "\n\n"));
        for (length, end) in by_server.chain(by_editor) {
            let log = [start, &torn[..length], end].concat();
            let analysis = analyse(&*log).unwrap_or_else(|error| panic!("{error}: {log}"));
            let warning = "log: the log is cut short after cycle 1".to_owned();
            assert_eq!((analysis.cycles, analysis.warnings), (1, vec![warning]), "{log}");
        }
    }
    let [start, show, closing] = text;
    let error = analyse([start, &show[..20], closing, show].concat()).unwrap_err();
    assert!(error.to_string().contains("line 3: bad `show` record"), "{error}");
}

#[test]
fn a_wrong_file_is_refused_with_its_name_and_line() {
    let show = "(show 1 ((b) 0 0 0 0))\n";
    for (bytes, complaint) in [
        (vec![], "log: the file is empty"),
        ("\n\nname,score\n".into(), "log, line 3: not a game log"),
        ("ULG6\r\n\r\n(oops)\r\n".into(), "log, line 3: unknown record"),
        ("ULG6\n(team 1 A B 0 0 4294967295 1 0 0)\n".into(), "line 2: a time or a score is above"),
        ("ULG9\n".into(), "log version 9 is unknown"),
        ("ULG6\n".into(), "log: the log holds no cycle"),
        (
            format!("ULG6\n{show}(show 2 ((b) 0 nan 0 0))\n").into(),
            "log, line 3: bad `show` record",
        ),
        (
            format!("ULG6\n{show}(playmode 2 lunch)\n").into(),
            "line 3: bad `playmode` record at \"lunch",
        ),
        (b"ULG\x03\x00\x63".into(), "log, byte 6: unknown kind of record 99"),
        ("[\n{},\n{\"show\":3}]".into(), "log, line 3: bad JSON record"),
        (format!("[{{\"a\":{}", "[".repeat(99)).into(), "nested deeper than the limit"),
        (format!("ULG6\n{}", "(".repeat(2 << 20)).into(), "longer than the limit"),
        (
            gzip(format!("ULG6{}", "\n".repeat(8 << 20)).as_bytes()),
            "unpacks to more than the limit",
        ),
        (format!("{TEXT_LOG}oops\n").into(), "log, line 11: expected a time"),
    ] {
        let error = analyse(bytes).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn damage_never_makes_the_reader_or_the_report_panic() {
    let mut random = lanner::game::Random::seed_from_u64(1);
    let (mut read, mut refused) = (0, 0);
    for whole in VERSIONS.map(converted).into_iter().chain([TEXT_LOG.into()]) {
        for _ in 0..40 {
            let mut bytes = whole.clone();
            for _ in 0..random.random_range(1..40) {
                let [to, from] = [(); 2].map(|()| random.random_range(0..bytes.len()));
                bytes[to] = if bytes[to].is_ascii_digit() { b'9' } else { bytes[from] };
            }
            let Ok(analysis) = analyse(bytes).inspect_err(|_| refused += 1) else { continue };
            let mut summary = Summary::default();
            summary.add(analysis);
            assert!(report::page(&summary.select(None, &[]), 5, &[]).ends_with("</html>"));
            read += 1;
        }
    }
    assert!(read > 20 && refused > 20, "{read} read, {refused} refused");
}

/// `LOGS` names a folder of real logs with a `results.json`: each file's teams, goals and cycles.
#[test]
#[ignore = "needs real logs"]
fn real_logs_give_the_results_that_the_server_reported() {
    let folder = std::path::PathBuf::from(std::env::var_os("LOGS").expect("LOGS names a folder"));
    let results = std::fs::read(folder.join("results.json")).unwrap();
    let results: serde_json::Map<_, _> = serde_json::from_slice(&results).unwrap();
    for (name, result) in &results {
        let twin = Some(folder.join(name.replace(".rcg", ".rcl"))).filter(|path| path.exists());
        for path in twin.into_iter().chain([folder.join(name)]) {
            let analysis = analyse(std::fs::read(&path).unwrap()).unwrap();
            let Analysis { teams, cycles, events, warnings, .. } = &analysis;
            let goals = analysis.scores.map(|score| score.goals);
            let found = serde_json::json!({ "teams": teams, "goals": goals, "cycles": cycles });
            assert_eq!((&found, warnings.len()), (result, 0), "{path:?}");
            let is_goal = |kind| matches!(kind, lanner::analysis::EventKind::Goal { .. });
            let scored =
                |side| events.iter().filter(|at| at.side == side && is_goal(at.kind)).count();
            assert_eq!(Side::BOTH.map(|side| scored(side) as u32), goals, "{path:?}");
            println!("{}: {found}", path.display());
        }
    }
    assert!(!results.is_empty());
}
