//! An Arduino library, as the IDE installs it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

/// A library that is on this computer.
pub struct Library {
    /// The header's name, which is what a sketch knows it by, and the version.
    pub title: String,
    pub(super) sources: PathBuf,
}

impl Library {
    /// Finds the one in `folder` that has `NAME.h`. Its own folder's name depends on how it was installed.
    pub fn find(folder: &Path, name: &str) -> Result<Self> {
        let unreadable = |path: &Path| format!("cannot read {}", path.display());
        let entries = folder.read_dir().with_context(|| unreadable(folder))?;
        let (root, sources) = (entries.flatten().map(|entry| entry.path()))
            .flat_map(|root| [root.join("src"), root.clone()].map(|it| (root.clone(), it)))
            .filter(|(_, sources)| sources.join(format!("{name}.h")).exists())
            .min()
            .with_context(|| format!("no library in {} has {name}.h", folder.display()))?;
        let path = root.join("library.properties");
        let properties = fs::read(&path).with_context(|| unreadable(&path))?;
        let properties = String::from_utf8_lossy(&properties);
        let version = (properties.lines())
            .find_map(|line| line.strip_prefix("version="))
            .with_context(|| format!("{} has no version", path.display()))?;
        let title = format!("{name} {}", version.trim().escape_debug());
        Ok(Self { title, sources })
    }
}
