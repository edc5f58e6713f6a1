//! A short, seeded run of every fuzz target, and the inputs that long runs found faults with.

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
