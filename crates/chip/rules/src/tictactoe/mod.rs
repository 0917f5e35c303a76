//! Tic-tac-toe and its three bots.

mod board;
mod bots;
mod moves;
mod search;

pub use bots::Bot;
pub use moves::{History, Move};

use crate::Direction;
use board::{Board, FREE, GREEN, RED, square_of};

const CELLS: u8 = 9;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Player {
    /// Moves first.
    Red = 0,
    /// Moves second.
    Green = 1,
}

/// A position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    won: bool,
}

impl Game {
    /// An empty board, with red to move.
    pub const NEW: Self = Self {
        board: Board::NEW,
        won: false,
    };

    /// Whose turn it is. After a win, that is the loser.
    #[must_use]
    pub fn mover(&self) -> Player {
        if self.board.next_mark() == RED {
            Player::Red
        } else {
            Player::Green
        }
    }

    /// Whose mark is in `cell`.
    #[must_use]
    pub fn mark(&self, cell: u8) -> Option<Player> {
        match self.mark_bits(cell) {
            RED => Some(Player::Red),
            GREEN => Some(Player::Green),
            _ => None,
        }
    }

    /// Marks `cell` for the mover. Ignored if the cell is not free or the game is over.
    pub fn place(&mut self, cell: u8) {
        let square = square_of(cell);
        if !self.won && self.board.mark(square) == FREE {
            self.board.play(square, 0);
            self.won = self.is_on_full_line(cell);
        }
    }

    /// Whether the last move made a line.
    #[must_use]
    pub fn is_won(&self) -> bool {
        self.won
    }

    /// Whether the game is won or drawn.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.won || self.board.moves() == CELLS
    }

    /// Whether `cell` is on a winning line, or the game is drawn.
    #[must_use]
    pub fn is_highlighted(&self, cell: u8) -> bool {
        if self.won {
            self.is_on_full_line(cell)
        } else {
            self.is_over()
        }
    }

    /// The next free cell from `cell`, wrapping: in reading order for left and right, and in column
    /// order for up and down. `cell` itself if no other is free.
    #[must_use]
    pub fn next_free(&self, mut cell: u8, direction: Direction) -> u8 {
        const LAST: u8 = CELLS - 1;
        let stride = if direction.is_vertical() { 3 } else { 1 };
        let mut found = cell;
        // The first free cell backwards is the last one forwards.
        for _ in 0..LAST {
            cell = if cell >= LAST { 0 } else { cell + stride };
            if cell > LAST {
                cell -= LAST;
            }
            if self.mark_bits(cell) == FREE {
                found = cell;
                if direction.is_forward() {
                    break;
                }
            }
        }
        found
    }

    #[inline(never)]
    fn mark_bits(&self, cell: u8) -> u8 {
        self.board.mark(square_of(cell))
    }

    #[inline(never)]
    fn is_on_full_line(&self, cell: u8) -> bool {
        let square = square_of(cell);
        let mark = self.board.mark(square);
        mark != FREE && self.board.has_line(square, mark, mark)
    }
}
