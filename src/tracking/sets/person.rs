//! One object of a particle. Its history of detections is sampled; its position and velocity,
//! given that history, are a Gaussian.

use std::f64::consts::TAU;

use nalgebra::{Matrix2, Matrix4};
use rand::RngExt;

use super::{Detection, Random, Settings};
use crate::tracking::{Gaussian, Point, View};

/// How often in a second someone goes behind scenery, and comes out again.
const HIDING: f64 = 0.2;
const EMERGING: f64 = 2.0;
/// Beyond this squared distance in deviations, a detection is not his.
const FAR: f64 = 40.0;
/// The deviation of a detection's size from his, and how much a wild one still counts.
const SIZE_NOISE: f64 = 0.15;
const ODD_SIZE: f64 = 0.01;
/// The share of his size that a new detection replaces.
pub const RESIZING: f64 = 0.3;

/// At the edge of the view a Gaussian is taken as a mixture of equally likely narrower ones. These
/// are their centres, in deviations, and the share of the variance that lies between them.
const PIECES: [[f64; 2]; 8] = {
    let slant = std::f64::consts::FRAC_1_SQRT_2;
    [
        [1.0, 0.0],
        [-1.0, 0.0],
        [0.0, 1.0],
        [0.0, -1.0],
        [slant, slant],
        [-slant, slant],
        [slant, -slant],
        [-slant, -slant],
    ]
};
const BETWEEN_PIECES: f64 = 0.5;

/// What became of a person in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    Detected(usize),
    Missed,
    /// Missed at the edge of the view, and taken to be in this piece.
    MissedIn(usize),
}

#[derive(Clone, Debug)]
pub struct Person {
    /// x, y and their velocities.
    pub state: Gaussian<4>,
    /// The chance that no scenery hides him. It makes misses come in runs.
    exposed: f64,
    /// A running mean of his detections' sizes.
    size: Option<f64>,
}

/// What time does to everyone: the velocity forgets itself, and is pushed at random.
pub struct Motion {
    transition: Matrix4<f64>,
    noise: Matrix4<f64>,
    /// What remains of the knowledge of who is hidden.
    recollection: f64,
}

impl Motion {
    pub fn new(seconds: f64, settings: &Settings) -> Self {
        let (span, spans) = (settings.persistence, seconds / settings.persistence);
        let lost = -libm::expm1(-spans);
        let place = span * span * (2.0 * (spans - lost) - lost * lost).max(0.0);
        let (both, pace) = (span * lost * lost, lost * (2.0 - lost));
        let on_each_axis = |one: Matrix2<f64>| one.kronecker(&Matrix2::identity());
        Self {
            transition: on_each_axis(Matrix2::new(1.0, span * lost, 0.0, 1.0 - lost)),
            noise: on_each_axis(Matrix2::new(place, both, both, pace))
                * (settings.speed * settings.speed),
            recollection: libm::exp(-(HIDING + EMERGING) * seconds),
        }
    }
}

/// What a frame is expected to show of one person.
#[derive(Clone, Debug)]
pub struct Outlook {
    /// A bit for each of the pieces that is in view.
    in_view: u16,
    survival: f64,
    /// The chance of a detection, if he is in view and no scenery hides him.
    recall: f64,
}

impl Person {
    pub fn at(place: Point<2>, deviation: f64, settings: &Settings) -> Self {
        let deviations = [deviation, deviation, settings.speed, settings.speed].into();
        Self {
            state: Gaussian::independent(place.push(0.0).push(0.0), deviations),
            exposed: 1.0,
            size: None,
        }
    }

    pub fn place(&self) -> Gaussian<2> {
        let covariance = self.state.covariance.fixed_view::<2, 2>(0, 0).into();
        Gaussian { mean: self.state.mean.xy(), covariance }
    }

    pub fn advance(&mut self, motion: &Motion) {
        let Gaussian { mean, covariance } = &mut self.state;
        *mean = motion.transition * *mean;
        *covariance =
            motion.transition * *covariance * motion.transition.transpose() + motion.noise;
        let usual = EMERGING / (HIDING + EMERGING);
        self.exposed = usual + (self.exposed - usual) * motion.recollection;
    }

