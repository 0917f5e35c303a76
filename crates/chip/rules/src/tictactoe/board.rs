//! The board, stored as a magic square so that it needs no table of lines.
//!
//! ```text
//! 1 6 5
//! 8 4 0
//! 3 2 7
//! ```
//!
//! These numbers are the cells' *squares*. Three squares are in line exactly when they add up to 12.

use super::CELLS;

const LINE_SUM: u8 = 12;
static SQUARES: [u8; CELLS as usize] = [1, 6, 5, 8, 4, 0, 3, 2, 7];

// The marks. The bits above them belong to the search.
pub(super) const FREE: u8 = 0;
pub(super) const RED: u8 = 1;
pub(super) const GREEN: u8 = 2;
pub(super) const MARK_BITS: u8 = RED | GREEN;
const OFF_BOARD: u8 = MARK_BITS;

/// The square of `cell`. A cell off the board has a square off the board.
#[inline(never)]
pub(super) fn square_of(cell: u8) -> u8 {
    SQUARES.get(usize::from(cell)).copied().unwrap_or(cell)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    squares: [u8; CELLS as usize],
    moves: u8,
}

impl Board {
    pub(super) const NEW: Self = Self {
        squares: [FREE; CELLS as usize],
        moves: 0,
    };

    pub(super) fn moves(&self) -> u8 {
        self.moves
    }

    pub(super) fn next_mark(&self) -> u8 {
        RED + self.moves % 2
    }

    pub(super) fn mark(&self, square: u8) -> u8 {
        match self.squares.get(usize::from(square)) {
            Some(bits) => bits & MARK_BITS,
            None => OFF_BOARD,
        }
    }

    /// Makes the next move, and keeps `note` with it, which must be clear of [`MARK_BITS`].
    pub(super) fn play(&mut self, square: u8, note: u8) {
        self.squares[usize::from(square)] = self.next_mark() | note;
        self.moves += 1;
    }

    /// Takes back the last move, which was on `square`, and returns its note.
    pub(super) fn take_back(&mut self, square: u8) -> u8 {
        self.moves -= 1;
        core::mem::replace(&mut self.squares[usize::from(square)], FREE) & !MARK_BITS
    }

    /// Puts a stored mark back, and leaves the count of moves to [`recount`](Self::recount).
    pub(super) fn restore(&mut self, square: u8, mark: u8) {
        self.squares[usize::from(square)] = mark;
    }

    /// Counts the moves from the marks. False unless the players can have taken turns.
    pub(super) fn recount(&mut self) -> bool {
        let (mut moves, mut red) = (0, 0);
        for &mark in &self.squares {
            match mark {
                FREE => continue,
                RED => red += 1,
                GREEN => {}
                _ => return false,
            }
            moves += 1;
        }
        self.moves = moves;
        red == moves - moves / 2
    }

    /// Whether the other two squares of some line through `square` hold these marks.
    pub(super) fn has_line(&self, square: u8, second: u8, third: u8) -> bool {
        self.find_lines(square, second, third).0 != 0
    }

    /// How many ways there are to go on from `square` to a line by way of these two marks, and the
    /// third square of one of them, or else square 0.
    #[inline(never)]
    pub(super) fn find_lines(&self, square: u8, second: u8, third: u8) -> (u8, u8) {
        let (mut count, mut found) = (0, 0);
        let mut b = LINE_SUM.wrapping_sub(square);
        for (a, bits) in (0..).zip(&self.squares) {
            if bits & MARK_BITS == second
                && a != b
                && self.mark(b) == third
                && a != square
                && b != square
            {
                count += 1;
                found = b;
            }
            b = b.wrapping_sub(1);
        }
        (count, found)
    }
}
