//! Checks that the workspace packages, and that `gridcade` installs from those packages alone.

use std::{
    env::consts::EXE_SUFFIX,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use gridcade_circuit::Console;

use crate::{
    images,
    setup::{pinned_cargo, unoptimised},
    shell,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn test() -> Result<()> {
    // Verifying would build each package apart. Installing builds those that matter, once.
    let package = [
        "package",
        "--workspace",
        "--exclude=gridcade-kit",
        "--no-verify",
        "--allow-dirty",
        "--quiet",
    ];
    shell::run(pinned_cargo()?.args(package))?;
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path();
    let program = install(&unpack(folder)?, folder)?;

    let console = Console::all()[0];
    let written = folder.join("written.hex");
    shell::run(
        Command::new(&program)
            .args(["firmware", console.name, "-o"])
            .arg(&written),
    )?;
    let is_whole = shell::read(&written)? == shell::read(&images::committed(console))?;
    ensure!(is_whole, "the installed program holds another firmware");
    Ok(())
}

/// Gives the name and the folder of each package that `gridcade` is made of, that one first.
fn unpack(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let tree = [
        "tree",
        "--package=gridcade",
        "--edges=no-dev",
        "--prefix=none",
        "--format={p}",
    ];
    let mut packages = Vec::new();
    for line in shell::output(pinned_cargo()?.args(tree))?.lines() {
        let name = line.split(' ').next().unwrap_or_default();
        let package = (name.to_owned(), folder.join(format!("{name}-{VERSION}")));
        if name.starts_with("gridcade") && !packages.contains(&package) {
            let archive = shell::root().join(format!("target/package/{name}-{VERSION}.crate"));
            shell::run(
                Command::new("tar")
                    .current_dir(folder)
                    .arg("-xzf")
                    .arg(archive),
            )?;
            packages.push(package);
        }
    }
    Ok(packages)
}

/// Others' crates come from the build cache, since their versions and profile are the workspace's.
fn install(packages: &[(String, PathBuf)], root: &Path) -> Result<PathBuf> {
    let ((_, program), libraries) = packages.split_first().context("cargo lists no package")?;
    let mut cargo = unoptimised(pinned_cargo()?);
    // In place of the registry that they would be published to.
    for (name, folder) in libraries {
        let path = folder.display().to_string();
        cargo.arg(format!("--config=patch.crates-io.{name}.path={path:?}"));
    }
    cargo
        .args([
            "install",
            "--locked",
            "--debug",
            "--target-dir=target",
            "--path",
        ])
        .arg(program);
    shell::run(cargo.arg("--root").arg(root))?;
    Ok(root.join(format!("bin/gridcade{EXE_SUFFIX}")))
}
