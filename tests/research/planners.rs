//! `lanner bench`, run as a user would, on small instances of its own.

use serde_json::{Value, json};

use crate::command;
use crate::folder::Folder;

const BEND: &str = "dim: 4 6\ns....x\ns.....\nxxxx..\nxxxxgg\n";
/// The short road from town 2 is open one time in five. Trying it costs 0.2 × 20 + 0.8 × 70 = 60,
/// and the sure road costs 50.
const GAMBLE: &str = "p 3 3\ne 1 2 1 10\ne 2 3 0.2 10\ne 1 3 1 50\n";
const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@.\n.T@.\n..S.\n";

fn folder() -> Folder {
    Folder::with(&[("bend.track", BEND), ("gamble.graph", GAMBLE), ("room.map", MAP)])
}

fn report(line: &str) -> Value {
    report_in(&folder(), line)
}

fn report_in(folder: &Folder, line: &str) -> Value {
    command::json(folder, &format!("bench {line}"))
}

fn means(report: &Value) -> Vec<f64> {
    report["rows"].as_array().unwrap().iter().map(|row| row["mean"].as_f64().unwrap()).collect()
}

fn refusal(folder: &Folder, line: &str) -> String {
    command::complaint(folder, &format!("bench {line}"))
}

#[test]
fn a_seed_fixes_the_result_on_any_number_of_cores() {
    let run = |rest| report(&format!("taxi --planner dng,uct --episodes 12 {rest}"));
    let first = run("--jobs 1");
    assert_eq!(means(&first), means(&run("--jobs 3")));
    assert_ne!(means(&first), means(&run("--seed 2")));
    assert_eq!(first["mean"], first["rows"][0]["mean"]);
    assert!(["stderr", "ms_per_episode"].iter().all(|key| first[key].as_f64().unwrap() > 0.0));
}

#[test]
fn the_planners_play_taxi_near_the_optimum() {
    let exact = "taxi --planner maxq-op,vi,lrtdp,aot --iterations 1000 --episodes 8 --regret";
    assert!(means(&report(exact)).iter().all(|&regret| regret < 0.02));
    assert!(means(&report("taxi --size 8 --empty-cache --episodes 20 --regret"))[0] < 0.1);
    assert!(
        means(&report("taxi --size 10,15,30 --episodes 500 --regret")).iter().all(|&r| r < 0.2)
    );
    for backup in ["return", "best"] {
        let line = format!(
            "taxi --planner dng --iterations 30,600 --episodes 20 --regret --backup {backup}"
        );
        let regrets = means(&report(&line));
        assert!(regrets[1] < 2.5 && regrets[1] < regrets[0] / 2.0, "{backup}: {regrets:?}");
    }
}

#[test]
fn search_beats_its_rollouts() {
    for domain in ["racetrack --instance bend.track", "sailing --size 8"] {
        let line = format!(
            "{domain} --planner rollout,uct,dng,lrtdp,aot --iterations 500 --episodes 20 --regret"
        );
        let regrets = means(&report(&line));
        let [rollout, uct, dng, lrtdp, aot] = regrets[..] else { panic!() };
        // Random rollouts seldom reach the goal, so tree search stays well short of the optimum.
        assert!(uct.max(dng) < rollout / 5.0 && lrtdp.max(aot) < 0.01, "{regrets:?}");
    }
    for domain in ["rocksample --episodes 40", "pocman --episodes 10 --steps 25 --horizon 20"] {
        let returns =
            means(&report(&format!("{domain} --planner rollout,pomcp,d2ng --iterations 400")));
        assert!(returns[1..].iter().all(|&mean| mean > returns[0] + 3.0), "{returns:?}");
    }
}

#[test]
fn the_planners_refuse_the_gamble_that_the_optimist_takes() {
    let planners = "rollout,vi,uct,dng,lrtdp,aot";
    let report = report(&format!(
        "ctp --instance gamble.graph gamble.graph --planner {planners} --iterations 300 --episodes 400"
    ));
    let costs = means(&report);
    assert!(
        (costs[0] - 60.0).abs() < 3.0 && costs[2..].iter().all(|&cost| cost < 50.2),
        "{costs:?}"
    );
    assert_eq!((&report["sums"][1]["mean"], &report["better"]), (&json!(100.0), &json!("lower")));
}

#[test]
fn bandit_rules_come_in_the_published_order() {
    let line = "bandit --size 32 --planner thompson,greedy,round-robin,uniform,ucb1,ucb-root --iterations 1024 --episodes 500";
    let [thompson, greedy, round_robin, uniform, ucb1, root] = means(&report(line))[..] else {
        panic!()
    };
    assert!(thompson < greedy.min(ucb1) && greedy.max(ucb1) < round_robin.min(uniform));
    assert!(ucb1 < root && root < round_robin, "{ucb1} {root} {round_robin}");
}

