//! Moves that can be taken back, and the stored form: a byte for each cell.

use super::board::square_of;
use super::{CELLS, Game};
use crate::Stored;

/// A mark that was placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    cell: u8,
}

impl Move {
    /// Where it was placed.
    #[must_use]
    pub fn cell(&self) -> u8 {
        self.cell
    }
}

/// The moves of a game.
pub type History = crate::History<Move>;

impl History {
    /// No moves.
    pub const NEW: Self = Self::filled_with(Move { cell: 0 });
}

impl Game {
    /// As [`place`](Self::place), as a move that can be taken back. True if it was made.
    pub fn play(&mut self, cell: u8, history: &mut History) -> bool {
        let moves = self.board.moves();
        self.place(cell);
        let is_made = self.board.moves() != moves;
        if is_made {
            history.draft().cell = cell;
            history.commit();
        }
        is_made
    }

    /// Takes back `latest`, which must be the last move made.
    pub fn take_back(&mut self, latest: &Move) {
        self.board.take_back(square_of(latest.cell));
        self.won = false;
    }
}

impl Stored for Game {
    const BYTES: u8 = CELLS;

    fn stored_byte(&self, index: u8) -> u8 {
        self.mark_bits(index)
    }

    fn restore_byte(&mut self, index: u8, byte: u8) {
        self.board.restore(square_of(index), byte);
    }

    fn resume(&mut self) -> bool {
        self.won = (0..CELLS).any(|cell| self.is_on_full_line(cell));
        self.board.recount()
    }
}
