//! The thread that clients and servers run on, and the ways in which processes are stopped.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use tokio::signal::unix::{Signal, SignalKind, signal};

/// Runs a future on this thread. One agent has too little to do for more.
pub fn block_on<F: Future>(future: F) -> io::Result<F::Output> {
    Ok(tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(future))
}

/// Ctrl-C and SIGTERM, caught from the moment that this is made.
pub struct Interrupt([Signal; 2]);

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    pub async fn received(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

/// Starts the leader of a new process group, which ends the group when its input closes. The
/// kernel closes that however this process dies.
pub fn spawn_keeper() -> io::Result<Child> {
    const SCRIPT: &str = "trap '' HUP INT TERM; read -r _; kill -TERM 0; sleep 1; kill -KILL 0";
    let mut keeper = Command::new("sh");
    keeper.args(["-c", SCRIPT]).process_group(0).stdin(Stdio::piped());
    keeper.stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}
