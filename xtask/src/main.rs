//! `cargo xtask`: the jobs that need more than Rust. Each installs what it lacks.

mod bench;
mod builds;
mod dist;
mod firmware;
mod flash;
mod guides;
mod images;
mod package;
mod packs;
mod play;
mod soak;
mod template;
mod test;
mod web;

use std::process::ExitCode;

use clap::Parser;
use gridcade_toolchain::{avr, setup, shell, stable_metadata};

/// Builds, tests and uploads Gridcade
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure the firmware's speed and size in simavr, beside its budgets
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Write an archive with the program, the firmware and the site, into target/dist
    Dist,
    /// Build every console's ELF and HEX file, and the puzzle packs, into target/firmware, and
    /// refresh the images that go inside `gridcade`
    Firmware,
    /// Rewrite the build guides and their pictures from the consoles' wiring tables
    Guides,
    /// Build a console and upload it to a real board
    Flash(flash::Arguments),
    /// Start a console of your own, as a copy of the template
    New {
        /// A folder that is empty or not there yet
        folder: std::path::PathBuf,
    },
    /// Build a console and play its real firmware on a simulated chip, in the terminal
    Play {
        /// The console's name, such as mines
        console: String,
    },
    /// Install what is missing, then lint and run every test on both engines
    Test(test::Arguments),
    /// Install everything that the other tasks need
    Setup {
        /// Install only what the cargo feature `simavr` needs
        #[arg(long)]
        simavr: bool,
    },
    /// Run the long versions of the fault checks: power cuts, bad wires, 50 days on and more
    #[command(disable_help_flag = true)]
    Soak {
        /// The checks and their options; `--help` lists them
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build the site that plays the consoles in a browser, and serve it on this computer
    Web(web::Options),
}

fn main() -> ExitCode {
    if let Some(status) = stable_metadata::act_as_wrapper() {
        return status;
    }
    let outcome = match Task::parse() {
        Task::Bench { arguments } => bench::run(&arguments),
        Task::Dist => dist::run(),
        Task::Firmware => firmware::run().and_then(|()| images::refresh()),
        Task::Guides => guides::run(),
        Task::Flash(arguments) => flash::run(&arguments),
        Task::New { folder } => template::new(&folder),
        Task::Test(arguments) => test::run(&arguments),
        Task::Play { console } => play::run(&console),
        Task::Setup { simavr: true } => setup::require(&[setup::Need::Simavr]),
        Task::Setup { simavr: false } => setup::require(setup::Need::ALL),
        Task::Soak { arguments } => soak::run(&arguments),
        Task::Web(options) => web::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

#[test]
fn every_xtask_command_in_the_readme_is_understood() {
    let pieces = include_str!("../../README.md")
        .split("cargo xtask ")
        .skip(1);
    let commands: Vec<_> = pieces
        .filter_map(|piece| piece.split(['#', '`', '&', '\n']).next())
        .collect();
    assert!(!commands.is_empty());
    for command in commands {
        let words = ["xtask"].into_iter().chain(command.split_whitespace());
        assert!(Task::try_parse_from(words).is_ok(), "{command}");
    }
}
