//! Formatting and lints, for every language in the project.

use std::process::Command;

use anyhow::{Result, bail, ensure};
use gridcade_toolchain::{
    avr, node,
    setup::{pinned_cargo, unoptimised},
    shell,
};

/// The folders of the cargo workspaces.
const WORKSPACES: [&str; 5] = [
    ".",
    "firmware",
    "fuzz",
    "templates/dodger",
    "templates/puzzle",
];

/// Runs them all, so that one failure hides no other.
fn run_all(commands: impl IntoIterator<Item = Result<Command>>) -> Result<()> {
    Vec::from_iter(
        commands
            .into_iter()
            .map(|command| shell::run(&mut command?)),
    )
    .into_iter()
    .collect()
}

fn with(mut command: Command, words: &str) -> Result<Command> {
    command.args(words.split(' '));
    Ok(command)
}

pub fn format() -> Result<()> {
    run_all(WORKSPACES.map(|folder| {
        with(
            pinned_cargo()?,
            &format!("fmt --all --check --manifest-path={folder}/Cargo.toml"),
        )
    }))
}

fn strictly(clippy: Command, words: &str) -> Result<Command> {
    with(
        clippy,
        &format!("--locked --keep-going {words} -- -D warnings"),
    )
}

fn for_host(words: &str) -> Result<Command> {
    strictly(
        with(unoptimised(pinned_cargo()?), "clippy --all-targets")?,
        words,
    )
}

/// Side by side, since each chip's `core` is built on one processor.
pub fn all() -> Result<()> {
    let chips = std::thread::spawn(chips);
    rust()
        .and(others())
        .and(chips.join().expect("running a command does not panic"))
}

fn rust() -> Result<()> {
    run_all([
        for_host("--workspace --all-features"),
        strictly(
            with(unoptimised(pinned_cargo()?), "clippy")?,
            "--package=gridcade-web --no-default-features",
        ),
        for_host("--manifest-path=fuzz/Cargo.toml --no-default-features --target-dir=target"),
    ])
}

fn chips() -> Result<()> {
    let firmware = avr::CHIPS.map(|chip| {
        strictly(
            avr::cargo("clippy", &shell::root().join("firmware"), chip)?,
            &format!("--bins --examples --features={chip}"),
        )
    });
    // That passes over the firmware's dependencies, which hold code that only a chip compiles.
    let mut clippy = avr::cargo("clippy", &shell::root(), avr::CHIPS[0])?;
    // The firmware's profile, so that its `core` serves.
    clippy.envs([
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z"),
        ("CARGO_PROFILE_RELEASE_LTO", "fat"),
        ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
    ]);
    run_all(
        firmware
            .into_iter()
            .chain([strictly(clippy, "--package=gridcade-consoles")]),
    )
}

fn others() -> Result<()> {
    let mut cppcheck = Command::new("cppcheck");
    cppcheck.arg(shell::root().join("crates/dev/checks/oracles/simavr.c"));
    run_all([
        node::script("lint"),
        with(
            cppcheck,
            "--quiet --error-exitcode=1 --enable=warning,style,performance,portability",
        ),
    ])
}

/// Set-up has installed the C tools, so a build alone would not show that none is used.
pub fn plain() -> Result<()> {
    let tree = shell::output(&mut with(
        pinned_cargo()?,
        "tree --workspace --prefix=none --format={p}",
    )?)?;
    let mut packages = tree.lines().filter_map(|line| line.split(' ').next());
    if let Some(package) =
        packages.find(|package| ["bindgen", "cc", "cmake", "pkg-config"].contains(package))
    {
        bail!("the workspace now needs C tools; `cargo tree --workspace -i {package}` shows why");
    }
    // A second program among the default members would leave `cargo run` unable to choose.
    let choices = with(pinned_cargo()?, "run --bin")?.output()?.stderr;
    let choices = String::from_utf8_lossy(&choices);
    ensure!(
        choices
            .split_whitespace()
            .rev()
            .take(2)
            .eq(["gridcade", "binaries:"]),
        "`cargo run` has more to choose from than gridcade: {choices}"
    );
    shell::run(&mut for_host("--workspace")?)
}
