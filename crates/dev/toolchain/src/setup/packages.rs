//! The system's packages. Apt's are installed; for other systems we only name the command.

use std::{
    io::{self, IsTerminal},
    process::Command,
};

use anyhow::{Result, bail};

use super::Need;
use crate::shell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manager {
    Apt,
    Dnf,
    Pacman,
    Brew,
}

impl Manager {
    fn of_this_system() -> Option<Self> {
        if cfg!(target_os = "macos") {
            return Some(Self::Brew);
        }
        [
            ("apt-get", Self::Apt),
            ("dnf", Self::Dnf),
            ("pacman", Self::Pacman),
        ]
        .into_iter()
        .find_map(|(program, manager)| shell::find(program).map(|_| manager))
    }

    fn command(self) -> &'static str {
        match self {
            Self::Apt => "sudo apt-get update && sudo apt-get install",
            Self::Dnf => "sudo dnf install",
            Self::Pacman => "sudo pacman -S --needed",
            Self::Brew => "brew install",
        }
    }

    /// The packages that meet a need. `None` where this system has none.
    fn packages(self, need: Need) -> Option<&'static str> {
        Some(match (need, self) {
            (Need::AvrGcc, Self::Apt) => "gcc-avr avr-libc",
            (Need::AvrGcc, Self::Dnf | Self::Pacman) => "avr-gcc avr-libc",
            (Need::AvrGcc, Self::Brew) => "osx-cross/avr/avr-gcc",
            (Need::Simavr, Self::Apt) => {
                "build-essential pkg-config libclang-dev libelf-dev libzstd-dev zlib1g-dev"
            }
            (Need::Simavr, Self::Dnf) => {
                "gcc-c++ make pkgconf clang-devel elfutils-libelf-devel libzstd-devel zlib-devel"
            }
            (Need::Simavr, Self::Pacman) => "base-devel clang libelf zstd zlib",
            (Need::Simavr, Self::Brew) => "pkgconf libelf zstd",
            (Need::Avrdude, _) => "avrdude",
            (Need::Ngspice, _) => "ngspice",
            (Need::Optiboot | Need::ArduinoCore, Self::Apt) => "arduino-core-avr",
            (Need::Sigrok, _) => "sigrok-cli",
            (Need::AvrGdb, Self::Apt) => "gdb-avr",
            (Need::AvrGdb, Self::Brew) => "osx-cross/avr/avr-gdb",
            (Need::AvrGdb, _) => "avr-gdb",
            (Need::Solo, Self::Apt) => "sgt-puzzles",
            (Need::Qqwing, Self::Apt) => "qqwing",
            (Need::Qqwing, _) => return None,
            (Need::Chromium, Self::Brew) => "google-chrome",
            (Need::Chromium, _) => "chromium",
            (Need::Firefox, Self::Apt) => "firefox-esr",
            (Need::Firefox, _) => "firefox",
            (Need::Node, Self::Brew) => "node",
            (Need::Node, _) => "nodejs npm",
            (
                Need::Optiboot | Need::ArduinoCore | Need::Solo | Need::RustSources | Need::Linters,
                _,
            ) => return None,
        })
    }

    fn all_packages(self, needs: &[Need]) -> Vec<&'static str> {
        let lists = needs.iter().filter_map(|&need| self.packages(need));
        lists.flat_map(str::split_whitespace).collect()
    }
}

/// Meets those of the needs that are not rustup's business.
pub(super) fn install(needs: &[Need]) -> Result<()> {
    let mut needs = needs.to_vec();
    needs.retain(|&need| Manager::Apt.packages(need).is_some());
    if needs.is_empty() {
        return Ok(());
    }
    let manager = Manager::of_this_system();
    let Some(prefix) = (manager == Some(Manager::Apt)).then(as_root).flatten() else {
        bail!(instructions(manager, &needs));
    };
    let apt_get = || {
        let mut command = Command::new(prefix[0]);
        command.args(&prefix[1..]);
        // A new system may be busy with its own updates.
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
        command.args(["-o", "DPkg::Lock::Timeout=300"]);
        command
    };
    let packages = Manager::Apt.all_packages(&needs);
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

fn instructions(manager: Option<Manager>, needs: &[Need]) -> String {
    let names: Vec<String> = needs.iter().map(Need::to_string).collect();
    let mut lines = vec![format!("missing: {}", names.join(", "))];
    let Some(manager) = manager else {
        let packages = Manager::Apt.all_packages(needs).join(" ");
        return format!("{}\nInstall what Debian calls: {packages}", lines[0]);
    };
    let packages = manager.all_packages(needs).join(" ");
    if !packages.is_empty() {
        lines.push(format!("Run: {} {packages}", manager.command()));
    }
    let unpackaged = needs
        .iter()
        .filter(|&&need| manager.packages(need).is_none());
    lines.extend(unpackaged.map(|need| match need {
        Need::ArduinoCore => "Set ARDUINO_CORE to the folder of the Arduino AVR core".to_owned(),
        Need::Optiboot => {
            "Set ARDUINO_BOOTLOADERS to the bootloaders folder of the Arduino AVR core".to_owned()
        }
        Need::Qqwing => "Put `qqwing` on the PATH".to_owned(),
        _ => "Put `solo` of Simon Tatham's Puzzles on the PATH, named sgt-solo".to_owned(),
    }));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_is_told_its_own_command() {
        for (manager, command) in [
            (
                Some(Manager::Apt),
                "sudo apt-get install gcc-avr avr-libc avrdude",
            ),
            (
                Some(Manager::Dnf),
                "sudo dnf install avr-gcc avr-libc avrdude",
            ),
            (
                Some(Manager::Pacman),
                "sudo pacman -S --needed avr-gcc avr-libc avrdude",
            ),
            (
                Some(Manager::Brew),
                "brew install osx-cross/avr/avr-gcc avrdude",
            ),
            (None, "what Debian calls: gcc-avr avr-libc avrdude"),
        ] {
            let text = instructions(manager, &[Need::AvrGcc, Need::Avrdude]);
            assert!(
                text.starts_with("missing: the AVR linker, avrdude\n"),
                "{text}"
            );
            assert!(text.ends_with(command), "{text}");
        }
    }

    #[test]
    fn the_readme_names_the_packages_that_simavr_needs() {
        let packages = Manager::Apt.packages(Need::Simavr).unwrap();
        assert!(include_str!("../../../../../README.md").contains(packages));
    }

    #[test]
    fn what_a_system_does_not_package_is_described() {
        let text = instructions(Some(Manager::Brew), &[Need::Optiboot, Need::Solo]);
        assert!(text.contains("ARDUINO_BOOTLOADERS") && text.contains("on the PATH"));
        assert!(!text.contains("brew install"), "{text}");
    }
}
