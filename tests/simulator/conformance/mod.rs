//! The simulator held against rcssserver 19.
//!
//! A scene is a script that either can play. What the real server answered is kept in `recorded/`,
//! and each scene is two tests: one against that recording, and one against a running server.
//! With `RECORD=1` the second replaces the recording.

mod comparison;
mod distributions;
mod real;
mod simulated;
mod stage;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use lanner::game::Random;
use rand::RngExt;

use crate::scene::QUIET;
use stage::{Script, Stage};

/// A scene's coin tosses must fall the server's way under one of this many seeds.
const SEEDS: u64 = 64;

/// Declares a scene's two tests: its name, the players a side, the server's options, the script.
macro_rules! scene {
    ($name:ident, $players:expr, $options:expr, $script:expr) => {
        mod $name {
            use super::*;
            use crate::conformance::{Script, check};

            const SCRIPT: Script = Script { players: $players, options: $options, play: $script };

            #[test]
            fn matches_the_recording() {
                check(stringify!($name), &SCRIPT, false);
            }

            #[test]
            #[cfg_attr(not(rcssserver), ignore = "set RCSSSERVER")]
            fn matches_the_server() {
                check(stringify!($name), &SCRIPT, true);
            }
        }
    };
}

mod laws;
mod logs;
mod physics;
mod scramble;
mod senses;
mod shoot_out;

/// A number within about ±`size` that is short in print and never round, so that it makes no tie.
fn draw_uneven(random: &mut Random, size: f64) -> f64 {
    (random.random_range(-size..size) * 100.0).round() / 100.0 + 0.003
}

fn check(name: &str, script: &Script, live: bool) {
    let options = format!("{QUIET} {}", script.options);
    let theirs =
        reference(name, live, || Stage::real(script.players, &options).perform(script.play));
    let mut furthest = (0, String::new());
    for seed in 0..SEEDS {
        let ours = Stage::simulated(script.players, &options, seed).perform(script.play);
        match comparison::first_difference(&ours, &theirs) {
            Some(difference) => furthest = furthest.max(difference),
            None => return,
        }
    }
    panic!("line {}: {}", furthest.0 + 1, furthest.1);
}

/// The real server's lines: from `play` if `live`, else from the recording.
fn reference(name: &str, live: bool, play: impl FnOnce() -> Vec<String>) -> Vec<String> {
    if !live {
        let text = io::read_to_string(GzDecoder::new(File::open(recording(name)).unwrap()));
        return text.unwrap().lines().map(String::from).collect();
    }
    let lines = play();
    if std::env::var_os("RECORD").is_some() {
        let mut file = GzEncoder::new(File::create(recording(name)).unwrap(), Compression::best());
        lines.iter().for_each(|line| writeln!(file, "{line}").unwrap());
        file.finish().unwrap();
    }
    lines
}

fn recording(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/simulator/conformance/recorded");
    folder.join(format!("{name}.txt.gz"))
}
