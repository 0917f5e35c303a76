//! Cargo runs rustc through this program, and rustc runs it as its linker.
//!
//! That also makes the firmware's bytes the same in every checkout. Cargo tells crates apart by a
//! hash, `-C metadata`, that covers the full path of each one outside the workspace: ours in
//! `../crates`, and `core`. It ends up in symbol names, whose order decides the program's layout.
//! So the package's name and version take the hash's place.

use std::{
    env,
    ffi::OsString,
    path::PathBuf,
    process::{Command, ExitCode},
    sync::OnceLock,
};

use anyhow::{Context, Result};

use crate::{avr::FLAG, link};

const ROLE: &str = "GRIDCADE_ACTS_AS";

/// Taken at the start: cargo may rebuild this program meanwhile, and Linux then calls it deleted.
static THIS_PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Has `cargo` run rustc through this program.
pub fn wrap(cargo: &mut Command) -> Result<()> {
    let wrapper = THIS_PROGRAM
        .get()
        .context("`main` has not called `act_as_wrapper`")?;
    cargo.env("RUSTC_WRAPPER", wrapper).env(ROLE, "rustc");
    Ok(())
}

/// Does the work of rustc or the linker and gives its status, if that is what this program was started for.
pub fn act_as_wrapper() -> Option<ExitCode> {
    let this_program = env::current_exe().ok()?;
    THIS_PROGRAM.set(this_program.clone()).ok()?;
    let mut words = env::args_os().skip(1);
    let outcome = if env::var_os(ROLE)? == "linker" {
        link::run(words.collect()).map(|()| true)
    } else {
        let mut rustc = Command::new(words.next()?);
        let [name, version] =
            ["NAME", "VERSION"].map(|key| env::var(format!("CARGO_PKG_{key}")).unwrap_or_default());
        let arguments = rewrite(words.collect(), &format!("{name}-{version}"));
        if ["bin", FLAG]
            .iter()
            .all(|word| arguments.contains(&word.into()))
        {
            rustc.env(ROLE, "linker").args([
                "--emit=asm",
                "-Wlinker-messages",
                "-Clinker-flavor=gcc",
                "-C",
            ]);
            rustc.arg(OsString::from_iter([
                "linker=".as_ref(),
                this_program.as_os_str(),
            ]));
        }
        let status = rustc.args(arguments).status().context("cannot start rustc");
        status.map(|status| status.success())
    };
    let has_worked = outcome.inspect_err(|error| eprintln!("error: {error:#}"));
    Some(u8::from(!has_worked.unwrap_or(false)).into())
}

fn rewrite(mut arguments: Vec<OsString>, package: &str) -> Vec<OsString> {
    if arguments.iter().any(|argument| argument == FLAG) {
        let is_hash =
            |argument: &&mut OsString| argument.to_string_lossy().starts_with("metadata=");
        for hash in arguments.iter_mut().filter(is_hash) {
            *hash = format!("metadata={package}").into();
        }
    }
    arguments
}

#[test]
fn only_crates_for_the_chip_lose_cargos_hash() {
    let words = |text: &str| text.split(' ').map(OsString::from).collect::<Vec<_>>();
    let for_host = "-C metadata=1f -C extra-filename=-2e";
    assert_eq!(rewrite(words(for_host), "core-0"), words(for_host));
    assert_eq!(
        rewrite(words(&format!("{for_host} {FLAG}")), "core-0"),
        words(&format!("-C metadata=core-0 -C extra-filename=-2e {FLAG}"))
    );
}
