//! Particle filtering over sets: each particle is a whole set of people.
//!
//! A frame moves everyone, and splits the scene into groups that share no detection. Each group is
//! refined with newcomers, weighed, resampled and labelled apart, so that a few particles serve a
//! crowd. An identity is the pool of the members who bear one label.

mod audit;
mod clusters;
mod correction;
mod density;
mod identify;
mod likelihood;
mod person;
mod settings;
mod shade;
mod terms;

use std::collections::HashMap;

use rand::SeedableRng;
use smallvec::SmallVec;

use super::{Gaussian, Point, View};
pub use audit::Audit;
use correction::Group;
use likelihood::Likelihood;
pub(super) use person::RESIZING;
use person::{Fate, Motion, Person};
pub use settings::{OutOfRange, Settings};
pub(super) use shade::HEIGHT;
pub use terms::Pruning;

/// The most detections that a reader lets into one frame.
pub const MOST_DETECTIONS: usize = 500;

pub(super) type Random = rand::rngs::Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detection {
    /// On the ground, in metres.
    pub place: Gaussian<2>,
    /// From 0 to 1; a half says nothing.
    pub confidence: f64,
    /// The logarithm of how large it looks, which changes slowly for one person.
    pub size: Option<f64>,
}

impl Detection {
    /// The confidence to take when a detector gives none.
    pub const UNSCORED: f64 = 0.75;

    pub fn round(place: Point<2>, deviation: f64, confidence: f64) -> Self {
        Self {
            place: Gaussian::independent(place, Point::repeat(deviation)),
            confidence,
            size: None,
        }
    }
}

/// An identity in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Track {
    /// From 1, in order of first report.
    pub id: u64,
    pub position: Point<2>,
    pub velocity: Point<2>,
    /// The root mean square error to expect of the position.
    pub spread: f64,
    /// The share of the particles that hold him.
    pub confidence: f64,
    /// Whether enough of them have him in view. If so, the position is theirs alone.
    pub in_view: bool,
    /// The detection that most of them take for his.
    pub detection: Option<usize>,
}

/// A person in a particle. Particles share people who have the same history.
#[derive(Clone, Copy, Debug)]
struct Member {
    person: usize,
    label: usize,
    detection: Option<usize>,
    /// Whether, within his particle, there was little doubt of that.
    is_sure: bool,
}

type Set = SmallVec<[Member; 3]>;

/// The filter. Give it each frame with [`Tracker::step`].
#[derive(Clone, Debug)]
pub struct Tracker {
    settings: Settings,
    random: Random,
    people: Vec<Person>,
    particles: Vec<Set>,
    /// For each label, its id once it has been reported.
    ids: Vec<Option<u64>>,
    last_id: u64,
    tracks: Vec<Track>,
    audit: Audit,
}

impl Tracker {
    pub fn new(settings: Settings, seed: u64) -> Result<Self, OutOfRange> {
        settings.check()?;
        let (people, ids, last_id, tracks, audit) = Default::default();
        let (random, particles) =
            (Random::seed_from_u64(seed), vec![Set::new(); settings.particles]);
        Ok(Self { settings, random, people, particles, ids, last_id, tracks, audit })
    }

    /// Takes a frame, `seconds` after the last, and gives the tracks in order of id. They include
    /// people who are remembered out of view.
    pub fn step(&mut self, seconds: f64, detections: &[Detection], view: &dyn View) -> &[Track] {
        if self.people.is_empty() && detections.is_empty() {
            return &[];
        }
        let settings = self.settings;
        let mut likelihood = self.predict(seconds, detections, view, &settings);
        if settings.audit {
            self.audit.add(&self.particles[0], &mut likelihood);
        }
        let known_labels = self.ids.len();
        let groups = self.split(&mut likelihood);
        for mut group in groups {
            group.correct(&mut likelihood, &mut self.random);
            identify::identify(&mut group.sets, known_labels);
            self.particles.iter_mut().zip(group.sets).for_each(|(whole, part)| whole.extend(part));
        }
        self.update(&likelihood);
        self.report(view);
        &self.tracks
    }

    /// Empty unless the settings ask for it.
    pub fn audit(&self) -> Audit {
        self.audit
    }

