//! The nom pieces that every message is built from. Each skips the white space before it.

use std::str::FromStr;

use nom::Parser;
use nom::combinator::{map_opt, verify};
use nom::sequence::delimited;

use super::{LARGEST, names};
use crate::game::{Motion, PlayerId, Polar, Side, TEAM_SIZE, Vector, ViewWidth, vector};

/// A failure carries no detail: the whole message is what gets reported.
pub type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;

pub const MISMATCH: nom::Err<()> = nom::Err::Error(());

/// A parser of text that yields a `T`.
pub trait Reads<'a, T>: Parser<&'a str, Output = T, Error = ()> {}
impl<'a, T, P: Parser<&'a str, Output = T, Error = ()>> Reads<'a, T> for P {}

fn mark(input: &str, mark: char) -> Parsed<'_, ()> {
    input.trim_ascii_start().strip_prefix(mark).map(|rest| (rest, ())).ok_or(MISMATCH)
}

pub fn open(input: &str) -> Parsed<'_, ()> {
    mark(input, '(')
}

pub fn close(input: &str) -> Parsed<'_, ()> {
    mark(input, ')')
}

/// Everything up to white space, a parenthesis or a quote.
pub fn word(input: &str) -> Parsed<'_, &str> {
    let input = input.trim_ascii_start();
    let ends = |byte| matches!(byte, 0..=b' ' | b'(' | b')' | b'"');
    match input.bytes().position(ends).unwrap_or(input.len()) {
        0 => Err(MISMATCH),
        length => Ok((&input[length..], &input[..length])),
    }
}

pub fn keyword<'a>(expected: &'static str) -> impl Reads<'a, ()> {
    verify(word, move |found: &str| found == expected).map(drop)
}

/// The value that the next word has in a table.
pub fn one_of<'a, T: Copy>(table: &'static [(&'static str, T)]) -> impl Reads<'a, T> {
    map_opt(word, |found| table.iter().find(|entry| entry.0 == found).map(|entry| entry.1))
}

/// The text between double quotes, which has no escapes.
pub fn quoted(input: &str) -> Parsed<'_, &str> {
    let (inside, ()) = mark(input, '"')?;
    inside.split_once('"').map(|(text, rest)| (rest, text)).ok_or(MISMATCH)
}

/// `(name inner)`
pub fn list<'a, T>(name: &'static str, inner: impl Reads<'a, T>) -> impl Reads<'a, T> {
    delimited((open, keyword(name)), inner, close)
}

/// The text before the parenthesis that closes the present list.
pub fn remainder(input: &str) -> Parsed<'_, &str> {
    let (mut depth, mut in_quotes) = (0_usize, false);
    for (index, byte) in input.bytes().enumerate() {
        match byte {
            b'"' => in_quotes = !in_quotes,
            b'(' if !in_quotes => depth += 1,
            b')' if !in_quotes && depth > 0 => depth -= 1,
            b')' if !in_quotes => return Ok((&input[index..], input[..index].trim_ascii())),
            _ => {}
        }
    }
    Err(MISMATCH)
}

/// The text before the last parenthesis of a message, for contents that need not balance.
pub fn tail(input: &str) -> Parsed<'_, &str> {
    let end = input.rfind(')').ok_or(MISMATCH)?;
    Ok((&input[end..], input[..end].trim_ascii()))
}

pub fn whole<T: FromStr>(input: &str) -> Parsed<'_, T> {
    map_opt(word, |text| text.parse().ok()).parse(input)
}

/// A number of a sense or of a place. One that is far too large would leave a belief not a number.
pub fn real(input: &str) -> Parsed<'_, f64> {
    verify(finite, |number| number.abs() <= LARGEST.into()).parse(input)
}

/// The match's clock.
pub fn clock(input: &str) -> Parsed<'_, u32> {
    verify(whole, |&time| time <= LARGEST).parse(input)
}

/// A finite number. As on rcssserver, `1.` is not one.
pub fn finite(input: &str) -> Parsed<'_, f64> {
    let (rest, text) = word(input)?;
    let number = text.parse().ok().filter(|n: &f64| n.is_finite() && !text.ends_with('.'));
    Ok((rest, number.ok_or(MISMATCH)?))
}

pub fn polar(input: &str) -> Parsed<'_, Polar> {
    (real, real).map(|(distance, direction)| Polar { distance, direction }).parse(input)
}

pub fn point(input: &str) -> Parsed<'_, Vector> {
    (real, real).map(|(x, y)| vector(x, y)).parse(input)
}

pub fn motion(input: &str) -> Parsed<'_, Motion> {
    (point, point).map(|(position, velocity)| Motion { position, velocity }).parse(input)
}

pub fn shirt(input: &str) -> Parsed<'_, u8> {
    verify(whole, |number| (1..=TEAM_SIZE as u8).contains(number)).parse(input)
}

pub fn side(input: &str) -> Parsed<'_, Side> {
    map_opt(word, names::side_named).parse(input)
}

/// `l 7`
pub fn player_id(input: &str) -> Parsed<'_, PlayerId> {
    (side, shirt).map(|(side, number)| PlayerId { side, number }).parse(input)
}

pub fn view_width(input: &str) -> Parsed<'_, ViewWidth> {
    let named = |name| ViewWidth::ALL.into_iter().find(|&width| names::width_name(width) == name);
    map_opt(word, named).parse(input)
}

/// Runs a parser that must use up its input.
pub fn entire<'a, T>(mut parser: impl Reads<'a, T>, text: &'a str) -> Option<T> {
    let (rest, value) = parser.parse(text).ok()?;
    rest.trim_ascii().is_empty().then_some(value)
}

/// Runs a parser and keeps its value in `slot`.
pub fn store<'a, T>(slot: &mut T, mut parser: impl Reads<'a, T>, input: &'a str) -> Parsed<'a, ()> {
    parser.parse(input).map(|(rest, value)| (rest, *slot = value))
}

/// Reads a run of `(name ...)` lists, handing the inside of each to `read`.
pub fn fields<'a>(
    mut input: &'a str,
    mut read: impl FnMut(&'a str, &'a str) -> Parsed<'a, ()>,
) -> Parsed<'a, ()> {
    while let Ok((inside, ((), name))) = (open, word).parse(input) {
        (input, ()) = close(read(name, inside)?.0)?;
    }
    Ok((input, ()))
}

/// Passes over the rest of a list that a newer server added.
pub fn skip(input: &str) -> Parsed<'_, ()> {
    remainder.map(drop).parse(input)
}
