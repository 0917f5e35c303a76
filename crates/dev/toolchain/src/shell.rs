//! Paths, files and other programs, with errors that name them.

use std::{
    env, fs, iter,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// Gridcade's top folder.
pub fn root() -> PathBuf {
    // Cargo also says where the running package is, which stays true if Gridcade was moved after the build.
    let running = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let folders = running.iter().map(PathBuf::as_path);
    folders
        .chain([Path::new(env!("CARGO_MANIFEST_DIR"))])
        .flat_map(Path::ancestors)
        .find(|folder| folder.join("crates/dev/toolchain/src/shell.rs").is_file())
        .expect("Gridcade's folder is no longer where it was built")
        .to_owned()
}

/// One of the workspace's programs, as the tests' build leaves it.
pub fn built_program(name: &str) -> Command {
    Command::new(root().join(format!("target/debug/{name}{}", env::consts::EXE_SUFFIX)))
}

/// Cargo, in the top folder.
pub fn cargo() -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root());
    command
}

/// Runs a command with its output on show. Fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "`{}` failed ({status})", typed(command));
    Ok(())
}

/// Runs a command and gives what it printed, trimmed. If it fails, the error holds its complaint.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stdin(Stdio::null()).output();
    let output = output.with_context(|| cannot_start(command))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let succeeded = output.status.success();
    ensure!(succeeded, "`{}`: {}", typed(command), complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

/// A command as one would type it into a shell.
pub fn typed(command: &Command) -> String {
    let words = iter::once(command.get_program()).chain(command.get_args());
    let quoted = words.map(|word| {
        let word = word.to_string_lossy();
        shlex::try_quote(&word).map_or_else(|_| word.to_string(), String::from)
    });
    quoted.collect::<Vec<_>>().join(" ")
}

/// Where a program is on the `PATH`.
pub fn find(program: &str) -> Option<PathBuf> {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(&file))
        .find(|path| path.is_file())
}

/// Reads a whole file.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file, and makes its folder if need be. One that is up to date is left alone, since
/// another check may be reading it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}
