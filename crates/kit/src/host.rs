//! A console's program on a computer.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, bail};
use gridcade_circuit::Console;
use gridcade_toolchain::{avr, image, wrapper};

/// The `main` of the program `binary`, whose package is in `folder`.
pub fn main_on_host(console: Console, folder: &str, binary: &str) -> ExitCode {
    if let Some(status) = wrapper::act_as_wrapper() {
        return status;
    }
    gridcade::main_for(console, || {
        build_hex(console, Path::new(folder), binary).map_err(|error| format!("{error:#}"))
    })
}

fn build_hex(console: Console, folder: &Path, binary: &str) -> Result<PathBuf> {
    if let Some(record) = console.overwritten_unasked() {
        bail!(
            "on this board, its records would write over the saves of {}, from address {}. \
             Move them, or list those saves in the manifest's OVERWRITES",
            record.name,
            record.layout.start
        );
    }
    let mcu = console.wiring.mcu;
    let feature = format!("gridcade-kit/{}", mcu.name());
    let built = avr::build(
        folder,
        mcu.name(),
        &["--bin", binary, "--features", &feature],
    )?;
    let target = folder.join("target");
    let size = image::publish(
        &built.join(format!("{binary}.elf")),
        mcu,
        &target,
        console.name,
    )?;
    let (hex, (flash_room, ram_room)) = (
        target.join(format!("{}.hex", console.name)),
        image::room(mcu),
    );
    println!(
        "{}: {} of {} bytes of flash, and {} of {} of RAM {}",
        hex.display(),
        size.flash,
        flash_room,
        size.ram(),
        ram_room,
        size.stack.map_or(
            "besides the stack, which has no bound",
            |_| "with the deepest stack"
        ),
    );
    Ok(hex)
}
