//! What the person at a monitor can do.

use nom::Parser;
use nom::combinator::map_opt;
use nom::sequence::delimited;

use super::{compression, number, pair};
use crate::game::{Card, PlayerId, Side, Vector};
use crate::protocol::grammar::*;

/// Monitors give positions in sixteenths of a metre.
const SCALE: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MonitorRequest {
    Start,
    /// A free kick for this side, or a drop ball.
    Restart(Option<Side>, Vector),
    /// With his body's direction.
    MovePlayer(PlayerId, Vector, f64),
    Discard(PlayerId),
    ShowCard(PlayerId, Card),
    Compression(i32),
    Bye,
}

impl MonitorRequest {
    pub fn parse(text: &str) -> Option<Self> {
        entire(delimited(open, request, close), text)
    }
}

fn request(input: &str) -> Parsed<'_, MonitorRequest> {
    let (input, name) = word(input)?;
    let spot = pair.map(|spot| spot / SCALE);
    let side = || one_of(&[("1", Some(Side::Left)), ("-1", Some(Side::Right)), ("0", None)]);
    let player = map_opt((side(), shirt), |(side, number)| Some(PlayerId { side: side?, number }));
    match name {
        "dispstart" => Ok((input, MonitorRequest::Start)),
        "dispfoul" => {
            (spot, side()).map(|(spot, side)| MonitorRequest::Restart(side, spot)).parse(input)
        }
        "dispplayer" => (player, spot, number)
            .map(|(id, spot, body)| MonitorRequest::MovePlayer(id, spot, body))
            .parse(input),
        "dispdiscard" => player.map(MonitorRequest::Discard).parse(input),
        "dispcard" => (player, one_of(&[("yellow", Card::Yellow), ("red", Card::Red)]))
            .map(|(id, card)| MonitorRequest::ShowCard(id, card))
            .parse(input),
        "compression" => compression.map(MonitorRequest::Compression).parse(input),
        "dispbye" => Ok((input, MonitorRequest::Bye)),
        _ => Err(MISMATCH),
    }
}
