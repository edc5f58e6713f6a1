//! A chart of lines and points with their intervals, as an SVG that needs no style sheet.

use maud::{Markup, html};

use super::{Hue, Point, short};

const WIDTH: f64 = 640.0;
/// The plot's edges in the picture. The legend goes below it.
const LEFT: f64 = 76.0;
const RIGHT: f64 = WIDTH - 28.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 340.0;
const LINE: f64 = 20.0;
const MOST_TICKS: f64 = 7.0;
/// The share of an axis left clear beyond the data at each end.
const PADDING: f64 = 0.04;

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    /// x, and y, which here points up.
    pub axes: [Axis; 2],
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub label: String,
    pub logarithmic: bool,
}

#[derive(Clone, Debug)]
pub struct Series {
    /// Without one, it stays out of the legend.
    pub name: String,
    pub stroke: Stroke,
    /// Those that an axis cannot show, such as zero on a logarithmic one, are left out.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// Points joined in order.
    Line,
    Points,
    /// A dashed line alone, for a reference such as the optimum or the diagonal.
    Guide,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub at: Point,
    /// The ends of its interval in y.
    pub interval: Option<[f64; 2]>,
}

impl From<Point> for Reading {
    fn from(at: Point) -> Self {
        Self { at, interval: None }
    }
}

impl Axis {
    pub fn linear(label: &str) -> Self {
        Self { label: label.to_owned(), logarithmic: false }
    }

    pub fn logarithmic(label: &str) -> Self {
        Self { label: label.to_owned(), logarithmic: true }
    }

    /// Not finite for a value that this axis cannot show.
    fn warp(&self, value: f64) -> f64 {
        if self.logarithmic { libm::log10(value) } else { value }
    }
}

/// An axis fitted to its data.
struct Ruler<'a> {
    axis: &'a Axis,
    /// Warped.
    span: [f64; 2],
    pixels: [f64; 2],
}

impl<'a> Ruler<'a> {
    fn new(axis: &'a Axis, values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Self {
        let warped = values.map(|value| axis.warp(value)).filter(|value| value.is_finite());
        let ends = warped.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let [low, high] = ends.unwrap_or([0.0, 1.0]);
        let flat = high - low <= 1e-9 * high.abs();
        let padding = if flat { (PADDING * high.abs()).max(0.5) } else { PADDING * (high - low) };
        Self { axis, span: [low - padding, high + padding], pixels }
    }

    /// What cannot be shown goes to the low edge.
    fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.span, self.pixels);
        short(from + (to - from) * ((self.axis.warp(value) - low) / (high - low)).max(0.0))
    }

    /// Round values, with their places.
    fn ticks(&self) -> Vec<(f64, String)> {
        let [low, high] = self.span;
        let values: Vec<f64> = if !self.axis.logarithmic {
            round_values(low, high, 0.0).collect()
        } else if high - low > 2.5 {
            round_values(low, high, 1.0).map(libm::exp10).collect()
        } else if high - low > 0.8 {
            let decades = (low.floor() as i32..=high as i32).map(|power| libm::exp10(power.into()));
            let all = decades.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade]);
            all.filter(|&value| (low..=high).contains(&self.axis.warp(value))).collect()
        } else {
            round_values(libm::exp10(low), libm::exp10(high), 0.0).collect()
        };
        values.into_iter().map(|value| (self.place(value), written(value))).collect()
    }
}

/// The multiples between two values of a step that is 1, 2 or 5 times a power of ten.
fn round_values(low: f64, high: f64, least_step: f64) -> impl Iterator<Item = f64> {
    let rough = ((high - low) / MOST_TICKS).max(least_step);
    let power = libm::exp10(libm::log10(rough).floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|m| m * power >= rough).unwrap_or(10.0);
    ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |n| n as f64 * step)
}

/// Without the dust of binary fractions.
fn written(value: f64) -> String {
    let value: f64 = format!("{value:.6e}").parse().unwrap_or(value);
    let plain = value == 0.0 || (1e-3..1e6).contains(&value.abs());
    if plain { value.to_string() } else { format!("{value:e}") }
}

