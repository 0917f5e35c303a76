//! `cargo xtask bench`: builds what `crates/dev/checks` measures, and runs that.

use std::process::Command;

use anyhow::Result;
use gridcade_circuit::Console;
use gridcade_devices::wiring::Mcu;

use crate::{
    avr, builds, firmware,
    setup::{self, Need},
    shell,
};

/// `arguments` go to `crates/dev/checks`, which describes them.
pub fn run(arguments: &[String]) -> Result<()> {
    firmware::build(&Console::all())?;
    setup::require(&[Need::Simavr])?;
    let (package, mcu) = (shell::root().join("firmware"), Mcu::Atmega328p);
    avr::build(&package, mcu, &["--features", mcu.name(), "--examples"])?;
    // Cycles are the same in any build, so a check shares what the tests have compiled.
    if arguments.iter().any(|argument| argument == "--check") {
        let mut check = Command::new(builds::program("gridcade-checks")?);
        check.arg("bench");
        return shell::run(check.current_dir(shell::root()).args(arguments));
    }
    let run = [
        "run",
        "--quiet",
        "--release",
        "--package=gridcade-checks",
        "--",
        "bench",
    ];
    shell::run(shell::cargo().args(run).args(arguments))
}
