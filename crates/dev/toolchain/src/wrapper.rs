//! Makes the firmware's bytes the same in every checkout.
//!
//! Cargo tells crates apart by a hash, `-C metadata`, that covers the full path of each one outside
//! the workspace: ours in `../crates`, and `core`. It ends up in symbol names, whose order decides
//! the program's layout. So cargo runs rustc through this program, which puts the package's name
//! and version in the hash's place.

use std::{
    env,
    ffi::OsString,
    path::PathBuf,
    process::{Command, ExitCode},
    sync::OnceLock,
};

use anyhow::{Context, Result};

/// Marks the crates that are for the chip. Among the flags, it also keeps cargo from reusing a
/// crate that was compiled with its own hash.
pub const FLAG: &str = "-Cmetadata=gridcade";
const IS_WRAPPER: &str = "GRIDCADE_WRAPS_RUSTC";

/// Taken at the start: cargo may rebuild this program meanwhile, and Linux then calls it deleted.
static THIS_PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Has `cargo` run rustc through this program.
pub fn wrap(cargo: &mut Command) -> Result<()> {
    let wrapper = THIS_PROGRAM
        .get()
        .context("`main` has not called `act_as_wrapper`")?;
    cargo.env("RUSTC_WRAPPER", wrapper).env(IS_WRAPPER, "1");
    Ok(())
}

/// Runs rustc and gives its status, if that is what this program was started for.
pub fn act_as_wrapper() -> Option<ExitCode> {
    THIS_PROGRAM.set(env::current_exe().ok()?).ok()?;
    env::var_os(IS_WRAPPER)?;
    let mut words = env::args_os().skip(1);
    let mut rustc = Command::new(words.next()?);
    let [name, version] =
        ["NAME", "VERSION"].map(|key| env::var(format!("CARGO_PKG_{key}")).unwrap_or_default());
    rustc.args(rewrite(words.collect(), &format!("{name}-{version}")));
    let status = rustc
        .status()
        .inspect_err(|error| eprintln!("error: cannot start rustc: {error}"));
    Some(u8::from(!status.is_ok_and(|status| status.success())).into())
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
