//! Murty's method: assignments in order of cost.

use smallvec::{SmallVec, smallvec};

use super::assignment::Solver;

/// For each row, its column.
pub type Columns = SmallVec<[usize; 8]>;

/// The assignments that keep the first rows' columns, and deny some to the next row.
struct Branch {
    /// Its best cost once it is solved, and until then a lower bound.
    cost: f64,
    kept: usize,
    columns: Columns,
    denied: Columns,
    /// Once it is solved: for each row that is not kept, the least that a change there adds.
    regrets: Option<SmallVec<[f64; 8]>>,
}

/// Up to `most` ways to give each row a column of its own, cheapest first, while they cost within
/// `margin` of the best. An infinite cost forbids a pair.
pub fn ranked(
    rows: usize,
    costs: &[f64],
    margin: f64,
    most: usize,
) -> SmallVec<[(f64, Columns); 2]> {
    let (columns, denied) = (smallvec![0; rows], Columns::new());
    let mut open = vec![Branch { cost: 0.0, kept: 0, columns, denied, regrets: None }];
    let (mut solver, mut found, mut limit) = (Solver::default(), SmallVec::new(), f64::INFINITY);
    // `open` has the cheapest last. A branch is solved only when its bound comes up.
    let queue = |open: &mut Vec<Branch>, branch: Branch, limit: f64| {
        if branch.cost <= limit && branch.cost.is_finite() {
            open.insert(open.partition_point(|other| other.cost >= branch.cost), branch);
        }
    };
    while found.len() < most
        && let Some(mut branch) = open.pop()
    {
        let Some(regrets) = branch.regrets.take() else {
            branch.solve(costs, &mut solver);
            queue(&mut open, branch, limit);
            continue;
        };
        limit = limit.min(branch.cost + margin);
        for (kept, regret) in (branch.kept..).zip(regrets) {
            let mut denied = if kept == branch.kept { branch.denied.clone() } else { smallvec![] };
            denied.push(branch.columns[kept]);
            let (cost, columns) = (branch.cost + regret, branch.columns.clone());
            queue(&mut open, Branch { cost, kept, columns, denied, regrets: None }, limit);
        }
        found.push((branch.cost, branch.columns));
    }
    found
}

impl Branch {
    fn solve(&mut self, costs: &[f64], solver: &mut Solver) {
        let (rows, kept) = (self.columns.len(), self.kept);
        let width = costs.len() / rows.max(1);
        let mut taken: SmallVec<[bool; 64]> = smallvec![false; width];
        self.columns[..kept].iter().for_each(|&column| taken[column] = true);
        let cost = |row: usize, column: usize, taken: &[bool]| {
            let is_barred = taken[column] || (row == 0 && self.denied.contains(&column));
            if is_barred { f64::INFINITY } else { costs[(kept + row) * width + column] }
        };
        if !solver.solve(rows - kept, width, |row, column| cost(row, column, &taken)) {
            self.cost = f64::INFINITY;
            return;
        }
        solver.pairs().for_each(|(row, column)| self.columns[kept + row] = column);
        let regrets = self.columns[kept..].iter().enumerate().map(|(row, &own)| {
            taken[own] = true;
            let regret = |column| solver.regret(row, column, cost(row, column, &taken));
            (0..width).map(regret).fold(f64::INFINITY, f64::min).max(0.0)
        });
        self.regrets = Some(regrets.collect());
        self.cost = (0..rows).map(|row| costs[row * width + self.columns[row]]).sum();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    fn every_cost(costs: &[f64], width: usize, taken: u32) -> Vec<f64> {
        let Some((row, rest)) = costs.split_at_checked(width) else { return vec![0.0] };
        let free = (0..width).filter(|column| taken >> column & 1 == 0 && row[*column].is_finite());
        let with = |column: usize| {
            let later = every_cost(rest, width, taken | 1 << column);
            later.into_iter().map(move |cost| cost + row[column])
        };
        free.flat_map(with).collect()
    }

    #[test]
    fn the_ranking_is_that_of_brute_force() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..500 {
            let (rows, width) = (random.random_range(0..5), random.random_range(1..7));
            let draw = |_| match random.random_range(-5..9) {
                6.. => f64::INFINITY,
                cost => f64::from(cost),
            };
            let costs: Vec<f64> = (0..rows * width).map(draw).collect();
            let mut expected = every_cost(&costs, width, 0);
            expected.sort_by(f64::total_cmp);
            let found = |margin, most| -> Vec<f64> {
                ranked(rows, &costs, margin, most).iter().map(|(cost, _)| *cost).collect()
            };
            assert_eq!(found(f64::INFINITY, usize::MAX), expected);
            let near = expected.iter().filter(|&&cost| cost <= expected[0] + 4.0).take(7);
            assert_eq!(found(4.0, 7), near.copied().collect::<Vec<_>>());
        }
    }
}
