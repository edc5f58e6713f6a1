//! Tsai's camera model, between pixels and the ground.

use std::path::Path;

use nalgebra::Matrix3;

use super::files::{Error, read};
use super::xml::{self, attribute};
use crate::tracking::{Point, View};

/// The file's lengths in a metre.
const MILLIMETRES: f64 = 1000.0;

/// A calibrated camera.
#[derive(Clone, Debug)]
pub struct Camera {
    size: Point<2>,
    centre: Point<2>,
    /// The size of a pixel on the sensor, in the unit of the focal length.
    pixel: Point<2>,
    focal: f64,
    kappa: f64,
    /// From the world's axes to its own.
    rotation: Matrix3<f64>,
    eye: Point<3>,
}

impl Camera {
    /// Reads a calibration in the XML of PETS.
    pub fn load(path: &Path) -> Result<Self, Error> {
        read(path, Self::parse)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let document = xml::parse(text)?;
        let numbers = |tag: &str, names: &[&str]| -> Result<Vec<f64>, String> {
            let node = document.descendants().find(|node| node.has_tag_name(tag));
            let node = node.ok_or(format!("no <{tag}>, which a Tsai calibration has"))?;
            names.iter().map(|name| attribute(node, name)).collect()
        };
        let sizes = numbers("Geometry", &["width", "height", "dpx", "dpy"])?;
        let lens = numbers("Intrinsic", &["focal", "sx", "kappa1", "cx", "cy"])?;
        let pose = numbers("Extrinsic", &["tx", "ty", "tz", "rx", "ry", "rz"])?;
        if sizes.iter().chain(&lens[..2]).any(|&size| size <= 0.0) {
            return Err("width, height, dpx, dpy, focal and sx must be above zero".into());
        }
        let about = |axis: usize| {
            let ((sin, cos), a, b) = (libm::sincos(pose[3 + axis]), (axis + 1) % 3, (axis + 2) % 3);
            let mut turn = Matrix3::identity();
            (turn[(a, a)], turn[(a, b)], turn[(b, a)], turn[(b, b)]) = (cos, -sin, sin, cos);
            turn
        };
        let rotation = about(2) * about(1) * about(0);
        Ok(Self {
            size: [sizes[0], sizes[1]].into(),
            centre: [lens[3], lens[4]].into(),
            pixel: [sizes[2] / lens[1], sizes[3]].into(),
            focal: lens[0],
            kappa: lens[2],
            rotation,
            eye: -rotation.tr_mul(&Point::from([pose[0], pose[1], pose[2]])) / MILLIMETRES,
        })
    }

    /// In metres. A pixel above the horizon shows no ground.
    pub fn ground(&self, pixel: Point<2>) -> Option<Point<2>> {
        let bent = (pixel - self.centre).component_mul(&self.pixel);
        let straight = bent * (1.0 + self.kappa * bent.norm_squared());
        let ray = self.rotation.tr_mul(&straight.push(self.focal));
        let reach = -self.eye.z / ray.z;
        (reach > 0.0 && reach.is_finite()).then(|| (self.eye + ray * reach).xy())
    }

    /// None behind the camera, or beyond where the lens's model holds.
    pub fn pixel(&self, place: Point<2>) -> Option<Point<2>> {
        let ray = Some(self.rotation * (place.push(0.0) - self.eye)).filter(|ray| ray.z > 0.0)?;
        let straight = ray.xy() * (self.focal / ray.z);
        // Newton's method for the scale that undoes the distortion.
        let (bend, mut scale) = (self.kappa * straight.norm_squared(), 1.0);
        for _ in 0..20 {
            let excess = scale * (1.0 + bend * scale * scale) - 1.0;
            if excess.abs() < 1e-7 && scale > 0.0 {
                return Some(self.centre + (straight * scale).component_div(&self.pixel));
            }
            scale -= excess / (1.0 + 3.0 * bend * scale * scale);
        }
        None
    }
}

impl View for Camera {
    fn covers(&self, place: Point<2>) -> bool {
        self.pixel(place).is_some_and(|pixel| Point::zeros() <= pixel && pixel <= self.size)
    }

    fn eye(&self) -> Option<Point<3>> {
        Some(self.eye.xy().push(self.eye.z.abs()))
    }
}