    fn predict<'a>(
        &self,
        seconds: f64,
        detections: &'a [Detection],
        view: &dyn View,
        settings: &'a Settings,
    ) -> Likelihood<'a> {
        let motion = Motion::new(seconds, settings);
        let moved = |one: &Track| Track { position: one.position + one.velocity * seconds, ..*one };
        let others: Vec<Track> = self.tracks.iter().filter(|one| one.in_view).map(moved).collect();
        let people = self.people.iter().cloned().map(|mut person| {
            person.advance(&motion);
            let place = person.state.mean.xy();
            let unshaded = view.eye().map_or(1.0, |eye| shade::unshaded(place, eye, &others));
            let outlook = person.outlook(view, unshaded, seconds, settings);
            (person, outlook)
        });
        let mut shares = vec![0.0; self.people.len()];
        for member in self.particles.iter().flatten() {
            shares[member.person] += 1.0 / self.particles.len() as f64;
        }
        Likelihood::new(people.collect(), &shares, detections, settings)
    }

    /// Empties the particles into groups, and gives each detection a label for its newcomer.
    fn split(&mut self, likelihood: &mut Likelihood) -> Vec<Group> {
        let (labels, detections) = (self.ids.len(), likelihood.detections.len());
        self.ids.resize(labels + detections, None);
        let edges = self.particles.iter().flatten().flat_map(|member| {
            likelihood.links(member.person).iter().map(|link| (member.label, labels + link))
        });
        let (group_of, count) = clusters::clusters(labels + detections, edges);
        let empty = Group { sets: vec![Set::new(); self.particles.len()], newcomers: Vec::new() };
        let mut groups = vec![empty; count];
        for (index, particle) in self.particles.iter_mut().enumerate() {
            for member in particle.drain(..) {
                groups[group_of[member.label]].sets[index].push(member);
            }
        }
        for (detection, label) in (labels..labels + detections).enumerate() {
            groups[group_of[label]].newcomers.push(Member::newcomer(detection, label, likelihood));
        }
        groups
    }

    /// Corrects each person by his detection, and drops the people and labels that nobody holds.
    fn update(&mut self, likelihood: &Likelihood) {
        let (mut successors, mut labels) = (HashMap::new(), vec![None; self.ids.len()]);
        let old_ids = std::mem::take(&mut self.ids);
        let known_people = std::mem::take(&mut self.people).len();
        let mut lives_on = |member: &mut Member| {
            let (person, outlook) = &likelihood.people[member.person];
            // Death is drawn only now, among the undetected, which wastes no particle.
            let fate = match member.detection {
                Some(detection) => Fate::Detected(detection),
                None if member.person >= known_people => return None,
                None => person.excuse(outlook, &mut self.random)?,
            };
            member.person = *successors.entry((member.person, fate)).or_insert_with(|| {
                self.people.push(person.after(fate, outlook, likelihood.detections));
                self.people.len() - 1
            });
            member.label = *labels[member.label].get_or_insert_with(|| {
                self.ids.push(old_ids[member.label]);
                self.ids.len() - 1
            });
            Some(())
        };
        self.particles.iter_mut().for_each(|set| set.retain(|member| lives_on(member).is_some()));
    }

    fn report(&mut self, view: &dyn View) {
        let covered: Vec<_> =
            self.people.iter().map(|one| view.covers(one.state.mean.xy())).collect();
        let share = |count: usize| count as f64 / self.particles.len() as f64;
        let mut pools = vec![Vec::new(); self.ids.len()];
        self.particles.iter().flatten().for_each(|member| pools[member.label].push(member));
        self.tracks.clear();
        for (pool, id) in pools.iter_mut().zip(&mut self.ids) {
            let confidence = share(pool.len());
            if confidence <= self.settings.report {
                continue;
            }
            let is_shown = |member: &&Member| member.detection.is_some() || covered[member.person];
            let in_view =
                share(pool.iter().copied().filter(is_shown).count()) > self.settings.report;
            if in_view {
                pool.retain(is_shown);
            }
            let size = pool.len() as f64;
            pool.sort_by_key(|member| member.detection);
            let commonest =
                pool.chunk_by(|a, b| a.detection == b.detection).max_by_key(|c| c.len());
            let states = || pool.iter().map(|member| &self.people[member.person].state);
            let mean = states().map(|state| state.mean).sum::<Point<4>>() / size;
            let squares = states().map(|state| {
                state.covariance.m11
                    + state.covariance.m22
                    + (state.mean - mean).xy().norm_squared()
            });
            self.tracks.push(Track {
                id: *id.get_or_insert_with(|| {
                    self.last_id += 1;
                    self.last_id
                }),
                position: mean.xy(),
                velocity: [mean.z, mean.w].into(),
                spread: (squares.sum::<f64>() / size).sqrt(),
                confidence,
                in_view,
                detection: commonest.and_then(|members| members[0].detection),
            });
        }
        self.tracks.sort_by_key(|track| track.id);
    }
}
