//! A short, seeded run of every fuzz target, and the inputs that long runs found faults with.

use lanner::recording::{Recording, Replay};

use crate::fuzzing::{self, exaggerate, samples};

const ROUNDS: u64 = 120;

fn survives(name: &str, target: fn(&[u8]) -> bool) {
    let samples = samples(name);
    for sample in &samples {
        assert!(target(sample), "{}", String::from_utf8_lossy(sample));
    }
    let accepts = |(seed, sample): &(u64, &Vec<u8>)| target(&exaggerate(sample, *seed));
    let accepted = (0..ROUNDS).zip(samples.iter().cycle()).filter(accepts).count() as u64;
    assert!((1..ROUNDS).contains(&accepted), "{accepted} of {ROUNDS} were accepted");
}

macro_rules! targets {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            survives(stringify!($name), fuzzing::$name);
        }
    )*};
}

targets!(message request log formation recording options settings detections);

fn attack() -> String {
    String::from_utf8(samples("message").swap_remove(0)).unwrap()
}

/// Each once made him panic, or search for ever.
#[test]
fn a_player_decides_under_absurd_rules() {
    for rule in [
        "(server_param (ball_decay 1e7))",
        "(server_param (ball_decay 1e300))",
        "(server_param (kickable_margin -1e300))",
        "(server_param (quantize_step 1e7))",
        "(server_param (pen_taken_wait -2147483648))",
        "(server_param (visible_angle -1))",
        "(player_type (player_decay 1e300))",
    ] {
        assert!(fuzzing::message(format!("{rule}\n{0}{0}", attack()).as_bytes()), "{rule}");
    }
}

#[test]
fn a_sense_that_is_far_too_large_is_skipped() {
    for sense in ["(see 1 ((b) 1e300 0))", "(see 4294967295)", "(sense_body 1 (speed 1e39 0))"] {
        assert!(!fuzzing::message(sense.as_bytes()), "{sense}");
    }
}

#[test]
fn a_belief_that_is_not_a_number_is_dropped() {
    let bytes = samples("recording").swap_remove(0);
    let text = String::from_utf8(bytes).unwrap();
    let start = text.find("\"speed\":[").unwrap() + "\"speed\":[".len();
    let end = start + text[start..].find(',').unwrap();
    for speed in ["null", "1e300"] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, [&text[..start], speed, &text[end..]].concat()).unwrap();
        let mut replay = Replay::new(&Recording::open(file.path()).unwrap()).unwrap();
        replay.advance_to(3);
        assert!(replay.player().world().me.motion.position.amax() < 60.0, "{speed}");
    }
}
