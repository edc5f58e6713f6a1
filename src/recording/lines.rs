//! The lines of a recording, gzipped or not, kept within limits.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::{Error, Header};
use crate::protocol::log::Source;
use crate::store::At;

/// In bytes. A header with the largest formations takes about half of it.
const HEADER_LIMIT: usize = 16 << 20;
/// The values in a header, each of which takes far more memory than text. A match has about 3,000.
const VALUE_LIMIT: usize = 100_000;
/// In bytes, unpacked. A match takes under 25 million.
const SIZE_LIMIT: u64 = 1 << 30;

pub struct Lines {
    path: PathBuf,
    source: Source,
    line: Vec<u8>,
}

impl Lines {
    /// Reads the header. What this build cannot use of it is named in `unused`.
    pub fn open(path: &Path, unused: &mut Vec<String>) -> Result<(Self, Header), Error> {
        let source = Source::new(String::new(), File::open(path).at(path)?).map_err(|error| {
            Error::Malformed { path: path.to_owned(), line: 1, cause: error.fault.to_string() }
        })?;
        let mut lines = Self { path: path.to_owned(), source, line: Vec::new() };
        let usual = std::mem::replace(&mut lines.source.longest, HEADER_LIMIT);
        lines.advance()?;
        lines.source.longest = usual;
        if values(&lines.line) > VALUE_LIMIT {
            return Err(lines.error(format!("more than the limit of {VALUE_LIMIT} values")));
        }
        let header = Header::read(lines.text(), unused).map_err(|cause| lines.error(cause))?;
        Ok((lines, header))
    }

    /// Moves to the next line that is not blank, if there is one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        loop {
            match self.source.next_line() {
                Ok(line) => line.unwrap_or_default().clone_into(&mut self.line),
                Err(fault) => return Err(self.error(fault.to_string())),
            }
            if self.source.offset() > SIZE_LIMIT {
                return Err(self.error(format!("larger than the limit of {SIZE_LIMIT} bytes")));
            }
            if self.line.is_empty() || !self.text().is_empty() {
                return Ok(!self.line.is_empty());
            }
        }
    }

    pub fn text(&self) -> &[u8] {
        self.line.trim_ascii()
    }

    /// Whether the file ends inside this line.
    pub fn is_cut(&self) -> bool {
        !self.line.ends_with(b"\n")
    }

    pub fn error(&self, cause: String) -> Error {
        Error::Malformed { path: self.path.clone(), line: self.source.line as usize, cause }
    }
}

/// How many values a line of JSON holds, counted without building them.
fn values(line: &[u8]) -> usize {
    let (mut count, mut quoted, mut bytes) = (0, false, line.iter());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => quoted = !quoted,
            b',' | b'[' | b'{' if !quoted => count += 1,
            _ => {}
        }
    }
    count
}

/// Without serde's line number, which is always 1.
pub fn cause(error: serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column ", " at column ")
}
