//! Stands in for the linker, to link the shrunk program in place of the compiler's.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::shell;

/// `arguments` are those that rustc has for avr-gcc.
pub(crate) fn run(mut arguments: Vec<OsString>) -> Result<()> {
    // Debian's avr-gcc is older than this option.
    arguments.retain(|argument| argument != "-no-pie");
    let mut after_option = arguments.iter().skip_while(|argument| *argument != "-o");
    let output = PathBuf::from(after_option.nth(1).context("there is no output")?);
    let is_object =
        |argument: &&mut OsString| Path::new(argument).extension() == Some("o".as_ref());
    // A profile that compiles in several parts leaves no whole program to look at.
    if let [object] = &mut Vec::from_iter(arguments.iter_mut().filter(is_object))[..] {
        match gridcade_shrink::shrink(&fs::read_to_string(output.with_extension("s"))?) {
            Ok(assembly) => {
                let shrunk = output.with_extension("shrunk.s");
                shell::write(&shrunk, assembly)?;
                **object = shrunk.into();
            }
            Err(reason) => eprintln!("The program is not shrunk: {reason}."),
        }
    }
    // A program that is too large has to link, so that its size can be told.
    let room = "-Wl,--defsym=__TEXT_REGION_LENGTH__=128k";
    shell::run(Command::new("avr-gcc").args(arguments).arg(room))
}
