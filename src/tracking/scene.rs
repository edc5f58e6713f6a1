//! Simulated people and sensors, to try the tracker where the truth is known.

use rand::{RngExt, SeedableRng};

use super::clear::{Score, Scorer, within_a_metre};
use super::live::{Error, Input, Live, Sighting};
use super::sets::{Random, Settings};
use super::view::turned;
use super::{Point, Pose, Sector, Sensor, View};

/// Frames a second.
pub const RATE: f64 = 10.0;

/// The detector, which is on purpose not quite the one that the tracker assumes.
const NOISE: f64 = 0.1;
const RECALL: f64 = 0.85;
const FALSE_EACH_FRAME: f64 = 0.5;
/// Someone is hidden if another stands this near the line of sight.
const SHOULDER: f64 = 0.2;

/// What a sensor reported, and where everyone was.
#[derive(Clone, Debug)]
pub struct Frame {
    pub input: Input,
    pub sensor: Sensor,
    pub people: Vec<(u64, Point<2>)>,
}

#[derive(Clone, Debug)]
struct Walker {
    id: u64,
    position: Point<2>,
    velocity: Point<2>,
    goal: Point<2>,
    speed: f64,
}

impl Walker {
    /// Toward his goal, around the others, and never quite straight.
    fn step(&mut self, others: &[(u64, Point<2>)], random: &mut Random) {
        let wish = (self.goal - self.position).cap_magnitude(self.speed);
        let mut push = (wish - self.velocity) * 1.5 + normal(random);
        for (_, other) in others.iter().filter(|(id, _)| *id != self.id) {
            let away = self.position - other;
            push += away * (6.0 * (1.0 - away.norm()).max(0.0) / away.norm().max(0.01));
        }
        self.velocity += push / RATE;
        self.position += self.velocity / RATE;
    }
}

fn normal(random: &mut Random) -> Point<2> {
    let radius = (-2.0 * libm::log(1.0 - random.random::<f64>())).sqrt();
    toward(radius, random.random_range(0.0..360.0))
}

fn toward(distance: f64, degrees: f64) -> Point<2> {
    turned([distance, 0.0].into(), degrees)
}

fn places(walkers: &[Walker]) -> Vec<(u64, Point<2>)> {
    walkers.iter().map(|walker| (walker.id, walker.position)).collect()
}

/// Moves everyone, and looks.
fn observe(frame: usize, sensor: Sensor, walkers: &mut [Walker], random: &mut Random) -> Frame {
    let before = places(walkers);
    walkers.iter_mut().for_each(|walker| walker.step(&before, random));
    let (people, Sensor { pose, sector }) = (places(walkers), sensor);
    let own: Vec<_> = people.iter().map(|(_, place)| pose.to_own(*place)).collect();
    let mut seen = Vec::new();
    for (place, (_, in_world)) in own.iter().zip(&people) {
        let hides = |other: &Point<2>| {
            other.norm() < place.norm()
                && other.dot(place) > 0.0
                && other.perp(place).abs() < SHOULDER * place.norm()
        };
        if sensor.covers(*in_world) && !own.iter().any(hides) && random.random_bool(RECALL) {
            seen.push((place + normal(random) * NOISE, random.random::<f64>().sqrt()));
        }
    }
    for _ in 0..4 {
        if random.random_bool(FALSE_EACH_FRAME / 4.0) {
            let distance = sector.range * random.random::<f64>().sqrt();
            let place = toward(distance, sector.angle * random.random_range(-0.5..0.5));
            seen.push((place, 1.0 - random.random::<f64>().sqrt()));
        }
    }
    let sighting = |(place, confidence): (Point<2>, f64)| Sighting {
        x: place.x,
        y: place.y,
        confidence: Some(confidence),
        deviation: None,
    };
    let (time, detections) = (frame as f64 / RATE, seen.into_iter().map(sighting).collect());
    let input = Input { version: None, time, pose: Some(pose), view: Some(sector), detections };
    Frame { input, sensor, people }
}

/// A round plaza 20 m across, with a sensor in its middle. `count` people cross it, a third of them
/// by way of a second place in it, and a new one comes for each who leaves.
pub fn plaza(count: usize, seed: u64) -> impl Iterator<Item = Frame> {
    const RADIUS: f64 = 10.0;
    let mut random = Random::seed_from_u64(seed);
    let sector = Sector { range: RADIUS, ..Sector::default() };
    let rim = |random: &mut Random| toward(RADIUS + 1.0, random.random_range(0.0..360.0));
    let inside = move |random: &mut Random| rim(random) * 0.9 * random.random::<f64>().sqrt();
    let mut ids = 1..;
    let mut walker = move |position, random: &mut Random| Walker {
        id: ids.next().unwrap_or_default(),
        position,
        velocity: Point::zeros(),
        goal: if random.random_bool(1.0 / 3.0) { inside(random) } else { rim(random) },
        speed: random.random_range(0.6..1.7),
    };
    let mut walkers: Vec<_> =
        (0..count).map(|_| walker(inside(&mut random), &mut random)).collect();
    (0..).map(move |frame| {
        for one in walkers.iter_mut().filter(|one| (one.goal - one.position).norm() < 0.5) {
            if one.position.norm() < RADIUS {
                one.goal = rim(&mut random);
            } else {
                *one = walker(rim(&mut random), &mut random);
            }
        }
        observe(frame, Sensor { pose: Pose::default(), sector }, &mut walkers, &mut random)
    })
}

