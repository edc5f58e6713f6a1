//! The likelihood of one frame's detections under any set of people.
//!
//! It is a product over clusters of people who compete for detections. Particles share people, and
//! so clusters, and each is summed once.

use std::collections::HashMap;

use rand::RngExt;
use smallvec::{SmallVec, smallvec};

use super::clusters::{Indices, clusters};
use super::person::{Outlook, Person};
use super::terms::{Table, Term, total_gain};
use super::{Detection, Random, Set, Settings};

/// A pair is left out when its rivals are this many times as likely.
const OUTCLASSED: f64 = 1000.0;
/// No detector is surer than this.
const SUREST: f64 = 0.99;
/// A member is sure of a detection that is his with more than this chance.
const SURE: f64 = 0.8;

pub struct Likelihood<'a> {
    pub people: Vec<(Person, Outlook)>,
    pub detections: &'a [Detection],
    pub settings: &'a Settings,
    /// For each person, the detections that may be his.
    links: Vec<Indices>,
    sums: Vec<Sum>,
    known: HashMap<Indices, usize>,
}

/// The likelihood of one cluster.
struct Sum {
    log: f64,
    gain: f64,
    terms: Vec<Term>,
    chances: Vec<f64>,
    detections: Indices,
}

/// The likelihood of one set.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// Its logarithm, less that of the empty set.
    pub log: f64,
    /// Each cluster's sum, and its members' places in the set.
    parts: SmallVec<[(usize, Indices); 2]>,
}

impl<'a> Likelihood<'a> {
    /// `shares` says in what share of the particles each person is.
    pub fn new(
        people: Vec<(Person, Outlook)>,
        shares: &[f64],
        detections: &'a [Detection],
        settings: &'a Settings,
    ) -> Self {
        let (links, sums, known) = Default::default();
        let mut this = Self { people, detections, settings, links, sums, known };
        let claims: Vec<_> = (0..shares.len()).map(|person| this.claims(person)).collect();
        let mut demands = vec![1.0; detections.len()];
        for (claims, share) in claims.iter().zip(shares) {
            claims.iter().for_each(|&(detection, claim)| demands[detection] += share * claim);
        }
        let links = claims.into_iter().map(|claims| {
            let strong =
                claims.into_iter().filter(|&(one, claim)| claim * OUTCLASSED > demands[one]);
            strong.map(|(detection, _)| detection).collect()
        });
        this.links = links.collect();
        this
    }

    /// The odds that each detection near a person is his, if he had no rivals.
    fn claims(&self, person: usize) -> SmallVec<[(usize, f64); 4]> {
        let odds = |one| self.pair(person, one) / (self.miss(person) * self.clutter(one));
        let all = (0..self.detections.len()).map(|detection| (detection, odds(detection)));
        let mut claims: SmallVec<[_; 4]> = all.filter(|&(_, odds)| odds > 0.0).collect();
        let total: f64 = claims.iter().map(|(_, odds)| odds).sum();
        claims.iter_mut().for_each(|(_, odds)| *odds /= 1.0 + (total - *odds));
        claims
    }

    /// Adds someone who can have made only this detection, and gives his number.
    pub fn add_newcomer(&mut self, person: Person, detection: usize) -> usize {
        self.people.push((person, Outlook::of_newcomer(self.settings)));
        self.links.push(smallvec![detection]);
        self.people.len() - 1
    }

    pub fn links(&self, person: usize) -> &[usize] {
        &self.links[person]
    }

    fn miss(&self, person: usize) -> f64 {
        let (person, outlook) = &self.people[person];
        person.miss(outlook)
    }

    fn clutter(&self, detection: usize) -> f64 {
        2.0 * (1.0 - self.detections[detection].confidence.min(SUREST)) * self.settings.clutter
    }

    fn pair(&self, person: usize, detection: usize) -> f64 {
        let ((person, outlook), detection) = (&self.people[person], &self.detections[detection]);
        2.0 * detection.confidence.min(SUREST) * person.explains(outlook, detection)
    }

    /// With every pair, or only with those that are linked.
    pub fn table(&self, people: &[usize], detections: &[usize], every_pair: bool) -> Table {
        let row = |&person: &usize| {
            detections.iter().map(move |detection| {
                let counts = every_pair || self.links[person].contains(detection);
                if counts { self.pair(person, *detection) } else { 0.0 }
            })
        };
        Table {
            misses: people.iter().map(|&person| self.miss(person)).collect(),
            clutter: detections.iter().map(|&detection| self.clutter(detection)).collect(),
            pairs: people.iter().flat_map(row).collect(),
        }
    }

    pub fn explain(&mut self, set: &Set) -> Explanation {
        let mut wishes = SmallVec::<[(usize, usize); 16]>::new();
        for (place, member) in set.iter().enumerate() {
            wishes.extend(self.links[member.person].iter().map(|&detection| (detection, place)));
        }
        wishes.sort_unstable();
        let rivals = wishes.windows(2).filter(|two| two[0].0 == two[1].0);
        let (cluster_of, count) = clusters(set.len(), rivals.map(|two| (two[0].1, two[1].1)));
        let mut parts: SmallVec<[(usize, Indices); 2]> = smallvec![Default::default(); count];
        cluster_of.iter().enumerate().for_each(|(place, &cluster)| parts[cluster].1.push(place));
        for (sum, places) in &mut parts {
            places.sort_unstable_by_key(|&place| set[place].person);
            *sum = self.sum(places.iter().map(|&place| set[place].person).collect());
        }
        Explanation { log: parts.iter().map(|&(sum, _)| self.sums[sum].log).sum(), parts }
    }

    fn sum(&mut self, people: Indices) -> usize {
        if let Some(&sum) = self.known.get(&people) {
            return sum;
        }
        let mut detections: Indices =
            people.iter().flat_map(|&person| &self.links[person]).copied().collect();
        detections.sort_unstable();
        detections.dedup();
        let table = self.table(&people, &detections, false);
        let terms = table.terms(self.settings.pruning);
        let gain = total_gain(&terms);
        let log = gain + table.misses.iter().map(|&miss| libm::log(miss)).sum::<f64>();
        let chances = terms.iter().map(|term| libm::exp(term.gain - gain)).collect();
        self.sums.push(Sum { log, gain, terms, chances, detections });
        self.known.insert(people, self.sums.len() - 1);
        self.sums.len() - 1
    }

    /// Gives the members their detections: by the best association, or by one drawn by its weight.
    pub fn associate(&self, set: &mut Set, how: &Explanation, mut random: Option<&mut Random>) {
        for (sum, places) in &how.parts {
            let Sum { terms, chances, detections, .. } = &self.sums[*sum];
            let mut rest = random.as_mut().map_or(0.0, |random| random.random::<f64>());
            let drawn = chances.iter().position(|chance| {
                rest -= chance;
                rest < 0.0
            });
            let columns = &terms[drawn.unwrap_or(0)].detections;
            for (row, (&place, &column)) in places.iter().zip(columns).enumerate() {
                let alike = terms.iter().zip(chances).filter(|(t, _)| t.detections[row] == column);
                set[place].is_sure = alike.map(|(_, chance)| chance).sum::<f64>() > SURE;
                set[place].detection = detections.get(column).copied();
            }
        }
    }

    /// How many terms were summed for it, and their gain.
    pub fn effort(&self, how: &Explanation) -> (usize, f64) {
        let sums = how.parts.iter().map(|&(sum, _)| &self.sums[sum]);
        sums.fold((0, 0.0), |(terms, gain), sum| (terms + sum.terms.len(), gain + sum.gain))
    }
}
