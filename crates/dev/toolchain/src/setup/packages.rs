//! The system's packages. Apt installs them; on other systems we only name them.

use std::{
    io::{self, IsTerminal},
    process::Command,
};

use anyhow::{Result, bail};

use super::Need;
use crate::shell;

/// Meets those of the needs that are not rustup's business.
pub(super) fn install(needs: &[Need]) -> Result<()> {
    let packages = Vec::from_iter(
        needs
            .iter()
            .flat_map(|need| need.packages().split_whitespace()),
    );
    if packages.is_empty() {
        return Ok(());
    }
    let Some(prefix) = shell::find("apt-get").and_then(|_| as_root()) else {
        let core = "; for an Arduino core that is elsewhere, set ARDUINO_CORE to its folder";
        let core = if needs.contains(&Need::ArduinoCore) {
            core
        } else {
            ""
        };
        bail!(
            "install what Debian and Ubuntu get from `sudo apt-get install {}`{core}",
            packages.join(" ")
        );
    };
    let apt_get = || {
        let mut command = Command::new(prefix[0]);
        command.args(&prefix[1..]);
        // A new system may be busy with its own updates.
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        command.args(["-o", "DPkg::Lock::Timeout=300"]);
        command
    };
    eprintln!("Installing with apt-get: {}", packages.join(" "));
    // One dead source fails the update, while the packages may well come from another.
    if let Err(error) = shell::run(apt_get().arg("update")) {
        eprintln!("warning: {error:#}");
    }
    let install = ["install", "--yes", "--no-install-recommends"];
    shell::run(apt_get().args(install).args(packages))
}

/// The words that run a command as root, if there is a way that will not wait for a password in vain.
fn as_root() -> Option<&'static [&'static str]> {
    if shell::output(Command::new("id").arg("-u")).is_ok_and(|id| id == "0") {
        return Some(&["env"]);
    }
    let mut sudo = Command::new("sudo");
    if io::stdin().is_terminal() {
        sudo.args(["-p", "Password of %p, to install missing packages: "]);
    } else {
        sudo.arg("-n");
    }
    shell::output(sudo.arg("true")).ok()?;
    Some(&["sudo", "env"])
}
