//! The jobs of `cargo xtask` that have to know the consoles. `xtask` lists them, and starts this.

mod bench;
mod dist;
mod firmware;
mod flash;
mod guides;
mod images;
mod package;
mod packs;
mod play;
mod template;
mod web;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use gridcade_toolchain::{avr, setup, shell, wrapper};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    Dist,
    Firmware,
    Guides,
    Flash(flash::Arguments),
    Play {
        /// The console's name, such as mines
        console: String,
    },
    #[command(disable_help_flag = true)]
    Soak {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    Web(web::Options),
    Check {
        step: Step,
    },
}

/// A step of `cargo xtask test`.
#[derive(Clone, Copy, ValueEnum)]
enum Step {
    Firmware,
    Images,
    Package,
    Template,
    Budgets,
    Web,
}

fn check(step: Step) -> Result<()> {
    match step {
        Step::Firmware => firmware::run(),
        Step::Images => firmware::run().and_then(|()| images::check()),
        Step::Package => package::test(),
        Step::Template => template::test(),
        Step::Web => web::test(),
        Step::Budgets => {
            bench::build_firmware()?;
            // Cycles are the same in any build, so this is the one that the tests have made.
            let mut checks = shell::built_program("gridcade-checks");
            shell::run(checks.current_dir(shell::root()).args(["bench", "--check"]))
        }
    }
}

fn main() -> ExitCode {
    if let Some(status) = wrapper::act_as_wrapper() {
        return status;
    }
    let outcome = match Task::parse() {
        Task::Bench { arguments } => bench::run("bench", "release", &arguments),
        Task::Dist => dist::run(),
        Task::Firmware => firmware::run().and_then(|()| images::refresh()),
        Task::Guides => guides::run(),
        Task::Flash(arguments) => flash::run(&arguments),
        Task::Check { step } => check(step),
        Task::Play { console } => play::run(&console),
        Task::Soak { arguments } => bench::run("soak", "soak", &arguments),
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

/// `xtask` passes these jobs' words on unread, so its own test of the README cannot judge them.
#[test]
fn the_readmes_commands_for_these_jobs_are_understood() {
    use clap::Subcommand;
    let pieces = include_str!("../../../../README.md").split("cargo xtask ");
    let lines = pieces
        .skip(1)
        .filter_map(|piece| piece.split(['#', '`', '&', '\n']).next());
    let ours = Vec::from_iter(lines.filter(|line| {
        line.split_whitespace()
            .next()
            .is_some_and(Task::has_subcommand)
    }));
    assert!(!ours.is_empty());
    for line in ours {
        let words = ["xtask"].into_iter().chain(line.split_whitespace());
        assert!(Task::try_parse_from(words).is_ok(), "{line}");
    }
}
