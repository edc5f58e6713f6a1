//! The 21 other players, and which sighting belongs to whom.

use arrayvec::ArrayVec;

use super::cell::{Cell, Eye};
use super::drift::Drift;
use super::track::Track;
use super::{Cloud, Object, PlayerReport};
use crate::game::{
    Call, Event, Mobility, ORIGIN, Other, Plane, PlayMode, PlayerSighting, Random, Rules, Side,
    TEAM_SIZE, Team, Vector,
};
use crate::model::parameters::MotionParameters;
use crate::model::value::OUR_GOAL;
use crate::tracking::{Lattice, assign};

/// The surprise of finding a lost player at any one spot of the pitch.
const ANYWHERE: f64 = 7.0;

#[derive(Clone, Debug)]
pub(super) struct Others {
    shirts: Vec<Shirt>,
}

#[derive(Clone, Debug)]
struct Shirt {
    team: Team,
    number: u8,
    goalie: bool,
    player_type: Option<usize>,
    sent_off: bool,
    track: Track,
}

impl Others {
    pub(super) fn new(my_number: u8, lattice: &Lattice<4>) -> Self {
        let numbers = 1..=TEAM_SIZE as u8;
        let teammates = numbers
            .clone()
            .filter(|&number| number != my_number)
            .map(|number| (Team::Ours, number));
        let shirts =
            teammates.chain(numbers.map(|number| (Team::Theirs, number))).map(|(team, number)| {
                Shirt {
                    team,
                    number,
                    // The league's custom, until a sighting says otherwise.
                    goalie: number == 1,
                    player_type: (team == Team::Ours).then_some(0),
                    sent_off: false,
                    track: Track::new(lattice.clone()),
                }
            });
        Self { shirts: shirts.collect() }
    }

    pub(super) fn forget(&mut self, lattice: &Lattice<4>) {
        self.shirts.iter_mut().for_each(|shirt| shirt.track = Track::new(lattice.clone()));
    }

    fn find(&self, team: Team, number: u8) -> Option<usize> {
        self.shirts.iter().position(|shirt| shirt.team == team && shirt.number == number)
    }

    fn present(&self) -> impl Iterator<Item = &Shirt> {
        self.shirts.iter().filter(|shirt| !shirt.sent_off && !shirt.track.is_lost())
    }

    pub(super) fn follow(&mut self, event: &Event, our_side: Side) {
        match *event {
            Event::Substitution { team, number, player_type } => {
                if let Some(index) = self.find(team, number) {
                    self.shirts[index].player_type = player_type;
                }
            }
            Event::Referee(Call::RedCard(id)) => {
                if let Some(index) = self.find(id.side.seen_by(our_side), id.number) {
                    self.shirts[index].sent_off = true;
                }
            }
            _ => {}
        }
    }

    /// The types that the coach has made out, by shirt number less one.
    pub(super) fn learn_types(&mut self, types: &[Option<usize>; TEAM_SIZE]) {
        for shirt in self.shirts.iter_mut().filter(|shirt| shirt.team == Team::Theirs) {
            shirt.player_type = types[usize::from(shirt.number) - 1];
        }
    }

    pub(super) fn tracks(&self) -> impl Iterator<Item = (Team, &Track)> {
        self.present().map(|shirt| (shirt.team, &shirt.track))
    }

    pub(super) fn predict(&mut self, drift: &Drift, rules: &Rules, random: &mut Random) {
        for shirt in &mut self.shirts {
            let kind = rules.player_type(shirt.player_type.unwrap_or(0));
            let wish = drift.wish(shirt.team, shirt.number, shirt.goalie, shirt.track.position());
            let mobility = Mobility::of_player(&rules.server, kind);
            shirt.track.predict(wish, mobility, drift.parameters, random);
        }
    }

    /// Everyone jumps to his place before a kick-off.
    pub(super) fn place(&mut self, mode: PlayMode) {
        if mode.allows_move() {
            self.shirts.iter_mut().for_each(|shirt| shirt.track.lose());
        }
    }

    pub(super) fn hear(&mut self, reports: &[PlayerReport]) {
        for report in reports {
            if let Some(index) = self.find(report.team, report.number) {
                let cell = Cell::reported(report.position, report.doubt, None);
                self.claim(index, &cell);
                self.shirts[index].track.hear(&cell);
            }
        }
    }

