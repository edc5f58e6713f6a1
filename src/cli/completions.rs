//! `lanner completions`

use std::io::Write;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  lanner completions bash > ~/.local/share/bash-completion/completions/lanner
  lanner completions zsh > ~/.zfunc/_lanner
  lanner completions fish > ~/.config/fish/completions/lanner.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell that is to read it
    #[arg(value_enum, ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(Arguments { shell }: Arguments) -> anyhow::Result<()> {
    // A crate of one's own has these commands under its own name.
    let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let name = program.file_name().map_or("lanner".into(), |name| name.to_string_lossy());
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::command(), name, &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
