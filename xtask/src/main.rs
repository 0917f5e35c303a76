//! `cargo xtask`: the jobs that need more than Rust. Each installs what it lacks.
//!
//! Those that have to know the consoles are in `crates/dev/tasks`, which is built when one is asked for.

mod lint;
mod test;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, builder::PossibleValuesParser, value_parser};
use gridcade_toolchain::{setup, shell, template};

#[rustfmt::skip]
const TASKS: [(&str, &str); 8] = [
    ("bench", "Measure the firmware's speed and size, beside its budgets"),
    ("dist", "Write an archive with the program, the firmware and the site, into target/dist"),
    ("firmware", "Build each console's ELF and HEX file into target/firmware, and refresh the images inside `gridcade`"),
    ("flash", "Build a console and upload it to a real board"),
    ("guides", "Rewrite the build guides and their pictures from the consoles' wiring tables"),
    ("play", "Build a console and play its real firmware on the emulator, in the terminal"),
    ("soak", "Run the long versions of the fault checks: power cuts, bad wires, 50 days on and more"),
    ("web", "Build the site that plays the consoles in a browser, and serve it on this computer"),
];

fn command() -> Command {
    let words = Arg::new("words").num_args(..).allow_hyphen_values(true);
    let passed_on = TASKS.map(|(name, about)| {
        Command::new(name)
            .about(about)
            .disable_help_flag(true)
            .arg(&words)
    });
    let folder = Arg::new("folder")
        .required(true)
        .value_parser(value_parser!(PathBuf));
    let board = Arg::new("board")
        .long("board")
        .value_parser(template::BOARDS.map(|(name, _)| name));
    let steps = test::STEPS
        .iter()
        .map(|step| clap::builder::PossibleValue::new(step.name).help(step.about));
    let steps = Arg::new("steps")
        .num_args(..)
        .value_parser(PossibleValuesParser::new(steps));
    Command::new("cargo xtask")
        .bin_name("cargo xtask")
        .about("Builds, tests and uploads Gridcade")
        .arg_required_else_help(true)
        .subcommand_required(true)
        .subcommands(passed_on)
        .subcommands([
            Command::new("new")
                .about("Start a game of your own")
                .arg(folder.help("A folder that is empty or not there yet"))
                .arg(board.help("Make a puzzle for this handheld, named after the folder. Otherwise it is Dodger, an action game for a 16x2 display")),
            Command::new("setup").about("Install everything that the other tasks need"),
            Command::new("test")
                .about("Install what is missing, then lint and run every test on both engines")
                .arg(steps.help("Run only these steps")),
        ])
}

fn carry_out(task: &str, arguments: &ArgMatches) -> Result<ExitCode> {
    let words = |name| arguments.get_many::<String>(name).into_iter().flatten();
    match task {
        "new" => {
            let folder: &PathBuf = arguments.get_one("folder").expect("it is required");
            let board = arguments.get_one::<String>("board");
            template::copy(folder, board.map(String::as_str))?;
            println!(
                "Made {}. In it, `cargo run` plays the game, and README.md says the rest.",
                folder.display()
            );
            if board.is_some() {
                println!(
                    "On a chip, its saves take the place of tic-tac-toe's. src/lib.rs chooses that."
                );
            }
        }
        "setup" => setup::require(setup::Need::ALL)?,
        "test" => test::run(&Vec::from_iter(words("steps").map(String::as_str)))?,
        _ => {
            let mut cargo = shell::cargo();
            cargo
                .current_dir(".")
                .args(["run", "--quiet", "--package=gridcade-tasks", "--", task]);
            return Ok(cargo
                .args(words("words"))
                .status()?
                .code()
                .map_or(ExitCode::FAILURE, |code| (code as u8).into()));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let arguments = command().get_matches();
    let (task, arguments) = arguments.subcommand().expect("it is required");
    carry_out(task, arguments).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

#[test]
fn every_xtask_command_in_the_readme_is_understood() {
    let pieces = include_str!("../../README.md")
        .split("cargo xtask ")
        .skip(1);
    let lines =
        Vec::from_iter(pieces.filter_map(|piece| piece.split(['#', '`', '&', '\n']).next()));
    assert!(!lines.is_empty());
    for line in lines {
        let words = ["xtask"].into_iter().chain(line.split_whitespace());
        assert!(command().try_get_matches_from(words).is_ok(), "{line}");
    }
}
