//! Pencil marks: which digits each cell can still hold, given the givens.
//!
//! They know one rule: a cell with one digit left strikes that digit from its peers. On a 4x4 grid
//! that finishes every puzzle with one solution, which the tests check for all of them.

use super::{CELLS, are_peers, index};

/// Bits 0 to 3 stand for the digits 1 to 4.
const POSSIBLE: u8 = 0x0F;
/// The cell has one digit left, which has been struck from its peers.
const DECIDED: u8 = 0x10;
const GIVEN: u8 = 0x20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Notes([u8; CELLS as usize]);

impl Notes {
    pub(super) const NEW: Self = Self([0; CELLS as usize]);

    /// Makes every digit possible everywhere.
    pub(super) fn clear(&mut self) {
        self.0 = [POSSIBLE; CELLS as usize];
    }

    pub(super) fn is_given(&self, cell: u8) -> bool {
        self.0[index(cell)] & GIVEN != 0
    }

    pub(super) fn allows(&self, cell: u8, digit: u8) -> bool {
        self.0[index(cell)] & bit(digit) != 0
    }

    pub(super) fn decide_everything(&self) -> bool {
        (0..CELLS).all(|cell| self.0[index(cell)] & DECIDED != 0)
    }

    /// Notes a given and all that follows from it. False if some cell has no digit left.
    pub(super) fn give(&mut self, cell: u8, digit: u8) -> bool {
        self.0[index(cell)] = GIVEN | bit(digit);
        let mut cell = 0;
        while cell < CELLS {
            let note = self.0[index(cell)];
            let possible = note & POSSIBLE;
            if possible == 0 {
                return false;
            }
            if note & DECIDED == 0 && possible & (possible - 1) == 0 {
                self.decide(cell, possible);
                cell = 0;
            } else {
                cell += 1;
            }
        }
        true
    }

    fn decide(&mut self, cell: u8, digit_bit: u8) {
        self.0[index(cell)] |= DECIDED;
        for other in 0..CELLS {
            if are_peers(cell, other) {
                self.0[index(other)] &= !digit_bit;
            }
        }
    }
}

/// The bit for a digit from 1 to 4, and none for a blank.
fn bit(digit: u8) -> u8 {
    (1 << (digit & 7)) >> 1
}