#[test]
fn a_time_budget_is_cpu_time_for_each_move() {
    let report = report("sailing --planner uct --seconds 0.01 --steps 5 --episodes 2");
    assert!(report["ms_per_episode"].as_f64().unwrap() >= 50.0 && report["seconds"] == 0.01);
}

#[test]
fn the_small_maze_is_learned_as_in_the_textbook() {
    let manhattan = report("maze --planner lrta");
    assert_eq!((&manhattan["moves"], &manhattan["converged"]), (&json!([27, 7]), &json!(true)));
    assert_eq!(manhattan["trials"][1]["walk"], "RRRRUUU");
    assert_eq!(manhattan["trials"][1]["values"][3], json!([7.0, 6.0, 5.0, 4.0, 3.0]));
    assert_eq!(report("maze --episodes 3")["moves"], json!([27, 7, 7]));
    assert_eq!(
        report("maze --heuristic euclidean --episodes 6")["moves"],
        json!([21, 29, 7, 9, 7, 7])
    );
    assert_eq!(report("maze --moves 10")["arrived"], false);
    let text = command::printed(&folder(), "bench maze");
    assert!(text.contains(">>>>^    7 6 5 4 3"), "{text}");
}

#[test]
fn a_moving_ai_map_is_crossed() {
    assert_eq!(report("maze --instance room.map")["shortest"], 7);
    assert_eq!(report("maze --instance room.map --start 1,0 --goal 2,2")["shortest"], 5);
    assert!(
        refusal(&folder(), "maze --instance room.map --goal 2,0").contains("2,0 is not an open")
    );
}

#[test]
fn a_sweep_is_plotted_and_never_over_a_file() {
    let (folder, line) =
        (folder(), "taxi --planner uct,vi --iterations 8,32 --episodes 5 --plot a.svg");
    assert_eq!(means(&report_in(&folder, line)).len(), 3);
    let svg = folder.read("a.svg");
    assert!(svg.contains("uct (32, ") && svg.contains("stroke-dasharray"));
    assert!(refusal(&folder, line).contains("a.svg is there already"));
    report_in(&folder, &format!("{line} --force"));
}

#[test]
fn an_untidy_file_reads_as_a_clean_one() {
    let folder = folder();
    for (domain, name) in
        [("racetrack", "bend.track"), ("ctp", "gamble.graph"), ("maze", "room.map")]
    {
        let mean = || {
            report_in(&folder, &format!("{domain} --instance {name} --episodes 2"))["mean"]
                .as_f64()
                .unwrap()
        };
        let (clean, text) = (mean(), folder.read(name));
        let untidy = text.to_uppercase().replace(' ', " \t").replace('\n', " \r\n\r\n");
        folder.write(name, &format!("\u{feff}{untidy}"));
        assert_eq!(mean(), clean, "{name}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = folder();
    for (domain, text, cause) in [
        ("ctp", "p 3 2\ne 1 2 1 1", "bad: line 1: this promises 2 roads"),
        ("ctp", "p 3 1\ne 1 4 1 1", "line 2: 4 is not a town"),
        ("ctp", "p 2 1\ne 1 2 NaN 1", "NaN is not a chance"),
        ("ctp", "p 2 1\ne 1 2 0 1", "hardly ever a way"),
        ("ctp", "p 999 1", "2 to 128 towns"),
        ("racetrack", "", "expected `dim"),
        ("racetrack", "dim: 2 2\nsg\n.", "line 3: this row has 1 cells"),
        ("racetrack", "dim: 2 2\nsg", "says 2 rows of 2"),
        ("racetrack --planner vi", "dim: 1 3\nsxg", "no ending can be reached"),
        ("maze", "S#G", "no path"),
        ("maze", "S?G", "'?' is none of"),
        ("maze", "SSG", "more than one S"),
    ] {
        folder.write("bad", text);
        let complaint = refusal(&folder, &format!("{domain} --instance bad"));
        assert!(complaint.contains(cause), "{complaint}");
    }
    for (line, cause) in [
        ("taxi --planner pomcp", "choose from maxq-op"),
        ("taxi --size 4", "from 5 to 50"),
        ("rocksample --size 9", "7, 11 or 15"),
        ("ctp", "needs --instance"),
        ("bandit --seconds 1", "bandit takes no --seconds"),
        ("taxi --reversible", "no options for a maze"),
    ] {
        assert!(refusal(&folder, line).contains(cause), "{line}");
    }
}
