//! `cargo xtask play`: the real firmware on the emulator, in the terminal.

use anyhow::Result;

use crate::{firmware, shell};

/// Builds a console's firmware, and plays it in `gridcade`.
pub fn run(console: &str) -> Result<()> {
    let console = console.parse()?;
    firmware::build(&[console])?;
    shell::run(
        shell::cargo()
            .args(["run", "--release", "--"])
            .args(["play", console.name, "--firmware"])
            .arg(firmware::file(console, "hex")),
    )
}
