//! A team's pictures on the pitch, each with its caption.

use maud::Markup;

use crate::analysis::{HeatMap, ShotResult, TeamSummary};
use crate::draw::{self, Field, Hue, Link, Mark, Node, Shape};
use crate::game::{ServerParameters, TEAM_SIZE, pitch};

/// More marks than this hide each other.
const MOST_MARKS: usize = 600;
/// The shot map shows the pitch from this x on.
const SHOT_MAP_START: f64 = 27.0;

const SHOTS: [(ShotResult, Shape, &str); 4] = [
    (ShotResult::Missed, Shape::Cross, "missed"),
    (ShotResult::Blocked, Shape::Ring, "blocked"),
    (ShotResult::Saved, Shape::Dot, "saved"),
    (ShotResult::Goal, Shape::Star, "goal"),
];

pub fn field() -> Field {
    Field {
        half: [pitch::HALF_LENGTH, pitch::HALF_WIDTH],
        areas: [
            [pitch::PENALTY_AREA_LENGTH, pitch::PENALTY_AREA_HALF_WIDTH],
            [pitch::GOAL_AREA_LENGTH, pitch::GOAL_AREA_HALF_WIDTH],
        ],
        circle: pitch::CLEAR_DISTANCE,
        goal_width: ServerParameters::default().goal_width,
    }
}

pub fn shot_legend() -> Markup {
    draw::legend(SHOTS.iter().rev().map(|&(_, shape, words)| (shape, words)))
}

pub fn shots(team: &TeamSummary, hue: Hue) -> (String, Markup) {
    let drawn = &team.shots[..team.shots.len().min(MOST_MARKS)];
    let few = drawn.len() <= MOST_MARKS / 10;
    // Goals are drawn last, on top.
    let marks = SHOTS.iter().flat_map(|&(result, shape, words)| {
        drawn.iter().filter(move |shot| shot.result == result).map(move |shot| Mark {
            at: shot.from.into(),
            toward: few.then(|| shot.aim.into()),
            shape,
            size: if few { 0.7 } else { 0.4 },
            hue,
            note: format!("Player {}: {words}", shot.number),
        })
    });
    let goals = team.shots.iter().filter(|shot| shot.result == ShotResult::Goal).count();
    let caption = format!("shots {}, scored {goals}", team.shots.len());

    (caption + &shown("first", drawn.len(), team.shots.len()), field().end(SHOT_MAP_START, marks))
}

pub fn network(team: &TeamSummary, hue: Hue) -> (String, Markup) {
    let (passes, touches) = (&team.network.passes, &team.network.touches);
    let place = |player: usize| (touches[player].0 / f64::from(touches[player].1)).into();
    let nodes = (0..TEAM_SIZE).filter(|&player| touches[player].1 > 0).map(|player| Node {
        at: place(player),
        weight: touches[player].1,
        label: (player + 1).to_string(),
        note: format!("Player {}: {} passes and receptions", player + 1, touches[player].1),
    });
    let pairs = (0..TEAM_SIZE).flat_map(|a| (a + 1..TEAM_SIZE).map(move |b| (a, b)));
    let links = pairs.filter(|&(a, b)| passes[a][b] + passes[b][a] > 0).map(|(a, b)| Link {
        ends: [place(a), place(b)],
        weight: passes[a][b] + passes[b][a],
        note: format!("{} to {}: {}, and {} back", a + 1, b + 1, passes[a][b], passes[b][a]),
    });
    let caption = format!("completed passes {}", passes.as_flattened().iter().sum::<u32>());
    (caption, field().network(&nodes.collect::<Vec<_>>(), &links.collect::<Vec<_>>(), hue))
}

pub fn ball(team: &TeamSummary, hue: Hue) -> (String, Markup) {
    heat(&team.ball, hue)
}

pub fn players(team: &TeamSummary, hue: Hue) -> (String, Markup) {
    heat(&team.players, hue)
}

fn heat(HeatMap(cells): &HeatMap, hue: Hue) -> (String, Markup) {
    let ahead = cells.chunks(HeatMap::COLUMNS).flat_map(|row| &row[HeatMap::COLUMNS / 2..]);
    let share = ahead.sum::<u64>() as f64 / cells.iter().sum::<u64>().max(1) as f64;
    let caption = format!("{:.0}% in the opponents' half", 100.0 * share);
    (caption, field().heat(cells, HeatMap::COLUMNS, hue))
}

pub fn loss_legend() -> Markup {
    draw::legend([(Shape::Ring, "lost, sized by cost"), (Shape::Dot, "and a goal followed")])
}

pub fn losses(team: &TeamSummary, hue: Hue) -> (String, Markup) {
    let mut lost: Vec<_> = team.losses.iter().filter(|(_, loss)| !loss.cause.is_goal()).collect();
    lost.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
    let scale = if lost.len() <= MOST_MARKS / 4 { 1.0 } else { 0.5 };
    let marks = lost.iter().take(MOST_MARKS).map(|(_, loss)| Mark {
        at: (loss.place * loss.side.sign()).into(),
        toward: None,
        shape: if loss.conceded { Shape::Dot } else { Shape::Ring },
        size: scale * (0.4 + 3.5 * loss.cost.sqrt()),
        hue,
        note: format!("Cycle {}: {}, cost {:.3}", loss.cycle, loss.cause.words(), loss.cost),
    });
    let caption = format!("lost {}", lost.len());
    (caption + &shown("costliest", lost.len().min(MOST_MARKS), lost.len()), field().marks(marks))
}

fn shown(which: &str, drawn: usize, all: usize) -> String {
    if drawn < all { format!("; the {which} {drawn} are drawn") } else { String::new() }
}
