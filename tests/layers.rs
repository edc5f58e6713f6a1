//! A module imports only from rows above its own.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::fs;
use std::path::{Path, PathBuf};

const ROWS: &[&[&str]] = &[
    &["estimate", "store", "complaint", "draw"],
    &["planning", "tracking", "game"],
    &["protocol", "sim", "model"],
    &["belief", "tasks"],
    &["agent"],
    &["recording"],
    &["net", "analysis"],
    &["arena", "viewer"],
    &["learn"],
    &["cli"],
];

fn row(module: &str) -> Option<usize> {
    ROWS.iter().position(|row| row.contains(&module))
}

/// What is wrong with the file at `path`, which is relative to `src`.
fn violations(path: &Path, source: &str) -> Vec<String> {
    let stem = path.with_extension("");
    let modules: Vec<_> = stem.iter().filter(|part| *part != "mod").collect();
    let module = modules[0].to_str().unwrap();
    let Some(own_row) = row(module) else {
        return vec![format!("{}: `{module}` is in no row", path.display())];
    };
    let mut imports = Vec::new();
    scan(source.parse().unwrap(), modules.len(), &mut imports);
    imports.retain(|name| name != module && row(name).is_none_or(|row| row >= own_row));
    imports.iter().map(|name| format!("{}: imports `{name}`", path.display())).collect()
}

/// Collects the names that code `depth` modules down takes from the crate's root.
fn scan(stream: TokenStream, depth: usize, imports: &mut Vec<String>) {
    let tokens: Vec<_> = stream.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let before = |back| index.checked_sub(back).map(|at| &tokens[at]);
        match token {
            TokenTree::Group(group) => {
                let inline = group.delimiter() == Delimiter::Brace && is(before(2), "mod");
                scan(group.stream(), depth + usize::from(inline), imports);
            }
            // A `super` in mid-path was followed from the path's start.
            _ if is(before(3), "super") && is(before(1), ":") => {}
            _ if is(Some(token), "crate") => follow(&tokens[index + 1..], 0, imports),
            _ if is(Some(token), "super") => {
                follow(&tokens[index + 1..], depth.saturating_sub(1), imports);
            }
            _ => {}
        }
    }
}

/// Follows the rest of a path that has come to `depth`.
fn follow(rest: &[TokenTree], depth: usize, imports: &mut Vec<String>) {
    if is(rest.first(), ":") {
        segment(&rest[2..], depth, imports);
    } else if is(rest.first(), "as") && depth == 0 {
        imports.push("the root, under another name".into());
    }
}

fn segment(path: &[TokenTree], depth: usize, imports: &mut Vec<String>) {
    match path.first() {
        Some(TokenTree::Group(group)) => {
            let tokens: Vec<_> = group.stream().into_iter().collect();
            for branch in tokens.split(|token| is(Some(token), ",")) {
                segment(branch, depth, imports);
            }
        }
        first if is(first, "super") => follow(&path[1..], depth.saturating_sub(1), imports),
        Some(name) if depth == 0 => imports.push(name.to_string()),
        _ => {}
    }
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn modules_import_only_from_rows_above() {
    let mut files = sources(Path::new("src"));
    let roots = ["src/lib.rs", "src/main.rs", "src/bin"];
    files.retain(|file| !roots.iter().any(|root| file.starts_with(root)));
    assert!(files.contains(&PathBuf::from("src/game/mod.rs")));
    let check = |file: &PathBuf| {
        violations(file.strip_prefix("src").unwrap(), &fs::read_to_string(file).unwrap())
    };
    assert_eq!(files.iter().flat_map(check).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_way_to_import_against_the_rows_is_caught() {
    for (path, source, import) in [
        ("sim/step.rs", "use crate::agent::Player;", "agent"),
        ("sim/step.rs", "use crate::protocol;", "protocol"),
        ("sim/step.rs", "use crate::{game::{Frame, Side}, net::Client};", "net"),
        ("sim/step.rs", "use crate::{sim::A, {arena as a}};", "arena"),
        ("sim/step.rs", "use crate::*;", "*"),
        ("sim/step.rs", "use crate as root;", "the root, under another name"),
        ("sim/step.rs", "fn f() { print!(\"{}\", crate::cli::NAME); }", "cli"),
        ("sim/step.rs", "macro_rules! m { () => { $crate::cli::run() } }", "cli"),
        ("sim/step.rs", "use super::super::agent::Player;", "agent"),
        ("sim/step.rs", "use super::{A, super::agent};", "agent"),
        ("sim/mod.rs", "fn f(player: super::agent::Player) {}", "agent"),
        ("store.rs", "mod tests { use super::super::game::Side; }", "game"),
    ] {
        let complaint = format!("{path}: imports `{import}`");
        assert_eq!(violations(Path::new(path), source), [complaint], "{source}");
    }
    assert_eq!(violations(Path::new("extra/mod.rs"), ""), ["extra/mod.rs: `extra` is in no row"]);
}

#[test]
fn lawful_imports_and_mere_mentions_pass() {
    let source = r#"
        //! See [`crate::agent`].
        use crate::{game::Frame, sim::Referee, store};
        use super::agent; // crate::cli
        pub(crate) const NAME: &str = "crate::net";
        pub(super) mod tests { use super::{super::*, *}; }
    "#;
    assert_eq!(violations(Path::new("sim/step.rs"), source), [""; 0]);
}
