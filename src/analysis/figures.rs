//! A team's statistics for one match. Tables, JSON, CSV and the page all come from one list.

use super::event::{EventKind as Kind, Pass, PassKind, ShotResult};
use super::{Analysis, Loss, Workload};
use crate::game::{Card, Offence, Plane, Restart, Side};
use crate::protocol::log::Version;

/// One statistic.
pub struct Figure {
    /// Its name in JSON and CSV.
    pub key: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    /// The oldest game log that tells it; `None` if a text log does too.
    needs: Option<Version>,
    measure: fn(&Team) -> f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Whole,
    /// From 0 to 1.
    Share,
    Goals,
}

/// In the order of [`FIGURES`]; `None` where the log does not tell, or for a share of nothing.
pub type Figures = Vec<Option<f64>>;

struct Team<'a> {
    analysis: &'a Analysis,
    side: Side,
}

const CALLS: Option<Version> = None;
const PLACES: Option<Version> = Some(Version::One);
const BODIES: Option<Version> = Some(Version::Three);

const fn figure(
    key: &'static str,
    label: &'static str,
    unit: Unit,
    needs: Option<Version>,
    measure: fn(&Team) -> f64,
) -> Figure {
    Figure { key, label, unit, needs, measure }
}

/// How many of a team's events fit a pattern.
macro_rules! count {
    ($key:literal, $label:literal, $needs:expr, $pattern:pat $(if $guard:expr)?) => {
        figure($key, $label, Unit::Whole, $needs, |team| {
            team.events().filter(|kind| matches!(kind, $pattern $(if $guard)?)).count() as f64
        })
    };
}

/// The share of a team's passes of one kind, or of any, that arrived.
macro_rules! success {
    ($key:literal, $label:literal, $kind:pat) => {
        figure($key, $label, Unit::Share, PLACES, |team| {
            share(team.events().filter_map(|event| match event {
                Kind::Pass(Pass { kind: $kind, completed, .. }) => Some(completed),
                _ => None,
            }))
        })
    };
}

/// Every statistic, in the order of the tables.
#[rustfmt::skip]
pub const FIGURES: &[Figure] = &[
    figure("goals", "Goals", Unit::Whole, CALLS, |team| team.analysis.scores[team.side.index()].goals.into()),
    figure("possession", "Possession", Unit::Share, PLACES, |team| team.possession()),
    count!("shots", "Shots", PLACES, Kind::Shot(_)),
    count!("shots_on_goal", "Shots scored or saved", PLACES,
        Kind::Shot(shot) if matches!(shot.result, ShotResult::Goal | ShotResult::Saved)),
    count!("passes", "Passes", PLACES, Kind::Pass(pass) if pass.kind != PassKind::Clearance),
    success!("pass_success", "Passes completed",
        PassKind::Direct | PassKind::Lead | PassKind::Through | PassKind::Cross),
    count!("direct_passes", "Direct passes", PLACES, Kind::Pass(Pass { kind: PassKind::Direct, .. })),
    success!("direct_pass_success", "Direct passes completed", PassKind::Direct),
    count!("lead_passes", "Lead passes", PLACES, Kind::Pass(Pass { kind: PassKind::Lead, .. })),
    success!("lead_pass_success", "Lead passes completed", PassKind::Lead),
    count!("through_passes", "Through passes", PLACES, Kind::Pass(Pass { kind: PassKind::Through, .. })),
    success!("through_pass_success", "Through passes completed", PassKind::Through),
    count!("crosses", "Crosses", PLACES, Kind::Pass(Pass { kind: PassKind::Cross, .. })),
    success!("cross_success", "Crosses completed", PassKind::Cross),
    count!("clearances", "Clearances", PLACES, Kind::Pass(Pass { kind: PassKind::Clearance, .. })),
    count!("dribbles", "Dribbles", PLACES, Kind::Dribble(_)),
    figure("dribble_success", "Dribbles kept", Unit::Share, PLACES, |team| team.dribble_success()),
    figure("dribble_metres", "Metres dribbled", Unit::Whole, PLACES, |team| team.dribble_metres()),
    count!("tackles", "Tackles", PLACES, Kind::Tackle { .. }),
    figure("tackle_success", "Tackles that hit the ball", Unit::Share, PLACES, |team| team.tackle_success()),
    count!("corners", "Corners", CALLS, Kind::Restart(Restart::CornerKick)),
    count!("offsides", "Offsides", CALLS, Kind::Offence(Offence::Offside)),
    count!("fouls", "Fouls", CALLS, Kind::Offence(offence) if is_foul(*offence)),
    count!("faults", "Other offences", CALLS,
        Kind::Offence(offence) if !is_foul(*offence) && *offence != Offence::Offside),
    // Versions 1 to 3 have no room for cards among a player's flags.
    figure("yellow_cards", "Yellow cards", Unit::Whole, CALLS, |team| team.cards(Card::Yellow)),
    figure("red_cards", "Red cards", Unit::Whole, CALLS, |team| team.cards(Card::Red)),
    figure("balls_lost", "Balls lost", Unit::Whole, PLACES, |team| team.lost_balls().count() as f64),
    figure("balls_lost_cost", "Their cost in expected goals", Unit::Goals, PLACES,
        |team| team.lost_balls().fold(0.0, |sum, loss| sum + loss.cost)),
    figure("mean_stamina", "Mean stamina", Unit::Whole, BODIES,
        |team| team.workload().stamina / team.workload().player_cycles as f64),
    figure("lowest_stamina", "Lowest stamina", Unit::Whole, BODIES,
        |team| team.workload().lowest_stamina.unwrap_or(f64::NAN)),
    figure("tired", "Time spent tired", Unit::Share, BODIES,
        |team| team.workload().tired_cycles as f64 / team.workload().player_cycles as f64),
    figure("missed_cycles", "Missed cycles", Unit::Whole, CALLS, |team| team.missed_cycles()),
];

