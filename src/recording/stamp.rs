//! The name of one cycle.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// Written `120`, or `120,3` for the third cycle after the clock stopped at 120.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Stamp {
    #[serde(rename = "cycle")]
    pub time: u32,
    pub stopped: u32,
}

impl fmt::Display for Stamp {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.stopped {
            0 => write!(out, "{}", self.time),
            stopped => write!(out, "{},{stopped}", self.time),
        }
    }
}

impl FromStr for Stamp {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (time, stopped) = text.split_once(',').unwrap_or((text, "0"));
        match (time.trim().parse(), stopped.trim().parse()) {
            (Ok(time), Ok(stopped)) => Ok(Self { time, stopped }),
            _ => Err("expected a cycle such as 120, or 120,3 while the clock is stopped"),
        }
    }
}
