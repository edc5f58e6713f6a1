//! Paths seen from above, to one scale on both axes, as an SVG that needs no style sheet.

use maud::{Markup, html};

use super::{Hue, Point, short};

/// The longer side of the plot, and the space around it.
const SIDE: f64 = 720.0;
const MARGIN: f64 = 56.0;

#[derive(Clone, Debug, Default)]
pub struct Trail {
    pub name: String,
    /// Each is an unbroken stretch.
    pub stretches: Vec<Vec<Point>>,
}

#[derive(Clone, Debug, Default)]
pub struct Trails {
    pub title: String,
    pub unit: &'static str,
    pub y_points_up: bool,
    /// In colour, and named where they start.
    pub shown: Vec<Trail>,
    /// Broad and grey, under the others.
    pub reference: Vec<Trail>,
}

impl Trails {
    pub fn svg(&self) -> Markup {
        let all = self.shown.iter().chain(&self.reference).flat_map(|trail| &trail.stretches);
        let [[left, right], [low, high]] = [0, 1].map(|axis| {
            let values = || all.clone().flatten().map(|point| point[axis]);
            let [least, most] =
                [f64::min, f64::max].map(|pick| values().reduce(pick).unwrap_or(0.0));
            [least.floor(), most.floor() + 1.0]
        });
        let scale = SIDE / (right - left).max(high - low);
        let [width, height] = [right - left, high - low].map(|side| short(side * scale));
        let [top, bottom] = if self.y_points_up { [high, low] } else { [low, high] };
        let place = |[x, y]: Point| [x - left, (y - top).abs()].map(|gap| short(gap * scale));
        let path = |trail: &Trail| -> String {
            let steps = trail.stretches.iter().flat_map(|stretch| stretch.iter().enumerate());
            let step = |(index, &point): (usize, &Point)| match (index, place(point)) {
                (0, [x, y]) => format!("M{x} {y}h0"),
                (_, [x, y]) => format!("L{x} {y}"),
            };
            steps.map(step).collect()
        };
        let [across, down] = [SIDE, height].map(|side| side + 2.0 * MARGIN);
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ (-MARGIN) " " (-MARGIN) " " (across) " " (down) }
                font-family="DejaVu Sans, system-ui, sans-serif" font-size="12" fill="#93a1ab"
                stroke-linecap="round" stroke-linejoin="round" {
                rect x=(-MARGIN) y=(-MARGIN) width=(across) height=(down) rx="10" fill="#171d22" {}
                rect width=(width) height=(height) fill="none" stroke="#2a333b" {}
                text y="-22" font-size="15" font-weight="700" fill="#e8edf0" { (self.title) }
                text y=(height + 18.0) { "x " (left) }
                text x=(width) y=(height + 18.0) text-anchor="end" { (right) " " (self.unit) }
                text x="-6" y="10" text-anchor="end" { "y " (top) }
                text x="-6" y=(height) text-anchor="end" { (bottom) }
                @for trail in &self.reference {
                    path d=(path(trail)) fill="none" stroke="#343f48" stroke-width="7" { title { (trail.name) } }
                }
                @for (index, trail) in self.shown.iter().enumerate() {
                    @let hue = Hue::nth(index).0;
                    path d=(path(trail)) fill="none" stroke=(hue) stroke-width="1.5" { title { (trail.name) } }
                    @if let Some([x, y]) = trail.stretches.iter().flatten().next().copied().map(place) {
                        circle cx=(x) cy=(y) r="3" fill=(hue) {}
                        text x=(x) y=(y) dx="5" dy="-5" fill=(hue) { (trail.name) }
                    }
                }
            }
        }
    }
}
