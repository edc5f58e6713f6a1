//! Plane vectors in metres and angles in degrees. Positive angles turn +x toward +y.

use std::ops::{Add, AddAssign, Neg, Sub};

pub type Vector = nalgebra::Vector2<f64>;

pub const ORIGIN: Vector = vector(0.0, 0.0);

#[inline(always)]
pub const fn vector(x: f64, y: f64) -> Vector {
    Vector::new(x, y)
}

/// A direction, kept in [-180°, 180°].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angle(f64);

impl Angle {
    pub const ZERO: Self = Self(0.0);
    pub const HALF_TURN: Self = Self(180.0);

    pub fn new(degrees: f64) -> Self {
        if degrees.abs() <= 180.0 {
            Self(degrees)
        } else {
            Self(degrees - 360.0 * (degrees / 360.0).round_ties_even())
        }
    }

    pub fn degrees(self) -> f64 {
        self.0
    }

    /// The size of the angle in degrees, from 0 to 180.
    pub fn abs(self) -> f64 {
        self.0.abs()
    }

    /// The vector of length one in this direction.
    pub fn unit(self) -> Vector {
        let (sine, cosine) = libm::sincos(self.0.to_radians());
        vector(cosine, sine)
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.0 + other.0)
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.0 - other.0)
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The plane geometry that nalgebra leaves out.
pub trait Plane {
    /// The direction of this vector; zero for the zero vector.
    fn direction(self) -> Angle;
    /// Turned by the direction of the unit vector `by`: from a body's frame to the pitch's.
    fn rotated(self, by: Vector) -> Vector;
    /// The inverse of [`Plane::rotated`].
    fn unrotated(self, by: Vector) -> Vector;
    fn distance(self, other: Vector) -> f64;
    /// The unit vector toward `other`; +x if the two coincide.
    fn toward(self, other: Vector) -> Vector;
    /// Shortened, if need be, to this length.
    fn capped(self, length: f64) -> Vector;
    /// Bounced off a wall with this unit normal.
    fn reflected(self, normal: Vector) -> Vector;
    /// The nearest point on the segment.
    fn nearest_on(self, start: Vector, end: Vector) -> Vector;
}

impl Plane for Vector {
    #[inline(always)]
    fn direction(self) -> Angle {
        // Adding zero turns -0 into 0, which keeps a stopped object from pointing backward.
        Angle(libm::atan2(self.y, self.x + 0.0).to_degrees())
    }

    #[inline(always)]
    fn rotated(self, by: Vector) -> Vector {
        vector(self.x * by.x - self.y * by.y, self.x * by.y + self.y * by.x)
    }

    #[inline(always)]
    fn unrotated(self, by: Vector) -> Vector {
        self.rotated(vector(by.x, -by.y))
    }

    #[inline(always)]
    fn distance(self, other: Vector) -> f64 {
        (self - other).norm_squared().sqrt()
    }

    #[inline(always)]
    fn toward(self, other: Vector) -> Vector {
        let distance = self.distance(other);
        if distance > 1e-12 { (other - self) / distance } else { vector(1.0, 0.0) }
    }

    #[inline(always)]
    fn capped(self, length: f64) -> Vector {
        let squared = self.norm_squared();
        self * if squared > length * length { length / squared.sqrt() } else { 1.0 }
    }

    #[inline(always)]
    fn reflected(self, normal: Vector) -> Vector {
        self - normal * (2.0 * self.dot(&normal))
    }

    #[inline(always)]
    fn nearest_on(self, start: Vector, end: Vector) -> Vector {
        let span = end - start;
        let share = (self - start).dot(&span) / span.norm_squared().max(1e-12);
        start + span * share.clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use approx::assert_abs_diff_eq;

    #[test]
    fn angles_wrap() {
        assert_eq!((Angle::new(170.0) + Angle::new(30.0)).degrees(), -160.0);
        assert_eq!((Angle::new(-170.0) - Angle::new(170.0)).degrees(), 20.0);
        assert_eq!(Angle::new(725.0).degrees(), 5.0);
    }

    #[test]
    fn rotation_turns_x_toward_y_and_back() {
        let quarter = Angle::new(90.0).unit();
        assert_abs_diff_eq!(vector(2.0, 0.0).rotated(quarter), vector(0.0, 2.0), epsilon = 1e-12);
        assert_abs_diff_eq!(vector(0.0, 2.0).unrotated(quarter), vector(2.0, 0.0), epsilon = 1e-12);
    }
}
