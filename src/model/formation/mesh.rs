//! A Delaunay triangulation laid out for look-up: no allocation, no state, the same answer always.

use crate::game::{Vector, vector};
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation};

/// Cells along each side of the index.
const GRID: usize = 24;
/// How far below zero rounding may take the weight of a point that is on an edge.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    triangles: Vec<Triangle>,
    corner: Vector,
    cells_per_metre: Vector,
    /// For each cell, the triangles whose bounding box touches it.
    cells: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Triangle {
    vertices: [usize; 3],
    origin: Vector,
    /// The dot product of each with an offset from `origin` is the second or third weight.
    gradients: [Vector; 2],
}

struct Site(usize, Point2<f64>);

impl HasPosition for Site {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.1
    }
}

impl Mesh {
    /// The points must be finite. Fewer than three, or all in a line, give no triangle.
    pub fn new(points: &[Vector]) -> Self {
        let mut delaunay = DelaunayTriangulation::<Site>::new();
        for (index, point) in points.iter().enumerate() {
            let position = spade::mitigate_underflow(Point2::new(point.x, point.y));
            delaunay.insert(Site(index, position)).expect("the points are finite");
        }
        let faces = delaunay.inner_faces().map(|face| face.vertices().map(|site| site.data().0));
        let (corner, far_corner) = bounds(points);
        let mut mesh = Self {
            triangles: faces.filter_map(|vertices| Triangle::new(vertices, points)).collect(),
            corner,
            cells_per_metre: (far_corner - corner).map(|span| GRID as f64 / span.max(1.0)),
            cells: vec![Vec::new(); GRID * GRID],
        };
        for (index, triangle) in mesh.triangles.iter().enumerate() {
            let (low, high) = bounds(&triangle.vertices.map(|vertex| points[vertex]));
            let ([left, top], [right, bottom]) = (mesh.cell(low), mesh.cell(high));
            for row in top..=bottom {
                for column in left..=right {
                    mesh.cells[row * GRID + column].push(index);
                }
            }
        }
        mesh
    }

    /// The three points around `at`, with their barycentric weights; none outside the hull.
    pub fn locate(&self, at: Vector) -> Option<[(usize, f64); 3]> {
        let [column, row] = self.cell(at);
        self.cells[row * GRID + column].iter().find_map(|&index| self.triangles[index].weigh(at))
    }

    fn cell(&self, at: Vector) -> [usize; 2] {
        let scaled = (at - self.corner).component_mul(&self.cells_per_metre);
        [scaled.x, scaled.y].map(|along| (along as usize).min(GRID - 1))
    }
}

impl Triangle {
    /// None for a sliver, whose weights would be all rounding.
    fn new(vertices: [usize; 3], points: &[Vector]) -> Option<Self> {
        let [origin, second, third] = vertices.map(|vertex| points[vertex]);
        let (u, v) = (second - origin, third - origin);
        let area = u.perp(&v);
        let gradients = [vector(v.y, -v.x) / area, vector(-u.y, u.x) / area];
        (area.abs() > TOLERANCE).then_some(Self { vertices, origin, gradients })
    }

    fn weigh(&self, at: Vector) -> Option<[(usize, f64); 3]> {
        let [second, third] = self.gradients.map(|gradient| gradient.dot(&(at - self.origin)));
        let weights = [1.0 - second - third, second, third];
        let inside = weights.iter().all(|&weight| weight >= -TOLERANCE);
        inside.then(|| std::array::from_fn(|corner| (self.vertices[corner], weights[corner])))
    }
}

fn bounds(points: &[Vector]) -> (Vector, Vector) {
    points.iter().fold((points[0], points[0]), |(low, high), at| (low.inf(at), high.sup(at)))
}
