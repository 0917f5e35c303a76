//! The `gridcade` command.

fn main() -> std::process::ExitCode {
    gridcade::main()
}
