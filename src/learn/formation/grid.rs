//! Players' places as a smooth function of the ball's, by least squares over a grid.

use crate::game::pitch::{self, HALF_LENGTH, HALF_WIDTH};
use crate::game::{ORIGIN, TEAM_SIZE, Vector, vector};
use crate::model::formation::Sample;
use nalgebra::DMatrix;

const COLUMNS: usize = 9;
const ROWS: usize = 7;
const NODES: usize = COLUMNS * ROWS;
/// What a bend and a slope of a metre from node to node cost, in cycles of a metre's error. Where
/// the ball has not been, these alone decide.
const BEND_PRICE: f64 = 15.0;
const SLOPE_PRICE: f64 = 0.2;

pub type Places = [Vector; TEAM_SIZE];

/// The sums of the normal equations, whose size is fixed.
#[derive(Clone)]
pub struct Grid {
    products: DMatrix<f64>,
    /// A row for each node, and two columns for each player.
    moments: DMatrix<f64>,
    pub cycles: usize,
}

impl Default for Grid {
    fn default() -> Self {
        let (products, moments) =
            (DMatrix::zeros(NODES, NODES), DMatrix::zeros(NODES, 2 * TEAM_SIZE));
        Self { products, moments, cycles: 0 }
    }
}

impl Grid {
    pub fn add(&mut self, ball: Vector, places: &Places) {
        let corners = corners(ball);
        add_square(&mut self.products, &corners, 1.0);
        for (node, weight) in corners {
            for (column, coordinate) in places.iter().flatten().enumerate() {
                self.moments[(node, column)] += weight * coordinate;
            }
        }
        self.cycles += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        self.products += &other.products;
        self.moments += &other.moments;
        self.cycles += other.cycles;
    }

    /// Each player's, wherever the ball is.
    pub fn mean_places(&self) -> Places {
        let sum =
            |sum: Vector, node: usize, player: usize| sum + place(&self.moments, node, player);
        std::array::from_fn(|player| {
            (0..NODES).fold(ORIGIN, |total, node| sum(total, node, player)) / self.cycles as f64
        })
    }

    /// A sample for each node, to a tenth of a metre. It must have had a cycle.
    pub fn solve(&self) -> Vec<Sample> {
        let mut products = self.products.clone();
        for node in 0..NODES {
            for (stride, room) in [(1, ROWS - 1 - node % ROWS), (ROWS, COLUMNS - 1 - node / ROWS)] {
                if room >= 1 {
                    add_square(&mut products, &[(node, 1.0), (node + stride, -1.0)], SLOPE_PRICE);
                }
                if room >= 2 {
                    let bend = [(node, 1.0), (node + stride, -2.0), (node + 2 * stride, 1.0)];
                    add_square(&mut products, &bend, BEND_PRICE);
                }
            }
        }
        let solved = products.cholesky().expect("one cycle pins every node").solve(&self.moments);
        let tidy = |at: Vector| pitch::clamp_inside(at, 0.0).map(|v| (v * 10.0).round() / 10.0);
        let sample = |node: usize| {
            let steps = vector((node / ROWS) as f64, (node % ROWS) as f64);
            Sample {
                ball: tidy(steps.component_mul(&spacing()) - vector(HALF_LENGTH, HALF_WIDTH)),
                players: std::array::from_fn(|player| tidy(place(&solved, node, player))),
            }
        };
        (0..NODES).map(sample).collect()
    }
}

fn spacing() -> Vector {
    2.0 * vector(HALF_LENGTH / (COLUMNS - 1) as f64, HALF_WIDTH / (ROWS - 1) as f64)
}

fn place(table: &DMatrix<f64>, node: usize, player: usize) -> Vector {
    vector(table[(node, 2 * player)], table[(node, 2 * player + 1)])
}

/// The nodes round the ball, with their bilinear weights.
fn corners(ball: Vector) -> [(usize, f64); 4] {
    let from_corner = pitch::clamp_inside(ball, 0.0) + vector(HALF_LENGTH, HALF_WIDTH);
    let steps = from_corner.component_div(&spacing());
    let (column, row) = ((steps.x as usize).min(COLUMNS - 2), (steps.y as usize).min(ROWS - 2));
    let (x, y, node) = (steps.x - column as f64, steps.y - row as f64, column * ROWS + row);
    [
        (node, (1.0 - x) * (1.0 - y)),
        (node + 1, (1.0 - x) * y),
        (node + ROWS, x * (1.0 - y)),
        (node + ROWS + 1, x * y),
    ]
}

/// Adds the square of a weighted sum of nodes to what is minimised.
fn add_square(products: &mut DMatrix<f64>, terms: &[(usize, f64)], price: f64) {
    for &(row, first) in terms {
        for &(column, second) in terms {
            products[(row, column)] += price * first * second;
        }
    }
}
