//! `lanner tune`, in runs far too small to find much.

use super::*;
use lanner::model::Parameters;
use std::fs;

const TINY: &str = "--population=4 --episodes=2 --check=4";

/// A goal only if he shoots at once, from over 20 m.
const OPEN_GOAL: &str = "\
version = 1
cycles = 18
look = 8
ball = { x = [29, 31], y = [-3, 3], clearance = 1.5 }
ours = [{ number = 11, from = 'ball', x = -1.5, y = 0 }]

[score]
endings = { scored = 1 }
";

fn tune(folder: &Folder, line: &str) -> Value {
    json(folder, &format!("tune {line}"))
}

/// All but where it was kept.
fn findings(report: &Value) -> [&Value; 4] {
    ["history", "parameters", "trials", "gain"].map(|key| report.get(key).unwrap())
}

#[test]
fn a_spoiled_parameter_is_mended_and_the_others_are_kept() {
    let folder = folder();
    let mut start = Parameters::default();
    for entry in start.entries().into_iter().filter(|entry| entry.name.starts_with("goalie.")) {
        *entry.value = *entry.range.end();
    }
    start.shoot.range = 10.0;
    folder.write("start.toml", &start.to_toml());
    folder.write("goal.toml", OPEN_GOAL);
    let report = tune(
        &folder,
        "--task Shoot.Range --parameters start.toml --drill goal.toml --generations 6 \
         --population 8 --episodes 6 --check 30",
    );
    assert_eq!(report["verdict"], "better", "{report}");
    assert_eq!((&report["episodes"], &report["gain"]["count"]), (&348.into(), &30.into()));
    let tuned = Parameters::load(&folder.join("tuned.toml")).unwrap();
    assert!(tuned.shoot.range > 18.0);
    assert_eq!(folder.read("start.toml"), start.to_toml());
    start.shoot.range = tuned.shoot.range;
    assert_eq!(tuned, start);
    assert!(!folder.read("tuned.toml").contains("[pass]"));
}

#[test]
fn parameters_that_make_no_difference_stay_as_they_were() {
    let folder = folder();
    let line = format!("tune --task goalie --drill shot.toml --generations 12 {TINY}");
    assert!(printed(&folder, &line).contains("gain is not significant"));
    assert_eq!(Parameters::load(&folder.join("tuned.toml")).unwrap(), Parameters::default());
}

#[test]
fn resuming_and_sharding_give_the_result_of_one_run() {
    let folder = folder();
    let plan = format!("--task all --drill passing,chase {TINY}");
    let whole = tune(&folder, &format!("{plan} --generations 3 --jobs 1"));
    assert_eq!(whole["trials"].as_array().unwrap().len(), 2);

    tune(&folder, &format!("{plan} --generations 1 --work parts"));
    for shard in ["2/2", "1/2"] {
        let line = format!("tune --resume parts --generations 3 --shard {shard}");
        lanner(&folder, &line).assert().success();
    }
    let pieces = |name| fs::read_dir(folder.join(name)).map_or(0, Iterator::count);
    assert_eq!((pieces("parts/generation-2"), pieces("parts/generation-3")), (12, 0));
    assert_eq!(findings(&tune(&folder, "--resume parts")), findings(&whole));

    let again = complaint(&folder, &format!("tune {plan} --seed 2 --work parts"));
    assert!(again.contains("belongs to another run"), "{again}");
}

#[test]
fn no_file_is_overwritten() {
    let folder = folder();
    folder.write("tuned.toml", "mine");
    let plan = format!("--task shoot --drill shot.toml --generations 1 {TINY}");
    assert!(
        complaint(&folder, &format!("tune {plan} --out tuned.toml")).contains("is there already")
    );
    for line in [&plan, "--resume logs/tune"] {
        assert!(tune(&folder, line)["file"].as_str().unwrap().ends_with("/tuned-2.toml"));
    }
    assert_eq!(folder.read("tuned.toml"), "mine");
}

#[test]
fn matches_are_played_against_each_opponent() {
    let folder = folder();
    let report = tune(
        &folder,
        "--task all --matches --right lanner --right lanner:budget=full --generations 1 \
         --population 4 server::half_time=1",
    );
    // Nobody scores in twenty cycles.
    assert_eq!((&report["episodes"], &report["verdict"]), (&8.into(), &"unchanged".into()));
    assert!(folder.read("logs/tune/generation-1/3-1-0-1.json").contains("0.0"));
}

#[test]
fn a_slip_is_named_before_anything_is_written() {
    let folder = folder();
    json(&folder, "drill shot.toml --episodes 1 --out few");
    for (line, words) in [
        ("--task pas", "no task is called `pas`; name one of"),
        ("--task pass --drill none", "no scene is called `none`"),
        ("--task pass --parameters shot.toml", "shot.toml: "),
        ("--task pass --step 0", "--step goes from"),
        ("--task pass --left './start.sh -p {port}'", "only this build can be tuned"),
        ("--task pass --from few", "tuning needs at least 8"),
        ("--task pass --from few --team Nobody", "there are Drilled, Other"),
        ("--task pass --from shot.toml", "no game log could be read"),
        ("--resume few --seed 2", "cannot be used with"),
        ("--resume few", "tune.json"),
    ] {
        let error = complaint(&folder, &format!("tune {line}"));
        assert!(error.contains(words), "{error}");
    }
    assert!(!folder.join("logs").exists());
}

#[test]
#[ignore = "needs root, and Slurm's packages"]
fn slurm_gives_the_result_of_one_machine() {
    let folder = folder();
    let plan = format!("--task all --drill passing --generations 1 {TINY}");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/one-node-slurm.sh");
    let mut command = assert_cmd::Command::new(script);
    command.args([LANNER, "tune", "--json", "--slurm=2"]).args(plan.split(' '));
    let done = command.current_dir(&*folder).assert().success();
    let report = serde_json::from_slice(&done.get_output().stdout).unwrap();
    assert_eq!(findings(&report), findings(&tune(&folder, &plan)));
}
