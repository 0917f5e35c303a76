//! `cargo xtask test`: every check that the project has.

use std::{process::Command, thread, time::Instant};

use anyhow::{Result, bail};
use clap::ValueEnum;

use crate::{
    avr, bench,
    builds::{EVERYTHING, unoptimised_cargo},
    firmware, images, package,
    setup::{self, Need, pinned_cargo},
    shell, template, web,
};

/// The folders of the cargo workspaces.
const WORKSPACES: [&str; 4] = [".", "firmware", "fuzz", "template"];

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only these steps
    steps: Vec<Step>,
}

/// In the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Step {
    /// rustfmt on every workspace
    Format,
    /// clippy on all code, the firmware for both chips included
    Lint,
    /// Build the firmware
    Firmware,
    /// The images inside `gridcade` are what the source builds
    Images,
    /// Every Rust test, on both engines
    Tests,
    /// The default members need nothing but Rust
    Plain,
    /// The workspace packages, and `gridcade` installs from its packages
    Package,
    /// A copy of the template plays, passes its tests and lints, and builds a HEX file that runs
    Template,
    /// Sizes and cycle counts are within their budgets
    Budgets,
    /// Lint the page, and play it in Chromium and Firefox
    Web,
}

impl Step {
    fn needs(self) -> &'static [Need] {
        match self {
            Self::Package => &[],
            Self::Format | Self::Plain => &[Need::Linters],
            Self::Lint | Self::Template => {
                &[Need::Linters, Need::Simavr, Need::AvrGcc, Need::RustSources]
            }
            Self::Firmware | Self::Images => &[Need::AvrGcc, Need::RustSources],
            Self::Budgets => &[Need::AvrGcc, Need::RustSources, Need::Simavr],
            Self::Web => &[Need::RustSources, Need::Node, Need::Chromium],
            Self::Tests => &[
                Need::Simavr,
                Need::Avrdude,
                Need::Optiboot,
                Need::ArduinoCore,
                Need::Sigrok,
                Need::AvrGdb,
                Need::Solo,
                Need::Qqwing,
                Need::Ngspice,
            ],
        }
    }

    fn run(self) -> Result<()> {
        match self {
            Self::Format => format(),
            Self::Lint => lint(),
            Self::Firmware => firmware::run(),
            Self::Images => firmware::run().and_then(|()| images::check()),
            Self::Tests => shell::run(
                pinned_cargo()?
                    .args(["test", "--no-fail-fast"])
                    .args(EVERYTHING),
            ),
            Self::Plain => plain(),
            Self::Package => package::test(),
            Self::Template => template::test(),
            Self::Web => web::test(),
            Self::Budgets => bench::run(&["--check".into()]),
        }
    }
}

/// A failed step does not stop the others, so that one run shows everything that is wrong.
pub fn run(arguments: &Arguments) -> Result<()> {
    let mut steps = Step::value_variants().to_vec();
    steps.retain(|step| arguments.steps.is_empty() || arguments.steps.contains(step));
    let mut needs = Need::ALL.to_vec();
    needs.retain(|need| steps.iter().any(|step| step.needs().contains(need)));
    setup::require(&needs)?;

    let (mut summary, mut failed) = (String::new(), Vec::new());
    for step in steps {
        let (name, start) = (format!("{step:?}").to_lowercase(), Instant::now());
        eprintln!("\n== {name} ==");
        let outcome = step
            .run()
            .inspect_err(|error| eprintln!("error: {error:#}"));
        let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
        summary += &format!("{name:10}{verdict:8}{:4} s\n", start.elapsed().as_secs());
        failed.extend(outcome.is_err().then_some(name));
    }
    eprint!("\n{summary}");
    if !failed.is_empty() {
        bail!("run again with `cargo xtask test {}`", failed.join(" "));
    }
    Ok(())
}

fn cargo(arguments: &[&str]) -> Result<Command> {
    let mut command = unoptimised_cargo()?;
    command.args(arguments);
    Ok(command)
}

/// Runs them all, so that one failure hides no other.
fn run_all(commands: Vec<Command>) -> Result<()> {
    let outcomes: Vec<_> = commands
        .into_iter()
        .map(|mut command| shell::run(&mut command))
        .collect();
    outcomes.into_iter().collect()
}

fn format() -> Result<()> {
    let check = |folder| {
        let manifest = format!("{folder}/Cargo.toml");
        cargo(&["fmt", "--all", "--check", "--manifest-path", &manifest])
    };
    run_all(WORKSPACES.into_iter().map(check).collect::<Result<_>>()?)
}

fn strictly(mut clippy: Command, arguments: &[&str]) -> Command {
    clippy.args(["--locked", "--keep-going"]).args(arguments);
    clippy.args(["--", "-D", "warnings"]);
    clippy
}

fn host_clippy(arguments: &[&str]) -> Result<Command> {
    Ok(strictly(cargo(&["clippy", "--all-targets"])?, arguments))
}

fn lint() -> Result<()> {
    let fuzz = [
        "--manifest-path=fuzz/Cargo.toml",
        "--no-default-features",
        "--target-dir=target",
    ];
    let for_host = vec![host_clippy(&EVERYTHING)?, host_clippy(&fuzz)?];
    let mut for_chips = Vec::new();
    for mcu in firmware::CHIPS {
        let clippy = avr::cargo("clippy", &shell::root().join("firmware"), mcu)?;
        for_chips.push(strictly(
            clippy,
            &["--bins", "--examples", "--features", mcu.name()],
        ));
    }
    // That passes over the firmware's dependencies, which hold code that only a chip compiles.
    let mut clippy = avr::cargo("clippy", &shell::root(), firmware::CHIPS[0])?;
    // The firmware's profile, so that its `core` serves.
    clippy.envs([
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "z"),
        ("CARGO_PROFILE_RELEASE_LTO", "fat"),
        ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "1"),
    ]);
    for_chips.push(strictly(clippy, &["--package=gridcade-consoles"]));
    // Side by side, since each chip's `core` is built on one processor.
    let chips = thread::spawn(|| run_all(for_chips));
    let host = run_all(for_host);
    chips
        .join()
        .expect("running a command does not panic")
        .and(host)
}

/// Set-up has installed the C tools, so a build alone would not show that none is used.
fn plain() -> Result<()> {
    let tree = shell::output(pinned_cargo()?.args(["tree", "--prefix=none", "--format={p}"]))?;
    let mut packages = tree.lines().filter_map(|line| line.split(' ').next());
    let builds_c = ["bindgen", "cc", "cmake", "pkg-config", "simavr-ffi"];
    if let Some(package) = packages.find(|package| builds_c.contains(package)) {
        bail!("the default members now need C tools; `cargo tree -i {package}` shows why");
    }
    // A second program among them would leave `cargo run` unable to choose.
    shell::run(&mut cargo(&["run", "--quiet", "--", "--version"])?)?;
    shell::run(&mut host_clippy(&[])?)
}
