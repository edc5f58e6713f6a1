//! Marks, networks and heat maps on a playing field, whose centre is the origin.

use maud::{Markup, html};

use super::{Hue, Mark, Point, short};

/// Grass beyond the lines.
const MARGIN: f64 = 3.0;
const GOAL_DEPTH: f64 = 2.0;
/// An end of the field is shown this much wider than deep, as the whole is.
const ASPECT: f64 = 1.5;
/// The share of a heat map's visited cells that are drawn below full strength.
const UNSATURATED: f64 = 0.98;

#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Half its length and half its width.
    pub half: Point,
    /// The boxes at each end: their depth, and half their width.
    pub areas: [Point; 2],
    /// The centre circle's radius.
    pub circle: f64,
    pub goal_width: f64,
}

pub struct Node {
    pub at: Point,
    pub weight: u32,
    pub label: String,
    pub note: String,
}

pub struct Link {
    pub ends: [Point; 2],
    pub weight: u32,
    pub note: String,
}

impl Field {
    pub fn marks(&self, marks: impl Iterator<Item = Mark>) -> Markup {
        self.whole(html! {}, html! { @for mark in marks { (mark.draw(|point| point)) } })
    }

    /// The end at +x, from `start` on or as far as the marks need, with its goal at the top.
    pub fn end(&self, start: f64, marks: impl Iterator<Item = Mark>) -> Markup {
        let marks: Vec<_> = marks.collect();
        let needs = |[x, y]: Point| {
            (self.half[0] - x + 2.0 * MARGIN).max(2.0 * (y.abs() + MARGIN) / ASPECT)
        };
        let depth = marks.iter().map(|mark| needs(mark.at)).fold(needs([start, 0.0]), f64::max);
        let view = [-depth * ASPECT / 2.0, -self.half[0] - MARGIN, depth * ASPECT, depth];
        let content = html! {
            g transform="rotate(-90)" { (self.lines()) }
            @for mark in marks { (mark.draw(|[x, y]| [y, -x])) }
        };
        picture(view, content)
    }

    pub fn network(&self, nodes: &[Node], links: &[Link], hue: Hue) -> Markup {
        let strongest = f64::from(links.iter().map(|link| link.weight).fold(1, u32::max));
        let busiest = f64::from(nodes.iter().map(|node| node.weight).fold(1, u32::max));
        let content = html! {
            g color=(hue.0) {
                @for Link { ends, weight, note } in links {
                    @let ([[x1, y1], [x2, y2]], share) = (ends.map(|end| end.map(short)), f64::from(*weight) / strongest);
                    line.link x1=(x1) y1=(y1) x2=(x2) y2=(y2) stroke-width=(short(0.12 + 1.3 * share))
                        opacity=(short(0.15 + 0.75 * share)) { title { (note) } }
                }
                @for Node { at, weight, label, note } in nodes {
                    @let [x, y] = at.map(short);
                    g.node {
                        title { (note) }
                        circle cx=(x) cy=(y) r=(short(1.4 + 1.3 * (f64::from(*weight) / busiest).sqrt())) {}
                        text x=(x) y=(y) { (label) }
                    }
                }
            }
        };
        self.whole(html! {}, content)
    }

    /// `cells` cover the field row by row, from -y.
    pub fn heat(&self, cells: &[u64], columns: usize, hue: Hue) -> Markup {
        let mut visited: Vec<_> = cells.iter().copied().filter(|&count| count > 0).collect();
        visited.sort_unstable();
        // One hot cell, such as the centre spot, must not dim all the others.
        let full = visited.get((visited.len() as f64 * UNSATURATED) as usize).map_or(1, |&n| n);
        let [length, width] = self.half.map(|half| 2.0 * half);
        let content = html! {
            svg x=(-self.half[0]) y=(-self.half[1]) width=(length) height=(width) preserveAspectRatio="none"
                viewBox={ "0 0 " (columns) " " (cells.len() / columns) } {
                g.heat fill=(hue.0) {
                    @for (index, &count) in cells.iter().enumerate().filter(|(_, count)| **count > 0) {
                        path d={ "M" (index % columns) " " (index / columns) "h1v1h-1z" }
                            opacity=(short((count as f64 / full as f64).min(1.0))) {}
                    }
                }
            }
        };
        self.whole(content, html! {})
    }

    /// The field with something under its lines and something over them.
    fn whole(&self, under: Markup, over: Markup) -> Markup {
        let [x, y] = self.half.map(|half| half + MARGIN);
        picture([-x, -y, 2.0 * x, 2.0 * y], html! { (under) (self.lines()) (over) })
    }

    /// They take their colour and width from what holds them.
    pub fn lines(&self) -> Markup {
        let [x, y] = self.half;
        let boxes = self.areas.into_iter().chain([[-GOAL_DEPTH, self.goal_width / 2.0]]);
        let boxes = boxes.map(|[depth, side]| format!("M{x} {}H{}V{side}H{x}", -side, x - depth));
        let half = format!("M0 {}H{x}V{y}H0{}", -y, boxes.collect::<String>());
        html! {
            g.lines { path d=(half) {} path d=(half) transform="scale(-1)" {} path d={ "M0 " (-y) "V" (y) } {}
                circle r=(self.circle) {} }
        }
    }
}

/// `view` is the left, top, width and height.
fn picture(view: [f64; 4], content: Markup) -> Markup {
    html! { svg.field viewBox=(view.map(|number| short(number).to_string()).join(" ")) { (content) } }
}
