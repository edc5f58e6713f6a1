//! `lanner team`, `player` and `coach` without the workbench, which nearly doubles a process's
//! resident memory just by lying in the same file.

fn main() -> std::process::ExitCode {
    lanner::cli::agent_main()
}
