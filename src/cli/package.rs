//! `lanner package`

use std::path::PathBuf;

use super::output::print;
use super::setup::SetupArguments;
use crate::arena::package::Package;
use crate::protocol::command::TeamName;

const EXAMPLES: &str = "\
Examples:
  lanner package entry
  lanner package Falcons --teamname Falcons --country Brazil --parameters tuned.toml
  lanner match --left Falcons";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The team's name
    #[arg(short, long, value_name = "NAME", default_value = "Lanner")]
    teamname: TeamName,
    /// The team's country, for team.yml
    #[arg(long, default_value = "unknown")]
    country: String,
    #[command(flatten)]
    setup: SetupArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { folder, teamname, country, setup, json }: Arguments) -> anyhow::Result<()> {
    let package = Package { name: teamname, country, lineup: setup.lineup() };
    let packed = package.write(&folder, &std::env::current_exe()?)?;
    let (team, program) = (package.name.as_str(), packed.program.display());
    // As a path, lest a folder called Lanner be taken for this build.
    let side = std::path::Path::new(".").join(&folder);
    let text = format!(
        "{team} is in {}, with a copy of {program}. To try it:\n  lanner match --left {}",
        folder.display(),
        shlex::try_quote(&side.to_string_lossy())?
    );
    let object = serde_json::json!({
        "folder": folder, "team": team, "program": packed.program, "files": packed.files,
    });
    print(json, &object, text)
}
