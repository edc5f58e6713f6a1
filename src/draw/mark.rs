//! Colours, and the symbols that stand for events.

use maud::{Markup, html};

use super::{Point, short};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hue(pub(super) &'static str);

impl Hue {
    /// The first two stay apart for colour-blind eyes.
    pub fn nth(index: usize) -> Self {
        const HUES: [&str; 6] = ["#ffc53d", "#5cc8ff", "#ff8a80", "#b9f18c", "#d0a9ff", "#f5f0e6"];
        Self(HUES[index % HUES.len()])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Dot,
    Ring,
    Cross,
    Star,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub at: Point,
    /// The end of a faint line from it.
    pub toward: Option<Point>,
    pub shape: Shape,
    /// Its radius.
    pub size: f64,
    pub hue: Hue,
    /// Shown under the pointer.
    pub note: String,
}

impl Shape {
    fn draw(self) -> Markup {
        const STAR: &str =
            "M0-1.7.45-.62 1.62-.53.73.24 1 1.38 0 .77-1 1.38-.73.24-1.62-.53-.45-.62z";
        html! {
            @match self {
                Self::Dot => { circle.dot r="1" {} }
                Self::Ring => { circle.ring r="1" {} }
                Self::Cross => { path.ring d="M-.8-.8.8.8M-.8.8.8-.8" {} }
                Self::Star => { path.star d=(STAR) {} }
            }
        }
    }
}

impl Mark {
    /// `place` takes a point into the picture.
    pub(super) fn draw(&self, place: impl Fn(Point) -> Point) -> Markup {
        let [x, y] = place(self.at).map(short);
        html! {
            g color=(self.hue.0) {
                title { (self.note) }
                @if let Some([to_x, to_y]) = self.toward.map(|end| place(end).map(short)) {
                    path.trace d={ "M" (x) " " (y) "L" (to_x) " " (to_y) } {}
                }
                g transform={ "translate(" (x) " " (y) ")scale(" (short(self.size)) ")" } { (self.shape.draw()) }
            }
        }
    }
}

pub fn legend<'a>(entries: impl IntoIterator<Item = (Shape, &'a str)>) -> Markup {
    html! {
        @for (shape, words) in entries {
            span.key { svg viewBox="-1.8 -1.8 3.6 3.6" { (shape.draw()) } (words) }
        }
    }
}
