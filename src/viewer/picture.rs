//! One moment as SVG, in metres. The page takes the same picture, and moves its parts by their ids.
//!
//! Lines are as wide as a share of the view, so they look the same at any zoom.

use std::fmt::{self, Display};

use super::still::{Figure, Still};
use super::{Reel, Thought, turf};
use crate::game::{Angle, Frame, Plane, PlayerId, Rules, Vector, vector};
use crate::protocol::names::mode_name;

pub(super) const TEAM_COLOURS: [&str; 2] = ["#ffc53d", "#5cb8ff"];
pub(super) const INK: &str = "#0d1317";
const THINKING: &str = include_str!("../../web/page/thinking.css");
/// The pitch and the ground that players may stand on.
const GROUND: [f64; 4] = [-57.5, -37.5, 115.0, 75.0];
const CAPTION_HEIGHT: f64 = 7.0;
const PIXELS_PER_METRE: f64 = 14.0;
const TRAIL_FRAMES: usize = 15;
/// Nothing runs or rolls this many metres in a cycle; it was put there.
const LEAP: f64 = 4.0;
/// At this scale a figure is as large as a real player.
const LIFE_SIZE: f64 = 0.25;

/// What to draw of a reel.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub frame: usize,
    /// His view cone is drawn, and a zoom centres on him instead of on the ball.
    pub selected: Option<PlayerId>,
    /// One shows the whole pitch.
    pub zoom: f64,
}

/// The pitch with every figure on the centre spot.
pub fn stage() -> String {
    let still = Still::new(&Frame::default(), &Rules::default());
    document(GROUND, scene(&[still], Framing { frame: 0, selected: None, zoom: 1.0 }, ""))
}

/// A frame under the score, with the way that each has come and perhaps a player's thought.
pub fn moment(reel: &Reel, framing: Framing, thought: Option<&Thought>) -> String {
    let still = &reel.stills[framing.frame];
    let scene = scene(&reel.stills, framing, thought.map_or("", |thought| &thought.overlay));
    let centre = framing.selected.map_or(still.ball, |id| still.players[id.index()].position());
    let view = view(centre, framing.zoom);
    let caption = caption(still, &reel.teams, thought);
    let class = if thought.is_some() { "thinking" } else { "" };
    let [x, y, width, height] = GROUND;
    document(
        [x, y - CAPTION_HEIGHT, width, height + CAPTION_HEIGHT],
        format_args!(
            r#"<style>{THINKING}</style><svg class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{view}">{scene}</svg>{caption}"#
        ),
    )
}

fn document([x, y, width, height]: [f64; 4], body: impl Display) -> String {
    let [across, down] = [width, height].map(|metres| metres * PIXELS_PER_METRE);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" width="{across}" height="{down}" font-family="Inter, 'DejaVu Sans', 'Liberation Sans', Arial, sans-serif" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">{body}</svg>"#
    )
}

/// A `viewBox` as near to being around `centre` as the ground allows.
fn view(centre: Vector, zoom: f64) -> String {
    let whole = vector(GROUND[2], GROUND[3]);
    let size = whole / zoom;
    let room = (whole - size) / 2.0;
    format!("{} {}", place(centre.sup(&-room).inf(&room) - size / 2.0), place(size))
}

