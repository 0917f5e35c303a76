//! A Sudoku as it is put away: a byte and a half for each cell of a 9x9, then the size and the level.

use super::board::{DIGIT, GIVEN, REPEAT};
use super::layout::POSITIONS;
use super::{Board, Level, Size};
use crate::Stored;

const SIZE_BYTE: u8 = POSITIONS + POSITIONS.div_ceil(2);
const LEVEL_BYTE: u8 = SIZE_BYTE + 1;
/// As a cell's half byte, this says that its byte has its digit. No blank is ever a repeat.
const HAS_DIGIT: u8 = REPEAT;

impl Board {
    /// A cell's byte and its half byte. Those of a blank have its marks.
    #[inline(never)]
    fn packed(&self, position: u8) -> (u8, u8) {
        match self.cells.get(usize::from(position)) {
            Some(&[_, bits]) if bits & (DIGIT | GIVEN) != 0 => (bits, HAS_DIGIT),
            Some(&[marks, bits]) => (marks, bits),
            None => (0, 0),
        }
    }
}

/// Resuming solves the givens again.
impl Stored for Board {
    const BYTES: u8 = LEVEL_BYTE + 1;

    fn stored_byte(&self, index: u8) -> u8 {
        match index {
            ..POSITIONS => self.packed(index).0,
            SIZE_BYTE => self.size as u8,
            LEVEL_BYTE => self.level as u8,
            _ => {
                let first = (index - POSITIONS) * 2;
                self.packed(first).1 | self.packed(first + 1).1 << 4
            }
        }
    }

    fn restore_byte(&mut self, index: u8, byte: u8) {
        match index {
            ..POSITIONS => self.at(index)[0] = byte,
            SIZE_BYTE => self.size = Size::from_number(byte),
            LEVEL_BYTE => self.level = Level::from_number(byte),
            _ => {
                let first = (index - POSITIONS) * 2;
                self.at(first)[1] = byte & 7;
                if first + 1 < POSITIONS {
                    self.at(first + 1)[1] = byte >> 4 & 7;
                }
            }
        }
    }

    fn resume(&mut self) -> bool {
        for cell in &mut self.cells {
            if cell[1] == HAS_DIGIT {
                *cell = [0, cell[0]];
            }
        }
        self.solve_givens()
    }
}
