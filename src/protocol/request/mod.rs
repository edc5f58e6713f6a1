//! What clients send to a server.

mod join;
mod monitor;
mod player;
mod staff;

use nom::Parser;

pub use join::Join;
pub use monitor::MonitorRequest;
pub use player::{PlayerRequest, TeamChoice};
pub use staff::{CoachRequest, StaffRequest, Tile, TrainerRequest, TypeChange};

use super::grammar::{Parsed, Reads, finite, one_of, whole};
use crate::game::{Vector, vector};

/// The reason in an `(error ...)` reply.
pub type Reason = &'static str;

pub const ILLEGAL_FORM: Reason = "illegal_command_form";

/// Far beyond the pitch and every command's range, and small enough to square.
const LARGEST: f64 = 1e6;

fn number(input: &str) -> Parsed<'_, f64> {
    finite.map(|number| number.clamp(-LARGEST, LARGEST)).parse(input)
}

fn pair(input: &str) -> Parsed<'_, Vector> {
    (number, number).map(|(x, y)| vector(x, y)).parse(input)
}

fn switch<'a>() -> impl Reads<'a, bool> {
    one_of(&[("on", true), ("off", false)])
}

/// A zlib level. A negative one turns compression off.
fn compression(input: &str) -> Parsed<'_, i32> {
    nom::combinator::verify(whole, |&level| level <= 9).parse(input)
}