    /// `unshaded` is the chance that nobody stands in the way.
    pub fn outlook(
        &self,
        view: &dyn View,
        unshaded: f64,
        seconds: f64,
        settings: &Settings,
    ) -> Outlook {
        let place = self.place();
        let root = place.root();
        let covered = PIECES.map(|piece| view.covers(place.mean + root * Point::from(piece)));
        let in_view = covered.iter().rfold(0, |bits, &covered| bits << 1 | u16::from(covered));
        let mut outlook = Outlook { in_view, survival: 1.0, recall: settings.recall * unshaded };
        let rate = outlook.share() * settings.deaths + (1.0 - outlook.share()) / settings.memory;
        outlook.survival = libm::exp(-rate * seconds);
        outlook
    }

    /// The chance that he is dead or goes undetected.
    pub fn miss(&self, outlook: &Outlook) -> f64 {
        1.0 - outlook.survival * self.exposed * outlook.recall * outlook.share()
    }

    /// Draws why he went undetected. None if he is dead.
    pub fn excuse(&self, outlook: &Outlook, random: &mut Random) -> Option<Fate> {
        let mut rest = random.random::<f64>() * self.miss(outlook) / outlook.survival;
        let piece = (0..PIECES.len()).find(|&piece| {
            rest -= (1.0 - self.exposed * outlook.recall_in(piece)) / PIECES.len() as f64;
            rest < 0.0
        })?;
        let is_at_edge = outlook.share() > 0.0 && outlook.share() < 1.0;
        Some(if is_at_edge { Fate::MissedIn(piece) } else { Fate::Missed })
    }

    /// The density of his being detected just there.
    pub fn explains(&self, outlook: &Outlook, detection: &Detection) -> f64 {
        let Gaussian { mean, covariance } = self.place();
        let (spread, gap) = (covariance + detection.place.covariance, detection.place.mean - mean);
        let volume = spread.m11 * spread.m22 - spread.m12 * spread.m21;
        let squares = spread.m22 * gap.x * gap.x - 2.0 * spread.m12 * gap.x * gap.y
            + spread.m11 * gap.y * gap.y;
        if volume <= 0.0 || squares > FAR * volume {
            return 0.0;
        }
        let density = libm::exp(-squares / volume / 2.0) / (TAU * volume.sqrt());
        let likeness = self.size.zip(detection.size).map_or(1.0, |(his, seen)| {
            let gap = (seen - his) / SIZE_NOISE;
            ODD_SIZE + libm::exp(-gap * gap / 2.0)
        });
        outlook.survival * self.exposed * outlook.recall * density * likeness
    }

    pub fn after(&self, fate: Fate, outlook: &Outlook, detections: &[Detection]) -> Self {
        let (state, recall) = match fate {
            Fate::Detected(detection) => return self.detected(&detections[detection]),
            Fate::Missed => (self.state, outlook.recall_in(0)),
            Fate::MissedIn(piece) => {
                let lever = self.state.root().fixed_columns::<2>(0).into_owned();
                let mean = self.state.mean + lever * Point::from(PIECES[piece]);
                let covariance = self.state.covariance - lever * lever.transpose() * BETWEEN_PIECES;
                (Gaussian { mean, covariance }, outlook.recall_in(piece))
            }
        };
        Self {
            state,
            exposed: self.exposed * (1.0 - recall) / (1.0 - self.exposed * recall),
            ..*self
        }
    }

    fn detected(&self, detection: &Detection) -> Self {
        // Two independent readings of unit deviation.
        let root = detection.place.root();
        let normals = [[1.0 / root.m11, 0.0], [-root.m21 / root.m11 / root.m22, 1.0 / root.m22]];
        let state = normals.into_iter().fold(self.state, |state, [x, y]| {
            let reading = detection.place.mean.dot(&Point::from([x, y]));
            state.observed(&[x, y, 0.0, 0.0].into(), reading, 1.0)
        });
        let both = self.size.zip(detection.size);
        let size = both.map(|(old, new)| old + (new - old) * RESIZING).or(detection.size);
        Self { state, exposed: 1.0, size }
    }
}

impl Outlook {
    /// For someone who is supposed only because he was detected.
    pub fn of_newcomer(settings: &Settings) -> Self {
        Self { in_view: (1 << PIECES.len()) - 1, survival: 1.0, recall: settings.recall }
    }

    fn recall_in(&self, piece: usize) -> f64 {
        self.recall * f64::from(self.in_view >> piece & 1)
    }

    /// The chance that he is in view.
    fn share(&self) -> f64 {
        f64::from(self.in_view.count_ones()) / PIECES.len() as f64
    }
}
