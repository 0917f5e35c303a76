//! The board's storage: a byte of bits for each cell.

use super::{CELLS, area::Area};

/// The cell holds a mine. Play and the generator each give the other bits their own meaning.
pub(super) const MINE: u8 = 0x10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cells([u8; CELLS as usize]);

impl Cells {
    pub(super) const NEW: Self = Self([0; CELLS as usize]);

    /// Whether `cell` has any of `bits`.
    #[inline(always)]
    pub(super) fn has(&self, cell: u8, bits: u8) -> bool {
        self[cell] & bits != 0
    }

    /// How many of `cell` and its neighbours have `bit`.
    #[inline(never)]
    pub(super) fn count_around(&self, cell: u8, bit: u8) -> u8 {
        let mut count = 0;
        for near in Area::around(cell) {
            count += u8::from(self.has(near, bit));
        }
        count
    }

    /// Clears all but `bits` in every cell.
    #[inline(never)]
    pub(super) fn keep_only(&mut self, bits: u8) {
        for cell in &mut self.0 {
            *cell &= bits;
        }
    }
}

// The masks spare the chip its bounds checks.
impl core::ops::Index<u8> for Cells {
    type Output = u8;

    #[inline(always)]
    fn index(&self, cell: u8) -> &u8 {
        &self.0[usize::from(cell % CELLS)]
    }
}

impl core::ops::IndexMut<u8> for Cells {
    #[inline(always)]
    fn index_mut(&mut self, cell: u8) -> &mut u8 {
        &mut self.0[usize::from(cell % CELLS)]
    }
}
