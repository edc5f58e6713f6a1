//! The grass and its lines, as SVG in metres.

use crate::analysis::report::field;
use crate::game::pitch::{CLEAR_DISTANCE, HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_LENGTH};

const PENALTY_SPOT: f64 = 11.0;
const STRIPES: u8 = 14;

pub fn draw() -> String {
    let stripe = 2.0 * HALF_LENGTH / f64::from(STRIPES);
    let stripes = (0..STRIPES).step_by(2).map(|index| {
        let x = f64::from(index) * stripe - HALF_LENGTH;
        format!("M{x} -{HALF_WIDTH}h{stripe}V{HALF_WIDTH}H{x}z")
    });
    // The arcs stand on the penalty areas, and have the spots as their centres.
    let (spot, edge) = (HALF_LENGTH - PENALTY_SPOT, HALF_LENGTH - PENALTY_AREA_LENGTH);
    let rise = (CLEAR_DISTANCE * CLEAR_DISTANCE - (spot - edge) * (spot - edge)).sqrt();
    let arc = format!("A{CLEAR_DISTANCE} {CLEAR_DISTANCE} 0 0");
    format!(
        r##"<rect x="-200" y="-200" width="400" height="400" fill="#16332b"/><path d="{stripes}" fill="#193930"/>
<g fill="none" stroke="#7f9f94" stroke-width=".15%">{lines}
<path d="M{edge} -{rise:.3}{arc} 0 {edge} {rise:.3}M-{edge} -{rise:.3}{arc} 1 -{edge} {rise:.3}"/>
<path d="M-{spot} 0h0M0 0h0M{spot} 0h0" stroke-width=".5%"/></g>"##,
        stripes = stripes.collect::<String>(),
        lines = field().lines().into_string(),
    )
}
