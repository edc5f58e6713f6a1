//! A sum of curves, one for each feature: quick to evaluate, and each part can be drawn.

use arrayvec::ArrayVec;

/// The evenly spaced points between which a curve is straight. It is level beyond the outer two.
pub const KNOTS: usize = 9;
const MOST_FEATURES: usize = 16;

/// A number that describes a situation, and the range over which it tells situations apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feature {
    pub name: &'static str,
    pub help: &'static str,
    pub range: [f32; 2],
    pub trend: Trend,
}

/// What more of a feature does for the team, all else being equal.
///
/// Features go together in ways that a choice does not bring about, and a planner that compares
/// thousands of options finds every slope that points the wrong way. So a fit keeps to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Good,
    Bad,
    Either,
}

/// Each feature of one situation, counted in knots from the start of its range.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading(ArrayVec<f32, MOST_FEATURES>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Additive {
    pub curves: Vec<[f32; KNOTS]>,
}

impl Feature {
    /// Its value at a knot, or between two.
    pub fn at(&self, knot: f32) -> f32 {
        self.range[0] + (self.range[1] - self.range[0]) * knot / (KNOTS - 1) as f32
    }
}

impl Reading {
    #[inline(always)]
    pub fn new<const N: usize>(features: &[Feature; N], values: [f64; N]) -> Self {
        let last = (KNOTS - 1) as f32;
        let knot = |index: usize| {
            let [from, to] = features[index].range;
            // Not `clamp`, which would let a NaN through.
            ((values[index] as f32 - from) * (last / (to - from))).max(0.0).min(last)
        };
        Self((0..N).map(knot).collect())
    }

    /// For each feature, the knot before it and the share of the way to the next.
    #[inline(always)]
    pub fn segments(&self) -> impl Iterator<Item = (usize, f32)> + Clone {
        self.0.iter().map(|&place| {
            let knot = (place as usize).min(KNOTS - 2);
            (knot, place - knot as f32)
        })
    }
}

impl Additive {
    #[inline]
    pub fn sum(&self, reading: &Reading) -> f64 {
        let heights = self.curves.iter().zip(reading.segments());
        let heights = heights
            .map(|(curve, (knot, share))| curve[knot] + share * (curve[knot + 1] - curve[knot]));
        f64::from(heights.sum::<f32>())
    }

    /// With the sum taken as log odds.
    #[inline]
    pub fn chance(&self, reading: &Reading) -> f64 {
        1.0 / (1.0 + f64::from(libm::expf(-self.sum(reading) as f32)))
    }
}

/// The log odds of a chance: the form in which a hand-set chance is a feature.
pub fn log_odds(chance: f64) -> f64 {
    f64::from(libm::logf((chance.max(1e-6) / (1.0 - chance).max(1e-6)) as f32))
}

/// Declares the features of a kind of situation, as a struct with their names.
macro_rules! features {
    ($(#[$meta:meta])* $kind:ident { $(#[doc = $help:literal] $name:ident: $from:literal..$to:literal $trend:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $kind {
            $(#[doc = $help] pub $name: f64,)*
        }

        impl $kind {
            pub const FEATURES: [$crate::model::fitted::Feature; [$($from),*].len()] =
                [$($crate::model::fitted::Feature {
                    name: stringify!($name),
                    help: $help,
                    range: [$from, $to],
                    trend: $crate::model::fitted::Trend::$trend,
                }),*];

            #[inline]
            pub fn reading(&self) -> $crate::model::fitted::Reading {
                $crate::model::fitted::Reading::new(&Self::FEATURES, [$(self.$name),*])
            }
        }
    };
}
pub(in crate::model) use features;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_is_straight_between_its_knots_and_level_beyond_them() {
        let feature = Feature { name: "x", help: "", range: [-8.0, 8.0], trend: Trend::Either };
        let square = std::array::from_fn(|knot| feature.at(knot as f32) * feature.at(knot as f32));
        let model = Additive { curves: vec![square] };
        let at = |x| model.sum(&Reading::new(&[feature], [x]));
        assert_eq!([at(4.0), at(5.0), at(8.0), at(-99.0)], [16.0, 26.0, 64.0, 64.0]);
        assert!(at(f64::NAN).is_finite());
    }
}
