//! `cargo xtask guides`: writes what `crates/dev/guides` makes.

use anyhow::Result;

use crate::shell::{root, write};

/// Rewrites the generated files that are out of date.
pub fn run() -> Result<()> {
    let stale = gridcade_guides::stale_files(&root())?;
    for (path, contents) in &stale {
        write(&root().join(path), contents)?;
        println!("wrote {path}");
    }
    if stale.is_empty() {
        println!("the guides are up to date");
    }
    Ok(())
}
