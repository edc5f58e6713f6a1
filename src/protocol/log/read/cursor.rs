//! Words and numbers from a line of a log. A match has four million numbers, so this works on
//! bytes, eight at a time, where the rest of the protocol uses nom.

use std::str::FromStr;

/// Each method first skips white space. One that fails leaves the cursor at what it could not read.
pub struct Cursor<'a> {
    pub rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn skip_space(&mut self) {
        while let [..=b' ', rest @ ..] = self.rest {
            self.rest = rest;
        }
    }

    /// The next byte that is not white space.
    #[inline(always)]
    pub fn peek(&self) -> Option<u8> {
        self.rest.iter().copied().find(|&byte| byte > b' ')
    }

    /// Passes this byte if it comes next.
    #[inline(always)]
    pub fn eat(&mut self, byte: u8) -> bool {
        self.skip_space();
        let found = self.rest.first().copied() == Some(byte);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    #[inline(always)]
    pub fn close(&mut self) -> Option<()> {
        self.eat(b')').then_some(())
    }

    #[inline(always)]
    pub fn at_close(&self) -> bool {
        self.peek() == Some(b')')
    }

    /// Everything up to white space or a parenthesis.
    #[inline(always)]
    pub fn word(&mut self) -> &'a [u8] {
        self.skip_space();
        let length = self.rest.iter().position(|byte| matches!(byte, 0..=b' ' | b'(' | b')'));
        let word;
        (word, self.rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        word
    }

    /// What `read` makes of the next word.
    #[inline(always)]
    pub fn word_as<T>(&mut self, read: impl FnOnce(&'a [u8]) -> Option<T>) -> Option<T> {
        let before = self.rest;
        let value = read(self.word());
        if value.is_none() {
            self.rest = before;
        }
        value
    }

    #[inline(always)]
    pub fn whole(&mut self) -> Option<u32> {
        match self.window().and_then(short_whole) {
            Some((number, length)) => self.pass(length, number),
            None => self.word_as(parse),
        }
    }

    /// A finite number.
    #[inline(always)]
    pub fn real(&mut self) -> Option<f64> {
        match self.window().and_then(short_real) {
            Some((number, length)) => self.pass(length, number),
            None => self.word_as(|word| parse(word).filter(|number: &f64| number.is_finite())),
        }
    }

    /// The nine bytes after a single space, which is how the server writes.
    #[inline(always)]
    fn window(&self) -> Option<&'a [u8; 9]> {
        match self.rest.first_chunk::<10>()? {
            [b' ', window @ ..] => Some(window),
            _ => None,
        }
    }

    #[inline(always)]
    fn pass<T>(&mut self, length: usize, number: T) -> Option<T> {
        self.rest = self.rest.get(1 + length..)?;
        Some(number)
    }
}

#[cold]
fn parse<T: FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// This byte in each of eight places.
const fn each(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// A word of one to eight bytes that ends in a digit, before a space or `)`: its bytes less `'0'`
/// with the last on top, and its length.
#[inline(always)]
fn short_word(window: &[u8; 9]) -> Option<(u64, usize)> {
    let bytes = u64::from_le_bytes(*window.first_chunk()?);
    // Digits have bit 4, and `.` and `-` have bit 2. A space and `)` have neither.
    let length = (!(bytes | bytes << 2) & each(0x10)).trailing_zeros() as usize / 8;
    let digits = (bytes ^ each(b'0')).wrapping_shl(64 - 8 * length as u32);
    let ends = (window[length] == b' ') | (window[length] == b')');
    (ends & (length > 0) & (digits >> 56 <= 9)).then_some((digits, length))
}

/// The number that eight digits spell, the first in the lowest byte.
#[inline(always)]
fn spelled(digits: u64) -> Option<u32> {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let all_digits = (digits.wrapping_add(each(0x76)) | digits) & each(0x80) == 0;
    all_digits.then_some((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32)
}

#[inline(always)]
fn short_whole(window: &[u8; 9]) -> Option<(u32, usize)> {
    let (digits, length) = short_word(window)?;
    Some((spelled(digits)?, length))
}

#[inline(always)]
fn short_real(window: &[u8; 9]) -> Option<(f64, usize)> {
    /// By the digits after the point; the last is for a number without one.
    const DIVISORS: [f64; 9] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e0];
    let (mut digits, length) = short_word(window)?;
    let negative = u64::from(window[0] == b'-');
    digits ^= (negative * u64::from(b'-' ^ b'0')) << (64 - 8 * length);
    let marks = digits & each(0x10);
    let point = (marks & marks.wrapping_neg()) >> 4;
    digits ^= point * u64::from(b'.' ^ b'0');
    if digits & (point * 0xff) != 0 {
        return None;
    }
    // The digits before the point move up into its place.
    let before = digits & point.saturating_sub(1);
    let number = spelled((digits ^ before) | before << 8)?;
    // Both are exact, so the quotient is rounded as `parse` would round it.
    let size = f64::from(number) / DIVISORS[point.leading_zeros() as usize / 8];
    Some((f64::from_bits(size.to_bits() | negative << 63), length))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn numbers_read_as_the_standard_library_reads_them(
            word in "-?[0-9]{1,4}(\\.[0-9]{1,6})?|[-0-9.e+,/:x]{1,9}|[!-'*-~]{1,3}",
            end in "[ )]",
        ) {
            let text = format!(" {word}{end}1 2 3 4 5");
            let cursor = || Cursor { rest: text.as_bytes() };
            let real = word.parse().ok().filter(|number: &f64| number.is_finite());
            prop_assert_eq!(cursor().real().map(f64::to_bits), real.map(f64::to_bits));
            prop_assert_eq!(cursor().whole(), word.parse().ok());
        }
    }
}
