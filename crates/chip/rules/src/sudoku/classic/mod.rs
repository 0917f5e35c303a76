//! The 4x4 game of `sudoku-lcd` and `sudoku-nokia`, which is dealt by its number of blanks.
//!
//! It stands apart from [`Board`](super::Board) because a seed must keep dealing the same puzzle on
//! those consoles, and they have no flash to spare for larger grids.

mod notes;

use crate::Rng;
use notes::Notes;

/// Digits in reading order, with 0 for a blank.
pub type Grid = [u8; CELLS as usize];

const CELLS: u8 = 16;
const DIGITS: u8 = 4;
/// No puzzle with more blanks has only one solution.
const MOST_BLANKS: u8 = 12;

/// Whether a digit stands twice in a row, column or box.
#[must_use]
pub fn has_repeat(grid: &Grid) -> bool {
    (0..CELLS).any(|cell| repeats(grid, cell))
}

/// Whether the digit in `cell` also stands in its row, column or box.
fn repeats(grid: &Grid, cell: u8) -> bool {
    let digit = grid[index(cell)];
    digit != 0 && (0..CELLS).any(|other| grid[index(other)] == digit && are_peers(cell, other))
}

/// Whether two different cells share a row, column or box.
fn are_peers(a: u8, b: u8) -> bool {
    const ROW: u8 = 0b1100;
    const COLUMN: u8 = 0b0011;
    const BOX: u8 = 0b1010;
    let differing = a ^ b;
    differing != 0 && (differing & ROW == 0 || differing & COLUMN == 0 || differing & BOX == 0)
}

/// The mask spares the chip a bounds check.
fn index(cell: u8) -> usize {
    usize::from(cell % CELLS)
}

/// A puzzle and the player's progress on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    cells: Grid,
    notes: Notes,
}

impl Game {
    /// An empty grid, waiting for [`deal`](Self::deal) or [`load`](Self::load).
    pub const NEW: Self = Self {
        cells: [0; CELLS as usize],
        notes: Notes::NEW,
    };

    /// Deals a puzzle with exactly one solution and that many blanks, 12 at most.
    ///
    /// Every such puzzle can come up.
    pub fn deal(&mut self, rng: &mut Rng, blanks: u8) {
        let givens = CELLS - blanks.min(MOST_BLANKS);
        while !self.try_deal(rng, givens) {}
    }

    /// Starts the puzzle `givens`, which should have one solution. Anything but 1 to 4 is a blank.
    pub fn load(&mut self, givens: &Grid) {
        self.clear();
        for cell in 0..CELLS {
            let digit = givens[index(cell)];
            if (1..=DIGITS).contains(&digit) {
                self.give(cell, digit);
            }
        }
    }

    /// The givens and the player's digits.
    #[must_use]
    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    /// The digit in `cell`, or 0.
    #[must_use]
    pub fn digit(&self, cell: u8) -> u8 {
        self.cells[index(cell)]
    }

    /// Whether the digit in `cell` came with the puzzle.
    #[must_use]
    pub fn is_given(&self, cell: u8) -> bool {
        self.notes.is_given(cell)
    }

    /// Writes 1 to 4, or blanks the cell with 0. Ignored on a given, and for any other number.
    pub fn set(&mut self, cell: u8, digit: u8) {
        if digit <= DIGITS && !self.is_given(cell) {
            self.cells[index(cell)] = digit;
        }
    }

    /// How many cells are still blank.
    #[must_use]
    pub fn blanks_left(&self) -> u8 {
        (0..CELLS).fold(0, |blanks, cell| blanks + u8::from(self.digit(cell) == 0))
    }

    /// Whether a digit stands twice in a row, column or box.
    #[must_use]
    pub fn has_repeat(&self) -> bool {
        has_repeat(&self.cells)
    }

    /// Whether some digit is not the solution's.
    #[must_use]
    pub fn is_dead_end(&self) -> bool {
        (0..CELLS).any(|cell| {
            let digit = self.digit(cell);
            digit != 0 && !self.notes.allows(cell, digit)
        })
    }

    /// Whether the grid is full, with no repeat.
    #[must_use]
    pub fn is_solved(&self) -> bool {
        self.blanks_left() == 0 && !self.has_repeat()
    }

    /// Gives random cells a random digit that is still possible there, and says whether that
    /// happens to decide all the others.
    fn try_deal(&mut self, rng: &mut Rng, mut givens: u8) -> bool {
        self.clear();
        while givens > 0 {
            let cell = rng.below(CELLS);
            if self.is_given(cell) {
                continue;
            }
            let mut digit = 0;
            while !self.notes.allows(cell, digit) {
                digit = rng.below(DIGITS) + 1;
            }
            if !self.give(cell, digit) {
                return false;
            }
            givens -= 1;
        }
        self.notes.decide_everything()
    }

    fn clear(&mut self) {
        self.cells = [0; CELLS as usize];
        self.notes.clear();
    }

    /// Adds a given. False if some cell is left with no possible digit.
    fn give(&mut self, cell: u8, digit: u8) -> bool {
        self.cells[index(cell)] = digit;
        self.notes.give(cell, digit)
    }
}
