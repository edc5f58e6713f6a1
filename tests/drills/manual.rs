//! The commands of `docs/tuning.md` that lead from logs to a better Pass, at a small size.

use super::*;

const PAGE: &str = include_str!("../../docs/tuning.md");

/// What is put in place of the page's sizes, or added to its commands.
fn shrink(words: &mut Vec<String>) {
    let sizes: &[&str] = match words[0].as_str() {
        "match" if words.contains(&"--record".into()) => &["--games=3", "server::half_time=30"],
        "match" => &["--games=2", "server::half_time=2"],
        "tune" => &["--generations=1", "--population=4", "--episodes=1", "--check=2"],
        _ => &[],
    };
    for size in sizes {
        if let Some(at) = words.iter().position(|word| size.starts_with(&format!("{word}="))) {
            words.drain(at..at + 2);
        }
        words.push((*size).to_owned());
    }
}

#[test]
fn the_walk_from_logs_to_a_better_pass_works() {
    let walk = PAGE.split("\n## ").find(|part| part.starts_with("From logs to a better")).unwrap();
    let blocks = walk.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let script = blocks.collect::<String>().replace("\\\n", " ");
    let (folder, mut reports) = (folder(), Vec::new());
    for line in script.lines() {
        let mut words = shlex::split(line.strip_prefix("lanner ").unwrap()).unwrap();
        shrink(&mut words);
        reports.push(json(&folder, &shlex::try_join(words.iter().map(String::as_str)).unwrap()));
    }
    let [_, _, fit, tune, check] = &reports[..] else { panic!("the walk has changed") };
    assert!(fit["models"].as_array().unwrap().iter().any(|model| model["name"] == "pass"));
    assert!(tune["moments"].as_u64().unwrap() >= 8);
    assert_ne!(tune["trials"][0]["name"].as_str().unwrap(), "passing");
    let team = check["rows"][0]["team"].as_str().unwrap();
    assert!(team.contains("parameters=pass.toml") && team.contains("models=fitted/models.json"));
}
