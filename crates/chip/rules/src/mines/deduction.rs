//! What logic knows of a board, and the tests on it that the generator and the hints share.
//!
//! They look at the mines instead of at the numbers, which is quicker. Each use says which fact
//! about the numbers it is equivalent to, so none uses more than a player can see.

use super::CELLS;
use super::area::{Area, touch};
use super::cells::{Cells, MINE};

/// Logic has shown whether the cell is a mine. If it is not, its number can be read.
pub(super) const KNOWN: u8 = 0x01;
/// The cell is a number whose neighbours are all known.
pub(super) const SPENT: u8 = 0x02;

// Whole cells, as combinations of those bits.
pub(super) const UNKNOWN_SAFE: u8 = 0;
pub(super) const UNKNOWN_MINE: u8 = MINE;
/// A readable number that is not spent.
pub(super) const CLUE: u8 = KNOWN;

/// A cell that touches none on the board.
pub(super) const NOWHERE: u8 = 0xF0;

/// Whether some cell with just these bits touches `clue` but not `except`.
#[inline(never)]
pub(super) fn is_beside(cells: &Cells, bits: u8, clue: u8, except: u8) -> bool {
    Area::around(clue).any(|near| cells[near] == bits && !touch(near, except))
}

#[inline(never)]
pub(super) fn is_anywhere(cells: &Cells, bits: u8) -> bool {
    (0..CELLS).any(|cell| cells[cell] == bits)
}

/// If one number needs as many more mines than another as it has unknown neighbours to itself,
/// those are mines and the other's own are safe. The shared cells count for both and cancel out,
/// so the numbers say this exactly when it is true.
#[inline(always)]
pub(super) fn pair_decides(cells: &Cells, high: u8, low: u8) -> bool {
    !is_beside(cells, UNKNOWN_SAFE, high, low) && !is_beside(cells, UNKNOWN_MINE, low, high)
}