    pub(super) fn correct(
        &mut self,
        sightings: &[PlayerSighting],
        eye: &Eye,
        parameters: &MotionParameters,
    ) {
        let mut seen = [false; 2 * TEAM_SIZE];
        let mut nameless: ArrayVec<(&PlayerSighting, Cell), { 2 * TEAM_SIZE }> = ArrayVec::new();
        for sighting in sightings {
            let cell = eye.cell(&sighting.sighting);
            let Some(index) = sighting
                .team
                .zip(sighting.number)
                .and_then(|(team, number)| self.find(team, number))
            else {
                nameless.push((sighting, cell));
                continue;
            };
            self.claim(index, &cell);
            self.shirts[index].track.see(sighting, &cell, eye, parameters);
            self.shirts[index].goalie = sighting.goalie;
            seen[index] = true;
        }

        let free: ArrayVec<usize, { 2 * TEAM_SIZE }> = (0..self.shirts.len())
            .filter(|&index| !seen[index] && !self.shirts[index].sent_off)
            .collect();
        let matches = assign(nameless.len(), free.len(), 2.0 * ANYWHERE, |row, column| {
            self.shirts[free[column]].surprise(nameless[row].0, &nameless[row].1)
        });
        for ((sighting, cell), column) in nameless.iter().zip(matches) {
            if let Some(column) = column {
                self.shirts[free[column]].track.see(sighting, cell, eye, parameters);
                seen[free[column]] = true;
            }
        }
        for index in free.into_iter().filter(|&index| !seen[index]) {
            self.shirts[index].track.miss(eye);
        }
    }

    /// A number has been read. If that player was being followed under a guessed number, the two
    /// shirts swap tracks, so that neither history is lost.
    fn claim(&mut self, index: usize, cell: &Cell) {
        let Shirt { team, track, .. } = &self.shirts[index];
        if track.is_identified() {
            return;
        }
        let own = if track.is_lost() { ANYWHERE } else { track.surprise(cell) };
        let guessed = self.shirts.iter().enumerate().filter(|(_, shirt)| {
            shirt.team == *team && !shirt.track.is_lost() && !shirt.track.is_identified()
        });
        let best = guessed
            .map(|(other, shirt)| (other, shirt.track.surprise(cell)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((other, surprise)) = best
            && surprise + 2.0 < own.min(ANYWHERE)
            && let Ok([first, second]) = self.shirts.get_disjoint_mut([index, other])
        {
            std::mem::swap(&mut first.track, &mut second.track);
        }
    }

    /// The team of the player likeliest to have played a ball that was at `place`. Unless it now
    /// flies like a shot, a teammate within a tackle of it gets the blame, since the goalie must
    /// not catch a ball that one of us played.
    pub(super) fn likely_kicker(&self, place: Vector, velocity: Vector) -> Option<Team> {
        let miss =
            place.toward(OUR_GOAL).distance(ORIGIN.toward(velocity)) * place.distance(OUR_GOAL);
        let blame = if velocity.norm() > 1.8 && miss < 9.0 { 0.0 } else { 3.5 };
        let gap = |shirt: &Shirt| {
            let unseen_run = 0.3 * f64::from(shirt.track.age());
            (shirt.track.position().distance(place) - unseen_run).max(unseen_run.min(1.5))
                - if shirt.track.striking { 2.0 } else { 0.0 }
                - if shirt.team == Team::Ours { blame } else { 0.0 }
        };
        self.present().min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|shirt| shirt.team)
    }

    /// The teams of those lately seen with a ball at `place` at their feet.
    pub(super) fn within_reach(&self, place: Vector) -> impl Iterator<Item = Team> {
        let near = move |shirt: &&Shirt| {
            shirt.track.age() <= 3 && shirt.track.position().distance(place) < 1.1
        };
        self.present().filter(near).map(|shirt| shirt.team)
    }

    /// The only team with a player in reach of a ball at `place`.
    pub(super) fn holder(&self, place: Vector) -> Option<Team> {
        let mut teams = self.within_reach(place);
        teams.next().filter(|&first| teams.all(|team| team == first))
    }

    pub(super) fn clouds(&self) -> impl Iterator<Item = Cloud> {
        self.present().map(|shirt| {
            shirt.track.cloud(match shirt.team {
                Team::Ours => Object::Teammate(shirt.number),
                Team::Theirs => Object::Opponent(shirt.number),
            })
        })
    }

    pub(super) fn estimates(&self, team: Team) -> impl Iterator<Item = Other> {
        self.present().filter(move |shirt| shirt.team == team).map(|shirt| Other {
            number: shirt.number,
            goalie: shirt.goalie,
            player_type: shirt.player_type,
            ..shirt.track.estimate()
        })
    }
}

impl Shirt {
    fn surprise(&self, sighting: &PlayerSighting, cell: &Cell) -> f64 {
        if sighting.team.is_some_and(|team| team != self.team) {
            return f64::INFINITY;
        }
        if !self.track.is_lost() {
            return self.track.surprise(cell);
        }
        // Of those who are lost, the goalie is the likeliest in front of his goal and the least
        // likely elsewhere. Someone felt but not seen is safer taken for an opponent.
        let own_end = if self.team == Team::Ours { -1.0 } else { 1.0 };
        let in_goal = cell.centre.x * own_end > 44.0 && cell.centre.y.abs() < 10.0;
        let misplaced = self.goalie != in_goal;
        let presumed = sighting.team.is_none() && self.team == Team::Ours;
        ANYWHERE + 2.0 * f64::from(misplaced) + f64::from(presumed)
    }
}
