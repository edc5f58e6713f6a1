//! Any number of matches, gathered team by team.

use std::collections::{BTreeMap, HashMap};

use super::{Analysis, Cause, EventKind, FIGURES, Figures, HeatMap, Loss, Pass, Shot};
use crate::estimate::Mean;
use crate::game::{Score, Side, TEAM_SIZE, Vector};
use crate::protocol::log::Version;

/// The matches of which every event is kept, for their timelines.
const DETAILED: usize = 8;

/// The analyses that were added, by match and by team.
#[derive(Debug, Default)]
pub struct Summary {
    pub matches: Vec<MatchSummary>,
    /// In order of appearance.
    pub teams: Vec<TeamSummary>,
    /// The first few game logs in full.
    pub detailed: Vec<Analysis>,
    team_named: HashMap<String, usize>,
}

/// One match's result and figures; pairs are left, then right.
#[derive(Debug)]
pub struct MatchSummary {
    pub log: String,
    pub version: Option<Version>,
    pub teams: [String; 2],
    pub scores: [Score; 2],
    pub cycles: u32,
    pub finished: bool,
    pub figures: [Figures; 2],
}

/// Places are in the team's frame, but for those of its losses.
#[derive(Debug, Default)]
pub struct TeamSummary {
    pub name: String,
    /// How many count. Those that were cut short do only while it has finished none.
    pub matches: usize,
    /// Won, drawn and lost, of those that were finished. A shoot-out decides a draw.
    pub results: [usize; 3],
    /// Its matches that have a game log, and so a ledger.
    pub watched: usize,
    /// Over matches, in the order of [`FIGURES`].
    pub figures: Vec<Mean>,
    /// Each with its place in [`Summary::matches`].
    pub losses: Vec<(usize, Loss)>,
    pub shots: Vec<Shot>,
    pub network: Network,
    pub players: HeatMap,
    pub ball: HeatMap,
}

/// Completed passes, by shirt number less one.
#[derive(Debug, Default)]
pub struct Network {
    /// From the first to the second.
    pub passes: [[u32; TEAM_SIZE]; TEAM_SIZE],
    /// The sum of the places where each played or got one, and how many those are.
    pub touches: [(Vector, u32); TEAM_SIZE],
}

/// One line of a team's ledger.
#[derive(Clone, Copy, Debug)]
pub struct Account {
    pub cause: Cause,
    pub count: usize,
    pub cost: f64,
    /// How many were goals or led to one.
    pub conceded: usize,
    pub costliest: (usize, Loss),
}

impl Summary {
    pub fn add(&mut self, analysis: Analysis) {
        let figures = Side::BOTH.map(|side| analysis.figures(side));
        for (side, name) in Side::BOTH.into_iter().zip(team_names(&analysis.teams)) {
            let index = *self.team_named.entry(name.to_owned()).or_insert(self.teams.len());
            if index == self.teams.len() {
                self.teams.push(TeamSummary::named(name));
            }
            self.teams[index].add(&analysis, side, &figures[side.index()], self.matches.len());
        }
        let Analysis { version, scores, cycles, finished, .. } = analysis;
        let (log, teams) = (analysis.log.clone(), analysis.teams.clone());
        self.matches.push(MatchSummary { log, version, teams, scores, cycles, finished, figures });
        if version.is_some() && self.detailed.len() < DETAILED {
            self.detailed.push(analysis);
        }
    }
}

/// A series calls one team `Name_L` or `Name_R` by its side. That mark is dropped, unless it is
/// all that tells the two apart.
pub(super) fn team_names(logged: &[String; 2]) -> [&str; 2] {
    let logged = [(0, "left"), (1, "right")]
        .map(|(side, absent)| if logged[side].is_empty() { absent } else { &logged[side] });
    let bare = [(0, "_L"), (1, "_R")]
        .map(|(side, mark)| logged[side].strip_suffix(mark).unwrap_or(logged[side]));
    if bare[0] == bare[1] { logged } else { bare }
}

impl TeamSummary {
    fn named(name: &str) -> Self {
        Self { name: name.into(), figures: vec![Mean::default(); FIGURES.len()], ..Self::default() }
    }

