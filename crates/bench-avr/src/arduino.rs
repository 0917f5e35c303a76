//! An Uno or Nano as its USB port sees it, with a bootloader from the Arduino AVR core.

use std::{env, fs, ops::Deref, path::PathBuf};

use gridcade_circuit::{Bench, Options, Profile};
use gridcade_devices::wiring::Mcu;
use gridcade_formats::hex;

use crate::{Bootloader, Simavr};

const FLASH_BYTES: usize = 32 * 1024;
const DEBIAN_BOOTLOADERS: &str = "/usr/share/arduino/hardware/arduino/avr/bootloaders";

/// A board to test uploads on.
pub struct Arduino {
    chip: Bootloader,
    boot_section: u32,
}

impl Arduino {
    /// The bootloader of an Uno, and of a new Nano.
    pub const OPTIBOOT: &str = "optiboot/optiboot_atmega328.hex";
    /// The bootloader of an old Nano.
    pub const OLD_NANO: &str = "atmega/ATmegaBOOT_168_atmega328.hex";

    /// `name` is a file in the folder `$ARDUINO_BOOTLOADERS`, or else in Debian's.
    ///
    /// # Panics
    ///
    /// If that is no bootloader.
    pub fn with_bootloader(name: &str) -> Self {
        let folder = env::var_os("ARDUINO_BOOTLOADERS").unwrap_or(DEBIAN_BOOTLOADERS.into());
        let file = fs::read_to_string(PathBuf::from(folder).join(name));
        let file = file.expect("the Arduino AVR core is missing; run `cargo xtask setup`");
        // Debian's compiler makes Optiboot 20 bytes too long for its 512, so that it runs over its own
        // version number and off the end of the flash. Its jumps are all relative, so the same code is
        // given the next larger boot section.
        let is_code = |line: &&str| !(line.starts_with(":02") && line.get(4..9) == Some("FFE00"));
        let file: String = file.split_inclusive('\n').filter(is_code).collect();
        let segments = hex::read(file.as_bytes(), 2 * FLASH_BYTES);
        let code = segments.expect("a bootloader is Intel HEX").remove(0).bytes;
        let boot_section = FLASH_BYTES - code.len().next_power_of_two();
        // Zeros stand for an earlier program, so that each page must be erased as well as written.
        let flash = [vec![0; boot_section], code].concat();
        let boot_section = boot_section as u32;
        Self {
            chip: Bootloader::new(&flash, boot_section),
            boot_section,
        }
    }

    /// Starts the bootloader afresh, with the flash as it is now.
    pub fn reset(&mut self) {
        self.chip = Bootloader::new(&self.flash(), self.boot_section);
    }

    /// Sends bytes at the host's speed, and gives the answer.
    pub fn exchange(&mut self, baud: u32, bytes: &[u8]) -> Vec<u8> {
        if baud.abs_diff(self.chip.baud()) < baud / 25 {
            self.chip.exchange(bytes)
        } else {
            // At the wrong speed, all that arrives is noise.
            vec![0; bytes.len()]
        }
    }

    /// The whole flash, as it is now.
    pub fn flash(&self) -> Vec<u8> {
        self.chip.flash()
    }

    /// Wires a chip with this flash up as `console`, and switches it on.
    pub fn switch_on<C>(&self, console: C, options: Options) -> Bench<C>
    where
        C: Deref<Target = Profile> + Copy,
    {
        let engine = Simavr::new(Mcu::Atmega328p, &self.flash());
        let mut bench = Bench::with_engine(console, options, Box::new(engine));
        // An Arduino's fuses send every reset to the boot section.
        let engine = bench
            .engine::<Simavr>()
            .expect("it was just given this engine");
        engine.jump(self.boot_section);
        bench
    }
}
