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
    // Given a name with a hyphen, clap_complete writes a bash script that matches no command.
    let (plain, mut script) = (name.replace('-', "_"), Vec::new());
    clap_complete::generate(shell, &mut super::command(), &plain, &mut script);
    Ok(std::io::stdout().write_all(String::from_utf8(script)?.replace(&plain, &name).as_bytes())?)
}
