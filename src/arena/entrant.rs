//! A side of a match, as the user names it.

use super::{Error, Signature};
use crate::model::{Budget, Formations, Models, Parameters, Setup, Variant};
use crate::store::{self, At};
use crate::tasks::OwnTask;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

const SETTINGS: &str = "parameters=FILE, models=FILE, formations=DIR, budget=fast|full, \
     variant=full|random|hand-coded, without=TASK, build=PROGRAM";
pub(super) const PLACEHOLDERS: [&str; 5] = ["{host}", "{port}", "{coach_port}", "{name}", "{seed}"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// What the user typed.
    pub label: String,
    pub team: Team,
}

/// Paths are absolute, so that a series can be resumed from anywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    Lanner(Lineup),
    /// In the tournament manager's layout.
    Folder(PathBuf),
    /// A shell command with placeholders, and where to run it.
    Command {
        line: String,
        folder: PathBuf,
    },
}

/// What is left out is as compiled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    /// Another build of `lanner`.
    pub build: Option<PathBuf>,
    pub parameters: Option<PathBuf>,
    pub models: Option<PathBuf>,
    pub formations: Option<PathBuf>,
    pub budget: Budget,
    #[serde(default)]
    pub variant: Variant,
    #[serde(default)]
    pub without: Vec<String>,
}

impl Entrant {
    /// Reads `lanner`, `lanner:KEY=VALUE,...`, a path or a command. `base` fills in for Lanner.
    pub fn parse(text: &str, base: &Lineup) -> Result<Self, Error> {
        let label = text.trim();
        let (head, settings) = label.split_once(':').unwrap_or((label, ""));
        let path = Path::new(label);
        let team = if head.trim().eq_ignore_ascii_case("lanner") {
            Team::Lanner(base.with(settings)?)
        } else if path.is_dir() {
            folder(path)?
        } else if path.is_file() && path.file_name().is_some_and(|name| name == "lanner") {
            Team::Lanner(Lineup { build: Some(locate(path)?), ..base.clone() })
        } else if path.is_file() {
            command(&quote(&locate(path)?)?)?
        } else if label.contains(char::is_whitespace) {
            command(label)?
        } else {
            return Err(Error::Setup(format!(
                "`{label}` is not `lanner`, a file, a folder, or a command with arguments"
            )));
        };
        Ok(Self { label: label.to_owned(), team })
    }

    pub fn lineup(&self) -> Option<&Lineup> {
        if let Team::Lanner(lineup) = &self.team { Some(lineup) } else { None }
    }

    /// If it is Lanner, and no other build of it.
    pub fn this_build(&self) -> Option<&Lineup> {
        self.lineup().filter(|lineup| lineup.build.is_none())
    }

    pub fn knows_only_port_6000(&self) -> bool {
        match &self.team {
            Team::Lanner(_) => false,
            Team::Folder(_) => true,
            Team::Command { line, .. } => !line.contains("{port}"),
        }
    }

