//! `cargo xtask play`: the real firmware on a simulated chip, in the terminal.

use anyhow::Result;

use crate::{
    firmware,
    setup::{self, Need},
    shell,
};

/// Builds a console's firmware and a `gridcade` that has simavr, and plays the one in the other.
pub fn run(console: &str) -> Result<()> {
    let console = console.parse()?;
    setup::require(&[Need::Simavr])?;
    firmware::build(&[console])?;
    shell::run(
        shell::cargo()
            .args(["run", "--release", "--"])
            .args(["play", console.name, "--firmware"])
            .arg(firmware::file(console, "hex")),
    )
}
