//! Why a log cannot be read, and where.

use std::{fmt, io};

use super::source::MAX_EXPANSION;
use super::{MAX_GAP, json::MAX_NESTING};
use crate::complaint::tamed;
use crate::protocol::LARGEST;

/// Which log is wrong, where, and how.
#[derive(Debug, thiserror::Error)]
#[error("{name}{place}: {fault}")]
pub struct LogError {
    pub name: String,
    pub place: Place,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    File,
    Line(u64),
    /// Where the faulty record of a binary log ends, after unpacking.
    Byte(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File => Ok(()),
            Self::Line(line) => write!(out, ", line {line}"),
            Self::Byte(offset) => write!(out, ", byte {offset}"),
        }
    }
}

/// What is wrong with a log or one of its records.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Input(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("not a game log (.rcg) or a text log (.rcl)")]
    NotALog,
    #[error("this is UTF-16; save it as UTF-8")]
    Utf16,
    #[error("this is a text log (.rcl), which has no positions; give the game log (.rcg)")]
    NotAGameLog,
    #[error("log version {0} is unknown; 1 to 6 and JSON are read")]
    Version(String),
    #[error("the log holds no cycle")]
    NoCycle,
    #[error("{}", tamed(.0))]
    Malformed(String),
    #[error("a time or a score is above the limit of {LARGEST}")]
    Count,
    #[error("a line or record is longer than the limit of {0} bytes")]
    LongRecord(usize),
    #[error("a record is nested deeper than the limit of {MAX_NESTING}")]
    Nesting,
    #[error("the gzip unpacks to more than the limit of {MAX_EXPANSION} times its size")]
    Expansion,
    #[error("more than the limit of {MAX_GAP} bytes pass without a cycle")]
    Gap,
    #[error("the log has more than the limit of {0} cycles or calls")]
    Length(u64),
}

impl Fault {
    /// `what` is wrong, and `rest` is the text from the place on.
    pub(super) fn at(what: &str, rest: &[u8]) -> Self {
        let rest = rest.trim_ascii();
        Self::Malformed(match String::from_utf8_lossy(&rest[..rest.len().min(24)]) {
            shown if shown.is_empty() => format!("{what}: it ends too soon"),
            shown => format!("{what} at {shown:?}"),
        })
    }
}
