//! The second engine: real firmware in simavr, wired to the same part models as the native one.
//!
//! simavr is GPL-3, so a program that links this crate is too.

mod arduino;
mod bootloader;
mod chip;
mod engine;
mod gdb;
mod hooks;
mod registers;
mod simulator;
mod stack;
mod twi;

use std::ops::Deref;

pub use arduino::Arduino;
pub use bootloader::Bootloader;
pub use chip::WholeChip;
pub use engine::Simavr;
use gridcade_circuit::{Bench, Options, Profile};
use gridcade_devices::wiring::Mcu;
use gridcade_formats::firmware::{self, Firmware, FirmwareError};

/// A simulated chip for `console`, programmed from an ELF or Intel HEX `file`.
///
/// The file is parsed here and not by simavr, which only ever sees a flash image that fits.
pub fn engine(console: impl Deref<Target = Profile>, file: &[u8]) -> Result<Simavr, FirmwareError> {
    let mcu = console.wiring.mcu;
    let firmware = decode(mcu, file)?;
    let mut engine = Simavr::new(mcu, &firmware.flash);
    engine.guard_stack(&firmware);
    Ok(engine)
}

/// Reads an ELF or Intel HEX `file`, and refuses one that is for another chip.
pub fn decode(mcu: Mcu, file: &[u8]) -> Result<Firmware, FirmwareError> {
    let firmware = firmware::decode(file)?;
    firmware.require(gridcade_circuit::chip_of(mcu))?;
    Ok(firmware)
}

/// The name of the function at a flash address, as its source has it and safe to print.
pub fn function_at(firmware: &Firmware, address: u32) -> Option<String> {
    const MOST_CHARACTERS: usize = 80;
    // The optimiser's copies of a function add a dot and more.
    let name = firmware.function_at(address)?.split('.').next()?;
    let options = cpp_demangle::DemangleOptions::new()
        .no_params()
        .no_return_type();
    let symbol = cpp_demangle::Symbol::new(name)
        .ok()
        .filter(|_| name.starts_with("_Z"));
    let plain = symbol.and_then(|symbol| symbol.demangle_with_options(&options).ok());
    let name: String = plain
        .as_deref()
        .unwrap_or(name)
        .chars()
        .take(MOST_CHARACTERS)
        .collect();
    Some(gridcade_formats::text::escape(&name))
}

/// A bench around the [`engine`] for `file`.
pub fn bench<C: Deref<Target = Profile> + Copy>(
    console: C,
    options: Options,
    file: &[u8],
) -> Result<Bench<C>, FirmwareError> {
    Ok(Bench::with_engine(
        console,
        options,
        Box::new(engine(console, file)?),
    ))
}
