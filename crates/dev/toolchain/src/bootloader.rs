//! The bootloaders of the Arduino AVR core, which uploads are tested against.

use std::{env, fs, path::PathBuf};

/// That of an Uno, and of a new Nano.
pub const OPTIBOOT: &str = "optiboot/optiboot_atmega328.hex";
/// That of an old Nano.
pub const OLD_NANO: &str = "atmega/ATmegaBOOT_168_atmega328.hex";

pub(crate) fn folder() -> PathBuf {
    env::var_os("ARDUINO_BOOTLOADERS").map_or_else(
        || crate::sketch::core_folder().join("bootloaders"),
        PathBuf::from,
    )
}

/// The HEX file `name` in the folder `$ARDUINO_BOOTLOADERS`, or else in the core's.
///
/// # Panics
///
/// If it is not there.
pub fn read(name: &str) -> String {
    fs::read_to_string(folder().join(name))
        .expect("the Arduino AVR core is missing; run `cargo xtask setup`")
}
