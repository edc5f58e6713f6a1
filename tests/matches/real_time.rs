//! A whole match by the clock, beside another team, on a machine with no core to spare.

use super::*;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, thread};

#[test]
#[ignore = "takes 14 minutes; set RCSSSERVER, and OPPONENT to a side such as helios-base"]
fn on_busy_cores_we_miss_no_more_cycles_than_the_opponent() {
    let (scratch, is_over) = (Scratch::new(), AtomicBool::new(false));
    let [server, opponent] = ["RCSSSERVER", "OPPONENT"].map(|name| env::var(name).expect(name));
    let output = thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let arguments = ["--server", &server, "--right", &opponent, "server::synch_mode=false"];
        let output = scratch.bare(&arguments).output();
        is_over.store(true, Ordering::Relaxed);
        output.unwrap()
    });
    let log = report(&output)["log"].take();
    let stats = succeeds(scratch.program(LANNER).args(["stats", "--json", log.as_str().unwrap()]));
    let [ours, theirs] =
        [0, 1].map(|side| stats["statistics"][side]["missed_cycles"].as_f64().unwrap());
    println!("{} in {} cycles; missed: {ours} and {theirs}", stats["goals"], stats["cycles"]);
    assert_eq!(stats["finished"], true);
    assert!(ours <= theirs);
}
