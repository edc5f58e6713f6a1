//! The course of a match: where the ball was, and the shots and goals.

use maud::{Markup, html};

use super::page::hue;
use crate::analysis::summary::team_names;
use crate::analysis::{Analysis, EventKind, Selection, ShotResult, Summary};
use crate::draw::{self, Hue, Mark, Shape, Timeline};
use crate::game::pitch::HALF_LENGTH;

/// Points on the curve, each a mean over this many of the gaps between them on either side.
const POINTS: u32 = 200;
const SMOOTHING: f64 = 3.0;

pub fn note(summary: &Summary, drawn: usize) -> Markup {
    let all = summary.matches.len();
    html! {
        @if drawn < all { (format!("{drawn} of {all} matches. ")) }
        "The curve rises or falls toward the team that has pushed the ball forward. "
        (draw::legend([(Shape::Star, "goal"), (Shape::Ring, "other shot")]))
    }
}

pub fn draw(game: &Analysis, selection: &Selection, lone: bool) -> Markup {
    let names = team_names(&game.teams);
    let mut hues = names.map(|name| hue(selection, name));
    if hues[0] == hues[1] {
        // There are more teams than hues.
        hues = [0, 1].map(Hue::nth);
    }
    let end = f64::from(game.cycles.max(1));
    let gap = end / f64::from(POINTS);
    let curve = (0..=POINTS).map(|point| f64::from(point) * gap).map(|time| {
        let weighed = game.trail.iter().map(|&(cycle, x)| {
            ((1.0 - (f64::from(cycle) - time).abs() / (SMOOTHING * gap.max(10.0))).max(0.0), x)
        });
        let (weight, sum) =
            weighed.fold((0.0, 0.0), |(all, sum), (own, x)| (all + own, sum + own * x));
        [time, if weight > 0.0 { sum / weight / HALF_LENGTH } else { 0.0 }]
    });
    let marks = game.events.iter().filter_map(|event| {
        let (shape, size, what) = match event.kind {
            EventKind::Goal { scorer: Some(number) } => {
                (Shape::Star, 6.0, format!("goal by {number}"))
            }
            EventKind::Goal { scorer: None } => (Shape::Star, 6.0, "own goal".into()),
            EventKind::Shot(shot) if shot.result != ShotResult::Goal => {
                (Shape::Ring, 4.0, format!("shot by {}", shot.number))
            }
            _ => return None,
        };
        let (at, hue) = ([event.cycle.into(), event.side.sign()], hues[event.side.index()]);
        Some(Mark {
            at,
            toward: None,
            shape,
            size,
            hue,
            note: format!("Cycle {}: {what}", event.cycle),
        })
    });
    let labels = [0, 1].map(|side| format!("{} {}", names[side], game.scores[side].goals));
    let timeline = Timeline { end, curve: curve.collect(), marks: marks.collect(), labels, hues };
    timeline.card(if lone { "" } else { &game.log })
}
