//! What a player believed and planned in one cycle, drawn against the truth in the server's frame.

use std::fmt::Write;

use serde::Serialize;

use super::picture::{INK, TEAM_COLOURS, place};
use super::still::Still;
use crate::agent::{Branch, Candidate, Explanation};
use crate::belief::{Cloud, Object};
use crate::game::{Plane, PlayerId, Side, TEAM_SIZE, Vector, vector};

/// From the least value to the greatest, ever lighter. No team has these hues.
const RAMP: [&str; 9] = [
    "#6a5fd0", "#8560d8", "#a55fd6", "#c55fc8", "#e063b0", "#f47596", "#fd9783", "#ffbf94",
    "#ffeccb",
];
/// The share of candidates below the ramp's low end, so that a few hopeless ones do not flatten it.
const HOPELESS: f64 = 0.05;

const DRIBBLE: &str = "Dribble";
const KICKS: [&str; 3] = ["Pass", "Shoot", DRIBBLE];

/// The `Thought` of `web/page/mind.js`.
#[derive(Debug, Serialize)]
pub struct Thought {
    pub tree: Branch,
    pub candidates: Vec<Candidate>,
    scale: Scale,
    pub errors: Errors,
    /// Set if this build no longer decides as the recorded one did.
    pub warning: Option<String>,
    /// SVG elements, in metres.
    pub(super) overlay: String,
}

#[derive(Debug, Serialize)]
struct Scale {
    low: f64,
    high: f64,
    colours: &'static [&'static str],
}

/// Metres from the mean of his particles to the truth.
#[derive(Debug, Serialize)]
pub struct Errors {
    pub own: Option<f64>,
    pub ball: Option<f64>,
}

/// A cloud, with what it should lie on.
struct Guess {
    object: Object,
    points: Vec<Vector>,
    mean: Vector,
    truth: Option<Vector>,
    colour: &'static str,
}

impl Thought {
    pub fn new(
        id: PlayerId,
        mut explanation: Explanation,
        clouds: &[Cloud],
        truth: &Still,
    ) -> Self {
        if id.side == Side::Right {
            explanation.mirror();
        }
        let Explanation { tree, mut candidates } = explanation;
        candidates.retain(|candidate| candidate.value.is_finite());
        candidates.sort_by(|a, b| a.value.total_cmp(&b.value));
        let scale = Scale::of(&candidates);
        let guesses: Vec<_> = clouds.iter().map(|cloud| Guess::new(cloud, id, truth)).collect();
        let error = |object| guesses.iter().find(|guess| guess.object == object)?.error();
        let errors = Errors { own: error(Object::Myself), ball: error(Object::Ball) };
        let overlay = format!(
            r#"<g class="candidates">{}{}</g><g class="clouds" fill="none">{}</g>"#,
            draw_candidates(&candidates, &scale, truth.ball),
            draw_choice(&tree, truth.players[id.index()].position()),
            guesses.iter().map(Guess::draw).collect::<String>(),
        );
        Self { tree, candidates, scale, errors, warning: None, overlay }
    }

    /// Such as `Root > Attack > Pass(7) > KickTo > kick`.
    pub fn path(&self) -> String {
        chosen(&self.tree).map(|branch| branch.task.as_str()).collect::<Vec<_>>().join(" > ")
    }
}

fn chosen(root: &Branch) -> impl Iterator<Item = &Branch> {
    std::iter::successors(Some(root), |branch| branch.children.iter().find(|child| child.chosen))
}

impl Scale {
    /// The candidates are in order of value.
    fn of(candidates: &[Candidate]) -> Self {
        let value = |candidate: Option<&Candidate>| candidate.map_or(0.0, |found| found.value);
        let low = value(candidates.get((candidates.len() as f64 * HOPELESS) as usize));
        Self { low, high: value(candidates.last()), colours: &RAMP }
    }

    fn colour(&self, value: f64) -> &'static str {
        let share =
            if value < self.high { (value - self.low) / (self.high - self.low) } else { 1.0 };
        RAMP[(share * (RAMP.len() - 1) as f64).round() as usize]
    }
}

