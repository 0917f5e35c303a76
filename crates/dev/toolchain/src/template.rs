//! Starting a console of one's own.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::shell;

/// Copies the template into `folder`, which must be empty or not there yet.
pub fn copy(folder: &Path) -> Result<()> {
    let is_taken = folder
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!is_taken, "{} is not empty", folder.display());
    let root = shell::root();
    copy_tree(&root.join("template"), folder)?;
    // So that it starts from the versions that Gridcade is tested with.
    shell::write(
        &folder.join("Cargo.lock"),
        shell::read(&root.join("Cargo.lock"))?,
    )?;
    let kit = root.join("crates/kit");
    let kit = kit
        .to_str()
        .context("cargo needs Gridcade's path to be UTF-8")?;
    let kit = kit.replace('\\', "\\\\").replace('"', "\\\"");
    let manifest = folder.join("Cargo.toml");
    shell::write(
        &manifest,
        fs::read_to_string(&manifest)?.replace("../crates/kit", &kit),
    )
}

fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    // Listed first, in case the copy lies inside.
    for entry in from.read_dir()?.collect::<Result<Vec<_>, _>>()? {
        let copy = to.join(entry.file_name());
        if !entry.file_type()?.is_dir() {
            shell::write(&copy, shell::read(&entry.path())?)?;
        } else if entry.file_name() != "target" {
            copy_tree(&entry.path(), &copy)?;
        }
    }
    Ok(())
}
