use super::*;
use crate::arena::{Conditions, Entrant, Lineup};
use crate::estimate::{Sprt, Verdict};
use crate::game::Side;
use std::collections::HashSet;

fn plan(candidates: usize, opponents: usize, games: usize) -> Plan {
    let entrants = |role: &str, count| {
        let parse = |number| Entrant::parse(&format!("{role} {number}"), &Lineup::default());
        (0..count).map(parse).collect::<Result<_, _>>().unwrap()
    };
    Plan {
        candidates: entrants("candidate", candidates),
        opponents: entrants("opponent", opponents),
        games,
        seed: 1,
        sprt: None,
        conditions: Conditions::new(None, &[""; 0]).unwrap(),
    }
}

/// `goals` gives the candidate's and then the opponent's, or nothing for a failure.
fn records(plan: &Plan, goals: impl Fn(Slot) -> Option<[u32; 2]>) -> BTreeMap<usize, Record> {
    let failure = Failure { culprit: String::new(), cause: String::new(), evidence: None };
    let record = |slot: Slot| {
        let played =
            |goals| Outcome::Played(Played { goals: slot.orient(goals), ..Played::default() });
        let outcome = goals(slot).map_or(Outcome::Failed(failure.clone()), played);
        Record { series: Signature::default(), slot, outcome }
    };
    (0..plan.matches()).map(|index| (index, record(plan.slot(index)))).collect()
}

#[test]
fn candidates_share_seeds_and_sides_and_nothing_else_does() {
    let (plan, other) = (plan(2, 3, 10), Plan { seed: 2, ..plan(2, 3, 10) });
    let mut seeds = HashSet::new();
    for index in (0..plan.matches()).step_by(2) {
        let (first, second) = (plan.slot(index), plan.slot(index + 1));
        assert_eq!(second, Slot { index: index + 1, candidate: 1, ..first });
        assert_eq!(first.side() == Side::Left, index / 6 % 2 == 0);
        assert_eq!(plan.entrants(first)[first.side().index()].label, "candidate 0");
        assert!(seeds.insert(first.seed) && seeds.insert(other.slot(index).seed));
    }
}

#[test]
fn each_match_is_in_exactly_one_shard() {
    let plan = plan(2, 3, 7);
    let shards = ["1/4", "2/4", "3/4", " 4 / 4 "].map(|text| text.parse::<Shard>().unwrap());
    for index in 0..plan.matches() {
        assert_eq!(shards.iter().filter(|shard| shard.holds(&plan, plan.slot(index))).count(), 1);
    }
    assert!(["0/4", "5/4", "1/0", "1", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[test]
fn a_row_is_seen_from_the_candidate_and_a_failure_is_no_draw() {
    let plan = plan(1, 2, 5);
    let scores = [Some([3, 0]), Some([2, 1]), Some([1, 1]), Some([0, 4]), None];
    let goals = |slot: Slot| if slot.opponent == 1 { scores[slot.game] } else { Some([0, 1]) };
    let report = Report::new(&plan, &records(&plan, goals));
    let row = &report.rows[1];
    assert_eq!([row.wins, row.draws, row.losses, row.failed], [2, 1, 1, 1]);
    assert_eq!((row.goals, row.goal_difference.count), ([6, 6], 4));
    assert_eq!((report.games, report.failed, report.rows[0].losses), (9, 1, 5));
}

#[test]
fn a_shoot_out_decides_a_level_match() {
    let mut played = Played { goals: [1, 1], ..Played::default() };
    played.tally.penalties = [3, 4];
    assert!(played.result().is_lt());
}

#[test]
fn a_comparison_takes_only_seeds_that_both_finished() {
    let plan = plan(2, 1, 4);
    let goals =
        |slot: Slot| (slot.index != 3).then_some([slot.game as u32 + 2, 2 * slot.candidate as u32]);
    let advantage = Report::new(&plan, &records(&plan, goals)).comparison.unwrap().advantage;
    assert_eq!((advantage.count, advantage.interval), (3, Some([2.0, 2.0])));
}

#[test]
fn the_verdict_does_not_depend_on_which_matches_end_first() {
    let plan = Plan { sprt: Sprt::new(0.0, 1.0, 0.05).ok(), ..plan(1, 1, 100) };
    let mut records = records(&plan, |slot| Some([slot.game as u32 % 5, 1]));
    let report = Report::new(&plan, &records);
    assert_eq!(report.sprt.as_ref().unwrap().verdict, Verdict::Alternative);
    assert!(report.games < 30 && report.games.is_multiple_of(2) && report.missing == 0);

    records.remove(&report.games);
    assert_eq!(Report::new(&plan, &records), report);
    records.remove(&3);
    assert_eq!(Report::new(&plan, &records).sprt.unwrap().verdict, Verdict::Undecided);
}
