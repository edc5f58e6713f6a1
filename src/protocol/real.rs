//! Numbers as rcssserver prints them.

use std::fmt;

use crate::game::{Motion, Polar, Vector};

/// Shows numbers to six significant digits, like C's `%g`, with spaces between them.
#[derive(Clone, Copy, Debug)]
pub struct Real<T>(pub T);

const POWERS: [f64; 10] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9];

impl fmt::Display for Real<f64> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let size = self.0.abs();
        if size != 0.0 && !(0.999_999_5e-4..999_999.5).contains(&size) {
            return scientific(self.0, out);
        }
        // A server prints millions of these a match, and the standard formatter is five times slower.
        let mut decimals = POWERS.iter().position(|power| size * power >= 1e5).unwrap_or(9);
        let mut digits = (size * POWERS[decimals]).round_ties_even() as u32;
        while decimals > 0 && digits.is_multiple_of(10) {
            (digits, decimals) = (digits / 10, decimals - 1);
        }
        let mut text = [0; 16];
        let mut start = text.len();
        let mut prepend = |byte| {
            start -= 1;
            text[start] = byte;
        };
        for place in 0.. {
            if place == decimals && place > 0 {
                prepend(b'.');
            }
            prepend(b'0' + (digits % 10) as u8);
            digits /= 10;
            if digits == 0 && place >= decimals {
                break;
            }
        }
        if self.0.is_sign_negative() {
            prepend(b'-');
        }
        out.write_str(str::from_utf8(&text[start..]).map_err(|_| fmt::Error)?)
    }
}

fn scientific(number: f64, out: &mut fmt::Formatter) -> fmt::Result {
    let text = format!("{number:.5e}");
    let Some((mantissa, exponent)) = text.split_once('e') else { return out.write_str(&text) };
    let exponent: i32 = exponent.parse().map_err(|_| fmt::Error)?;
    write!(out, "{}e{exponent:+03}", mantissa.trim_end_matches('0').trim_end_matches('.'))
}

impl fmt::Display for Real<Vector> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", Real(self.0.x), Real(self.0.y))
    }
}

impl fmt::Display for Real<Polar> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", Real(self.0.distance), Real(self.0.direction))
    }
}

impl fmt::Display for Real<Motion> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", Real(self.0.position), Real(self.0.velocity))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_as_in_c() {
        for (number, text) in [
            (0.0, "0"),
            (-0.0, "-0"),
            (1.0, "1"),
            (0.1 + 0.2, "0.3"),
            (-52.5, "-52.5"),
            (130_600.0, "130600"),
            (7_954.999_9, "7955"),
            (99.999_999, "100"),
            (1.234_567_8, "1.23457"),
            (0.000_123_456_78, "0.000123457"),
            (0.000_099_999_999, "0.0001"),
            (0.000_01, "1e-05"),
            (-1.234_567e-17, "-1.23457e-17"),
            (999_999.7, "1e+06"),
            (1e300, "1e+300"),
        ] {
            assert_eq!(Real(number).to_string(), text);
        }
    }
}
