//! The goals and lost balls of the timeline, found as the frames come.

use serde::Serialize;

use super::Still;
use crate::analysis::{Analyst, EventKind};
use crate::game::{Frame, PlayerId, Rules};
use crate::model::Models;

/// The `Mark` of `web/page/reel.js`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mark {
    frame: usize,
    cycle: u32,
    kind: Kind,
    /// The side that scored, or that lost the ball.
    side: usize,
    player: Option<usize>,
    cause: &'static str,
    cost: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Goal,
    Loss,
}

#[derive(Default)]
pub struct Marks {
    pub found: Vec<Mark>,
    analyst: Option<Analyst>,
}

impl Marks {
    /// `frame` is the last of `stills`.
    pub fn observe(&mut self, frame: &Frame, rules: &Rules, stills: &[Still]) {
        let analyst =
            self.analyst.get_or_insert_with(|| Analyst::new(rules.clone(), Models::default()));
        analyst.observe(frame);
        for loss in &analyst.losses()[self.found.len()..] {
            let (kind, side, number, cycle) = if loss.cause.is_goal() {
                let scorer = analyst.events().iter().rev().find_map(|event| match event.kind {
                    EventKind::Goal { scorer } => Some(scorer),
                    _ => None,
                });
                (Kind::Goal, loss.side.other(), scorer.flatten(), frame.time)
            } else {
                (Kind::Loss, loss.side, loss.number, loss.cycle)
            };
            self.found.push(Mark {
                // If the clock stood at that cycle, the ball was played as it started again.
                frame: stills.iter().rposition(|still| still.time <= cycle).unwrap_or(0),
                cycle,
                kind,
                side: side.index(),
                player: number.map(|number| PlayerId { side, number }.index()),
                cause: loss.cause.words().trim_start_matches("goal: "),
                cost: loss.cost,
            });
        }
    }
}
