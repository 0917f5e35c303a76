//! The bots. Each rates the free cells and picks among the best by chance.

use super::board::{Board, FREE, MARK_BITS, square_of};
use super::{CELLS, Game, search};
use crate::Rng;

/// How a bot picks its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Bot {
    /// Any free cell.
    Random = 0,
    /// By rules of thumb: win, block, or extend its best line. A fork beats it.
    Thumb = 1,
    /// Never loses, and wins wherever a win can be forced. Rules of thumb break ties.
    Perfect = 2,
}

// Ratings. The rules of thumb go by the best line that a move is on.
const TAKEN: u8 = 0;
const THEIR_LINE: u8 = 1;
const EMPTY_LINE: u8 = 2;
const SHARED_LINE: u8 = 3;
const OWN_LINE: u8 = 4;
/// Added for a draw, and again for a win.
const BETTER_OUTCOME: u8 = 5;
// These two are never a mistake, so they outweigh the search.
const BLOCK: u8 = 3 * BETTER_OUTCOME;
const WIN: u8 = BLOCK + 1;

impl Game {
    /// The cell that `bot` would mark for the mover. It is free, unless the board is full.
    ///
    /// The bot thinks on the board itself, to save RAM, and leaves it as it was.
    #[must_use]
    pub fn choose(&mut self, bot: Bot, rng: &mut Rng) -> u8 {
        let (mut choice, mut best, mut ties) = (0, 0, 0);
        for cell in 0..CELLS {
            let rating = rate(&mut self.board, bot, square_of(cell));
            if rating > best {
                (best, ties) = (rating, 0);
            }
            if rating == best {
                // The nth equal cell takes over one time in n, which leaves all equally likely.
                ties += 1;
                if rng.below(ties) == 0 {
                    choice = cell;
                }
            }
        }
        choice
    }
}

#[inline(never)]
fn rate(board: &mut Board, bot: Bot, square: u8) -> u8 {
    if board.mark(square) != FREE {
        return TAKEN;
    }
    if bot == Bot::Random {
        return THEIR_LINE;
    }
    let mut rating = rate_by_thumb(board, square);
    // Every first move is a draw, and finding that out would be the longest search of all.
    if bot == Bot::Perfect && board.moves() > 0 {
        while rating < 2 * BETTER_OUTCOME
            && search::can_achieve(board, square, rating < BETTER_OUTCOME)
        {
            rating += BETTER_OUTCOME;
        }
    }
    rating
}

#[inline(never)]
fn rate_by_thumb(board: &Board, square: u8) -> u8 {
    let own = board.next_mark();
    let other = own ^ MARK_BITS;
    if board.has_line(square, own, own) {
        WIN
    } else if board.has_line(square, other, other) {
        BLOCK
    } else if board.has_line(square, own, FREE) {
        OWN_LINE
    } else if board.has_line(square, own, other) {
        SHARED_LINE
    } else if board.has_line(square, FREE, FREE) {
        EMPTY_LINE
    } else {
        THEIR_LINE
    }
}
