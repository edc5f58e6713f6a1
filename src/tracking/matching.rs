//! The heaviest matching in a large graph with few edges, where a table of all pairs would not fit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

/// Each row lists the columns that it may take, with their weights. The answer is the greatest
/// total that leaves no column taken twice.
///
/// As in the Hungarian method, rows join along shortest augmenting paths. Each has a column of its
/// own that weighs nothing, so a search ends near where it began.
pub fn heaviest(rows: &[Vec<(usize, i64)>], columns: usize) -> i64 {
    let options = |row: usize| rows[row].iter().copied().chain([(columns + row, 0)]);
    let mut prices = vec![0; columns + rows.len()];
    let mut owners = vec![None::<usize>; prices.len()];
    // Each row's column, and its weight.
    let mut held = vec![(0, 0); rows.len()];
    for root in 0..rows.len() {
        let (mut open, mut reached) = (BinaryHeap::new(), FxHashMap::default());
        let (mut row, mut offset) = (root, 0);
        let (mut column, least) = loop {
            open.extend(options(row).map(|(column, weight)| {
                Reverse((offset + prices[column] - weight, column, row, weight))
            }));
            let Reverse((loss, column, through, weight)) = std::iter::from_fn(|| open.pop())
                .find(|Reverse((_, column, ..))| !reached.contains_key(column))
                .expect("the root's own column is free");
            reached.insert(column, (loss, through, weight));
            let Some(owner) = owners[column] else { break (column, loss) };
            (row, offset) = (owner, loss + held[owner].1 - prices[column]);
        };
        reached.iter().for_each(|(&column, (loss, ..))| prices[column] += least - loss);
        loop {
            let (_, row, weight) = reached[&column];
            owners[column] = Some(row);
            (column, _) = std::mem::replace(&mut held[row], (column, weight));
            if row == root {
                break;
            }
        }
    }
    held.iter().map(|(_, weight)| weight).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tracking::assign;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    #[test]
    fn the_total_is_that_of_the_full_table() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..500 {
            let (count, columns) = (random.random_range(0..15), random.random_range(1..15));
            let draw = |_| random.random_range(-20..10_i64).max(0);
            let table = Vec::from_iter((0..count * columns).map(draw));
            let weight = |row: usize, column: usize| table[row * columns + column];
            let chosen = assign(count, columns, 0.0, |row, column| -weight(row, column) as f64);
            let pairs = chosen.iter().enumerate();
            let expected: i64 = pairs.filter_map(|(row, &column)| Some(weight(row, column?))).sum();
            let edges = |row: &[i64]| (0..).zip(row.to_vec()).filter(|edge| edge.1 > 0).collect();
            assert_eq!(
                heaviest(&Vec::from_iter(table.chunks(columns).map(edges)), columns),
                expected
            );
        }
    }
}
