//! A contest over time: a curve that swings between two parties, and their events.

use maud::{Markup, html};

use super::{Hue, Mark, Point, short};

const WIDTH: f64 = 1100.0;
const INSET: f64 = 20.0;
/// From the axis to the curve's limit, to the marks, and to the labels.
const SWING: f64 = 62.0;
const LANE: f64 = 72.0;
const LABEL: f64 = 96.0;
const MOST_TICKS: f64 = 8.0;

/// Points are a time, and a height from -1 to 1. The first party is above the axis.
pub struct Timeline {
    pub end: f64,
    pub curve: Vec<Point>,
    pub marks: Vec<Mark>,
    pub labels: [String; 2],
    pub hues: [Hue; 2],
}

impl Timeline {
    pub fn card(&self, caption: &str) -> Markup {
        let x = |time: f64| short(INSET + time / self.end * (WIDTH - 2.0 * INSET));
        let area = |sign: f64| {
            let points = self.curve.iter().map(|&[time, height]| {
                format!("L{} {}", x(time), short(-sign * SWING * (sign * height).clamp(0.0, 1.0)))
            });
            format!("M{} 0{}V0z", x(0.0), points.collect::<String>())
        };
        let steps = std::iter::successors(Some(1.0), |step| Some(step * 10.0));
        let mut steps = steps.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
        let step = steps.find(|step| step * MOST_TICKS >= self.end).unwrap_or(self.end);
        let ticks = (0..).map(|tick| f64::from(tick) * step).take_while(|&time| time <= self.end);
        html! {
            figure.card.wide {
                @if !caption.is_empty() { figcaption { span { (caption) } } }
                svg.timeline viewBox={ "0 " (-LABEL - 12.0) " " (WIDTH) " " (2.0 * LABEL + 40.0) } {
                    @for time in ticks {
                        path.grid d={ "M" (x(time)) " " (-LANE - 12.0) "V" (LANE + 12.0) } {}
                        text.tick x=(x(time)) y=(LABEL + 20.0) { (time) }
                    }
                    @for ((sign, hue), label) in [1.0, -1.0].into_iter().zip(self.hues).zip(&self.labels) {
                        path.area d=(area(sign)) fill=(hue.0) {}
                        text.party x=(INSET) y=(-sign * LABEL) fill=(hue.0) { (label) }
                    }
                    path.grid d={ "M" (x(0.0)) " 0H" (x(self.end)) } {}
                    @for mark in &self.marks { (mark.draw(|[time, side]| [x(time), -side * LANE])) }
                }
            }
        }
    }
}
