//! Installs what a task lacks or, where it cannot, says the command that does.

mod needs;
mod packages;
mod rust;

use anyhow::{Result, bail};

pub use needs::Need;
pub use rust::{cargo_with_std_sources, pinned_cargo, unoptimised};

/// Makes sure of these needs. It is quick and silent when they are already met.
pub fn require(needs: &[Need]) -> Result<()> {
    let unmet = || needs.iter().copied().filter(|need| !need.is_met());
    let missing: Vec<Need> = unmet().collect();
    if missing.is_empty() {
        return Ok(());
    }
    packages::install(&missing)?;
    if missing.contains(&Need::Linters) {
        rust::install_linters()?;
    }
    if missing.contains(&Need::RustSources) {
        rust::install_sources()?;
    }
    if let Some(need) = unmet().next() {
        bail!("cannot find {need:?}, even after installing it");
    }
    Ok(())
}
