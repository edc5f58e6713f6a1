//! Reads every frame of each game log, and prints the result with the time that it took.

use std::time::Instant;

use lanner::protocol::log::GameLogReader;

fn main() -> anyhow::Result<()> {
    for path in std::env::args_os().skip(1) {
        let start = Instant::now();
        let mut log = GameLogReader::open(path)?;
        let (mut frames, mut time) = (0, 0);
        while let Some(frame) = log.next_frame()? {
            (frames, time) = (frames + 1, std::hint::black_box(frame).time);
        }
        let goals = log.scores().map(|score| score.goals);
        let (name, teams, elapsed) = (log.name(), log.teams(), start.elapsed());
        println!("{name}: {teams:?} {goals:?} at {time}, {frames} frames in {elapsed:.1?}");
        log.warnings().iter().for_each(|warning| eprintln!("{warning}"));
    }
    Ok(())
}
