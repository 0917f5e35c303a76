//! An exact search of the game tree, with no stack: each move notes where the one before it is.
//!
//! It stays quick because a threat leaves one move worth trying, and two threats leave none.

use super::CELLS;
use super::board::{Board, FREE};

/// With this many marks down, only a double threat that already stands can still win.
const TOO_LATE_TO_FORK: u8 = 7;

// A move's note: the square of the move before in the high half, and two facts about its player.
const PREVIOUS_SHIFT: u8 = 4;
const NO_PREVIOUS: u8 = 15;
const NO_OTHER_CHOICE: u8 = 0x04;
const DRAW_WILL_DO: u8 = 0x08;

/// Whether playing `square` forces a win or, where `draw_will_do`, at least a draw. The board is
/// left as it was.
///
/// The answer holds only if neither side can complete a line now. That then stays so for whoever
/// is to move, since every threat is answered at once.
pub(super) fn can_achieve(board: &mut Board, mut square: u8, draw_will_do: bool) -> bool {
    let mut note = NO_PREVIOUS << PREVIOUS_SHIFT | NO_OTHER_CHOICE;
    if draw_will_do {
        note |= DRAW_WILL_DO;
    }
    loop {
        // `square` is the next move to try, and `note` goes with it.
        let mut succeeds = false;
        if board.mark(square) == FREE {
            let (threats, block) = board.find_lines(square, board.next_mark(), FREE);
            if threats > 1 {
                succeeds = true;
            } else if board.moves() + 1 >= TOO_LATE_TO_FORK {
                succeeds = note & DRAW_WILL_DO != 0;
            } else {
                board.play(square, note);
                // Just one side is content with a draw, so one's success is the other's failure.
                note =
                    square << PREVIOUS_SHIFT | !note & DRAW_WILL_DO | (threats * NO_OTHER_CHOICE);
                square = block;
                continue;
            }
        }
        // Take moves back until one has failed where its player has another to try.
        while succeeds || note & NO_OTHER_CHOICE != 0 || square == CELLS - 1 {
            square = note >> PREVIOUS_SHIFT;
            if square >= CELLS {
                return succeeds;
            }
            note = board.take_back(square);
            succeeds = !succeeds;
        }
        square += 1;
    }
}
