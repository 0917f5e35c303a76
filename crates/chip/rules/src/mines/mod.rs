//! Minesweeper on boards that never need a guess.

mod area;
mod cells;
mod deduction;
mod generator;
mod hint;
mod moves;
mod stored;

pub use hint::{Rule, Search, Step};
pub use moves::{History, Move};

use crate::Rng;
use area::Area;
use cells::{Cells, MINE};

/// The board's width.
pub const COLUMNS: u8 = 16;
/// The board's height.
pub const ROWS: u8 = 8;
/// The number of cells.
pub const CELLS: u8 = COLUMNS * ROWS;

// A cell's bits during play, besides `MINE`.
const NUMBER: u8 = 0x0F;
const OPEN: u8 = 0x20;
const FLAG: u8 = 0x40;
/// An open, empty cell whose neighbours are still to be opened. This mark stands in for a stack.
const SPREADING: u8 = 0x80;

/// How many mines a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Level {
    /// 15 mines.
    Easy = 0,
    /// 20 mines.
    Normal = 1,
    /// 26 mines.
    Hard = 2,
}

impl Level {
    /// The number of mines.
    #[must_use]
    pub const fn mines(self) -> u8 {
        match self {
            Self::Easy => 15,
            Self::Normal => 20,
            Self::Hard => 26,
        }
    }
}

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Phase {
    /// The mines are not laid yet.
    Fresh = 0,
    /// Cells can be revealed and flagged.
    Playing = 1,
    /// Every safe cell is open.
    Won = 2,
    /// A mine was revealed, or the time ran out.
    Lost = 3,
}

/// What the player sees in a cell: 0 to 8 for an open number, or one of the constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub u8);

impl Tile {
    /// Not revealed.
    pub const COVERED: Self = Self(9);
    /// Flagged by the player.
    pub const FLAG: Self = Self(10);
    /// A mine, shown once the game is lost.
    pub const MINE: Self = Self(11);
    /// A mine that the player revealed.
    pub const EXPLODED: Self = Self(12);
}

/// A board and the player's progress on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)] // The chip reaches only the first 64 bytes of a struct in one instruction.
pub struct Field {
    phase: Phase,
    flags: u8,
    safe_covered: u8,
    cells: Cells,
}

impl Field {
    /// A covered board with no mines laid.
    pub const NEW: Self = Self {
        phase: Phase::Fresh,
        flags: 0,
        safe_covered: 0,
        cells: Cells::NEW,
    };

    /// Goes back to [`NEW`](Self::NEW).
    pub fn clear(&mut self) {
        self.phase = Phase::Fresh;
        self.flags = 0;
        self.safe_covered = 0;
        self.cells.keep_only(0);
    }

    /// How far the game has got.
    #[must_use]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Starts play on a new board that logic alone can finish from `first`, where no mine is or
    /// touches. Opens nothing.
    pub fn lay(&mut self, first: u8, level: Level, rng: &mut Rng) {
        let mines = level.mines();
        self.phase = Phase::Playing;
        self.flags = 0;
        self.safe_covered = CELLS - mines;
        generator::lay(&mut self.cells, first % CELLS, mines, rng);
        self.write_numbers();
    }

    /// Opens a covered cell, or the neighbours of a number with as many flags around it. Empty cells
    /// open their whole region, and flagged cells stay covered. True if anything changed.
    pub fn reveal(&mut self, cell: u8) -> bool {
        if self.phase != Phase::Playing {
            return false;
        }
        let cell = cell % CELLS;
        let covered_before = self.safe_covered;
        if !self.cells.has(cell, OPEN) {
            self.open(cell);
        } else if self.cells.count_around(cell, FLAG) == self.cells[cell] & NUMBER {
            self.cells[cell] |= SPREADING;
        }
        if self.cells.has(cell, SPREADING) {
            self.spread(cell);
        }
        if self.safe_covered == 0 && self.phase == Phase::Playing {
            self.phase = Phase::Won;
        }
        self.safe_covered != covered_before || self.phase != Phase::Playing
    }

    /// Flags a covered cell, or takes its flag away. True if anything changed.
    pub fn toggle_flag(&mut self, cell: u8) -> bool {
        if self.phase != Phase::Playing || self.cells.has(cell, OPEN) {
            return false;
        }
        self.cells[cell] ^= FLAG;
        if self.cells.has(cell, FLAG) {
            self.flags += 1;
        } else {
            self.flags -= 1;
        }
        true
    }

    /// How many cells are flagged, which may be more than there are mines.
    #[must_use]
    pub fn flags(&self) -> u8 {
        self.flags
    }

    /// Loses a game that is being played.
    pub fn time_out(&mut self) {
        if self.phase == Phase::Playing {
            self.phase = Phase::Lost;
        }
    }

    /// What the player sees in `cell`. Once the game is lost every mine shows, flagged or not.
    #[inline]
    #[must_use]
    pub fn tile(&self, cell: u8) -> Tile {
        self.tile_showing(cell, self.phase == Phase::Lost)
    }

    /// The same, where it is for the caller to say whether the mines show.
    #[inline]
    #[must_use]
    pub fn tile_showing(&self, cell: u8, shows_mines: bool) -> Tile {
        let bits = self.cells[cell];
        if bits & OPEN != 0 {
            if bits & MINE != 0 {
                Tile::EXPLODED
            } else {
                Tile(bits & NUMBER)
            }
        } else if bits & MINE != 0 && shows_mines {
            Tile::MINE
        } else if bits & FLAG != 0 {
            Tile::FLAG
        } else {
            Tile::COVERED
        }
    }

    /// Whether `cell` has a flag and no mine.
    #[inline]
    #[must_use]
    pub fn has_wrong_flag(&self, cell: u8) -> bool {
        self.cells[cell] & (FLAG | MINE) == FLAG
    }

    fn write_numbers(&mut self) {
        for cell in 0..CELLS {
            self.cells[cell] |= self.cells.count_around(cell, MINE);
        }
    }

    /// Gives the bits that the cell had, which are none if it has begun to spread.
    fn open(&mut self, cell: u8) -> u8 {
        let bits = self.cells[cell];
        if bits & (OPEN | FLAG) != 0 {
            return bits;
        }
        self.cells[cell] |= if bits == 0 { OPEN | SPREADING } else { OPEN };
        if bits & MINE != 0 {
            self.phase = Phase::Lost;
        } else {
            self.safe_covered -= 1;
        }
        bits
    }

    /// Opens around each spreading cell, none of which comes before `cell`, until none is left.
    fn spread(&mut self, mut cell: u8) {
        while cell < CELLS {
            if self.cells.has(cell, SPREADING) {
                self.cells[cell] &= !SPREADING;
                for near in Area::around(cell) {
                    if self.open(near) == 0 {
                        cell = cell.min(near);
                    }
                }
            } else {
                cell += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No board that is laid has a region this large, so this cannot be set up from outside.
    #[test]
    fn a_region_as_large_as_the_board_opens_from_any_cell() {
        for cell in 0..CELLS {
            let mut field = Field {
                phase: Phase::Playing,
                safe_covered: CELLS,
                ..Field::NEW
            };
            assert!(field.reveal(cell));
            assert!((0..CELLS).all(|cell| field.tile(cell) == Tile(0)));
            assert_eq!(field.phase(), Phase::Won);
        }
    }
}
