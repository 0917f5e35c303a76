//! The puzzle pack in EEPROM.
//!
//! From address 32: the tag `P`, the version, the number of puzzles, three zero bytes, and a
//! checksum over those six bytes and the puzzles. From address 40, eight bytes for each puzzle:
//! cell after cell in four bits each, low bits first, with zero for a blank.

use gridcade_rules::{Rng, sudoku::Grid};
use gridcade_runtime::{Eeprom, checksum};

/// The address of the pack. Everything below it belongs to the settings.
pub const START: u16 = 32;
/// The most puzzles that fit.
pub const CAPACITY: u8 = 59;
/// The format that this code reads and writes.
pub const VERSION: u8 = 1;

const TAG: u8 = b'P';
const CHECKSUM: u16 = START + 6;
const PUZZLES: u16 = START + 8;

/// How many puzzles a whole pack holds, or zero. `read` gives the EEPROM's bytes.
#[inline(always)]
fn count(read: impl Fn(u16) -> u8) -> u8 {
    let count = read(START + 2);
    if read(START) != TAG || read(START + 1) != VERSION || count > CAPACITY {
        return 0;
    }
    if sum(&read, count).to_le_bytes() == [read(CHECKSUM), read(CHECKSUM + 1)] {
        count
    } else {
        0
    }
}

#[inline(always)]
fn sum(read: impl Fn(u16) -> u8, count: u8) -> u16 {
    let mut sum = 0xFFFF;
    for address in START..PUZZLES + u16::from(count) * 8 {
        if address & !1 != CHECKSUM {
            sum = checksum(sum, read(address));
        }
    }
    sum
}

#[inline(always)]
fn puzzle(read: impl Fn(u16) -> u8, index: u8, grid: &mut Grid) {
    for (pair, address) in grid
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(PUZZLES + u16::from(index) * 8..)
    {
        let byte = read(address);
        *pair = [(byte & 0x0F).min(4), (byte >> 4).min(4)];
    }
}

/// Deals a pack's puzzles in random order, and none twice until all have been dealt.
pub(super) struct Deck {
    size: u8,
    left: u8,
    /// The first `left` are still to come.
    order: [u8; CAPACITY as usize],
}

impl Deck {
    pub(super) const NEW: Self = Self {
        size: 0,
        left: 0,
        order: [0; CAPACITY as usize],
    };

    pub(super) fn open(&mut self, chip: impl Eeprom) {
        self.size = count(|address| chip.eeprom_read(address));
        self.left = self.size;
        for (place, index) in self.order.iter_mut().zip(0..) {
            *place = index;
        }
    }

    /// Gives `false` if there is no pack.
    pub(super) fn deal(&mut self, chip: impl Eeprom, rng: &mut Rng, grid: &mut Grid) -> bool {
        if self.size == 0 {
            return false;
        }
        // The last of a round sits at the front. A new round does not open with it again.
        let skipped = u8::from(self.left == 0 && self.size > 1);
        if self.left == 0 {
            self.left = self.size;
        }
        let pick = skipped + rng.below(self.left - skipped);
        self.left -= 1;
        self.order.swap(pick.into(), self.left.into());
        puzzle(
            |address| chip.eeprom_read(address),
            self.order[usize::from(self.left)],
            grid,
        );
        true
    }
}

#[cfg(not(target_arch = "avr"))]
pub use on_host::{decode, encode, version};

#[cfg(not(target_arch = "avr"))]
mod on_host {
    use alloc::{vec, vec::Vec};

    use super::*;

    fn reader(image: &[u8]) -> impl Fn(u16) -> u8 + Copy {
        |address| image.get(usize::from(address)).copied().unwrap_or(0xFF)
    }

    /// The bytes of a pack, to be stored from [`START`]. `None` if it is empty or does not fit.
    pub fn encode(puzzles: &[Grid]) -> Option<Vec<u8>> {
        let count = u8::try_from(puzzles.len())
            .ok()
            .filter(|count| (1..=CAPACITY).contains(count))?;
        let mut bytes = vec![TAG, VERSION, count, 0, 0, 0, 0, 0];
        bytes.extend(
            puzzles
                .as_flattened()
                .chunks(2)
                .map(|pair| pair[0] | pair[1] << 4),
        );
        let sum = sum(|address| bytes[usize::from(address - START)], count);
        bytes[6..8].copy_from_slice(&sum.to_le_bytes());
        Some(bytes)
    }

    /// The puzzles in a whole EEPROM image. `None` if it has no whole pack of this [`VERSION`].
    pub fn decode(image: &[u8]) -> Option<Vec<Grid>> {
        let mut puzzles = vec![[0; 16]; count(reader(image)).into()];
        for (grid, index) in puzzles.iter_mut().zip(0..) {
            puzzle(reader(image), index, grid);
        }
        (!puzzles.is_empty()).then_some(puzzles)
    }

    /// The format version that an image's pack claims, whole or not. `None` if it has no pack's tag.
    pub fn version(image: &[u8]) -> Option<u8> {
        let read = reader(image);
        (read(START) == TAG).then(|| read(START + 1))
    }
}

#[cfg(test)]
mod tests;
