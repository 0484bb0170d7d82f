//! The `strew` command.

fn main() -> std::process::ExitCode {
    strew::cli::main()
}
