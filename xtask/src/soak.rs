//! `cargo xtask soak`: the long versions of the fault checks, which live in `crates/dev/checks/src/soak`.

use anyhow::Result;

use crate::{
    firmware,
    setup::{self, Need},
    shell,
};

/// Builds the firmware and the checks, and hands them `arguments`.
pub fn run(arguments: &[String]) -> Result<()> {
    setup::require(&[Need::Simavr])?;
    firmware::run()?;
    shell::run(
        shell::cargo()
            .args(["run", "--quiet", "--package", "gridcade-checks"])
            .args(["--profile", "soak", "--", "soak"])
            .args(arguments),
    )
}
