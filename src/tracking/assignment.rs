//! Matching things to one another at the least total cost.

use smallvec::{SmallVec, smallvec};

/// Costs are cut to whole numbers, of which this many make one unit, so that ties are exact.
const RESOLUTION: f64 = 1000.0;
/// Up to this many rows, and as many columns, need no allocation.
const SMALL: usize = 24;

/// For each row, its column.
pub type Choices = SmallVec<[Option<usize>; SMALL]>;

/// For each row, a column of its own or `None`, minimising the total. A row left alone costs
/// `unmatched`, so no dearer pair is ever made.
pub fn assign(
    rows: usize,
    columns: usize,
    unmatched: f64,
    cost: impl Fn(usize, usize) -> f64,
) -> Choices {
    let whole = |cost: f64| (cost * RESOLUTION) as i64 as f64;
    let mut costs = SmallVec::<[f64; SMALL * SMALL]>::with_capacity(rows * columns);
    for row in 0..rows {
        costs.extend((0..columns).map(|column| whole(cost(row, column).min(unmatched + 1.0))));
    }
    assign_table(rows, columns, whole(unmatched), &costs)
}

fn assign_table(rows: usize, columns: usize, unmatched: f64, costs: &[f64]) -> Choices {
    let mut chosen: Choices = smallvec![None; rows];
    let cost =
        |row, column| if column < columns { costs[row * columns + column] } else { unmatched };
    let mut solver = Solver::default();
    solver.solve(rows, columns + rows, cost);
    for (row, column) in solver.pairs().filter(|&(_, column)| column < columns) {
        chosen[row] = Some(column);
    }
    chosen
}

/// The Hungarian method: rows join one by one, each along a shortest augmenting path.
#[derive(Default)]
pub(super) struct Solver {
    row_prices: SmallVec<[f64; SMALL]>,
    columns: SmallVec<[Column; 2 * SMALL]>,
}

#[derive(Clone, Copy, Default)]
struct Column {
    price: f64,
    row: Option<u32>,
    /// The search's distance to it, and the column through whose row it is reached.
    slack: f64,
    through: Option<u32>,
    reached: bool,
}

impl Solver {
    /// Gives each row a column, or says false if infinite costs forbid that. Ties go to the first.
    pub fn solve(&mut self, rows: usize, width: usize, cost: impl Fn(usize, usize) -> f64) -> bool {
        self.row_prices.clear();
        self.row_prices.resize(rows, 0.0);
        self.columns.clear();
        self.columns.resize(width, Column::default());
        (0..rows).all(|root| self.join(root, &cost))
    }

    fn join(&mut self, root: usize, cost: &impl Fn(usize, usize) -> f64) -> bool {
        let (row_prices, columns) = (&mut self.row_prices[..], &mut self.columns[..]);
        for column in columns.iter_mut() {
            (column.slack, column.reached) = (f64::INFINITY, false);
        }
        let (mut row, mut through, mut distance) = (root, None, 0.0);
        let mut end = loop {
            let (offset, mut least, mut next) = (distance - row_prices[row], f64::INFINITY, 0);
            for (index, column) in columns.iter_mut().enumerate().filter(|(_, one)| !one.reached) {
                let slack = cost(row, index) - column.price + offset;
                if slack < column.slack {
                    (column.slack, column.through) = (slack, through);
                }
                if column.slack < least {
                    (least, next) = (column.slack, index);
                }
            }
            if least == f64::INFINITY {
                return false;
            }
            distance = least;
            let Some(owner) = columns[next].row else { break next };
            columns[next].reached = true;
            (row, through) = (owner as usize, Some(next as u32));
        };
        row_prices[root] = distance;
        if through.is_some() {
            for column in columns.iter_mut().filter(|column| column.reached) {
                column.price -= distance - column.slack;
                row_prices[column.row.unwrap_or_default() as usize] += distance - column.slack;
            }
        }
        while let Some(before) = columns[end].through {
            columns[end].row = columns[before as usize].row;
            end = before as usize;
        }
        columns[end].row = Some(root as u32);
        true
    }

    /// Rows and their columns, in order of column.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let columns = self.columns.iter().enumerate();
        columns.filter_map(|(index, column)| Some((column.row? as usize, index)))
    }

    /// The least that a solution with this pair, of this cost, costs more than the best.
    pub fn regret(&self, row: usize, column: usize, cost: f64) -> f64 {
        cost - self.row_prices[row] - self.columns[column].price
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_is_least_where_greed_would_fail() {
        let costs = [[1.0, 2.0], [1.5, 9.0], [f64::INFINITY, 20.0]];
        let chosen = assign(3, 2, 10.0, |row, column| costs[row][column]);
        assert_eq!(chosen[..], [Some(1), Some(0), None]);
        assert_eq!(assign(0, 2, 10.0, |_, _| 0.0)[..], []);
        assert_eq!(assign(1, 0, 10.0, |_, _| 0.0)[..], [None]);
    }

    #[test]
    fn ties_go_to_the_first_column_and_size_is_no_limit() {
        assert_eq!(assign(2, 3, 10.0, |_, _| 1.0)[..], [Some(0), Some(1)]);
        let chosen = assign(100, 100, 1e6, |row, column| (row * column) as f64);
        assert!(chosen.into_iter().eq((0..100).rev().map(Some)));
    }
}