    /// Its causes, the costliest first.
    pub fn ledger(&self) -> Vec<Account> {
        let mut accounts = BTreeMap::new();
        for &costliest @ (_, Loss { cause, cost, conceded, .. }) in &self.losses {
            let opened = Account { cause, count: 0, cost: 0.0, conceded: 0, costliest };
            let account = accounts.entry(cause).or_insert(opened);
            account.count += 1;
            account.cost += cost;
            account.conceded += usize::from(conceded);
            if cost > account.costliest.1.cost {
                account.costliest = costliest;
            }
        }
        let mut accounts: Vec<_> = accounts.into_values().collect();
        accounts.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        accounts
    }

    fn add(&mut self, analysis: &Analysis, side: Side, figures: &Figures, index: usize) {
        // Part of a match would drag down the means of whole ones.
        match (self.results != [0; 3], analysis.finished) {
            (true, false) => return,
            (false, true) => *self = Self::named(&self.name),
            _ => {}
        }
        self.matches += 1;
        let [ours, theirs] = [side, side.other()]
            .map(|side| analysis.scores[side.index()])
            .map(|score| (score.goals, score.penalties_scored));
        self.results[(theirs.cmp(&ours) as isize + 1) as usize] += usize::from(analysis.finished);
        self.watched += usize::from(analysis.version.is_some());
        for (mean, figure) in self.figures.iter_mut().zip(figures) {
            figure.iter().for_each(|&sample| mean.add(sample));
        }
        let losses = analysis.losses.iter().filter(|loss| loss.side == side);
        self.losses.extend(losses.map(|&loss| (index, loss)));
        self.players += &analysis.workloads[side.index()].players;
        self.ball += &analysis.workloads[side.index()].ball;

        let sign = side.sign();
        for event in analysis.events.iter().filter(|event| event.side == side) {
            match event.kind {
                EventKind::Shot(shot) => {
                    self.shots.push(Shot { from: shot.from * sign, aim: shot.aim * sign, ..shot });
                }
                EventKind::Pass(pass @ Pass { receiver: Some(receiver), completed: true, .. }) => {
                    let [passer, receiver] = [pass.number, receiver].map(|n| usize::from(n) - 1);
                    self.network.passes[passer][receiver] += 1;
                    for (player, place) in [(passer, pass.from), (receiver, pass.to)] {
                        self.network.touches[player].0 += place * sign;
                        self.network.touches[player].1 += 1;
                    }
                }
                _ => {}
            }
        }
    }
}

/// The part of a summary that the user asked for.
pub struct Selection<'a> {
    pub summary: &'a Summary,
    pub teams: Vec<&'a TeamSummary>,
    /// The costliest first.
    pub losses: Vec<Entry<'a>>,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub team: &'a str,
    pub log: &'a str,
    pub loss: &'a Loss,
}

impl Selection<'_> {
    /// Each match and side in which one of its teams played.
    pub fn appearances(&self) -> impl Iterator<Item = (&MatchSummary, Side)> {
        let all = self.summary.matches.iter().flat_map(|game| Side::BOTH.map(|side| (game, side)));
        all.filter(|(game, side)| self.has(&game.teams, *side))
    }

    /// Whether one of its teams is on this side of a log with these names.
    pub fn has(&self, logged: &[String; 2], side: Side) -> bool {
        self.teams.iter().any(|team| team.name == team_names(logged)[side.index()])
    }
}

impl Summary {
    /// The team of this name, as a log or the summary spells it, or all; and their losses with
    /// these causes, or with any.
    pub fn select(&self, team: Option<&str>, causes: &[Cause]) -> Selection<'_> {
        let spells = |bare: &str, name: &str| {
            ["", "_L", "_R"].iter().any(|mark| format!("{bare}{mark}").eq_ignore_ascii_case(name))
        };
        // A team that played itself has kept the marks of its sides.
        let is_meant = |own: &&TeamSummary| {
            team.is_none_or(|name| spells(&own.name, name) || spells(name, &own.name))
        };
        let teams: Vec<_> = self.teams.iter().filter(is_meant).collect();
        let entries = teams.iter().flat_map(|team| {
            let log = |index: usize| &self.matches[index].log;
            team.losses.iter().map(move |(at, loss)| Entry {
                team: &team.name,
                log: log(*at),
                loss,
            })
        });
        let mut losses: Vec<_> = entries
            .filter(|entry| causes.is_empty() || causes.contains(&entry.loss.cause))
            .collect();
        losses.sort_by(|a, b| b.loss.cost.total_cmp(&a.loss.cost));
        Selection { summary: self, teams, losses }
    }
}
