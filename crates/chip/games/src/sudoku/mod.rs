//! 4x4 Sudoku: one [`Sheet`], and two ways to play on it.

pub mod endless;
pub mod pack;
mod sounds;
pub mod three_lives;

use gridcade_rules::{Direction, sudoku};

/// A puzzle with a cursor on it.
pub struct Sheet {
    /// The cell under the cursor.
    pub cursor: u8,
    /// The givens and the player's digits.
    pub puzzle: sudoku::Game,
}

impl Sheet {
    const NEW: Self = Self {
        cursor: 0,
        puzzle: sudoku::Game::NEW,
    };

    /// The digit under the cursor, or 0.
    pub fn digit(&self) -> u8 {
        self.puzzle.digit(self.cursor)
    }

    fn is_locked(&self) -> bool {
        self.puzzle.is_given(self.cursor)
    }

    fn write(&mut self, digit: u8) {
        self.puzzle.set(self.cursor, digit);
    }

    fn step(&mut self, direction: Direction) {
        self.cursor = direction.step(self.cursor, 4, 4);
    }
}