    /// Adds what decides its play, as far as that can be known.
    pub fn sign(&self, signature: &mut Signature) -> Result<(), Error> {
        signature.add(self.label.as_bytes());
        let Some(lineup) = self.lineup() else { return Ok(()) };
        signature.add_number(lineup.budget as u64);
        let mut files = lineup.formations.as_deref().map_or(Ok(Vec::new()), store::list)?;
        files.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("conf")));
        for file in
            files.iter().chain(&lineup.parameters).chain(&lineup.models).chain(&lineup.build)
        {
            signature.add(&std::fs::read(file).at(file)?);
        }
        Ok(())
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}`", self.label)
    }
}

impl Lineup {
    fn with(&self, settings: &str) -> Result<Self, Error> {
        let mut lineup = self.clone();
        for setting in settings.split(',').filter(|setting| !setting.trim().is_empty()) {
            let (key, value) = setting.split_once('=').unwrap_or(("", ""));
            let path = || locate(Path::new(value.trim())).map(Some);
            let unknown = || Error::Setup(format!("`{setting}` is not one of {SETTINGS}"));
            match key.trim().to_ascii_lowercase().as_str() {
                "budget" => {
                    lineup.budget = Budget::from_str(value.trim(), true).map_err(|_| unknown())?
                }
                "variant" => {
                    lineup.variant = Variant::from_str(value.trim(), true).map_err(|_| unknown())?
                }
                "without" => lineup.without.push(value.trim().to_owned()),
                "build" => lineup.build = path()?,
                "parameters" => lineup.parameters = path()?,
                "models" => lineup.models = path()?,
                "formations" => lineup.formations = path()?,
                _ => return Err(unknown()),
            }
        }
        // Another build is the judge of its own files.
        if lineup.build.is_none() {
            lineup.setup()?;
        }
        Ok(lineup)
    }

    /// Reads its files.
    pub fn setup(&self) -> Result<Setup, Error> {
        self.without.iter().try_for_each(|name| require_own_task(name))?;
        let parameters = self.parameters.as_deref().map(Parameters::load).transpose()?;
        let formations = self.formations.as_deref().map(Formations::load).transpose()?;
        Ok(Setup {
            parameters: parameters.unwrap_or_default(),
            formations: formations.unwrap_or_default(),
            models: self.models.as_deref().map(Models::load).transpose()?.unwrap_or_default(),
            budget: self.budget,
            variant: self.variant,
            without: self.without.clone(),
        })
    }

    /// As `lanner player` takes it.
    pub(super) fn arguments(&self) -> Vec<OsString> {
        let budget = self.budget.to_possible_value().map(|value| value.get_name().into());
        // Left out unless it is needed, as another build may not know it.
        let variant = self.variant.to_possible_value().filter(|_| self.variant != Variant::Full);
        let options = [
            ("--variant", variant.map(|value| value.get_name().into())),
            ("--budget", budget),
            ("--parameters", self.parameters.clone().map(OsString::from)),
            ("--models", self.models.clone().map(OsString::from)),
            ("--formation", self.formations.clone().map(OsString::from)),
        ];
        let without = self.without.iter().map(|name| ("--without", Some(name.into())));
        options
            .into_iter()
            .chain(without)
            .filter_map(|(flag, value)| Some([flag.into(), value?]))
            .flatten()
            .collect()
    }
}

fn require_own_task(name: &str) -> Result<(), Error> {
    let tasks = OwnTask::adopted();
    if tasks.iter().any(|task| task.is_named(name)) {
        return Ok(());
    }
    let names: Vec<_> = tasks.iter().map(|task| task.name).collect();
    let added = if names.is_empty() { "none".into() } else { names.join(", ") };
    Err(Error::Setup(format!("`{name}` is not a task that this program adds; it adds {added}")))
}

fn folder(path: &Path) -> Result<Team, Error> {
    if path.join("start").is_file() {
        return Ok(Team::Folder(locate(path)?));
    }
    Err(Error::Setup(format!(
        "{} has no `start` script; for other layouts give a command, such as \
         './start.sh -h {{host}} -p {{port}}'",
        path.display()
    )))
}

fn command(line: &str) -> Result<Team, Error> {
    for (start, _) in line.match_indices('{').filter(|(start, _)| !line[..*start].ends_with('$')) {
        let braced = line[start..].split_inclusive('}').next().unwrap_or_default();
        let is_word = braced.chars().all(|c| c.is_ascii_alphabetic() || "{_-}".contains(c));
        if is_word && braced.len() > 2 && !PLACEHOLDERS.contains(&braced) {
            let known = PLACEHOLDERS.join(", ");
            return Err(Error::Setup(format!("`{braced}` is not one of {known}")));
        }
    }
    Ok(Team::Command { line: line.to_owned(), folder: locate(Path::new("."))? })
}

fn locate(path: &Path) -> Result<PathBuf, Error> {
    Ok(path.canonicalize().at(path)?)
}

/// The path as one word of a shell command.
pub(super) fn quote(path: &Path) -> Result<String, Error> {
    let quoted = path.to_str().and_then(|text| shlex::try_quote(text).ok());
    quoted.map(String::from).ok_or_else(|| Error::Setup(format!("{path:?} is not UTF-8")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Entrant, Error> {
        Entrant::parse(text, &Lineup::default())
    }

    #[test]
    fn each_kind_of_side_is_recognised() {
        let scratch = tempfile::Builder::new().prefix("a team's ").tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        let [start, build] = ["start", "lanner"].map(|name| root.join(name));
        for file in [&start, &build] {
            store::write(file, b"").unwrap();
        }
        let team = |path: &Path| parse(path.to_str().unwrap()).unwrap().team;
        assert_eq!(team(&root), Team::Folder(root.clone()));
        assert_eq!(team(&build), Team::Lanner(Lineup { build: Some(build), ..Lineup::default() }));
        let Team::Command { line, .. } = team(&start) else { panic!("not a command") };
        assert_eq!(shlex::split(&line).unwrap(), [start.to_str().unwrap()]);

        let ours = parse(" Lanner: Formations = formations, ").unwrap();
        assert_eq!(ours.lineup().unwrap().formations, Path::new("formations").canonicalize().ok());
        assert!(!parse("${HOME}/start.sh -p {port}").unwrap().knows_only_port_6000());
        assert!(parse("./start.sh -h {host}").unwrap().knows_only_port_6000());
    }

    #[test]
    fn a_slip_is_named() {
        for (text, complaint) in [
            ("lannr", "`lannr` is not `lanner`"),
            ("lanner:speed=9", "`speed=9` is not one of parameters=FILE"),
            ("lanner:parameters=none.toml", "none.toml: No such file"),
            ("lanner:without=Rush", "`Rush` is not a task that this program adds"),
            ("./start.sh -p {PORT}", "`{PORT}` is not one of"),
            ("src", "src has no `start` script"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(complaint), "{error}");
        }
    }
}