fn scene(stills: &[Still], Framing { frame, selected, zoom }: Framing, mind: &str) -> String {
    let (still, so_far) = (&stills[frame], &stills[..=frame]);
    // Figures are larger than life from afar, and shrink to their true size close up.
    let scale = libm::pow(zoom, -0.6).max(LIFE_SIZE);
    let figures = || PlayerId::all().zip(&still.players);
    let players: String =
        figures().map(|(id, state)| figure(id, state, selected == Some(id), scale)).collect();
    let run = |(id, _): (PlayerId, _)| {
        let path = trail(so_far, |still| still.players[id.index()].position());
        format!(r#"<path d="{path}" stroke="{}"/>"#, TEAM_COLOURS[id.side.index()])
    };
    let runs: String = figures().filter(|(_, state)| state.on_pitch).map(run).collect();
    format!(
        r##"{turf}{sight}
<path id="samples" stroke="#fff" stroke-opacity=".5" stroke-width=".8%"/>
<g fill="none" stroke-opacity=".3" stroke-width=".25%">{runs}</g>
<path id="trail" d="{trail}" fill="none" stroke="#fff" stroke-opacity=".45" stroke-width=".3%"/>
<g id="mind">{mind}</g>{players}
<g id="ball" transform="translate({ball}) scale({scale})"><circle r="1.5" fill="#fff" fill-opacity=".14"/><circle r=".55" fill="#fff" stroke="{INK}" stroke-width=".12"/></g>
<circle id="aim" r="1" fill="none" stroke="#fff" stroke-width=".2" display="none"/>"##,
        turf = turf::draw(),
        sight = sight(&still.players[selected.map_or(0, PlayerId::index)], selected.is_some()),
        trail = trail(so_far, |still| still.ball),
        ball = place(still.ball),
    )
}

/// The path by which something came to where it is in the last of these.
fn trail(stills: &[Still], position: impl Fn(&Still) -> Vector) -> String {
    let mut points = stills.iter().rev().take(TRAIL_FRAMES + 1).map(position).peekable();
    let mut path = Vec::new();
    while let Some(point) = points.next() {
        path.push(place(point).to_string());
        if points.peek().is_some_and(|earlier| earlier.distance(point) >= LEAP) {
            break;
        }
    }
    format!("M{}", path.join("L"))
}

fn figure(id: PlayerId, state: &Figure, is_selected: bool, scale: f64) -> String {
    let (side, number) = (id.side.letter(), id.number);
    let colour = TEAM_COLOURS[id.side.index()];
    let (edge, edge_width) = if state.goalie { ("#fff", 0.3) } else { (INK, 0.1) };
    let visibility = |is_shown| if is_shown { "visible" } else { "hidden" };
    format!(
        r##"<g id="{side}{number}" class="player" color="{colour}" transform="translate({place}) scale({scale})" display="{display}">
<circle class="halo" r="2" fill="none" stroke="#fff" stroke-width=".18" visibility="{halo}"/>
<path class="nose" d="M.95 -.73L1.85 0L.95 .73A1.2 1.2 0 0 0 .95 -.73z" fill="{colour}" transform="rotate({body:.1})"/>
<circle class="shirt" r="1.2" fill="{colour}" stroke="{edge}" stroke-width="{edge_width}"/>
<rect class="card" x=".9" y="-2.1" width=".7" height="1" fill="#ff0" visibility="{card}"/>
<text y="5" transform="scale(.1)" font-size="14" font-weight="700" fill="{INK}">{number}</text></g>"##,
        place = place(state.position()),
        display = if state.on_pitch { "inline" } else { "none" },
        halo = visibility(is_selected),
        card = visibility(state.booked),
        body = state.body,
    )
}

/// His view cone, which fades with distance as his sight does, and the circle that he can kick in.
fn sight(state: &Figure, is_shown: bool) -> String {
    let edge = Angle::new(f64::from(state.view) / 2.0).unit();
    format!(
        r##"<radialGradient id="fade" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="1"><stop stop-color="#fff" stop-opacity=".22"/><stop offset="1" stop-color="#fff" stop-opacity="0"/></radialGradient>
<g id="sight" transform="translate({place}) rotate({face:.1})" display="{display}">
<path id="cone" d="M0 0L{x:.4} -{y:.4}A1 1 0 {is_reflex} 1 {x:.4} {y:.4}Z" transform="scale(60)" fill="url(#fade)"/>
<circle id="reach" r="{reach:.3}" fill="none" stroke="#fff" stroke-opacity=".4" stroke-width=".1%"/></g>"##,
        place = place(state.position()),
        face = state.face,
        display = if is_shown && state.on_pitch { "inline" } else { "none" },
        x = edge.x,
        y = edge.y.abs(),
        is_reflex = u8::from(edge.x < 0.0),
        reach = state.reach,
    )
}

fn caption(still: &Still, teams: &[String; 2], thought: Option<&Thought>) -> String {
    let [left, right] = teams.each_ref().map(|name| escape(name));
    let [left_colour, right_colour] = TEAM_COLOURS;
    let [left_goals, right_goals] = still.scores.map(|score| score.goals);
    let [x, y, width, _] = GROUND;
    format!(
        r##"<rect x="{x}" y="{top}" width="{width}" height="{CAPTION_HEIGHT}" fill="{INK}"/>
<g transform="translate(0 {y}) scale(.1)" font-size="24" font-weight="700" fill="#e8eef2">
<text x="-60" y="-26" text-anchor="end" fill="{left_colour}">{left}</text>
<text y="-26">{left_goals} : {right_goals}</text>
<text x="60" y="-26" text-anchor="start" fill="{right_colour}">{right}</text>
<g font-size="15" font-weight="400"><text x="555" y="-29" text-anchor="end">{mode} · {time}</text>
<text x="-525" y="22" text-anchor="start">{path}</text></g></g>"##,
        top = y - CAPTION_HEIGHT,
        mode = mode_name(still.mode).replace('_', " "),
        time = still.time,
        path = escape(&thought.map(Thought::path).unwrap_or_default()),
    )
}

fn escape(text: &str) -> String {
    maud::html! { (text) }.into_string()
}

pub(super) fn place(point: Vector) -> impl Display {
    fmt::from_fn(move |out| write!(out, "{:.3} {:.3}", point.x, point.y))
}
