//! The two builds for this computer that the checks share, since each further one takes minutes.

use std::{env::consts::EXE_SUFFIX, path::PathBuf, process::Command};

use anyhow::Result;

use crate::{setup::pinned_cargo, shell};

/// What the step `tests` builds.
pub const EVERYTHING: [&str; 2] = ["--workspace", "--all-features"];

/// Builds every program and example as the tests do. Gives the path of `name`.
pub fn program(name: &str) -> Result<PathBuf> {
    // The examples bring in the dev-dependencies, and so the same features as the tests have.
    let targets = ["--bins", "--examples"];
    shell::run(pinned_cargo()?.arg("build").args(EVERYTHING).args(targets))?;
    Ok(shell::root().join(format!("target/debug/{name}{EXE_SUFFIX}")))
}

/// Cargo for a check that needs other features or sources, and runs little of what it builds.
pub fn unoptimised_cargo() -> Result<Command> {
    let mut cargo = pinned_cargo()?;
    cargo.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0");
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false");
    Ok(cargo)
}
