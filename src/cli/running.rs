//! What the commands that play for a long time share.

use crate::arena::Error;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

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

pub fn progress_bar(length: usize, unit: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")?;
    let bar = ProgressBar::new(length as u64).with_style(style).with_message(unit);
    bar.enable_steady_tick(Duration::from_millis(200));
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

pub fn print(json: bool, value: &impl serde::Serialize, text: String) -> Result<()> {
    let text = if json { serde_json::to_string(value)? } else { text };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}
