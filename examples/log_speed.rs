//! Times the reading of a game log against another program's, each as a whole process.
//!
//! `cargo run --release --example log_speed LOG PROGRAM`, such as librcsc's `rcgvalidator`.

use std::ffi::OsStr;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use lanner::protocol::log::GameLogReader;

/// The two take turns, so that both meet the same load.
const ROUNDS: usize = 101;

fn main() -> Result<()> {
    match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [log] => read(log),
        [log, peer] => race(log, [std::env::current_exe()?.as_os_str(), peer]),
        _ => bail!("give a log and a program that reads it"),
    }
}

fn read(path: &OsStr) -> Result<()> {
    let mut log = GameLogReader::open(path)?;
    while let Some(frame) = log.next_frame()? {
        std::hint::black_box(frame);
    }
    Ok(())
}

fn race(log: &OsStr, programs: [&OsStr; 2]) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (program, times) in programs.iter().zip(&mut times) {
            let start = Instant::now();
            let output = Command::new(program).arg(log).output()?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }
    times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    for (name, rank) in
        [("Fastest", 0), ("Lower quartile", 1), ("Median", 2), ("Upper quartile", 3)]
    {
        let [ours, theirs] = times.each_ref().map(|times| times[rank * ROUNDS / 4]);
        println!("{name}: {ours:.1} ms against {theirs:.1} ms, ratio {:.2}", ours / theirs);
    }
    Ok(())
}
