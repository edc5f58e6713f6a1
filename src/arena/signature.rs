//! A hash that is the same for every build and machine.

use crate::game::{Frame, Motion};
use serde::{Deserialize, Serialize};
use std::fmt;

/// 64-bit FNV-1a. It is written as hexadecimal text, which every JSON reader keeps whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Signature(u64);

impl Default for Signature {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Signature {
    pub fn of(bytes: &[u8]) -> Self {
        let mut signature = Self::default();
        signature.add(bytes);
        signature
    }

    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn add_number(&mut self, number: u64) {
        self.add(&number.to_le_bytes());
    }

    /// The clock, the score, and how the ball and every player stand and move, to the last bit.
    pub fn add_frame(&mut self, frame: &Frame) {
        for count in [frame.time, frame.scores[0].goals, frame.scores[1].goals] {
            self.add_number(count.into());
        }
        self.add_motion(&frame.ball);
        for player in &frame.players {
            self.add_motion(&player.motion);
            self.add_reals([player.body.degrees(), player.neck]);
        }
    }

    pub fn value(self) -> u64 {
        self.0
    }

    fn add_motion(&mut self, motion: &Motion) {
        self.add_reals(motion.position.into());
        self.add_reals(motion.velocity.into());
    }

    fn add_reals(&mut self, reals: [f64; 2]) {
        // Adding zero turns -0 into +0: machines differ on which of the two `max` returns.
        reals.into_iter().for_each(|real| self.add_number((real + 0.0).to_bits()));
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

impl From<Signature> for String {
    fn from(signature: Signature) -> Self {
        signature.to_string()
    }
}

impl TryFrom<String> for Signature {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_fnv_1a() {
        assert_eq!(Signature::of(b"foobar").to_string(), "85944171f73967e8");
    }

    #[test]
    fn it_sees_the_last_bit_of_the_last_player_but_not_the_sign_of_zero() {
        let signature = |speed| {
            let (mut frame, mut signature) = (Frame::default(), Signature::default());
            frame.players[21].motion.velocity.y = speed;
            signature.add_frame(&frame);
            signature
        };
        assert_ne!(signature(1.0), signature(1.0_f64.next_up()));
        assert_eq!(signature(0.0), signature(-0.0));
    }
}
