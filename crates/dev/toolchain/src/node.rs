//! The scripts of `package.json`.

use std::{fs, process::Command};

use anyhow::Result;

use crate::{
    setup::{self, Need},
    shell,
};

/// One of them. The packages are installed first if the lock file is new.
pub fn script(name: &str) -> Result<Command> {
    setup::require(&[Need::Node])?;
    let npm = |arguments: &[&str]| {
        let mut command = Command::new("npm");
        command.current_dir(shell::root()).args(arguments);
        command
    };
    let lock_file = shell::root().join("package-lock.json");
    // Two checks may want them at once.
    let turn = fs::File::open(&lock_file)?;
    turn.lock()?;
    let (wanted, installed) = (
        shell::read(&lock_file)?,
        shell::root().join("node_modules/.installed-from"),
    );
    if !fs::read(&installed).is_ok_and(|lock| lock == wanted) {
        shell::run(&mut npm(&[
            "ci",
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
        ]))?;
        shell::write(&installed, wanted)?;
    }
    Ok(npm(&["run", "--silent", name]))
}
