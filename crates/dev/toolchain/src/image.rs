//! From the linker's ELF file to one that can be uploaded.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridcade_devices::wiring::Mcu;
use gridcade_formats::{firmware, hex};

use crate::shell;

/// How much of its chip a program takes, in bytes.
pub struct Size {
    /// Code and constants.
    pub flash: usize,
    /// Variables, without the stack.
    pub static_ram: usize,
}

/// All that a chip offers. A Nano keeps 2 KiB of its flash for the bootloader.
pub const fn room(mcu: Mcu) -> Size {
    let (flash, static_ram) = match mcu {
        Mcu::Atmega328p => (30_720, 2048),
        Mcu::Atmega16 => (16_384, 1024),
    };
    Size { flash, static_ram }
}

/// Writes the program in the file `elf` to `folder` as `NAME.elf` and `NAME.hex`, if it fits its chip.
pub fn publish(elf: &Path, mcu: Mcu, folder: &Path, name: &str) -> Result<Size> {
    let elf = shell::read(elf)?;
    let program = firmware::decode(&elf)?;
    let flash = program.flash.len();
    let static_ram = program.static_ram.context("this is no ELF file")?;
    let limit = room(mcu).flash;
    ensure!(flash <= limit, "{flash} bytes do not fit in {limit}");
    let whole = hex::Segment {
        address: 0,
        bytes: program.flash,
    };
    shell::write(&folder.join(format!("{name}.elf")), elf)?;
    shell::write(&folder.join(format!("{name}.hex")), hex::write(&[whole]))?;
    Ok(Size { flash, static_ram })
}
