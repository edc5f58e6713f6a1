//! `lanner parameters`

use std::io::Write;
use std::path::PathBuf;

use crate::model::Parameters;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  lanner parameters > bold.toml")]
pub struct Arguments {
    /// A parameter file to check, and to show merged over the defaults
    file: Option<PathBuf>,
}

pub fn run(Arguments { file }: Arguments) -> anyhow::Result<()> {
    let parameters = file.as_deref().map(Parameters::load).transpose()?.unwrap_or_default();
    Ok(std::io::stdout().write_all(parameters.to_toml().as_bytes())?)
}
