//! `cargo xtask dist`: one archive with the program, the firmware and the site.

use std::{
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fs,
    path::Path,
    process::Command,
};

use anyhow::{Context, Result};

use crate::{firmware, images, shell, web};

pub fn run() -> Result<()> {
    firmware::run()?;
    // Or the program would flash other firmware than the archive's.
    images::check()?;
    web::build()?;
    shell::run(shell::cargo().args(["build", "--release", "--locked", "--package=gridcade"]))?;

    let (root, program) = (shell::root(), format!("gridcade{EXE_SUFFIX}"));
    let name = format!("gridcade-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let contents = [
        (root.join("target/release").join(&program), program.as_str()),
        (firmware::folder(), "firmware"),
        (web::site(), "site"),
        (root.join("docs"), "docs"),
        (root.join("README.md"), "README.md"),
        (root.join("CHANGELOG.md"), "CHANGELOG.md"),
        (root.join("LICENSE-APACHE"), "LICENSE-APACHE"),
        (root.join("LICENSE-MIT"), "LICENSE-MIT"),
    ];
    let folder = root.join("target/dist");
    if folder.exists() {
        fs::remove_dir_all(&folder).context("cannot clear target/dist")?;
    }
    fs::create_dir_all(folder.join(&name)).context("cannot make target/dist")?;
    for (from, to) in contents {
        copy(&from, &folder.join(&name).join(to)).with_context(|| format!("cannot copy {to}"))?;
    }
    let archive = format!("{name}.tar.gz");
    shell::run(
        Command::new("tar")
            .current_dir(&folder)
            .args(["-czf", &archive, &name]),
    )?;
    println!("The archive is {}", folder.join(archive).display());
    Ok(())
}

fn copy(from: &Path, to: &Path) -> std::io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(name))?;
    }
    Ok(())
}
