//! The bytes of a log or a recording: unpacked if gzipped, handed out a record at a time, and kept within limits.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::error::{Fault, LogError, Place};

/// The longest line or record, in bytes. The server's longest is about 8,000.
const MAX_RECORD: usize = 1 << 20;
/// How many times larger than its gzip a log may be. Play gives 5 to 15, and idle players 120.
pub const MAX_EXPANSION: u64 = 250;
/// Small enough to stay in the processor's cache.
const CHUNK: usize = 1 << 16;
/// More bytes than a server writes as it closes a log.
const TAIL: usize = 512;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// `Take` counts the bytes that were read.
type Counted = io::Take<Box<dyn Read + Send>>;

enum Input {
    Plain(Box<dyn Read + Send>),
    Gzip(Box<MultiGzDecoder<BufReader<Counted>>>),
}

pub struct Source {
    name: String,
    input: Input,
    buffer: Vec<u8>,
    /// The part of `buffer` that is read and not yet handed out.
    start: usize,
    end: usize,
    /// Bytes handed out so far.
    offset: u64,
    /// The line of the record last handed out; zero in a binary log.
    pub line: u64,
    /// Whether the file ended inside a record or inside its gzip stream.
    pub cut: bool,
    /// The longest record that is handed out, in bytes.
    pub longest: usize,
    /// Whether the last line ended in a carriage return, to which a line feed would belong.
    after_return: bool,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, LogError> {
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Self::new(name, file),
            Err(error) => Err(LogError { name, place: Place::File, fault: error.into() }),
        }
    }

    pub fn new(name: String, mut input: impl Read + Send + 'static) -> Result<Self, LogError> {
        let mut magic = Vec::new();
        if let Err(error) = input.by_ref().take(2).read_to_end(&mut magic) {
            return Err(LogError { name, place: Place::File, fault: error.into() });
        }
        let gzipped = magic == GZIP_MAGIC;
        let whole: Box<dyn Read + Send> = Box::new(io::Cursor::new(magic).chain(input));
        let input = if gzipped {
            Input::Gzip(Box::new(MultiGzDecoder::new(BufReader::new(whole.take(u64::MAX)))))
        } else {
            Input::Plain(whole)
        };
        let mut source = Self {
            name,
            input,
            buffer: vec![0; 2 * CHUNK],
            start: 0,
            end: 0,
            offset: 0,
            line: 0,
            cut: false,
            longest: MAX_RECORD,
            after_return: false,
        };
        match source.peek(BYTE_ORDER_MARK.len()) {
            Ok(BYTE_ORDER_MARK) => drop(source.consume(BYTE_ORDER_MARK.len())),
            Ok(_) => {}
            Err(fault) => return Err(source.error(fault)),
        }
        Ok(source)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// A fault in the record last handed out.
    pub fn error(&self, fault: Fault) -> LogError {
        let place = match (self.line, self.offset) {
            (0, 0) => Place::File,
            (0, offset) => Place::Byte(offset),
            (line, _) => Place::Line(line),
        };
        LogError { name: self.name.clone(), place, fault }
    }

    /// The next bytes, which stay unread; fewer only at the end.
    pub fn peek(&mut self, count: usize) -> Result<&[u8], Fault> {
        while self.end - self.start < count && self.fill()? {}
        Ok(&self.buffer[self.start..self.end.min(self.start + count)])
    }

    /// Whether no more than a few short records are left, and none of them holds this word.
    pub fn ends_without(&mut self, word: &[u8]) -> Result<bool, Fault> {
        let rest = self.peek(TAIL)?;
        Ok(rest.len() < TAIL && memchr::memmem::find(rest, word).is_none())
    }

    /// The next bytes, or `None` if the file has fewer.
    pub fn take(&mut self, count: usize) -> Result<Option<&[u8]>, Fault> {
        let available = self.peek(count)?.len();
        self.cut |= (1..count).contains(&available);
        Ok((available == count).then(|| &*self.consume(count)))
    }

    /// The next line. It ends in `\n` for any kind of line break, unless the file ends without one.
    pub fn next_line(&mut self) -> Result<Option<&[u8]>, Fault> {
        self.line += 1;
        if std::mem::take(&mut self.after_return) && self.peek(1)? == b"\n" {
            self.consume(1);
        }
        let length = self.until(|bytes| Ok(memchr::memchr2(b'\n', b'\r', bytes)))?.len();
        let line = &mut self.buffer[self.start - length..self.start];
        if let [.., last @ b'\r'] = line {
            (*last, self.after_return) = (b'\n', true);
        }
        Ok((length > 0).then_some(line))
    }

    /// The bytes up to and with the one that `find` picks, or all that are left. `find` is shown
    /// each byte once.
    pub fn until(
        &mut self,
        mut find: impl FnMut(&mut [u8]) -> Result<Option<usize>, Fault>,
    ) -> Result<&mut [u8], Fault> {
        let mut searched = 0;
        loop {
            let found = find(&mut self.buffer[self.start + searched..self.end])?;
            searched = found.map_or(self.end - self.start, |index| searched + index + 1);
            if searched > self.longest {
                return Err(Fault::LongRecord(self.longest));
            }
            if found.is_some() || !self.fill()? {
                return Ok(self.consume(searched));
            }
        }
    }

    /// Takes back the last byte that was handed out.
    pub fn unread_byte(&mut self) {
        self.start -= 1;
        self.offset -= 1;
    }

    fn consume(&mut self, count: usize) -> &mut [u8] {
        self.start += count;
        self.offset += count as u64;
        &mut self.buffer[self.start - count..self.start]
    }

    /// Reads some more. False at the end of the file.
    fn fill(&mut self) -> Result<bool, Fault> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.buffer.len().max(self.end + CHUNK), 0);
        let space = &mut self.buffer[self.end..self.end + CHUNK];
        let read = match &mut self.input {
            Input::Plain(input) => input.read(space),
            Input::Gzip(input) => {
                let packed = u64::MAX - input.get_ref().get_ref().limit();
                if self.offset > packed * MAX_EXPANSION {
                    return Err(Fault::Expansion);
                }
                input.read(space)
            }
        };
        match read {
            Ok(count) => {
                self.end += count;
                Ok(count > 0)
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(true),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                self.cut = true;
                Ok(false)
            }
            Err(error) => Err(error.into()),
        }
    }
}
