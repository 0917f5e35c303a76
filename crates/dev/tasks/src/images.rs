//! The HEX files that are committed, so that `cargo install` puts them inside `gridcade`.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use gridcade_circuit::Console;

use crate::{firmware, shell};

const FOLDER: &str = "crates/cli/firmware";

/// File names and their contents.
type Images = BTreeMap<String, Vec<u8>>;

/// A console's image.
pub fn committed(console: Console) -> PathBuf {
    shell::root().join(format!("{FOLDER}/{}.hex", console.name))
}

/// Where an [earlier image](Console::earlier_image) is kept.
pub fn earlier(path: &str) -> PathBuf {
    shell::root().join(FOLDER).join(path)
}

/// Makes them those that were just built.
pub fn refresh() -> Result<()> {
    let (built, folder) = (built()?, shell::root().join(FOLDER));
    for name in stale(&built, &folder)? {
        let path = folder.join(&name);
        match built.get(&name) {
            Some(image) => shell::write(&path, image)?,
            None => fs::remove_file(path).with_context(|| format!("cannot remove {name}"))?,
        }
        println!("refreshed {FOLDER}/{name}");
    }
    Ok(())
}

/// Fails unless they are those that were just built.
pub fn check() -> Result<()> {
    let stale = stale(&built()?, &shell::root().join(FOLDER))?;
    ensure!(
        stale.is_empty(),
        "{FOLDER} is not what the source builds ({}); run `cargo xtask firmware` and commit that folder",
        stale.join(", ")
    );
    Ok(())
}

fn built() -> Result<Images> {
    let image = |console: Console| {
        let contents = shell::read(&firmware::file(console, "hex"))?;
        Ok((format!("{}.hex", console.name), contents))
    };
    Console::all().into_iter().map(image).collect()
}

/// The images in `folder` that are missing, different or no console's.
fn stale(built: &Images, folder: &Path) -> Result<Vec<String>> {
    let mut names: Vec<String> = built.keys().cloned().collect();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {FOLDER}"))? {
        let name = entry?.file_name().display().to_string();
        names.extend((name.ends_with(".hex") && !built.contains_key(&name)).then_some(name));
    }
    names.retain(|name| fs::read(folder.join(name)).ok().as_ref() != built.get(name));
    Ok(names)
}

#[test]
fn a_changed_missing_or_left_over_image_is_stale() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["changed.hex", "left.hex", "same.hex", ".gitattributes"] {
        fs::write(folder.path().join(name), "old").unwrap();
    }
    let built = [
        ("changed.hex", "new"),
        ("missing.hex", "new"),
        ("same.hex", "old"),
    ];
    let built = built
        .map(|(name, image)| (name.into(), image.into()))
        .into();
    assert_eq!(
        stale(&built, folder.path()).unwrap(),
        ["changed.hex", "missing.hex", "left.hex"]
    );
}
