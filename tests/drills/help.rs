//! `--help` and `lanner completions`.

use super::*;
use std::process::Command;

/// The words of each `lanner` command under "Example", without pipes, redirections and remarks.
fn examples(help: &str) -> Vec<Vec<String>> {
    let lines = help.split_once("\nExample").map_or("", |(_, rest)| rest).lines().skip(1);
    let commands = lines.flat_map(|line| line.trim().split("  ").next().unwrap().split(" | "));
    let commands = commands.filter(|command| command.starts_with("lanner "));
    commands.map(|command| shlex::split(command.split(" > ").next().unwrap()).unwrap()).collect()
}

#[test]
fn every_command_has_an_example_and_every_example_parses() {
    let mut whole = lanner::cli::command();
    let names: Vec<_> = whole.get_subcommands().map(|one| one.get_name().to_owned()).collect();
    assert!(names.contains(&"player".into()));
    for name in names.iter().map(String::as_str).chain([""]) {
        let examples = examples(&printed(&folder(), &format!("{name} --help")));
        let is_its_own = |words: &Vec<String>| name.is_empty() || words[1] == name;
        assert!(examples.iter().any(is_its_own), "`lanner {name}` has no example");
        for words in examples {
            if let Err(error) = whole.try_get_matches_from_mut(&words) {
                panic!("{words:?}: {error}");
            }
        }
    }
}

#[test]
fn bash_completes_commands_options_and_values_under_any_name() {
    let complete = r#". <(exec -a "$1" "$0" completions bash); read -ra rule < <(complete -p "$1")
        COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        "${rule[-2]}" "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}""#;
    for (typed, offered) in [
        ("lanner pac", "package"),
        ("lanner drill --budget f", "fast full"),
        ("my-team match --gam", "--games"),
    ] {
        let mut bash = Command::new("bash");
        bash.args(["-c", complete, LANNER]).args(typed.split(' '));
        assert_eq!(String::from_utf8_lossy(&bash.output().unwrap().stdout).trim(), offered);
    }
    assert!(printed(&folder(), "completions zsh").starts_with("#compdef lanner"));
}

#[test]
fn a_reader_who_stops_early_gets_no_complaint() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(LANNER).args(["completions", "zsh"]).stdout(writer).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}
