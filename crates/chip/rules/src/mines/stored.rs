//! The stored form: half a byte for each cell, saying whether it is a mine, open or flagged.

use super::{CELLS, FLAG, Field, MINE, OPEN, Phase};
use crate::Stored;

const KEPT: u8 = MINE | OPEN | FLAG;
const HALF: u8 = CELLS / 2;

/// A loss by [`time_out`](Field::time_out) is not stored.
impl Stored for Field {
    const BYTES: u8 = HALF;

    fn stored_byte(&self, index: u8) -> u8 {
        self.cells[index] >> 4 | self.cells[index + HALF] & KEPT
    }

    fn restore_byte(&mut self, index: u8, byte: u8) {
        self.cells[index] = byte << 4;
        self.cells[index + HALF] = byte;
    }

    fn resume(&mut self) -> bool {
        self.cells.keep_only(KEPT);
        self.write_numbers();
        self.recount();
        self.phase != Phase::Fresh
    }
}

impl Field {
    /// Works out the counts and the phase from the cells. With none open, the game has not begun.
    pub(super) fn recount(&mut self) {
        self.flags = self.count(FLAG, FLAG);
        self.safe_covered = self.count(MINE | OPEN, 0);
        self.phase = Phase::Playing;
        if self.safe_covered == 0 {
            self.phase = Phase::Won;
        }
        if self.count(MINE | OPEN, MINE | OPEN) != 0 {
            self.phase = Phase::Lost;
        }
        if self.count(OPEN, OPEN) == 0 {
            self.clear();
        }
    }

    /// How many mines are laid.
    #[must_use]
    pub fn mines(&self) -> u8 {
        self.count(MINE, MINE)
    }

    fn count(&self, mask: u8, bits: u8) -> u8 {
        (0..CELLS).fold(0, |count, cell| {
            count + u8::from(self.cells[cell] & mask == bits)
        })
    }
}
