//! The checks that are run by hand, or by `cargo xtask`, from the project's top folder.

use std::process::ExitCode;

use clap::Parser;
use gridcade_checks::{arduino_server, benchmarks, record, screens, soak};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Check {
    Bench(benchmarks::Arguments),
    Soak(soak::command::Arguments),
    /// Write a contact sheet of every screen of each console, into target/screens
    Screens,
    /// Print a console's recorded game, for crates/dev/checks/tests/samples/games
    Record {
        console: String,
    },
    #[command(hide = true)]
    Arduino {
        bootloader: String,
    },
}

fn main() -> ExitCode {
    let outcome = match Check::parse() {
        Check::Bench(arguments) => benchmarks::run(&arguments),
        Check::Soak(arguments) => soak::command::run(&arguments),
        Check::Screens => screens::run().map_err(Into::into),
        Check::Record { console } => console.parse().map(record::run).map_err(Into::into),
        Check::Arduino { bootloader } => arduino_server::run(&bootloader),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
