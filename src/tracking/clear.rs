//! The CLEAR MOT scores, and IDF1.

use std::collections::BTreeMap;

use super::{Point, assign, matching};

/// Far above any total of misfits, so that as many as possible are matched.
const UNMATCHED: f64 = 1e6;
/// Misfits are told apart to a millionth.
const SCALE: f64 = 1e3;

/// The misfit of two places on the ground.
pub fn within_a_metre(a: Point<2>, b: Point<2>) -> Option<f64> {
    Some((a - b).norm()).filter(|&distance| distance <= 1.0)
}

/// Takes frames in order.
#[derive(Clone, Debug, Default)]
pub struct Scorer {
    people: BTreeMap<u64, History>,
    /// For a person and a track, the frames in which they were near enough to match.
    overlaps: BTreeMap<(u64, u64), usize>,
    reports: usize,
    switches: usize,
    fragments: usize,
    misfit: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct History {
    frames: usize,
    matched: usize,
    /// The last track that he was matched to, however long ago.
    track: Option<u64>,
    is_lost: bool,
}

/// The first three are in percent, and `None` if there was nothing to take a share of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub mota: Option<f64>,
    pub motp: Option<f64>,
    pub idf1: Option<f64>,
    pub switches: usize,
    /// People who were matched in at least 80% of their frames.
    pub mostly_tracked: usize,
    /// How often someone was lost and found again.
    pub fragments: usize,
    pub misses: usize,
    pub false_positives: usize,
    pub boxes: usize,
    pub people: usize,
}

impl Scorer {
    /// Takes the ids of one frame. For a place in `truth` and one in `tracks`, `misfit` is from
    /// 0 to 1 if they may match.
    pub fn add(
        &mut self,
        truth: &[u64],
        tracks: &[u64],
        misfit: &dyn Fn(usize, usize) -> Option<f64>,
    ) {
        self.reports += tracks.len();
        let mut kept = vec![None; truth.len()];
        for (row, &person) in truth.iter().enumerate() {
            let last = self.people.entry(person).or_default().track;
            for column in (0..tracks.len()).filter(|&column| misfit(row, column).is_some()) {
                *self.overlaps.entry((person, tracks[column])).or_default() += 1;
                if last == Some(tracks[column]) && !kept.contains(&Some(column)) {
                    kept[row] = Some(column);
                }
            }
        }
        let rows: Vec<_> = (0..truth.len()).filter(|&row| kept[row].is_none()).collect();
        let free: Vec<_> = (0..tracks.len()).filter(|&one| !kept.contains(&Some(one))).collect();
        let chosen = assign(rows.len(), free.len(), UNMATCHED, |row, column| {
            misfit(rows[row], free[column]).map_or(f64::INFINITY, |misfit| misfit * SCALE)
        });
        rows.iter().zip(chosen).for_each(|(&row, column)| kept[row] = column.map(|one| free[one]));
        for (row, (&person, column)) in truth.iter().zip(kept).enumerate() {
            let history = self.people.entry(person).or_default();
            history.frames += 1;
            if let Some(column) = column {
                history.matched += 1;
                self.misfit += misfit(row, column).unwrap_or_default();
                if let Some(last) = history.track.replace(tracks[column]) {
                    self.switches += usize::from(last != tracks[column]);
                    self.fragments += usize::from(history.is_lost);
                }
            }
            history.is_lost = column.is_none();
        }
    }

    pub fn score(&self) -> Score {
        let people = || self.people.values();
        let boxes: usize = people().map(|history| history.frames).sum();
        let matched: usize = people().map(|history| history.matched).sum();
        let (misses, false_positives) = (boxes - matched, self.reports - matched);
        let rest =
            |part: f64, whole: usize| (whole > 0).then(|| 100.0 * (1.0 - part / whole as f64));
        let all = boxes + self.reports;
        Score {
            mota: rest((misses + false_positives + self.switches) as f64, boxes),
            motp: rest(self.misfit, matched),
            idf1: rest((all - 2 * self.best_overlap()) as f64, all),
            switches: self.switches,
            mostly_tracked: people().filter(|one| 5 * one.matched >= 4 * one.frames).count(),
            fragments: self.fragments,
            misses,
            false_positives,
            boxes,
            people: self.people.len(),
        }
    }

    /// The most frames that can be right if each person has one track for all time.
    fn best_overlap(&self) -> usize {
        let (mut people, mut columns) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        for (&(person, track), &frames) in &self.overlaps {
            let unused = columns.len();
            let column = *columns.entry(track).or_insert(unused);
            people.entry(person).or_default().push((column, frames as i64));
        }
        matching::heaviest(&Vec::from_iter(people.into_values()), columns.len()) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ids and their places on a line.
    type Frame<'a> = &'a [(u64, f64)];

    fn score(frames: &[(Frame, Frame)]) -> Score {
        let mut scorer = Scorer::default();
        for (truth, tracks) in frames {
            let ids = |frame: Frame| frame.iter().map(|one| one.0).collect::<Vec<_>>();
            let gap = |a: usize, b: usize| Some((truth[a].1 - tracks[b].1).abs());
            scorer.add(&ids(truth), &ids(tracks), &|a, b| gap(a, b).filter(|&gap| gap <= 1.0));
        }
        scorer.score()
    }

    #[test]
    fn a_switch_counts_across_a_gap() {
        let him: Frame = &[(1, 0.0)];
        let found =
            score(&[(him, &[(7, 0.5)]), (him, &[]), (him, &[(8, 0.0)]), (him, &[(8, 0.25)])]);
        assert_eq!((found.switches, found.fragments, found.misses), (1, 1, 1));
        assert_eq!((found.mota, found.motp, found.mostly_tracked), (Some(50.0), Some(75.0), 0));
        approx::assert_abs_diff_eq!(found.idf1.unwrap(), 400.0 / 7.0, epsilon = 1e-9);
    }

    #[test]
    fn a_pair_is_kept_though_another_track_comes_nearer() {
        let him: Frame = &[(1, 0.0)];
        let found = score(&[(him, &[(7, 0.0)]), (him, &[(7, 1.0), (8, 0.0)])]);
        assert_eq!((found.switches, found.false_positives, found.motp), (0, 1, Some(50.0)));
    }

    #[test]
    fn as_many_as_possible_are_matched_and_nothing_has_no_score() {
        assert_eq!(score(&[(&[(1, 0.0), (2, 0.9)], &[(7, 0.9), (8, 1.8)])]).mota, Some(100.0));
        assert_eq!(score(&[]).mota, None);
    }
}