impl Chart {
    /// A whole SVG file, which also fits in a page's `panel`.
    pub fn svg(&self) -> Markup {
        let all = || self.series.iter().flat_map(|series| self.shown(series));
        let heights = all().flat_map(|one| one.interval.into_iter().flatten().chain([one.at[1]]));
        let x = Ruler::new(&self.axes[0], all().map(|one| one.at[0]), [LEFT, RIGHT]);
        let y = Ruler::new(&self.axes[1], heights, [BOTTOM, TOP]);
        let hued = || self.series.iter().enumerate().map(|(index, one)| (Hue::nth(index).0, one));
        let named: Vec<_> = hued().filter(|(_, series)| !series.name.is_empty()).collect();
        let height = BOTTOM + LINE * (3 + named.len().div_ceil(2)) as f64;
        html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) }
                font-family="DejaVu Sans, system-ui, sans-serif" font-size="12" fill="#93a1ab" {
                rect width=(WIDTH) height=(height) rx="10" fill="#171d22" {}
                text x=(LEFT) y="28" font-size="15" font-weight="700" fill="#e8edf0" { (self.title) }
                @for (place, label) in x.ticks() {
                    path d={ "M" (place) " " (TOP) "V" (BOTTOM) } stroke="#2a333b" {}
                    text x=(place) y=(BOTTOM + 16.0) text-anchor="middle" { (label) }
                }
                @for (place, label) in y.ticks() {
                    path d={ "M" (LEFT) " " (place) "H" (RIGHT) } stroke="#2a333b" {}
                    text x=(LEFT - 6.0) y=(short(place + 4.0)) text-anchor="end" { (label) }
                }
                g text-anchor="middle" font-size="13" {
                    text x=((LEFT + RIGHT) / 2.0) y=(BOTTOM + 36.0) { (x.axis.label) }
                    text transform={ "translate(20 " ((TOP + BOTTOM) / 2.0) ")rotate(-90)" } { (y.axis.label) }
                }
                @for (hue, series) in hued() { g stroke=(hue) fill=(hue) { (self.curve(series, &x, &y)) } }
                @for (index, (hue, series)) in named.into_iter().enumerate() {
                    @let left = LEFT + (index % 2) as f64 * (RIGHT - LEFT) / 2.0;
                    g transform={ "translate(" (left) " " (BOTTOM + LINE * (3 + index / 2) as f64) ")" } fill=(hue) {
                        g stroke=(hue) { (series.stroke.line("M0 -4H20")) (series.stroke.dot([10.0, -4.0])) }
                        text x="26" { (series.name) }
                    }
                }
            }
        }
    }

    fn shown<'a>(&'a self, series: &'a Series) -> impl Iterator<Item = &'a Reading> {
        let fits = |one: &&Reading| (0..2).all(|i| self.axes[i].warp(one.at[i]).is_finite());
        series.readings.iter().filter(fits)
    }

    fn curve(&self, series: &Series, x: &Ruler, y: &Ruler) -> Markup {
        let place = |reading: &Reading| [x.place(reading.at[0]), y.place(reading.at[1])];
        let corners = self.shown(series).map(place).enumerate();
        let path = corners.map(|(i, [x, y])| format!("{}{x} {y}", if i == 0 { 'M' } else { 'L' }));
        html! {
            (series.stroke.line(&path.collect::<String>()))
            @for reading in self.shown(series) {
                g {
                    title { (series.name) " (" (written(reading.at[0])) ", " (written(reading.at[1])) ")" }
                    @if let Some([low, high]) = reading.interval.filter(|ends| ends.iter().all(|end| end.is_finite())) {
                        path d={ "M" (place(reading)[0]) " " (y.place(low)) "m-3 0h6m-3 0V" (y.place(high)) "m-3 0h6" } {}
                    }
                    (series.stroke.dot(place(reading)))
                }
            }
        }
    }
}

impl Stroke {
    fn line(self, path: &str) -> Markup {
        let dashes = (self == Self::Guide).then_some("5 4");
        html! { @if self != Self::Points { path d=(path) fill="none" stroke-width="1.5" stroke-dasharray=[dashes] {} } }
    }

    fn dot(self, [x, y]: Point) -> Markup {
        html! { @if self != Self::Guide { circle cx=(x) cy=(y) r="2.5" {} } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_on_both_kinds_of_axis() {
        for (axis, ends, expected) in [
            (Axis::linear(""), [0.0, 1.0], "0 0.2 0.4 0.6 0.8 1"),
            (Axis::linear(""), [3.0, 3.0], "2.6 2.8 3 3.2 3.4"),
            (Axis::logarithmic(""), [1e-5, 0.1], "1e-5 1e-4 0.001 0.01 0.1"),
            (Axis::logarithmic(""), [16.0, 256.0], "20 50 100 200"),
        ] {
            let ticks = Ruler::new(&axis, ends.into_iter(), [0.0, 1.0]).ticks();
            let labels: Vec<_> = ticks.into_iter().map(|(_, label)| label).collect();
            assert_eq!(labels.join(" "), expected);
        }
    }

    #[test]
    fn text_stays_text_and_what_cannot_be_shown_is_left_out() {
        let wide = Reading { at: [1.0, 0.1], interval: Some([-0.1, 0.3]) };
        let readings = vec![wide, [2.0, 0.0].into(), [f64::NAN, 1.0].into(), [3.0, 1.0].into()];
        let series = vec![Series { name: "<b>".into(), stroke: Stroke::Line, readings }];
        let axes = [Axis::linear("x"), Axis::logarithmic("y")];
        let svg = Chart { title: String::new(), axes, series }.svg().into_string();
        assert!(svg.contains("&lt;b&gt;") && !svg.contains("NaN") && !svg.contains("inf"));
        assert_eq!(svg.matches("<title>").count(), 2);
    }
}
