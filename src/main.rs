fn main() -> std::process::ExitCode {
    lanner::cli::main()
}