/// How the person whom a robot follows comes to be out of its view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    /// The robot turns to look behind it.
    RobotTurns,
    /// He steps aside, out of the view, and comes back.
    PersonLeaves,
}

/// When the absence starts, and how long the scene goes on after it, in seconds.
const PRELUDE: f64 = 5.0;
const SEQUEL: f64 = 8.0;

/// A robot with a view of 70° and 8 m drives along +x behind person 1, and loses sight of him for
/// about `seconds`. Person 2 walks further ahead and to the right.
pub fn errand(absence: Absence, seconds: f64, seed: u64) -> impl Iterator<Item = Frame> {
    const PACE: f64 = 0.6;
    let mut random = Random::seed_from_u64(seed);
    let sector = Sector { angle: 70.0, range: 8.0, near: 0.4 };
    let starts = [Point::from([3.0, 0.5]), [5.5, -2.0].into()];
    let mut walkers = [1, 2].map(|id| {
        let position = starts[id as usize - 1];
        Walker { id, position, velocity: [PACE, 0.0].into(), goal: position, speed: 1.4 }
    });
    (0..((PRELUDE + seconds + SEQUEL) * RATE) as usize).map(move |frame| {
        let time = frame as f64 / RATE;
        // From 0 to 1 in a second, and back in the second after the absence.
        let away = (time - PRELUDE).min(PRELUDE + seconds + 1.0 - time).clamp(0.0, 1.0);
        let (turn, aside) = if absence == Absence::RobotTurns { (away, 0.0) } else { (0.0, away) };
        let heading = 150.0 * turn + 5.0 * libm::sin(time);
        let pose = Pose { x: PACE * time, y: 0.0, heading };
        for (walker, start) in walkers.iter_mut().zip(starts) {
            walker.goal = pose.position() + start + Point::from([PACE, 0.0]);
        }
        walkers[0].goal.y += 3.5 * aside;
        observe(frame, Sensor { pose, sector }, &mut walkers, &mut random)
    })
}

/// Tracks the start of a [`plaza`], and scores those in view, who match within a metre.
pub fn watch(count: usize, frames: usize, settings: Settings, seed: u64) -> Result<Score, Error> {
    let (mut tracker, mut scorer) = (Live::new(settings, !seed)?, Scorer::default());
    for frame in plaza(count, seed).take(frames) {
        let (ids, guesses): (Vec<_>, Vec<_>) = frame.tracks(&mut tracker)?.into_iter().unzip();
        let people = frame.people.iter().filter(|(_, place)| frame.sensor.covers(*place));
        let (truth, places): (Vec<_>, Vec<_>) = people.copied().unzip();
        scorer.add(&truth, &ids, &|a, b| within_a_metre(places[a], guesses[b]));
    }
    Ok(scorer.score())
}

#[derive(Clone, Copy, Debug)]
pub struct Reunion {
    pub seconds_away: f64,
    /// Whether the track on him at the end is the one that was on him before he went.
    pub kept_identity: bool,
}

/// Tracks an [`errand`].
pub fn follow(
    absence: Absence,
    seconds: f64,
    settings: Settings,
    seed: u64,
) -> Result<Reunion, Error> {
    let mut tracker = Live::new(settings, !seed)?;
    let (mut before, mut after, mut seconds_away) = (None, None, 0.0);
    for frame in errand(absence, seconds, seed) {
        let (place, tracks) = (frame.people[0].1, frame.tracks(&mut tracker)?);
        after = tracks.iter().find(|track| within_a_metre(place, track.1).is_some()).map(|t| t.0);
        if frame.input.time < PRELUDE {
            before = after;
        }
        seconds_away += f64::from(!frame.sensor.covers(place)) / RATE;
    }
    Ok(Reunion { seconds_away, kept_identity: before.is_some() && before == after })
}

impl Frame {
    /// Gives it to the tracker, and takes the tracks that are in view.
    fn tracks(&self, tracker: &mut Live) -> Result<Vec<(u64, Point<2>)>, Error> {
        let tracks = tracker.step(&self.input)?.tracks.into_iter().filter(|track| track.in_view);
        let places = tracks.map(|track| (track.id, [track.x, track.y].into()));
        Ok(places.filter(|(_, place)| self.sensor.covers(*place)).collect())
    }
}
