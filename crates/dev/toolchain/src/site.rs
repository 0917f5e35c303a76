//! The page and its two WebAssembly modules.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::{node, setup, shell};

const TARGET: &str = "wasm32-unknown-unknown";

/// Writes the page to `folder`, with the emulator's module and with `player.html`, which carries both.
pub fn write_page(folder: &Path) -> Result<()> {
    let emulator = build_module("emulator", "--features=emulator")?;
    shell::run(node::script("bundle")?.arg("--").args([folder, &emulator]))?;
    shell::write(&folder.join("emulator.wasm"), shell::read(&emulator)?)
}

/// The page that plays a project from a file, given the JSON that it is packed in.
pub fn one_file(project: &str) -> Result<String> {
    let folder = shell::root().join("target/player");
    write_page(&folder)?;
    let page = String::from_utf8(shell::read(&folder.join("player.html"))?)?;
    // No text of the project's may end the script that holds it.
    Ok(page.replacen("<!--project-->", &project.replace('<', "\\u003c"), 1))
}

/// Writes the smaller module, which plays our consoles and is all that most visitors load.
pub fn write_consoles(folder: &Path) -> Result<()> {
    let module = build_module("web", "--no-default-features")?;
    shell::write(&folder.join("gridcade.wasm"), shell::read(&module)?)
}

/// The firmware needs the standard library's sources anyway, so no rustup target is asked for.
fn build_module(profile: &str, features: &str) -> Result<PathBuf> {
    // Not `target` itself, where the `web` profile's build scripts would land in the site.
    let folder = shell::root().join("target/wasm");
    let mut cargo = setup::cargo_with_std_sources()?;
    cargo.args([
        "build",
        "--package=gridcade-web",
        "--profile",
        profile,
        features,
    ]);
    cargo.args(["-Zbuild-std=std,panic_abort", "--target", TARGET]);
    cargo.arg("-Zbuild-std-features=optimize_for_size");
    // A page has nowhere to print a panic's message, so those are left out.
    cargo.env("RUSTFLAGS", "-Zunstable-options -Cpanic=immediate-abort");
    shell::run(cargo.arg("--target-dir").arg(&folder))?;
    Ok(folder.join(TARGET).join(profile).join("gridcade_web.wasm"))
}