/// A few paths for each colour, the best on top. A kick has a ray from the ball.
fn draw_candidates(candidates: &[Candidate], scale: &Scale, ball: Vector) -> String {
    let is_kick = |candidate: &&Candidate| KICKS.contains(&candidate.task);
    // The more rays, the fainter each.
    let opacity = (4.0 / (candidates.iter().filter(is_kick).count() as f64).sqrt()).min(0.6);
    let draw = |alike: &[Candidate]| {
        let ray = |kick: &Candidate| format!("M{}L{}", place(ball), place(kick.target.into()));
        let rays: String = alike.iter().filter(is_kick).map(ray).collect();
        let [others, dribbles] = [false, true].map(|wanted| {
            let kind = alike.iter().filter(|candidate| (candidate.task == DRIBBLE) == wanted);
            dots(kind.map(|candidate| candidate.target.into()))
        });
        format!(
            r#"<g class="candidate" stroke="{}" stroke-width=".6%"><path d="{rays}" stroke-opacity="{opacity:.2}" stroke-width=".08%"/><path d="{others}"/><path d="{dribbles}" stroke-linecap="square"/></g>"#,
            scale.colour(alike[0].value),
        )
    };
    candidates.chunk_by(|a, b| scale.colour(a.value) == scale.colour(b.value)).map(draw).collect()
}

/// A line to where the chosen behaviour aims.
fn draw_choice(tree: &Branch, from: Vector) -> String {
    let Some(to) = chosen(tree).find_map(|branch| branch.target) else { return String::new() };
    let to = Vector::from(to);
    let back = to.toward(from);
    let [left, right] = [0.45, -0.45].map(|side| place(to + vector(0.9, side).rotated(back)));
    let (from, to) = (place(from - back * from.distance(to).min(1.2)), place(to));
    let path = format!(r#"d="M{from}L{to}M{left}L{to}L{right}" fill="none""#);
    format!(
        r##"<path class="choice-edge" {path} stroke="{INK}" stroke-opacity=".6" stroke-width=".5%"/><path class="choice" {path} stroke="#fff" stroke-width=".26%"/>"##
    )
}

impl Guess {
    fn new(cloud: &Cloud, me: PlayerId, truth: &Still) -> Self {
        let turned = |&[x, y]: &[f32; 2]| vector(x.into(), y.into()) * me.side.sign();
        let points: Vec<_> = cloud.points.iter().map(turned).collect();
        let player = |side: Side, number: u8| {
            let is_shirt = (1..=TEAM_SIZE as u8).contains(&number);
            let figure = is_shirt.then(|| truth.players[PlayerId { side, number }.index()]);
            let position = figure.filter(|figure| figure.on_pitch).map(|found| found.position());
            (position, TEAM_COLOURS[side.index()])
        };
        let (truth, colour) = match cloud.object {
            Object::Myself => player(me.side, me.number),
            Object::Ball => (Some(truth.ball), "#fff"),
            Object::Teammate(number) => player(me.side, number),
            Object::Opponent(number) => player(me.side.other(), number),
        };
        let mean = points.iter().sum::<Vector>() / points.len().max(1) as f64;
        Self { object: cloud.object, points, mean, truth, colour }
    }

    fn error(&self) -> Option<f64> {
        Some(self.mean.distance(self.truth.filter(|_| !self.points.is_empty())?))
    }

    /// The particles, and a thread from their mean to the truth.
    fn draw(&self) -> String {
        let (colour, dots) = (self.colour, dots(self.points.iter().copied()));
        let whose = if self.object == Object::Myself { " myself" } else { "" };
        let thread = self.truth.filter(|_| !self.points.is_empty());
        let thread = thread.map(|truth| format!("M{}L{}", place(self.mean), place(truth)));
        format!(
            r#"<g stroke="{colour}"><path class="cloud{whose}" d="{dots}" stroke-opacity=".8" stroke-width=".32%"/><path class="error" d="{}" stroke-opacity=".45" stroke-width=".1%"/></g>"#,
            thread.unwrap_or_default(),
        )
    }
}

fn dots(points: impl Iterator<Item = Vector>) -> String {
    points.fold(String::new(), |mut path, point| {
        write!(path, "M{}h0", place(point)).expect("writing to memory cannot fail");
        path
    })
}
