//! What the commands that play for a long time share.

use crate::arena::Error;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

const MOST_JOBS: usize = 1024;

/// A pulse that fails once the user has asked us to stop.
pub fn catch_interrupts() -> Result<impl Fn(u32) -> Result<(), Error> + Sync> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // A second signal ends this process at once; the teams still end with it.
        signal_hook::flag::register_conditional_default(signal, interrupted.clone())?;
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    Ok(move |_| if interrupted.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) })
}

/// Without `/proc` it is known only by how it was called. A match in one process never runs it.
pub fn this_program() -> PathBuf {
    std::env::current_exe().unwrap_or_else(|_| std::env::args_os().take(1).collect())
}

pub fn progress_bar(length: usize, unit: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")?;
    let bar = ProgressBar::new(length as u64).with_style(style).with_message(unit);
    bar.enable_steady_tick(Duration::from_millis(200));
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

/// One a core, unless the user says.
pub fn threads(jobs: Option<NonZeroUsize>) -> Result<rayon::ThreadPool> {
    let count = jobs.map_or(0, |jobs| jobs.get().min(MOST_JOBS));
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count).build()?)
}
