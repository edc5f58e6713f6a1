//! Matching things to one another at the least total cost.

use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;

/// The solver works in integers, of which this many make one unit of cost.
const RESOLUTION: f64 = 1000.0;

/// For each row, a column of its own or `None`, minimising the total. A row left alone costs
/// `unmatched`, so no dearer pair is ever made.
pub fn assign(
    rows: usize,
    columns: usize,
    unmatched: f64,
    cost: impl Fn(usize, usize) -> f64,
) -> Vec<Option<usize>> {
    let costs = Matrix::from_fn(rows, columns + rows, |(row, column)| {
        let cost =
            if column < columns { cost(row, column).min(unmatched + 1.0) } else { unmatched };
        (cost * RESOLUTION) as i64
    });
    // Usually every row wants a different column, and there is nothing to solve.
    let favourite =
        |row: usize| (0..columns).chain([columns + row]).min_by_key(|&column| costs[(row, column)]);
    let mut chosen: Vec<usize> = (0..rows).filter_map(favourite).collect();
    if (1..rows).any(|row| chosen[..row].contains(&chosen[row])) {
        chosen = kuhn_munkres_min(&costs).1;
    }
    chosen.into_iter().map(|column| (column < columns).then_some(column)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_total_is_least_where_greed_would_fail() {
        let costs = [[1.0, 2.0], [1.5, 9.0], [f64::INFINITY, 20.0]];
        assert_eq!(assign(3, 2, 10.0, |row, column| costs[row][column]), [Some(1), Some(0), None]);
        assert_eq!(assign(0, 2, 10.0, |_, _| 0.0), []);
        assert_eq!(assign(1, 0, 10.0, |_, _| 0.0), [None]);
    }
}
