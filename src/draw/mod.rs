//! Plots and pages from plain data, as SVG and HTML. All text is escaped.

mod chart;
mod field;
mod mark;
mod page;
mod timeline;
mod trails;

pub use chart::{Axis, Chart, Reading, Series, Stroke};
pub use field::{Field, Link, Node};
pub use mark::{Hue, Mark, Shape, legend};
pub use page::{Table, contest, page, panel, section};
pub use timeline::Timeline;
pub use trails::{Trail, Trails};

/// x to the right, and y down.
pub type Point = [f64; 2];

/// Short enough for a page, and finer than a pixel.
fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
