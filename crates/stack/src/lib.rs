//! The most stack that an AVR program can use: its deepest call path plus its deepest interrupt.
//!
//! Every path through the machine code is followed, whether or not it can be taken. Whatever cannot
//! be followed is an error, so a bound is never a guess. `docs/performance.md` lists the premises.

mod listing;
mod walk;

use std::{path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use gridcade_devices::wiring::Mcu;
use listing::Listing;
use walk::Walker;

/// A call pushes this much, and so does the chip as it takes an interrupt.
const RETURN_ADDRESS: u16 = 2;

/// One function's part of the deepest stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Where the function starts.
    pub address: u32,
    /// What it has pushed, with the return address of its next call.
    pub bytes: u16,
}

/// The deepest that a stack can get, outermost frame first.
#[derive(Clone, Debug, Default)]
pub struct Bound(pub Vec<Frame>);

impl Bound {
    /// Works out the bound of an ELF file, which `avr-objdump` decodes.
    pub fn of(elf: &Path, mcu: Mcu) -> Result<Self> {
        let mut objdump = Command::new("avr-objdump");
        objdump.args([
            "--disassemble",
            "--disassemble-zeroes",
            "--no-show-raw-insn",
        ]);
        let output = objdump
            .arg(elf)
            .output()
            .context("cannot run avr-objdump")?;
        ensure!(
            output.status.success(),
            "avr-objdump cannot read {}",
            elf.display()
        );
        let (vectors, ram_end) = match mcu {
            Mcu::Atmega328p => (26, 0x08FF),
            Mcu::Atmega16 => (21, 0x045F),
        };
        Self::of_listing(&String::from_utf8_lossy(&output.stdout), vectors, ram_end)
            .with_context(|| format!("the stack of {} has no bound", elf.display()))
    }

    fn of_listing(text: &str, vectors: u32, ram_end: u16) -> Result<Self> {
        let listing = Listing::parse(text);
        let mut walker = Walker::new(&listing, ram_end);
        let mut deepest_interrupt = Self::default();
        for vector in 1..vectors {
            let handler = listing
                .jump_target(4 * vector)
                .context("a vector is no jump")?;
            // Unused vectors lead to a restart, which empties the stack.
            if listing.jump_target(handler) == Some(0) {
                continue;
            }
            let mut found = walker.function(handler)?;
            ensure!(
                !found.enables_interrupts,
                "{} enables interrupts, so they could nest",
                listing.describe(handler)
            );
            found.deepest.0[0].bytes += RETURN_ADDRESS;
            if found.deepest.bytes() > deepest_interrupt.bytes() {
                deepest_interrupt = found.deepest;
            }
        }
        Ok(Self(
            [walker.function(0)?.deepest.0, deepest_interrupt.0].concat(),
        ))
    }

    /// Its size.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|frame| usize::from(frame.bytes)).sum()
    }
}

#[cfg(test)]
mod tests;