impl Analysis {
    pub fn figures(&self, side: Side) -> Figures {
        let team = Team { analysis: self, side };
        let value =
            |figure: &Figure| (self.version >= figure.needs).then(|| (figure.measure)(&team));
        FIGURES.iter().map(|figure| value(figure).filter(|value| value.is_finite())).collect()
    }
}

fn is_foul(offence: Offence) -> bool {
    use Offence::*;
    matches!(offence, FoulCharge | FoulPush | FoulMultipleAttack | FoulBallOut)
}

fn share(trials: impl Iterator<Item = bool>) -> f64 {
    let (hits, count) =
        trials.fold((0.0, 0.0), |(hits, count), hit| (hits + f64::from(hit), count + 1.0));
    hits / count
}

impl Team<'_> {
    fn events(&self) -> impl Iterator<Item = Kind> {
        self.analysis.events.iter().filter(|event| event.side == self.side).map(|event| event.kind)
    }

    fn workload(&self) -> &Workload {
        &self.analysis.workloads[self.side.index()]
    }

    fn lost_balls(&self) -> impl Iterator<Item = &Loss> {
        self.analysis.losses.iter().filter(|loss| loss.side == self.side && !loss.cause.is_goal())
    }

    fn possession(&self) -> f64 {
        let [left, right] = self.analysis.workloads.each_ref().map(|workload| workload.possession);
        self.workload().possession as f64 / (left + right) as f64
    }

    fn dribble_success(&self) -> f64 {
        share(self.events().filter_map(|kind| match kind {
            Kind::Dribble(dribble) => Some(dribble.kept),
            _ => None,
        }))
    }

    fn dribble_metres(&self) -> f64 {
        self.events().fold(0.0, |sum, kind| match kind {
            Kind::Dribble(dribble) => sum + dribble.from.distance(dribble.to),
            _ => sum,
        })
    }

    fn tackle_success(&self) -> f64 {
        share(self.events().filter_map(|kind| match kind {
            Kind::Tackle { reached_ball, .. } => Some(reached_ball),
            _ => None,
        }))
    }

    /// The value, unless this is a game log older than `version`.
    fn since(&self, version: Version, value: f64) -> f64 {
        if self.analysis.version.is_some_and(|own| own < version) { f64::NAN } else { value }
    }

    fn cards(&self, colour: Card) -> f64 {
        let cards =
            self.events().filter(|kind| matches!(kind, Kind::Card { card, .. } if *card == colour));
        self.since(Version::Four, cards.count() as f64)
    }

    fn missed_cycles(&self) -> f64 {
        self.since(Version::Three, self.workload().missed_cycles as f64)
    }
}
