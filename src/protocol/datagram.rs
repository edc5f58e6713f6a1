//! Text to and from datagrams: a closing NUL, and zlib for a client that asked for it.
//!
//! A compressed datagram is a zlib stream of its own, flushed but never finished, so the loss of
//! one does not spoil the next.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::Write;

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress};

/// The longest message that is read, before or after decompression. rcssserver sends up to 8192.
pub const MAX_BYTES: usize = 32 * 1024;

/// The first byte of a zlib stream with the usual window. No message starts with it.
const ZLIB_HEADER: u8 = 0x78;

/// Makes one sender's datagrams, reusing its buffers.
#[derive(Default)]
pub struct Encoder {
    compressor: Option<Compress>,
    plain: Vec<u8>,
    packed: Vec<u8>,
}

impl Encoder {
    /// Compresses what follows at this level from 0 to 9, or stops compressing.
    pub fn set_compression(&mut self, level: Option<u32>) {
        self.compressor = level.map(|level| Compress::new(Compression::new(level), true));
    }

    pub fn encode(&mut self, text: impl Display) -> &[u8] {
        self.plain.clear();
        write!(self.plain, "{text}\0").expect("writing to memory cannot fail");
        let Some(compressor) = &mut self.compressor else { return &self.plain };
        compressor.reset();
        self.packed.clear();
        self.packed.reserve(2 * self.plain.len() + 64);
        compressor
            .compress_vec(&self.plain, &mut self.packed, FlushCompress::Sync)
            .expect("the output has room");
        &self.packed
    }
}

/// Unpacks datagrams, to at most [`MAX_BYTES`].
#[derive(Default)]
pub struct Decoder {
    decompressor: Option<Decompress>,
    plain: Vec<u8>,
}

impl Decoder {
    /// The bytes that were sent. Those that do not decompress come back as they are.
    pub fn unpack<'a>(&'a mut self, datagram: &'a [u8]) -> &'a [u8] {
        if datagram.first() != Some(&ZLIB_HEADER) {
            return datagram;
        }
        let decompressor = self.decompressor.get_or_insert_with(|| Decompress::new(true));
        decompressor.reset(true);
        self.plain.resize(MAX_BYTES, 0);
        match decompressor.decompress(datagram, &mut self.plain, FlushDecompress::Sync) {
            Ok(_) => &self.plain[..decompressor.total_out() as usize],
            Err(_) => datagram,
        }
    }
}

/// The text before the first NUL.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let terminated = std::ffi::CStr::from_bytes_until_nul(bytes);
    String::from_utf8_lossy(terminated.map_or(bytes, |text| text.to_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compressed_datagram_needs_none_before_it() {
        let mut encoder = Encoder::default();
        for level in 0..=9 {
            encoder.set_compression(Some(level));
            encoder.encode("(lost on the way)");
            let datagram = encoder.encode("(turn 30)");
            assert_eq!(Decoder::default().unpack(datagram), b"(turn 30)\0");
        }
    }

    #[test]
    fn decompression_stops_at_the_limit() {
        let mut encoder = Encoder::default();
        encoder.set_compression(Some(9));
        let datagram = encoder.encode("(".repeat(20 * MAX_BYTES));
        assert_eq!(Decoder::default().unpack(datagram).len(), MAX_BYTES);
    }
}
