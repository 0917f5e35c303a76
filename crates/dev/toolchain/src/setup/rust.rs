//! The pinned compiler, its linters and the sources of its standard library.

use std::{
    ffi::OsString,
    path::PathBuf,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};

use super::{Need, require};
use crate::shell;

const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// Behind a firewall that drops packets, a download would otherwise wait for ever.
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(600);
const STALL_LIMIT_SECONDS: &str = "20";

/// The version in the firmware's toolchain file.
fn version() -> &'static str {
    include_str!("../../../../../firmware/rust-toolchain.toml")
        .lines()
        .find_map(|line| line.strip_prefix("channel = "))
        .expect("the toolchain file names a channel")
        .trim_matches('"')
}

/// An installed compiler of the pinned version.
struct Toolchain {
    sysroot: PathBuf,
}

impl Toolchain {
    /// The compiler in use will do under any name, such as `stable`, if its version is right.
    fn find() -> Option<Self> {
        [None, Some(version())].into_iter().find_map(|name| {
            let rustc = |argument: &str| {
                let mut command = Command::new("rustc");
                command.current_dir(shell::root()).arg(argument);
                command.env("RUSTUP_AUTO_INSTALL", "0");
                command.envs(name.map(|name| ("RUSTUP_TOOLCHAIN", name)));
                shell::output(&mut command).ok()
            };
            if rustc("--version")?.split(' ').nth(1)? != version() {
                return None;
            }
            let sysroot = rustc("--print=sysroot")?.into();
            Some(Self { sysroot })
        })
    }

    fn find_or_install() -> Result<Self> {
        if let Some(toolchain) = Self::find() {
            return Ok(toolchain);
        }
        let options = ["--profile", "minimal", "--no-self-update"];
        let advice = format!("the firmware needs Rust {} (https://rustup.rs)", version());
        download(
            rustup()
                .args(["toolchain", "install", version()])
                .args(options),
        )
        .context(advice.clone())?;
        Self::find().context(advice)
    }

    /// Rustup's name for it.
    fn name(&self) -> OsString {
        self.sysroot.file_name().unwrap_or_default().into()
    }

    fn cargo(&self) -> Command {
        let mut command = shell::cargo();
        command.env("RUSTUP_TOOLCHAIN", self.name());
        command
    }

    fn add(&self, components: &[&str]) -> Result<()> {
        let mut command = rustup();
        command.args(["component", "add", "--toolchain"]);
        download(command.arg(self.name()).args(components))
    }

    fn has_sources(&self) -> bool {
        self.sysroot.join(LIBRARY).join("core").is_dir()
    }
}

/// Where conda-forge's copy of the sources goes when rustup cannot get them.
fn conda_prefix() -> PathBuf {
    shell::root().join(format!("target/rust-src-{}", version()))
}

pub(super) fn has_sources() -> bool {
    let from_conda = conda_prefix().join(LIBRARY).join("core").is_dir();
    Toolchain::find().is_some_and(|toolchain| toolchain.has_sources() || from_conda)
}

pub(super) fn install_sources() -> Result<()> {
    let Err(error) = Toolchain::find_or_install()?.add(&["rust-src"]) else {
        return Ok(());
    };
    let managers = ["micromamba", "mamba", "conda"];
    let Some(conda) = managers.into_iter().find_map(shell::find) else {
        bail!("{error:#}; with micromamba installed, conda-forge's rust-src would be used instead");
    };
    eprintln!("rustup could not get rust-src, so it comes from conda-forge");
    let mut command = Command::new(conda);
    command.args(["create", "--yes", "--quiet", "--no-deps"]);
    command.args([
        "--override-channels",
        "--channel",
        "conda-forge",
        "--prefix",
    ]);
    let package = format!("rust-src={}", version());
    download(command.arg(conda_prefix()).arg(package))
}

pub(super) fn has_linters() -> bool {
    Toolchain::find().is_some_and(|toolchain| {
        let answers = |tool| shell::output(toolchain.cargo().args([tool, "--version"])).is_ok();
        answers("clippy") && answers("fmt")
    })
}

pub(super) fn install_linters() -> Result<()> {
    Toolchain::find_or_install()?.add(&["clippy", "rustfmt"])
}

/// The pinned cargo in the top folder. A newer one would bring lints that the code has never met.
pub fn pinned_cargo() -> Result<Command> {
    Ok(Toolchain::find_or_install()?.cargo())
}

/// Has `cargo` build a package from elsewhere as this workspace builds its dependencies, so that those are shared.
pub fn unoptimised(mut cargo: Command) -> Command {
    cargo.envs([
        ("CARGO_PROFILE_DEV_OPT_LEVEL", "0"),
        ("CARGO_PROFILE_DEV_DEBUG", "false"),
    ]);
    cargo
}

/// The pinned cargo in the top folder, ready for `-Zbuild-std`.
pub fn cargo_with_std_sources() -> Result<Command> {
    require(&[Need::RustSources])?;
    let toolchain = Toolchain::find_or_install()?;
    let mut command = toolchain.cargo();
    command.env("RUSTC_BOOTSTRAP", "1");
    if !toolchain.has_sources() {
        command.env("__CARGO_TESTS_ONLY_SRC_ROOT", conda_prefix().join(LIBRARY));
    }
    Ok(command)
}

fn rustup() -> Command {
    let mut command = Command::new("rustup");
    command.env("RUSTUP_DOWNLOAD_TIMEOUT", STALL_LIMIT_SECONDS);
    command.env("RUSTUP_MAX_RETRIES", "1");
    command.env("RUST_BACKTRACE", "0");
    command
}

fn download(command: &mut Command) -> Result<()> {
    eprintln!("Installing: {}", shell::typed(command));
    run_within(command, DOWNLOAD_LIMIT)
}

fn run_within(command: &mut Command, limit: Duration) -> Result<()> {
    let typed = shell::typed(command);
    let child = command.stdin(Stdio::null()).spawn();
    let mut child = child.with_context(|| format!("cannot run `{typed}`"))?;
    let start = Instant::now();
    while start.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "`{typed}` failed ({status})");
            return Ok(());
        }
        thread::sleep(Duration::from_millis(100));
    }
    child.kill()?;
    child.wait()?;
    bail!("`{typed}` was stopped after {} s", limit.as_secs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_that_hangs_is_stopped() {
        let error = run_within(Command::new("sleep").arg("600"), Duration::ZERO).unwrap_err();
        assert!(error.to_string().contains("was stopped"), "{error}");
    }
}
