//! The thread that clients and servers run on, and the signals that stop them.

use std::io;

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
